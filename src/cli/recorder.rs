//! Runs one comparison. Each finding is saved, then announced, as it comes.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use prunecheck::internal::campaign::{
    Campaign, Cases, Coverage, End, Event, Failing, Observer, Queue, Subject, Summary, Suspect,
};
use prunecheck::internal::cases::Dimension;
use prunecheck::internal::contest::program::{Program, program_lead};
use prunecheck::internal::contest::{AnyCase, Layout};
use prunecheck::internal::core::{Origin, Reason, Verdict, counted};
use prunecheck::internal::explain::Diagnosis;
use prunecheck::internal::faults::{DIAGNOSIS_TIME, diagnose};
use prunecheck::internal::games::GameId;
use prunecheck::internal::report::{Comparison, Limit, Reach, Shortfall};

use crate::{GivenFile, Output, ProgramOptions, console, finding_of};

/// Under the default limits, fewer cases than this are no verdict.
const FEWEST_CASES: u64 = 200;

/// What a run sets out to cover, and so what it means if the time runs out first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// A finite set. To check only some of it is not a pass.
    Finite,
    /// As much as the default limits allow, which may be too little.
    Default,
    /// As much as the user's own limits allow.
    Chosen,
}

impl Goal {
    /// Why a program cannot pass, if it was never asked some of the cases that the user chose.
    fn unsent(self, coverage: &Coverage) -> Option<String> {
        let cases = counted(coverage.skipped as usize, "case was", "cases were");
        (self == Self::Finite && coverage.skipped > 0)
            .then(|| format!("{cases} too large for the built-in solver, and not sent"))
    }
}

/// A comparison under way.
pub struct Recorder<'a> {
    pub game: GameId,
    pub campaign: Campaign<'a>,
    pub goal: Goal,
    pub keep_going: bool,
    /// Whether enough of the cases would reach the statement's limits.
    pub aims_at_limits: bool,
    /// Where the user's own cases are.
    pub from: Option<&'a Path>,
    pub files: &'a [GivenFile],
    /// The subject, unless that is the built-in solver.
    pub program: Option<&'a Program<'a>>,
    pub flags: &'a ProgramOptions,
    pub output: &'a mut Output,
    pub report: Comparison,
    pub start: Instant,
}

impl Recorder<'_> {
    /// Adds one report to the output.
    pub fn run(
        mut self,
        jobs: usize,
        cases: &(dyn Cases<AnyCase> + Sync),
        subject: &(dyn Subject<AnyCase> + Sync),
    ) {
        let campaign = self.campaign;
        let helper = |queue: &Queue<_>| queue.work(cases, subject, &mut |_| {});
        let Summary { coverage, end } =
            campaign.run_in_parallel(jobs, cases, subject, &helper, &mut self);
        console::end_progress();
        self.report.cover(&coverage, self.start.elapsed());
        self.report.reach = (coverage.compared > 0).then(|| self.reach(&coverage, &end));
        let reason = self.why_no_pass(&coverage, &end);
        self.report.conclude(&end, reason);
        self.output.sum_up(self.report);
    }

    fn why_no_pass(&mut self, coverage: &Coverage, end: &End) -> Option<Reason> {
        let unconfirmed = self.report.no_verdict.take();
        let why = match (end, self.goal) {
            (End::Halted(reason), _) => return Some(reason.clone()),
            (End::Time, Goal::Finite) => unconfirmed.or(Some("the run is incomplete".into())),
            _ if !self.report.findings.is_empty() => None,
            (End::Time, Goal::Default) if coverage.compared < FEWEST_CASES => {
                self.report.notes.push(format!(
                    "a pass takes at least {FEWEST_CASES} cases. Give this program longer with --time 5m, or ask for --cases {FEWEST_CASES}"
                ));
                Some("too few cases were compared".into())
            }
            // The built-in solver is still tested on a case that is skipped.
            _ => unconfirmed.or(self.program.and(self.goal.unsent(coverage))),
        };
        why.map(Reason::TooLittle)
    }

    fn reach(&self, coverage: &Coverage, end: &End) -> Reach {
        let cause = match end {
            _ if coverage.skipped > 0 => Shortfall::Reference,
            _ if !self.aims_at_limits => Shortfall::Source,
            End::Cases => Shortfall::Cases,
            _ => Shortfall::Time,
        };
        let limit = |&(name, limit): &Dimension| Limit { dimension: name.to_owned(), limit };
        let limits = self.game.any().about().limits.iter().map(limit).collect();
        Reach::new(limits, &self.report.largest, coverage.full_depth, coverage.timed_out, cause)
    }

    fn layout(&self, input: &[AnyCase]) -> Layout {
        self.program.map_or(Layout::Plain, |program| program.layout(input.len()))
    }

    /// Keeps the input, so that the user can try it again.
    fn keep_unconfirmed(&mut self, Suspect { input, failure, .. }: &Suspect<AnyCase>) {
        let (game, verdict) = (self.game.name(), failure.verdict);
        let text = self.game.any().write(&self.layout(input), input);
        if let Some(path) = self.output.save_case(&format!("{game}-unconfirmed"), &text, None) {
            let replay = self.flags.replay(game, &path);
            self.report.notes.push(format!("to try the unconfirmed {verdict} again: {replay}"));
        }
        self.report.no_verdict = Some(format!("a possible {verdict} could not be confirmed"));
    }

    fn diagnose(&self, program: &Program, failing: &Failing<AnyCase>) -> Diagnosis {
        if failing.failure.verdict == Verdict::WrongAnswer && !failing.failure.in_answer_file {
            console::note(&format!("diagnosing the cause, for at most {DIAGNOSIS_TIME:?}"));
        }
        let budget = self.campaign.stop.ending_in(DIAGNOSIS_TIME);
        diagnose(program, failing, &self.game.catalogue(), budget)
    }
}

impl Observer<AnyCase> for Recorder<'_> {
    fn found(&mut self, failing: Failing<AnyCase>, so_far: &Coverage) -> ControlFlow<()> {
        self.report.cover(so_far, self.start.elapsed());
        let (layout, place) = (self.layout(&failing.input), failing.index as usize);
        let mut finding = finding_of(&failing, &layout);
        if let Some(program) = self.program {
            finding.lead = program_lead(&failing.failure);
            self.diagnose(program, &failing).add_to(&mut finding);
        }
        finding.from =
            self.files.iter().find(|file| file.cases.contains(&place)).map(|file| Origin {
                file: file.path.to_string_lossy().into_owned(),
                case: (place - file.cases.start + 1) as u64,
            });
        if !self.report.findings.iter().any(|other| finding.repeats(other)) {
            self.output.save_finding(&failing.input, &layout, &mut finding, self.flags);
            // The saved case has the right answer beside it, so only the user's files show this again.
            if let Some(from) = self.from.filter(|_| failing.failure.in_answer_file) {
                finding.replay = Some(self.flags.replay(self.game.name(), from));
            }
            self.output.add_finding(&mut self.report, finding);
        }
        if self.keep_going { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn progress(&mut self, so_far: &Coverage) {
        let total = self.report.planned.map(|cases| self.campaign.shard.share_of(cases));
        console::progress(self.game.name(), so_far.compared + so_far.skipped, total);
    }

    fn notice(&mut self, event: Event<AnyCase>) {
        match event {
            Event::Shrinking(verdict, time) => {
                console::note(&format!("found a {verdict}; shrinking it, for at most {time:?}"))
            }
            Event::ShrinkingCutShort => console::note("shrinking was cut short"),
            Event::OneJob(verdict) => {
                let note = format!(
                    "a {verdict} vanished when nothing ran in parallel, so the run went on with one job. Copies of the program may share a file, or slow each other down; --jobs 1 avoids that"
                );
                console::note(&format!("note: {note}"));
                self.report.notes.push(note);
            }
            Event::Unconfirmed(suspect) => self.keep_unconfirmed(suspect),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skipped_case_spoils_a_pass_only_where_every_case_was_asked_for() {
        let skipping = |skipped| Coverage { compared: 9, skipped, ..Coverage::default() };
        let why = "1 case was too large for the built-in solver, and not sent";
        assert_eq!(Goal::Finite.unsent(&skipping(1)).as_deref(), Some(why));
        assert_eq!(Goal::Finite.unsent(&skipping(0)), None);
        assert_eq!(Goal::Default.unsent(&skipping(1)), None);
    }
}
