//! A program as the subject of a campaign.

use std::time::Duration;

use super::{BatchRun, Judged, Program, Screening, Sent};
use crate::campaign::{Coverage, Examined, Lane, Probe, Rerun, Sought, Subject, Suspect};
use crate::contest::{AnyCase, Layout, second_opinion};
use crate::core::{Budget, Discrepancy, Score, Verdict};

/// The longest sequence whose cases are each run alone.
const MOST_ALONE: usize = 8;
/// In the wrong layout an answer is right by luck about half the time. So the other layout is tried
/// on this many copies of a case.
const COPIES: usize = 3;

impl Subject<AnyCase> for Program<'_> {
    fn check(
        &self,
        input: &[AnyCase],
        _: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        self.failure_of(input, None, budget).map_or(Ok(()), Err)
    }

    fn batch_size(&self, lane: Lane, done: u64) -> u64 {
        match self.run_ends.get(self.run_ends.partition_point(|&end| end <= done)) {
            Some(end) => end - done,
            None => self.pace().batch_size(lane),
        }
    }

    fn examine(
        &self,
        cases: Vec<AnyCase>,
        budget: Budget,
        can_wait: &dyn Fn() -> bool,
    ) -> Examined<AnyCase> {
        BatchRun::new(self, budget, can_wait).through(cases)
    }

    /// The culprit, and all up to it. Only a wrong answer comes here without having been narrowed down.
    fn parts(
        &self,
        Suspect { input, culprit, failure, .. }: &Suspect<AnyCase>,
        _: Budget,
    ) -> Vec<Vec<AnyCase>> {
        let mut parts = vec![*culprit..culprit + 1, 0..culprit + 1];
        parts.dedup();
        parts.retain(|part| failure.verdict == Verdict::WrongAnswer && part.len() < input.len());
        parts.into_iter().map(|part| input[part].to_vec()).collect()
    }

    fn rerun(
        &self,
        input: &[AnyCase],
        first: &Discrepancy,
        patience: Duration,
        budget: Budget,
    ) -> Rerun<Discrepancy> {
        let run = |expected: Vec<Score>| {
            self.trial(input, &expected, self.timeout.max(patience), budget).ok()
        };
        match self.values(input, budget).and_then(run) {
            // These may just be many, and a stall proves nothing of another failure.
            Some(run) if !run.timed_out() || first.verdict == Verdict::TimeLimit => {
                run.failure().map_or(Rerun::Passed, Rerun::Failed)
            }
            _ => Rerun::Stopped,
        }
    }

    fn repeat_time(&self) -> Duration {
        self.timeout / 2
    }

    fn probe<'a>(
        &'a self,
        sought: Sought<'a>,
    ) -> Box<dyn Probe<AnyCase, Failure = Discrepancy> + 'a> {
        Box::new(Screening { program: self, sought })
    }

    fn review(
        &self,
        input: &[AnyCase],
        mut failure: Discrepancy,
        is_steady: bool,
        budget: Budget,
    ) -> Discrepancy {
        let Some(expected) = self.values(input, budget) else { return failure };
        if is_steady && !failure.in_answer_file && failure.verdict != Verdict::OwnFault {
            let remarks = self.remarks(input, &expected, failure.verdict, budget);
            failure = remarks.into_iter().fold(failure, Discrepancy::noting);
        }
        if failure.verdict == Verdict::WrongAnswer {
            second_opinion(input, &expected, failure, budget)
        } else {
            failure
        }
    }
}

impl Program<'_> {
    /// What else is worth knowing about a failure that is steady.
    fn remarks(
        &self,
        input: &[AnyCase],
        expected: &[Score],
        verdict: Verdict,
        budget: Budget,
    ) -> Vec<String> {
        let passes = |layout: &Layout, cases: &[AnyCase], expected: &[Score]| {
            self.run(Sent { layout, cases, expected }, self.short_limit(cases), budget)
                .is_ok_and(|trial| matches!(trial.judged, Judged::Right))
        };
        let mut remarks = Vec::new();
        let mut alone = input.chunks(1).zip(expected.chunks(1));
        if (2..=MOST_ALONE).contains(&input.len())
            && alone.all(|(case, expected)| passes(&self.layout(1), case, expected))
        {
            let cause = match verdict {
                Verdict::BadOutput => "see how the program numbers, separates and counts answers",
                _ => "the program carries state from one case to the next",
            };
            remarks.push(format!("these cases pass alone and fail together: {cause}"));
        }
        if self.game.about().has_blocks && input.len() == 1 {
            let (cases, expected) = (vec![input[0].clone(); COPIES], [expected[0]; COPIES]);
            if passes(&Layout::of(COPIES, !self.blocks), &cases, &expected) {
                let (format, flag) =
                    if self.blocks { ("plain", "leave out") } else { ("block", "add") };
                remarks.push(format!("the program seems to expect the {format} format, in which it passes: {flag} `--format blocks`"));
            }
        }
        remarks
    }
}
