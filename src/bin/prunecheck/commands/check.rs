//! `prunecheck check`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use prunecheck::campaign::Shard;
use prunecheck::contest::program::Reaper;
use prunecheck::remote::Options;
use prunecheck::report::{Comparison, Report};
use prunecheck::runs::{
    CheckRun, Course, Outcome, Output, Serving, bad_input, check_each, name_of,
};

use crate::console::Terminal;
use crate::options::{self, Jobs, Name, OutputOptions};
use crate::own_search::OwnSearch;
use crate::{shell, signals};

/// Check your own game and search, in any language, or solutions of CS50's tic-tac-toe
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck check tictactoe.py
  prunecheck check submissions/*/tictactoe.py
  prunecheck check --depth 4 --rules connect-four -- node adapter.js")]
pub struct Check {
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
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    time: Option<Duration>,
    /// Do part K of a run that is split into N parts, such as 2/8
    #[arg(long, value_name = "K/N", value_parser = options::shard, conflicts_with = "replay")]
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

impl Check {
    pub fn execute(&self) -> Outcome {
        let seed = options::seed(self.seed, self.shard);
        let mut options = self.own.options(seed, self.cases, self.time)?;
        (options.shard, options.variant) =
            (self.shard.unwrap_or(Shard::WHOLE), self.variant.clone());
        if let Some(subject) = &self.own.serve {
            let folder = self.own.save_to.as_deref();
            return Serving { options, subject, folder, console: &Terminal }.check();
        } else if self.files.is_empty() && self.own.adapter.is_empty() {
            return Err(bad_input("name a tictactoe.py, or an adapter after `--`"));
        } else if let [file] = &self.files[..] {
            Course::recognise(file)?;
        }
        options.jobs = self.jobs.start()?;
        let shard = options::shard_suffix(self.shard);
        let mut output = self.output.open(format!("check-seed-{}{shard}", options.seed))?;
        output.announce(&format!("seed {}", options.seed))?;
        signals::listen();

        let reaper = Arc::new(Reaper::start());
        if let Some((program, arguments)) = self.own.adapter.split_first() {
            let run = CheckRun {
                adapter: self.own.adapter(program, arguments.to_vec(), &reaper),
                options,
                subject: shell::command_line(&self.own.adapter),
                name: self.name.name.clone(),
                replay: &|questions| {
                    self.own.replay(questions, self.variant.as_deref(), Vec::new())
                },
                console: Some(&Terminal),
            };
            output.add(Report::Compare(run.run()));
        } else {
            self.check_files(&options, &reaper, &mut output)?;
        }
        Ok(output.finish())
    }

    /// One file is reported in full, and several in a table.
    fn check_files(
        &self,
        options: &Options,
        reaper: &Arc<Reaper>,
        output: &mut Output,
    ) -> Outcome<()> {
        let (course, python) =
            (Course::unpack()?, self.python.clone().unwrap_or_else(Course::python));
        let check = |file: &Path| -> Comparison {
            let run = CheckRun {
                adapter: self.own.adapter(&python, course.arguments(file), reaper),
                options: Course::options(options),
                subject: name_of(file),
                name: if self.files.len() == 1 {
                    self.name.name.clone()
                } else {
                    Some(name_of(file))
                },
                replay: &|questions| {
                    let python =
                        self.python.iter().flat_map(|python| ["--python".into(), python.clone()]);
                    self.own.replay(questions, None, python.chain([file.into()]).collect())
                },
                console: (self.files.len() == 1).then_some(&Terminal),
            };
            run.run()
        };
        match &self.files[..] {
            [file] => output.add(Report::Compare(check(file))),
            files => check_each(files, check, output),
        }
        Ok(())
    }
}
