//! `prunecheck check`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use prunecheck::internal::core::{ENDLESS_CASES, Options, RunOptions, Shard, name_of, parse};
use prunecheck::internal::judge::Progress;
use prunecheck::internal::remote::{Session, adapter, caller};
use prunecheck::internal::report::{Comparison, Report};

use crate::{
    CliResult, Course, Each, Jobs, Name, Output, OutputOptions, OwnSearch, STUDENT_MEMORY,
    bad_input, check_class, console, executable, names, seed_or_fresh, send_verdict, shard_suffix,
    shell, signals, tell_caller,
};

/// Check your own game and search, in any language, or solutions of CS50's tic-tac-toe
#[derive(Args)]
#[command(mut_arg("each", |each| each.conflicts_with("name")), after_help = "Examples:
  prunecheck check tictactoe.py
  prunecheck check submissions/*/tictactoe.py
  prunecheck check --depth 4 --rules connect-four -- node adapter.js
  prunecheck check --each submissions/* --depth 4 -- python3 adapter.py")]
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..ENDLESS_CASES))]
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
    each: Each,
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

        let subject = shell::command_line(&self.own.adapter);
        let check = |connect, options: &Options, progress: Progress| {
            Session::check(connect, options, names(options, &subject), progress)
        };
        if self.each.is_given() {
            self.each.check(&self.own, &["check"], &options, &mut output, &check)?;
        } else if self.files.is_empty() {
            let session = check(self.own.connect(), &options, &console::activity);
            output.add(self.named(self.own.comparison(session, &["check"], Vec::new())));
        } else {
            self.check_files(&Course::options(&options), &mut output)?;
        }
        Ok(output.finish())
    }

    /// One file is reported in full, and several as a class.
    fn check_files(&self, options: &Options, output: &mut Output) -> CliResult<()> {
        let python = self.python.clone().unwrap_or_else(Course::python);
        let memory = options.memory.or(Some(STUDENT_MEMORY));
        let (course, python) = (Course::unpack()?, executable(vec![python], memory));
        let check = |place: usize, progress: Progress| {
            let file = &self.files[place];
            let (mut python, subject) = (python.clone(), name_of(file));
            python.words.extend(course.arguments(file));
            let session =
                Session::check(adapter(python), options, names(options, &subject), progress);
            let flag = self.python.iter().flat_map(|python| ["--python".into(), python.clone()]);
            self.own.comparison(session, &["check"], flag.chain([file.into()]).collect())
        };
        match &Vec::from_iter(self.files.iter().map(|file| name_of(file)))[..] {
            [_] => output.add(self.named(check(0, &console::activity))),
            names => check_class(names, output, &check),
        }
        Ok(())
    }

    fn named(&self, run: Comparison) -> Report {
        Report::Compare(Comparison { name: self.name.name.clone(), ..run })
    }
}
