//! The user's own cases, from a file or a folder, with the answers found beside them.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use prunecheck::internal::campaign::Cases;
use prunecheck::internal::contest::{Packed, Stated, read_answers};
use prunecheck::internal::core::Budget;
use prunecheck::internal::games::GameId;

use crate::{CliResult, Input, case_files_at};

/// A larger file goes to a program in parts, since a run's cases are all in memory at once.
const MOST_BYTES_A_RUN: usize = 32 << 20;

pub struct Given {
    pub cases: Packed,
    pub stated: Stated,
    pub files: Vec<GivenFile>,
}

pub struct GivenFile {
    pub path: PathBuf,
    /// Its cases' places among all the cases.
    pub cases: Range<usize>,
    /// Whether a file of answers lies beside it.
    pub is_answered: bool,
}

impl Given {
    /// In a folder like `corpus/`, only the game's own subfolder is read.
    pub fn at(game: GameId, path: &Path, budget: Budget) -> CliResult<Self> {
        let own = path.join(game.name());
        let mut given = Self {
            cases: Packed::new(game.any(), []),
            stated: Stated::default(),
            files: Vec::new(),
        };
        for path in case_files_at(if own.is_dir() { &own } else { path })? {
            given.add(game, path, budget)?;
        }
        Ok(given)
    }

    fn add(&mut self, game: GameId, path: PathBuf, budget: Budget) -> CliResult<()> {
        let first = self.cases.files.len();
        let mut input = Input::open(Some(&path))?;
        let name: Arc<str> = input.name.as_str().into();
        let layout = input.each_case(game, budget, &mut |case, _| {
            let (place, stated) = (self.cases.files.len(), case.stated());
            self.cases.push(case);
            if let Some(value) = stated {
                self.stated.insert(&self.cases.files[place], value, &name, place - first + 1);
            }
        })?;
        let cases = first..self.cases.files.len();
        let answer_files = answer_files(&path);
        for beside in &answer_files {
            let mut input = Input::open(Some(beside))?;
            let (bytes, mut notes) = (input.bytes()?, Vec::new());
            let answered = cases.clone().map(|place| self.cases.case(place as u64));
            let answers = read_answers(&bytes, &layout, answered, &mut notes);
            input.tell(&notes);
            let answers = answers.map_err(|error| input.refusal(&error))?;
            let name: Arc<str> = input.name.into();
            for (place, answer) in answers.into_iter().enumerate() {
                self.stated.insert(&self.cases.files[first + place], answer, &name, place + 1);
            }
        }
        self.files.push(GivenFile { path, cases, is_answered: !answer_files.is_empty() });
        Ok(())
    }

    /// The number of cases up to the end of each run: one run a file, unless that is huge.
    pub fn run_ends(&self) -> Vec<u64> {
        let mut ends = Vec::new();
        for file in &self.files {
            let mut bytes = 0;
            for place in file.cases.clone() {
                bytes += self.cases.files[place].len();
                if bytes > MOST_BYTES_A_RUN || place + 1 == file.cases.end {
                    ends.push(place as u64 + 1);
                    bytes = 0;
                }
            }
        }
        ends
    }
}

/// The files of answers beside a file of cases. Where names ignore case, as on macOS and Windows,
/// one file has several of these names, and may even be the file of cases.
fn answer_files(cases: &Path) -> Vec<PathBuf> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut seen = HashSet::from([real(cases)]);
    let names = ["ans", "out", "ANS", "OUT"].map(|extension| cases.with_extension(extension));
    names.into_iter().filter(|path| path.is_file() && seen.insert(real(path))).collect()
}
