//! `prunecheck check`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use clap::Args;
use prunecheck::internal::core::{Options, RunOptions, Shard, locked, name_of, parse};
use prunecheck::internal::remote::{Session, adapter, caller};
use prunecheck::internal::report::{Comparison, Report, overview};
use rayon::prelude::*;

use crate::{
    CliResult, Course, Jobs, Name, Output, OutputOptions, OwnSearch, bad_input, console,
    executable, names, seed_or_fresh, send_verdict, shard_suffix, shell, signals, tell_caller,
};

/// Check your own game and search, in any language, or solutions of CS50's tic-tac-toe
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck check tictactoe.py
  prunecheck check submissions/*/tictactoe.py
  prunecheck check --depth 4 --rules connect-four -- node adapter.js")]
pub struct CheckCommand {
    /// Solutions of CS50's tictactoe.py. They are run with no sandbox
    #[arg(value_name = "FILE", conflicts_with_all = ["adapter", "depth", "rules", "serve"])]
    files: Vec<PathBuf>,
    /// The Python that runs those [default: the one beside this command, or python3]
    #[arg(long, value_name = "PATH", requires = "files")]
    python: Option<OsString>,
    /// Chooses the positions [default: a new one each run, or 0 with --shard]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many positions, over all shards [default: 1000 within about 10s, or up to 2m if a pass needs it. For a FILE: 100, and every position of the game, within 3m]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..1 << 40))]
    cases: Option<u64>,
    /// Stop after this long, such as 30s or 2h. Without --cases, an adapter is checked until then
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    time: Option<Duration>,
    /// Do part K of a run that is split into N parts, such as 2/8
    #[arg(long, value_name = "K/N", value_parser = parse::shard, conflicts_with = "replay")]
    shard: Option<Shard>,
    /// Check this variant of the adapter's search, named as `gains` names its row
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, requires = "adapter")]
    variant: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    name: Name,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    own: OwnSearch,
}

impl CheckCommand {
    pub fn execute(&self) -> CliResult {
        let mut options = self.own.options(RunOptions {
            seed: seed_or_fresh(self.seed, self.shard),
            cases: self.cases,
            time: self.time,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            jobs: Some(1),
            variant: self.variant.clone(),
            ..RunOptions::default()
        })?;
        if let Some(subject) = &self.own.serve {
            let session =
                Session::check(caller(), &options, names(&options, subject), &tell_caller);
            return send_verdict(session, &options);
        } else if self.files.is_empty() && self.own.adapter.is_empty() {
            return Err(bad_input("name a tictactoe.py, or an adapter after `--`"));
        } else if let [file] = &self.files[..] {
            Course::recognise(file)?;
        }
        options.run.jobs = Some(self.jobs.start()?);
        let (seed, shard) = (options.run.seed, shard_suffix(self.shard));
        let mut output = self.output.open(format!("check-seed-{seed}{shard}"))?;
        output.announce(&format!("seed {seed}"))?;
        signals::listen();

        if self.files.is_empty() {
            let subject = shell::command_line(&self.own.adapter);
            let names = names(&options, &subject);
            let session = Session::check(self.own.connect(), &options, names, &console::activity);
            output.add(named(
                self.own.report(session, &["check"], Vec::new()),
                self.name.name.clone(),
            ));
        } else {
            self.check_files(&Course::options(&options), &mut output)?;
        }
        Ok(output.finish())
    }

    /// One file is reported in full. Several are checked side by side, and the terminal gets a table.
    fn check_files(&self, options: &Options, output: &mut Output) -> CliResult<()> {
        let python = self.python.clone().unwrap_or_else(Course::python);
        let (course, python) = (Course::unpack()?, executable(vec![python], options.memory));
        let check = |file: &Path, progress: &(dyn Fn(&str) + Sync)| {
            let (mut python, subject) = (python.clone(), name_of(file));
            python.words.extend(course.arguments(file));
            let session =
                Session::check(adapter(python), options, names(options, &subject), progress);
            let flag = self.python.iter().flat_map(|python| ["--python".into(), python.clone()]);
            self.own.report(session, &["check"], flag.chain([file.into()]).collect())
        };
        if let [file] = &self.files[..] {
            output.add(named(check(file, &console::activity), self.name.name.clone()));
            return Ok(());
        }
        let (total, shared) = (Some(self.files.len() as u64), Mutex::new(&mut *output));
        console::progress("files", 0, total);
        self.files.iter().par_bridge().for_each(|file| {
            let report = named(check(file, &|_| {}), Some(name_of(file)));
            let mut output = locked(&shared);
            output.keep(report);
            output.checkpoint(None);
            console::progress("files", output.reports.len() as u64, total);
        });
        console::end_progress();
        output.reports.sort_by_cached_key(|report| match report {
            Report::Compare(run) => run.subject.clone(),
            _ => String::new(),
        });
        output.lead_with(overview(&output.reports));
        Ok(())
    }
}

fn named(report: Report, name: Option<String>) -> Report {
    match report {
        Report::Compare(run) => Report::Compare(Comparison { name, ..run }),
        other => other,
    }
}
