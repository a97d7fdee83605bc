//! Races a program, and saves the cases that it is slowest on.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use super::drawn::{drawn_from, generator};
use super::explain::explain;
use super::{Console, Input, Outcome, Output, ProgramSetup, Replay, name_of, no_verdict};
use crate::cases::{ladder, size_in_words};
use crate::catalogue::Diagnosis;
use crate::contest::program::{Lap, Reaper, race};
use crate::contest::{Packed, Problem, Stated, write_answers};
use crate::registry::Registered;
use crate::report::{Origin, RaceDepth, RaceReport, Report, SlowCase};
use crate::search::Budget;

/// So many of the slowest cases are saved.
const SLOWEST: usize = 3;

pub struct RaceRun<'a> {
    pub program: ProgramSetup,
    pub name: Option<String>,
    /// The user's cases. Without them, so many `cases` of the profile are drawn from the seed.
    pub file: Option<&'a Path>,
    pub seed: u64,
    pub profile: &'a str,
    pub cases: u64,
    /// Ends with the race's time. `stop` does not, and only carries the flag that interrupts it.
    pub clock: Budget<'a>,
    pub stop: Budget<'a>,
    pub replay: Replay<'a>,
}

impl RaceRun<'_> {
    /// A step of its own, since it may wait for standard input.
    pub fn load<P: Registered>(&self, console: &dyn Console) -> Outcome<Packed<P>> {
        if let Some(path) = self.file {
            let cases = Input::open(Some(path), console)?.cases(self.clock)?.0;
            return self.program.refuse_other_forms(&cases, path).map(|()| cases);
        }
        let generator = generator::<P>(self.seed, Some(self.profile))?;
        let in_time = (0..self.cases).take_while(|_| self.clock.check().is_ok());
        let case = |index| generator.case(index).within(self.program.form);
        Ok(in_time.map(case).flat_map(ladder).collect())
    }

    /// Adds one report to the output.
    pub fn run<P: Registered>(self, cases: &Packed<P>, output: &mut Output) -> Outcome<()> {
        let reaper = Reaper::start();
        let mut program = self.program.subject::<P>(&reaper, self.stop);
        // Every case is sent as it is, as the user's own are, and a time-out is a verdict.
        program.given = Some(Stated::default());
        let progress = |laps| output.console.progress(P::NAME, laps, Some(cases.len() as u64));
        let limits = (self.clock.time_left(), self.stop);
        let race = race(&program, cases, self.file.is_some(), limits, progress);
        output.console.end_progress();
        let mut race = race.map_err(no_verdict)?;

        let growth = growth(&race.laps);
        race.laps.sort_by_key(|lap| std::cmp::Reverse(lap.program));
        let save_slow = |lap: &Lap<P>| {
            let layout = program.layout(1);
            let case = std::slice::from_ref(&lap.case);
            let input = layout.write(case);
            let file = output.save_case(
                &format!("{}-slow", P::NAME),
                &input,
                Some(&write_answers(&layout, case, &[lap.value])),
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
            let mut record = explain(finding, &layout, Diagnosis::default(), self.stop);
            record.from = self.file.map(|path| Origin {
                file: path.to_string_lossy().into_owned(),
                case: finding.index + 1,
            });
            output.save_finding(&finding.input, &layout, &mut record, self.replay, self.stop);
            findings.push(record);
        }

        let together =
            race.together.map(|(program, builtin)| (program.as_secs_f64(), builtin.as_secs_f64()));
        output.add(Report::Race(RaceReport {
            game: P::NAME.to_owned(),
            subject: self.program.command_line,
            name: self.name,
            source: match self.file {
                Some(path) => format!("from {}", name_of(path)),
                None => drawn_from(self.seed, Some(self.profile)) + ", each at every depth",
            },
            cases: cases.len(),
            raced: race.laps.len(),
            timed_out: race.laps.iter().filter(|lap| lap.timed_out).count(),
            timeout_seconds: program.timeout.as_secs_f64(),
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
        Ok(())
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
