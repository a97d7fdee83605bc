//! Races a program, and saves the cases that it is slowest on.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use super::explain::explain;
use super::{Outcome, Output, Replay, Status, no_verdict};
use crate::cases::size_in_words;
use crate::catalogue::Diagnosis;
use crate::contest::program::{Lap, Program, Runner, race};
use crate::contest::{Packed, Problem, write_answers};
use crate::registry::Registered;
use crate::report::{Origin, RaceDepth, RaceReport, Report, SlowCase};
use crate::search::Budget;

/// So many of the slowest cases are saved.
const SLOWEST: usize = 3;

pub struct RaceRun<'a> {
    pub subject: String,
    pub name: Option<String>,
    /// Where the cases come from, in words and as the user's file if there is one.
    pub source: String,
    pub file: Option<&'a Path>,
    pub time: Duration,
    pub stop: Budget<'a>,
    pub replay: Replay<'a>,
}

impl RaceRun<'_> {
    pub fn race<P: Registered>(
        self,
        program: &Program<P, impl Runner<P>>,
        cases: &Packed<P>,
        output: &mut Output,
    ) -> Outcome {
        let progress = |laps| output.console.progress(P::NAME, laps, Some(cases.len() as u64));
        let race = race(program, cases, self.file.is_some(), (self.time, self.stop), progress);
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
            subject: self.subject,
            name: self.name,
            source: self.source,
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
        Ok(status)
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
