//! Reads the user's files.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use prunecheck::Score;
use prunecheck::harness::Stated;
use prunecheck::problem::{CaseFile, Problem, read_answers};
use prunecheck::registry::{ForGame, GameId};
use prunecheck::text::{MAX_BYTES, ReadError, escaped};

use crate::console;
use crate::exit::{Failure, Outcome, bad_input};

/// A path as it is safe to print.
pub fn name_of(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

/// The bytes of a file or of standard input.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads standard input if there is no path, or if the path is `-`.
    pub fn read(path: Option<&Path>) -> Outcome<Self> {
        let path = path.filter(|&path| path != "-");
        let name = path.map_or_else(|| "standard input".to_owned(), name_of);
        let unreadable = |error: io::Error| bad_input(format_args!("cannot read {name}: {error}"));
        let too_large = || {
            bad_input(format_args!("{name} is larger than the limit of {}", ByteSize(MAX_BYTES)))
        };
        let (mut bytes, mut stream): (Vec<u8>, Box<dyn Read>) = match path {
            Some(path) => {
                let file = File::open(path).map_err(unreadable)?;
                let size = Some(file.metadata().map_err(unreadable)?.len())
                    .filter(|&size| size <= MAX_BYTES)
                    .ok_or_else(too_large)?;
                (Vec::with_capacity(size as usize), Box::new(file))
            }
            None => {
                if io::stdin().is_terminal() {
                    console::note("reading from standard input; end it with Ctrl-D");
                }
                (Vec::new(), Box::new(io::stdin()))
            }
        };
        stream.by_ref().take(MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 == MAX_BYTES && stream.read(&mut [0]).map_err(unreadable)? > 0 {
            return Err(too_large());
        }
        Ok(Self { name, bytes })
    }

    pub fn cases<P: Problem>(&self) -> Outcome<CaseFile<P>> {
        self.parse(|notes| CaseFile::read(&self.bytes, notes)).map_err(|failure| {
            let fits = GameId::ALL
                .iter()
                .find(|game| game.name() != P::NAME && game.run(Fits(&self.bytes)));
            fits.into_iter().fold(failure, |failure, game| {
                bad_input(format_args!(
                    "{}\nThis is a valid file for {}.",
                    failure.message,
                    game.name()
                ))
            })
        })
    }

    /// Says what was ignored, and names this input in an error.
    fn parse<T>(&self, parse: impl FnOnce(&mut Vec<String>) -> Result<T, ReadError>) -> Outcome<T> {
        let mut notes = Vec::new();
        let parsed = parse(&mut notes);
        notes.iter().for_each(|note| console::note(format_args!("note: {}, {note}", self.name)));
        parsed.map_err(|error| self.refusal(&error))
    }

    pub fn refusal(&self, error: &ReadError) -> Failure {
        bad_input(format_args!("{}:{error}", self.name))
    }
}

/// Whether some bytes are cases of a game.
struct Fits<'a>(&'a [u8]);

impl ForGame for Fits<'_> {
    type Output = bool;

    fn run<P: Problem>(self, _: fn() -> Vec<prunecheck::faults::Fault<P>>) -> bool {
        let mut ignored = Vec::new();
        CaseFile::<P>::read(self.0, &mut ignored)
            .is_ok_and(|file| !file.cases.is_empty() && ignored.is_empty())
    }
}

/// The path itself, or if it is a folder every file below it with this extension, in order.
pub fn files_at(path: &Path, extension: &str) -> Outcome<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut files, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        let unreadable =
            |error: io::Error| bad_input(format_args!("cannot read {}: {error}", name_of(&folder)));
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type().map_err(unreadable)?.is_dir() {
                folders.push(entry.path());
            } else if entry
                .path()
                .extension()
                .is_some_and(|found| found.eq_ignore_ascii_case(extension))
            {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    if files.is_empty() {
        Err(bad_input(format_args!("{} holds no .{extension} file", name_of(path))))
    } else {
        Ok(files)
    }
}

/// The cases of each file at a path, and the answers found beside them.
/// In a folder like `corpus/`, only the game's own subfolder is read.
pub fn cases_at<P: Problem>(path: &Path) -> Outcome<(Vec<Vec<P>>, Stated<P>)> {
    let own = path.join(P::NAME);
    let (mut files, mut stated) = (Vec::new(), Stated::default());
    for path in files_at(if own.is_dir() { &own } else { path }, "in")? {
        let file = Input::read(Some(&path))?.cases::<P>()?;
        for beside in ["ans", "out", "ANS", "OUT"]
            .map(|extension| path.with_extension(extension))
            .iter()
            .filter(|&beside| *beside != path && beside.is_file())
        {
            let input = Input::read(Some(beside))?;
            let answers: Vec<Score> =
                input.parse(|notes| read_answers(&input.bytes, &file, notes))?;
            for (number, (case, answer)) in (1..).zip(file.cases.iter().zip(answers)) {
                stated.insert(case.clone(), answer, format!("{}, case {number}", input.name));
            }
        }
        files.push(file.cases);
    }
    Ok((files, stated))
}
