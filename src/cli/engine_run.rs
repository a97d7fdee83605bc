//! Keeps the report of `uci` as the findings come, and decides whether finding none is a pass.

use std::ops::ControlFlow;
use std::time::Instant;

use prunecheck::internal::campaign::{Coverage, End, Event, Failing, LONE_TIME_OUT, Observer};
use prunecheck::internal::core::{Reason, Verdict, grouped};
use prunecheck::internal::report::Comparison;
use prunecheck::internal::uci::{EngineCheck, Launcher, NEEDED_CASES, Script, engine_finding};

use crate::{Output, console, save_transcript};

/// So many stalls that do not repeat are put down to the machine.
const EXCUSED_STALLS: u64 = 2;

/// A report under way.
pub struct EngineRun<'a> {
    pub launcher: &'a Launcher,
    pub output: &'a mut Output,
    pub report: Comparison,
    pub start: Instant,
    /// The kinds of failure that were seen and did not repeat, each with a note.
    pub unconfirmed: Vec<(Verdict, String)>,
}

impl EngineRun<'_> {
    pub fn why_no_pass(&mut self, coverage: &Coverage, end: &End, needed: u64) -> Option<Reason> {
        let findings = &self.report.findings;
        self.unconfirmed
            .retain(|(verdict, _)| findings.iter().all(|it| it.failure.verdict != *verdict));
        self.report.notes.extend(self.unconfirmed.iter().map(|(_, note)| note.clone()));
        let stalls = coverage.checks.get(LONE_TIME_OUT).copied().unwrap_or(0);
        let why = match (end, self.unconfirmed.first()) {
            (End::Halted(why), _) => return Some(why.clone()),
            _ if !findings.is_empty() => return None,
            (_, Some((verdict, _))) => {
                format!("a possible {verdict} could not be confirmed")
            }
            _ if stalls > EXCUSED_STALLS => {
                format!("{stalls} searches stalled, but none did when it was run again")
            }
            _ if coverage.compared >= needed => return None,
            _ if coverage.skipped > 0 && (*end == End::Cases || coverage.compared == 0) => {
                "the engine was too slow to reach its depth. Give a longer --timeout".to_owned()
            }
            (End::Cases, _) => format!("a pass needs --cases {NEEDED_CASES} or more"),
            _ => format!("a pass needs {} cases. Give a longer --time", grouped(needed)),
        };
        Some(Reason::TooLittle(why))
    }
}

/// Saves each finding, and then shows it, as it comes.
pub struct Recording<'a, 'b> {
    pub run: &'a mut EngineRun<'b>,
    pub check: &'a EngineCheck<'a>,
}

impl Observer<Script> for Recording<'_, '_> {
    fn found(&mut self, failing: Failing<Script>, so_far: &Coverage) -> ControlFlow<()> {
        let EngineRun { launcher, output, report, start, .. } = self.run;
        self.check.settle(failing.failure.verdict);
        let mut finding =
            engine_finding(launcher, &failing.input[0], &failing.failure, failing.index);
        save_transcript(output, &mut finding, launcher);
        report.cover(so_far, start.elapsed());
        output.add_finding(report, finding);
        ControlFlow::Continue(())
    }

    fn notice(&mut self, event: Event<Script>) {
        let EngineRun { launcher, output, report, unconfirmed, .. } = self.run;
        match event {
            Event::Shrinking(verdict, time) => {
                console::note(&format!("found a {verdict}; shrinking it, for at most {time:?}"))
            }
            Event::ShrinkingCutShort => console::note("shrinking was cut short"),
            Event::OneJob(_) => report.notes.push(
                "a search stalled only beside others, so the run went on with one job".into(),
            ),
            Event::Unconfirmed(suspect)
                if unconfirmed.iter().any(|it| it.0 == suspect.failure.verdict) => {}
            Event::Unconfirmed(suspect) => {
                self.check.doubt();
                let mut seen = engine_finding(launcher, &suspect.input[0], &suspect.failure, 0);
                save_transcript(output, &mut seen, launcher);
                let replay = seen
                    .replay
                    .map_or(String::new(), |replay| format!(". To try it again: {replay}"));
                unconfirmed.push((
                    seen.failure.verdict,
                    format!("not confirmed: it {}{replay}", seen.failure.actual),
                ));
            }
        }
    }
}
