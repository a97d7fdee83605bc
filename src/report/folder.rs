//! Writes files so that each is whole or absent, whatever happens to the process or the disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::core::name_of;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {source}", name_of(path))]
pub struct WriteError {
    path: PathBuf,
    source: io::Error,
}

/// The endings of what a run may later save beside its report: a page, a table and a folder of pages.
const COMPANIONS: [&str; 3] = [".html", ".csv", ""];

/// A folder that several runs may write to at once.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// Makes the folder if it is not there.
    pub fn open(path: &Path) -> Result<Self, WriteError> {
        fs::create_dir_all(path).map_err(|source| WriteError { path: path.to_owned(), source })?;
        Ok(Self(path.to_owned()))
    }

    /// Writes a file, in place of any of that name.
    pub fn replace(&self, name: impl AsRef<Path>, text: &str) -> Result<PathBuf, WriteError> {
        let path = self.0.join(name);
        self.publish(&path, text, |draft| draft.persist(&path))
            .map_err(|source| WriteError { path: path.clone(), source })?;
        Ok(path)
    }

    /// Writes a file under a name that nothing else has, and gives that name.
    pub fn add(&self, stem: &str, extension: &str, text: &str) -> Result<String, WriteError> {
        self.first_free(stem, |stem| {
            let is_taken =
                COMPANIONS.iter().any(|end| self.0.join(format!("{stem}{end}")).exists());
            let name = format!("{stem}.{extension}");
            Ok((!is_taken && self.create(&name, text)?).then_some(name))
        })
    }

    /// Writes a case and its answer, or finds them already there, and gives the case's path.
    /// The answer goes first, so that a case is never without one.
    pub fn add_case(
        &self,
        stem: &str,
        input: &str,
        answer: Option<&str>,
    ) -> Result<PathBuf, WriteError> {
        let holds = |name: String, text: &str| -> Result<bool, WriteError> {
            Ok(self.create(&name, text)?
                || fs::read(self.0.join(name)).is_ok_and(|bytes| bytes == text.as_bytes()))
        };
        self.first_free(stem, |stem| {
            let path = self.0.join(format!("{stem}.in"));
            let is_anothers = fs::read(&path).is_ok_and(|bytes| bytes != input.as_bytes());
            let saved = !is_anothers
                && answer.map_or(Ok(true), |answer| holds(format!("{stem}.ans"), answer))?
                && holds(format!("{stem}.in"), input)?;
            Ok(saved.then_some(path))
        })
    }

    fn first_free<T>(
        &self,
        stem: &str,
        claim: impl Fn(&str) -> Result<Option<T>, WriteError>,
    ) -> Result<T, WriteError> {
        let (mut name, mut number) = (stem.to_owned(), 1);
        loop {
            if let Some(claimed) = claim(&name)? {
                return Ok(claimed);
            }
            number += 1;
            name = format!("{stem}-{number}");
        }
    }

    /// Writes a new file, or says that the name is taken.
    fn create(&self, name: &str, text: &str) -> Result<bool, WriteError> {
        let path = self.0.join(name);
        if path.exists() {
            return Ok(false);
        }
        match self.publish(&path, text, |draft| draft.persist_noclobber(&path)) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            Err(source) => Err(WriteError { path, source }),
        }
    }

    /// Writes a draft beside `path`, waits until it is on the disk, and has it renamed.
    fn publish(
        &self,
        path: &Path,
        text: &str,
        rename: impl FnOnce(NamedTempFile) -> Result<File, tempfile::PersistError>,
    ) -> io::Result<()> {
        let folder = path.parent().unwrap_or(&self.0);
        fs::create_dir_all(folder)?;
        // `create_new` gives the usual permissions, where a temporary file's are private.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        rename(draft)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_overwritten_and_an_equal_case_is_kept_once() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder::open(scratch.path()).unwrap();
        let paths = [("1", "a"), ("2", "b"), ("1", "a")]
            .map(|(input, answer)| folder.add_case("case", input, Some(answer)).unwrap());
        assert_eq!(
            paths,
            ["case.in", "case-2.in", "case.in"].map(|name| scratch.path().join(name))
        );
        assert_eq!(
            paths.map(|path| fs::read_to_string(path.with_extension("ans")).unwrap()),
            ["a", "b", "a"]
        );
        assert_eq!(
            [(); 2].map(|()| folder.add("run", "json", "same").unwrap()),
            ["run.json", "run-2.json"]
        );
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 6);
        folder.replace("marks.csv", "annotated").unwrap();
        assert_eq!(folder.add("marks", "json", "").unwrap(), "marks-2.json");
    }
}
