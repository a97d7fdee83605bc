//! `--each`: starts the teacher's one adapter in each student's folder.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use clap::Args;
use prunecheck::internal::campaign::End;
use prunecheck::internal::core::{Options, Reason, Shard, name_of};
use prunecheck::internal::judge::Progress;
use prunecheck::internal::process::Executable;
use prunecheck::internal::remote::{Connect, Session, adapter};
use prunecheck::internal::report::Comparison;

use crate::{
    CliResult, Output, OwnSearch, bad_input, check_class, executable, no_verdict, signals,
};

/// All get so many positions, and not as many as they have time for.
const CASES: u64 = 300;
/// The default limits for one student.
const TIME: Duration = Duration::from_secs(300);
pub const STUDENT_MEMORY: u64 = 2 << 30;
/// The trial of the adapter in an empty folder asks so many positions, for at most this long.
const TRIAL_CASES: u64 = 3;
const TRIAL_TIME: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct Each {
    /// Start the adapter in each of these folders, as for a class. All get the same 300 positions, or --cases. Each has 5m and 2G, or --time and --memory
    #[arg(long, value_name = "FOLDER", num_args = 1.., requires = "adapter")]
    each: Vec<PathBuf>,
}

/// Checks a search or a player.
pub type RunSession<'a> = dyn Fn(Connect, &Options, Progress) -> Session + Sync + 'a;

impl Each {
    pub fn is_given(&self) -> bool {
        !self.each.is_empty()
    }

    /// `command` is what a replay line starts with.
    pub fn check(
        &self,
        own: &OwnSearch,
        command: &[&str],
        options: &Options,
        output: &mut Output,
        run: &RunSession,
    ) -> CliResult<()> {
        let folders = self.folders()?;
        let words =
            own.adapter.iter().enumerate().map(|(place, word)| located(word, place, &folders));
        let program =
            executable(words.collect::<CliResult<_>>()?, options.memory.or(Some(STUDENT_MEMORY)));
        let in_folder = |folder: &Path, options: &Options, time: Duration, progress: Progress| {
            let stop = signals::budget().ending_in(time);
            let options = &options.but(|Options { run, .. }| {
                (run.cases, run.time) = (run.cases.or(Some(CASES)), None);
                (run.jobs, run.stop) = (Some(1), stop);
            });
            let folder = Some(folder.to_owned());
            (run(adapter(Executable { folder, stop, ..program.clone() }), options, progress), stop)
        };
        if options.replay.is_none() {
            let trial = options.but(|Options { run, .. }| {
                (run.cases, run.shard, run.is_bare) = (Some(TRIAL_CASES), Shard::WHOLE, true);
            });
            refuse_if_it_needs_no_student(|folder| {
                in_folder(folder, &trial, TRIAL_TIME, &|_| {}).0
            })?;
        }

        let time = options.run.time.unwrap_or(TIME);
        let names = Vec::from_iter(folders.iter().map(|folder| name_of(folder)));
        check_class(&names, output, &|place, progress| {
            let folder = &folders[place];
            let (session, stop) = in_folder(folder, options, time, progress);
            let mut run = own.comparison(session, command, vec!["--each".into(), folder.into()]);
            let is_late = stop.check().is_err() && !signals::interrupted();
            if !folder.is_dir() {
                give_up(&mut run, "this is a file, and no folder".to_owned());
            } else if is_late && run.findings.is_empty() && run.summary.is_none() {
                let time = humantime::format_duration(time);
                give_up(&mut run, format!("the check took over {time}. --time allows it longer"));
            }
            run
        });
        Ok(())
    }

    /// Each once, and with no slash at its end.
    fn folders(&self) -> CliResult<Vec<PathBuf>> {
        let (mut folders, mut seen) = (Vec::new(), HashSet::new());
        for folder in &self.each {
            let unread = |error| bad_input(format!("cannot read {}: {error}", name_of(folder)));
            if seen.insert(folder.canonicalize().map_err(unread)?) {
                folders.push(folder.components().collect());
            }
        }
        Ok(folders)
    }
}

fn give_up(run: &mut Comparison, why: String) {
    run.conclude(&End::Time, Some(Reason::Unable(why)));
}

/// A word that names a file here means that file, and any other is left for the student's folder.
fn located(word: &OsString, place: usize, folders: &[PathBuf]) -> CliResult<OsString> {
    let path = Path::new(word);
    let is_on_the_path = place == 0 && path.components().count() == 1;
    if is_on_the_path || !path.is_file() {
        return Ok(word.clone());
    }
    let is_another = |folder: &&PathBuf| {
        folder
            .join(path)
            .canonicalize()
            .is_ok_and(|theirs| path.canonicalize().ok() != Some(theirs))
    };
    match (folders.iter().find(is_another), path::absolute(path)) {
        (None, Ok(whole)) => Ok(whole.into()),
        (Some(folder), _) => Err(bad_input(format!(
            "{} is both here and in {}. If you mean yours, give its full path. If you mean each student's own, run this from a folder that has no such file",
            name_of(path),
            name_of(folder)
        ))),
        (None, Err(error)) => Err(bad_input(format!("cannot find {}: {error}", name_of(path)))),
    }
}

/// An adapter that finds some other solution, such as the teacher's, would pass everyone.
fn refuse_if_it_needs_no_student(check: impl FnOnce(&Path) -> Session) -> CliResult<()> {
    let empty = tempfile::tempdir()
        .map_err(|error| no_verdict(format!("cannot make a temporary folder: {error}")))?;
    match check(empty.path()).report.into_comparison() {
        Some(run) if run.compared > 0 && run.findings.is_empty() => Err(bad_input(
            "the adapter gives right answers even in an empty folder, so it may not be running the students' code. Have it load that from the folder that it is started in, and keep your own solution out of its reach",
        )),
        _ => Ok(()),
    }
}
