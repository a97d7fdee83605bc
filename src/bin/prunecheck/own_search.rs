//! The arguments that `check` and `gains` share for a user's own game and search.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use prunecheck::campaign::Shard;
use prunecheck::contest::program::Reaper;
use prunecheck::remote::{Adapter, Dialect, Options};
use prunecheck::runs::{Outcome, bad_input};

use crate::conventions::Conventions;
use crate::{options, shell, signals};

const FIX_TIME: Duration = Duration::from_secs(10);

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Your game and search")]
pub struct OwnSearch {
    #[command(flatten)]
    conventions: Conventions,
    /// Ask only the positions of one finding again. The finding prints this code
    #[arg(long, value_name = "QUESTIONS")]
    replay: Option<String>,
    /// The most nodes that the reference spends on a position [default: it keeps up with the search]
    #[arg(long, value_name = "NODES")]
    budget: Option<u64>,
    /// A search that takes longer than this fails [default: only one that hangs]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,
    /// How long to try small edits to a wrong Python search, in a sandbox. 0 tries none [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = fix_time)]
    fix_time: Option<Duration>,
    /// The most memory that the adapter may hold, such as 256M. A bare number is MiB. Linux only
    #[arg(long, value_name = "SIZE", value_parser = options::memory)]
    memory: Option<u64>,
    /// For the Python package: the client is the caller, and has a search of this name.
    #[arg(long, hide = true, conflicts_with = "adapter")]
    pub serve: Option<String>,
    #[arg(long, hide = true, requires = "serve")]
    pub save_to: Option<PathBuf>,
    /// The adapter and its arguments, run with no shell and no sandbox
    #[arg(last = true, value_name = "ADAPTER")]
    pub adapter: Vec<OsString>,
}

fn fix_time(text: &str) -> Result<Duration, String> {
    let is_zero = text.trim_end_matches('s').parse() == Ok(0.0);
    if is_zero { Ok(Duration::ZERO) } else { options::duration(text) }
}

impl OwnSearch {
    /// For one job, with no shard.
    pub fn options(
        &self,
        seed: u64,
        cases: Option<u64>,
        time: Option<Duration>,
    ) -> Outcome<Options> {
        let Conventions {
            depth,
            counts,
            extra_depth,
            negamax,
            side,
            wins_from_root,
            tolerance,
            windows,
            fastest,
            rules,
        } = self.conventions;
        let options = Options {
            seed,
            cases,
            time,
            shard: Shard::WHOLE,
            jobs: 1,
            depth,
            extra_depth,
            counts,
            negamax,
            side,
            wins_from_root,
            windows,
            fastest,
            tolerance,
            rules,
            variant: None,
            positions: None,
            baseline: None,
            budget: self.budget,
            timeout: self.timeout,
            replay: self.replay.clone(),
            fix_time: self.fix_time.unwrap_or(FIX_TIME),
            dialect: if self.serve.is_some() { Dialect::Python } else { Dialect::Flags },
            stop: signals::budget(),
        };
        let too_shallow = || bad_input("the depth and the extra depth must add up to at least 1");
        options.has_depth_left().then_some(options).ok_or_else(too_shallow)
    }

    /// How to start a program as an adapter.
    pub fn adapter(
        &self,
        program: &OsStr,
        arguments: Vec<OsString>,
        reaper: &Arc<Reaper>,
    ) -> Adapter {
        let (memory, stop, reaper) = (self.memory, signals::budget(), Arc::clone(reaper));
        Adapter { program: program.into(), arguments, memory, stop, reaper }
    }

    /// The command that asks some questions again, with the flags that bear on their answers.
    /// It ends with the adapter, or else with `files`.
    pub fn replay(&self, questions: &str, variant: Option<&str>, files: Vec<OsString>) -> String {
        let mut words =
            vec![shell::own_name(), "check".into(), "--replay".into(), questions.into()];
        words.extend(variant.into_iter().flat_map(|name| ["--variant".into(), name.into()]));
        let flags = [
            self.budget.map(|nodes| format!("--budget={nodes}")),
            self.timeout.map(|timeout| format!("--timeout={}", timeout.as_secs_f64())),
            self.memory.map(|bytes| format!("--memory={bytes}B")),
        ];
        let flags = self.conventions.flags().into_iter().chain(flags.into_iter().flatten());
        words.extend(flags.flat_map(|flag| Vec::from_iter(flag.split('=').map(OsString::from))));
        words.extend(files);
        words.extend((!self.adapter.is_empty()).then(|| "--".into()));
        words.extend_from_slice(&self.adapter);
        shell::command_line(words)
    }
}
