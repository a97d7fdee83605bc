//! Reads the user's files.

use std::cell::Cell;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use prunecheck::internal::contest::{AnyCase, AnyGame, Layout, Packed};
use prunecheck::internal::core::{Budget, Stopped, escaped, name_of};
use prunecheck::internal::games::GameId;
use prunecheck::internal::text::{Decoder, MAX_BYTES, ReadError};
use walkdir::WalkDir;

use crate::{CliError, CliResult, bad_input, console, no_verdict, why_left_out};

/// What comes down a pipe is kept in memory up to this size, and in a temporary file beyond it.
const MOST_PIPED_IN_MEMORY: usize = 64 << 20;
/// A refused file of up to this size is read again, to see whether it suits another game.
const MOST_TRIED_AS_OTHERS: u64 = 8 << 20;

trait Rewindable: Read + Seek {}

impl<T: Read + Seek> Rewindable for T {}

/// A file or standard input. Once it is open, reading it never waits for another process.
pub struct Input {
    pub name: String,
    source: Box<dyn Rewindable>,
    size: u64,
}

/// Counts what is read, and fails once a budget is spent.
struct Metered<'a> {
    source: &'a mut dyn Rewindable,
    bytes: &'a Cell<u64>,
    budget: Budget<'a>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.source.read(buffer).inspect(|&read| self.bytes.update(|bytes| bytes + read as u64))
    }
}

fn unreadable(name: &str, error: io::Error) -> CliError {
    match error.downcast::<Stopped>() {
        Ok(stopped) => no_verdict(format!("{name} was not read to its end: {stopped}")),
        Err(error) => bad_input(format!("cannot read {name}: {error}")),
    }
}

impl Input {
    /// Opens standard input if there is no path, or if the path is `-`.
    pub fn open(path: Option<&Path>) -> CliResult<Self> {
        let path = path.filter(|&path| path != "-");
        let name = path.map_or_else(|| "standard input".to_owned(), name_of);
        if path.is_none() && io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            console::note(&format!("reading from standard input; end it with {keys}"));
        }
        match rewindable(path).map_err(|error| unreadable(&name, error))? {
            (source, size @ ..=MAX_BYTES) => Ok(Self { name, source, size }),
            _ => Err(bad_input(format!(
                "{name} is larger than the limit of {}",
                ByteSize(MAX_BYTES)
            ))),
        }
    }

    /// All of it at once.
    pub fn bytes(&mut self) -> CliResult<Vec<u8>> {
        let mut bytes = Vec::new();
        self.source.read_to_end(&mut bytes).map_err(|error| unreadable(&self.name, error))?;
        Ok(bytes)
    }

    pub fn cases(&mut self, game: GameId, budget: Budget) -> CliResult<(Packed, Layout)> {
        let mut cases = Packed::new(game.any(), []);
        let layout = self.each_case(game, budget, &mut |case, _| cases.push(case))?;
        Ok((cases, layout))
    }

    /// Hands over each case as it is read, with the number of bytes read so far.
    pub fn each_case(
        &mut self,
        game: GameId,
        budget: Budget,
        each: &mut dyn FnMut(AnyCase, u64),
    ) -> CliResult<Layout> {
        let (bytes, mut notes) = (Cell::new(0), Vec::new());
        let mut source = Metered { source: &mut *self.source, bytes: &bytes, budget };
        let mut text = Decoder::new(&mut source as &mut dyn Read);
        let read =
            game.any().read_cases(&mut text, &mut notes, &mut |case| each(case, bytes.get()));
        if let Some(error) = text.error {
            return Err(unreadable(&self.name, error));
        }
        self.tell(&notes);
        read.map_err(|error| {
            let mut failure = self.refusal(&error);
            let mut others = GameId::ALL.iter().filter(|&&other| other != game);
            if self.size <= MOST_TRIED_AS_OTHERS
                && let Some(game) = others.find(|game| fits(game.any(), &mut *self.source))
            {
                failure.message += &format!("\nThis is a valid file for {}.", game.name());
            }
            failure
        })
    }

    /// Says what was ignored.
    pub fn tell(&self, notes: &[String]) {
        notes.iter().for_each(|note| console::note(&format!("note: {}, {note}", self.name)));
    }

    pub fn refusal(&self, error: &ReadError) -> CliError {
        bad_input(format!("{}:{error}", self.name))
    }
}

/// A file or standard input, and its size. Of a pipe, just over the limit is taken at most.
fn rewindable(path: Option<&Path>) -> io::Result<(Box<dyn Rewindable>, u64)> {
    let pipe: Box<dyn Read> = match path.map(File::open).transpose()? {
        Some(file) => match file.metadata()? {
            facts if facts.is_file() => return Ok((Box::new(file), facts.len())),
            _ => Box::new(file),
        },
        None => Box::new(io::stdin()),
    };
    let mut copy = tempfile::spooled_tempfile(MOST_PIPED_IN_MEMORY);
    let size = io::copy(&mut pipe.take(MAX_BYTES + 1), &mut copy)?;
    copy.rewind()?;
    Ok((Box::new(copy), size))
}

/// Whether a file holds cases of a game, and nothing else. Nearly any numbers would pass for
/// cases with stated answers.
fn fits(game: &dyn AnyGame, source: &mut dyn Rewindable) -> bool {
    let (mut ignored, mut has_cases, mut has_answers) = (Vec::new(), false, false);
    let mut each =
        |case: AnyCase| (has_cases, has_answers) = (true, has_answers || case.stated().is_some());
    source.rewind().is_ok()
        && game.read_cases(&mut Decoder::new(source), &mut ignored, &mut each).is_ok()
        && has_cases
        && !has_answers
        && ignored.is_empty()
}

/// The path itself, or if it is a folder every file of cases below it that a judge would run.
pub fn case_files_at(path: &Path) -> CliResult<Vec<PathBuf>> {
    let mut told = HashSet::new();
    let mut files = files_at(path, "in")?;
    files.retain(|file| {
        let steps = file.ancestors().take_while(|&step| step != path);
        let outermost = steps.filter_map(|step| Some((step, why_left_out(step)?))).last();
        if let Some((step, why)) = outermost.filter(|(step, _)| told.insert(step.to_path_buf())) {
            console::note(&format!("note: {} {why}, and is left out", name_of(step)));
        }
        outermost.is_none()
    });
    if files.is_empty() {
        return Err(bad_input(format!("{} holds no other .in file", name_of(path))));
    }
    Ok(files)
}

/// The path itself, or if it is a folder every file below it with this extension, in order.
pub fn files_at(path: &Path, extension: &str) -> CliResult<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    // A link to a folder is not followed, since it may lead in a circle.
    for entry in WalkDir::new(path).min_depth(1).sort_by_file_name() {
        let entry = entry.map_err(|error| bad_input(escaped(&error.to_string())))?;
        let is_wanted = !entry.file_type().is_dir()
            && entry.path().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        files.extend(is_wanted.then(|| entry.into_path()));
    }
    if files.is_empty() {
        return Err(bad_input(format!("{} holds no .{extension} file", name_of(path))));
    }
    Ok(files)
}
