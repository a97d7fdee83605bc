//! Chooses the cases, the limits and the subject of one game's comparison.

use std::path::Path;
use std::time::Duration;

use super::drawn::{drawn_from, generator};
use super::given::{Given, GivenFile};
use super::recorder::{Extent, Recorder};
use super::{Console, Outcome, Output, ProgramSetup, Replay, bad_input, name_of, shard_number};
use crate::builtin::{BuiltIn, Exhaustive};
use crate::campaign::{Campaign, Shard};
use crate::cases::{Form, LARGEST};
use crate::contest::program::Reaper;
use crate::contest::{Source, Stated};
use crate::registry::Registered;
use crate::report::Comparison;
use crate::search::Budget;

/// The default limits on a program's comparison.
pub const PROGRAM_CASES: u64 = 20_000;
pub(super) const PROGRAM_TIME: Duration = Duration::from_secs(10);

/// Which cases the user asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection<'a> {
    /// The default mix of profiles.
    Mix,
    Profile(&'a str),
    /// Those in a file or a folder.
    From(&'a Path),
    /// Every position of the game.
    Exhaustive,
}

pub struct CompareRun<'a> {
    /// Without one, the built-in solver is tested.
    pub program: Option<ProgramSetup>,
    pub selection: Selection<'a>,
    pub seed: u64,
    /// The user's own limits.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Option<Shard>,
    pub jobs: usize,
    pub keep_going: bool,
    pub name: Option<String>,
    /// Carries the flag that interrupts the run.
    pub stop: Budget<'a>,
    pub replay: Replay<'a>,
}

/// The cases of a comparison, with all files read.
pub struct Loaded<P: 'static> {
    source: Source<P>,
    /// What the reading has left of the user's time limit.
    time: Option<Duration>,
    /// These three are for the user's own cases, and are otherwise empty.
    stated: Option<Stated>,
    files: Vec<GivenFile>,
    run_ends: Vec<u64>,
}

impl CompareRun<'_> {
    /// A step of its own, since it may wait for standard input.
    pub fn load<P: Registered>(&self, console: &dyn Console) -> Outcome<Loaded<P>> {
        let source = match self.selection {
            Selection::From(path) => return self.read(path, console),
            Selection::Mix if self.program.is_some() => Source::for_program(self.seed),
            Selection::Mix => Source::for_built_in(self.seed),
            Selection::Profile(name) => Source::Generated(generator(self.seed, Some(name))?),
            Selection::Exhaustive => Source::Universe(P::UNIVERSE.ok_or_else(|| {
                bad_input(format_args!("{} has too many positions for --exhaustive", P::NAME))
            })?),
        };
        Ok(Loaded {
            source,
            time: self.time,
            stated: None,
            files: Vec::new(),
            run_ends: Vec::new(),
        })
    }

    fn read<P: Registered>(&self, path: &Path, console: &dyn Console) -> Outcome<Loaded<P>> {
        let budget = self.stop.ending_in(self.time.unwrap_or(Duration::MAX));
        let given = Given::<P>::at(path, budget, console)?;
        if let Some(program) = &self.program {
            program.refuse_other_forms(&given.cases, path)?;
        }
        Ok(Loaded {
            run_ends: given.run_ends().into_iter().map(|end| self.shard().share_of(end)).collect(),
            time: self.time.map(|_| budget.time_left()),
            source: Source::Given(given.cases),
            stated: Some(given.stated),
            files: given.files,
        })
    }

    /// Adds one report to the output.
    pub fn run<P: Registered>(&self, loaded: Loaded<P>, output: &mut Output) {
        let Loaded { source, time, stated, files, run_ends } = loaded;
        let (planned, time, extent) = match (source.count(), self.cases, time) {
            (Some(count), most, time) => {
                (Some(count.min(most.unwrap_or(count))), time, Extent::Finite)
            }
            (None, None, None) if self.program.is_some() => {
                (Some(PROGRAM_CASES), Some(PROGRAM_TIME), Extent::Default)
            }
            (None, None, None) => (Some(P::DEFAULT_CASES), None, Extent::Chosen),
            (None, most, time) => (most, time, Extent::Chosen),
        };
        let cases = Campaign::of(planned.unwrap_or(u64::MAX));
        let recorder = Recorder {
            campaign: Campaign { shard: self.shard(), time, stop: self.stop, ..cases },
            jobs: self.jobs,
            extent,
            keep_going: self.keep_going,
            aims_at_limits: matches!(self.selection, Selection::Mix | Selection::Profile(LARGEST)),
            from: if let Selection::From(path) = self.selection { Some(path) } else { None },
            files: &files,
            replay: self.replay,
            output,
            report: self.blank_report(P::NAME, planned),
        };
        if let Some(setup) = &self.program {
            let reaper = Reaper::start();
            let mut program = setup.subject::<P>(&reaper, self.stop);
            program.prefers_simplest = stated.is_none() && !self.keep_going;
            (program.given, program.run_ends) = (stated, run_ends);
            if let Selection::Profile(_) = self.selection {
                program.persist();
            }
            recorder.program(&source, &program);
        } else if self.selection == Selection::Exhaustive {
            recorder.built_in(&source, &Exhaustive::<P>::default());
        } else {
            recorder.built_in(&source, &BuiltIn { given: stated });
        }
    }

    fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// What is known before the first case.
    fn blank_report(&self, game: &str, planned: Option<u64>) -> Comparison {
        let (subject, form) = match &self.program {
            Some(program) => (program.command_line.as_str(), program.form),
            None => ("the built-in alpha-beta", Form::default()),
        };
        let form = if form == Form::default() { String::new() } else { format!(", with {form}") };
        Comparison {
            game: game.to_owned(),
            subject: subject.to_owned(),
            name: self.name.clone(),
            source: match self.selection {
                Selection::Mix => drawn_from(self.seed, None) + &form,
                Selection::Profile(name) => drawn_from(self.seed, Some(name)) + &form,
                Selection::From(path) => format!("from {}", name_of(path)),
                Selection::Exhaustive => "every position".to_owned(),
            },
            seed: self.seed,
            planned,
            shard: self.shard.map(shard_number),
            ..Comparison::default()
        }
    }
}
