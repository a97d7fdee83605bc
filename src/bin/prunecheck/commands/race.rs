//! `prunecheck race`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use prunecheck::faults::{Diagnosis, Fault};
use prunecheck::harness::Stated;
use prunecheck::problem::{Problem, ladder, size_in_words, write_answers};
use prunecheck::program::{Janitor, Lap, race};
use prunecheck::registry::{ForGame, GameId};
use prunecheck::report::{Origin, RaceDepth, RaceReport, Report, SlowCase, explain};

use crate::exit::{Outcome, Status, no_verdict};
use crate::input::{Input, name_of};
use crate::options::Name;
use crate::output::{Output, OutputOptions};
use crate::subject::{ProgramOptions, extras_budget};
use crate::{console, options, signals};

const SLOWEST: usize = 3;

/// Time your program beside the built-in solver, and find the cases that it is slowest on
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck race three-kingdom --timeout 1s -- ./solver")]
pub struct Race {
    /// The game
    #[arg(value_parser = options::game())]
    pub game: GameId,
    /// The cases, or - for standard input [default: generated ones, at every depth]
    file: Option<PathBuf>,
    /// Chooses the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases to generate. Each is also run at every smaller depth
    #[arg(long, value_name = "N", default_value_t = 5, conflicts_with = "file", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    cases: u64,
    /// The profile of the generated cases
    #[arg(long, value_name = "NAME", default_value = "hard", conflicts_with = "file")]
    profile: String,
    /// Stop after this long
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = options::duration)]
    time: Duration,
    #[command(flatten)]
    name: Name,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    subject: ProgramOptions,
}

impl ForGame for &Race {
    type Output = Outcome;

    fn run<P: Problem>(self, _: fn() -> Vec<Fault<P>>) -> Outcome {
        let budget = signals::budget().ending_in(self.time);
        let (cases, source) = match &self.file {
            Some(path) => {
                (Input::open(Some(path))?.cases(budget)?.0, format!("from {}", name_of(path)))
            }
            None => {
                let generator = options::generator::<P>(self.seed, Some(&self.profile))?;
                let in_time = (0..self.cases).take_while(|_| budget.check().is_ok());
                (
                    in_time.flat_map(|index| ladder(generator.case(index))).collect(),
                    format!("seed {}, profile {}, each at every depth", self.seed, self.profile),
                )
            }
        };
        let janitor = Janitor::start();
        let mut program = self.subject.subject::<P>(&janitor)?;
        program.given = Some(Stated::default());
        let mut output = Output::open(&self.output, format!("race-{}", P::NAME))?;

        signals::listen();
        let bar = console::progress(P::NAME, Some(cases.len() as u64));
        let race = race(
            &program,
            &cases,
            self.file.is_some(),
            (budget.time_left(), signals::budget()),
            || bar.inc(1),
        );
        bar.finish_and_clear();
        let mut race = race.map_err(no_verdict)?;

        let growth = growth(&race.laps);
        race.laps.sort_by_key(|lap| std::cmp::Reverse(lap.program));
        let save_slow = |lap: &Lap<P>| {
            let layout = program.layout(1);
            let input = layout.write(std::slice::from_ref(&lap.case));
            let file = output.save_case(
                &format!("{}-slow", P::NAME),
                &input,
                Some(&write_answers::<P>(&layout, &[lap.value])),
            );
            let (size, file) = (
                size_in_words(&lap.case.dimensions()),
                file.map(|path| path.to_string_lossy().into_owned()),
            );
            SlowCase {
                case: lap.index + 1,
                size,
                seconds: lap.program.as_secs_f64(),
                timed_out: lap.timed_out,
                input,
                file,
            }
        };
        let slowest =
            race.laps.iter().filter(|lap| lap.program >= race.resolution || lap.timed_out);
        let slowest = slowest.take(SLOWEST).map(save_slow).collect();
        let mut findings = Vec::new();
        for finding in &race.findings {
            let layout = program.layout(finding.input.len());
            let mut record = explain(finding, &layout, Diagnosis::default(), &[], extras_budget());
            record.from = self.file.as_ref().map(|path| Origin {
                file: path.to_string_lossy().into_owned(),
                case: finding.index + 1,
            });
            self.subject.save(&mut output, &finding.input, &layout, &mut record);
            findings.push(record);
        }

        let status = match () {
            () if !findings.is_empty() => Status::Discrepancy,
            () if race.is_cut_short || race.laps.is_empty() || race.laps.len() < cases.len() => {
                Status::NoVerdict
            }
            () => Status::Fine,
        };
        let together =
            race.together.map(|(program, builtin)| (program.as_secs_f64(), builtin.as_secs_f64()));
        output.add(Report::Race(RaceReport {
            game: P::NAME.to_owned(),
            subject: self.subject.command_line(),
            name: self.name.name.clone(),
            source,
            cases: cases.len(),
            raced: race.laps.len(),
            timed_out: race.laps.iter().filter(|lap| lap.timed_out).count(),
            timeout_seconds: self.subject.timeout().as_secs_f64(),
            startup_seconds: race.startup.as_secs_f64(),
            resolution_seconds: race.resolution.as_secs_f64(),
            cut_short: race.is_cut_short,
            program_seconds: together.map(|(program, _)| program),
            builtin_seconds: together.map(|(_, builtin)| builtin),
            ratio: together.map(|(program, builtin)| program / builtin.max(1e-9)),
            growth,
            slowest,
            findings,
        }));
        output.finish(status)
    }
}

fn growth<P: Problem>(laps: &[Lap<P>]) -> Vec<RaceDepth> {
    let mut by_depth: BTreeMap<u64, Vec<&Lap<P>>> = BTreeMap::new();
    laps.iter().for_each(|lap| by_depth.entry(lap.case.depth()).or_default().push(lap));
    let summarise = |(depth, laps): (u64, Vec<&Lap<P>>)| {
        let mean = |time: fn(&Lap<P>) -> Duration| {
            laps.iter().map(|lap| time(lap).as_secs_f64()).sum::<f64>() / laps.len() as f64
        };
        let timed_out = laps.iter().filter(|lap| lap.timed_out).count();
        RaceDepth {
            depth,
            cases: laps.len(),
            timed_out,
            program_seconds: mean(|lap| lap.program),
            builtin_seconds: mean(|lap| lap.builtin),
        }
    };
    by_depth.into_iter().map(summarise).collect()
}
