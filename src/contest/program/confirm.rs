//! Runs a failure again before anybody is told of it, and finds what else is true of it.

use std::time::Instant;

use super::judge::costs;
use super::trial::{Judged, Trial};
use super::{Program, Runner};
use crate::campaign::{Discrepancy, Rerun, Suspect, Verdict};
use crate::contest::{Layout, Problem, second_opinion};
use crate::game::Score;
use crate::search::Budget;

/// How often a failing input is run, to see whether the program always does the same.
const REPEATS: usize = 3;
/// The longest sequence whose cases are each run alone.
const MOST_ALONE: usize = 8;
/// In the wrong layout an answer is right by luck about half the time. So the other layout is tried
/// on this many copies of a case.
const COPIES: usize = 3;

/// Whether the failure is not the program's, so that running it again would show nothing.
fn is_not_the_programs(failure: &Discrepancy) -> bool {
    failure.in_answer_file || failure.verdict == Verdict::OwnFault
}

impl<P: Problem, R: Runner<P>> Program<P, R> {
    /// The least of a suspect's input that fails again: the culprit, all up to it, or the whole.
    pub(super) fn isolate(
        &self,
        suspect: &Suspect<P>,
        budget: Budget,
    ) -> Rerun<(Vec<P>, Discrepancy)> {
        let Suspect { input, culprit, failure: first, patience, .. } = suspect;
        if is_not_the_programs(first) {
            return Rerun::Failed((input.clone(), first.clone()));
        }
        let Some(expected) = self.values(input, budget) else { return Rerun::Stopped };
        let mut tries = vec![*culprit..culprit + 1, 0..culprit + 1, 0..input.len()];
        tries.dedup();
        // Only a wrong answer comes here without having been narrowed down.
        if first.verdict != Verdict::WrongAnswer {
            tries.drain(..tries.len() - 1);
        }
        let repeats = if first.verdict == Verdict::TimeLimit { 0 } else { REPEATS - 1 };
        let (start, mut outcome) = (Instant::now(), Rerun::Stopped);
        let repeats = std::iter::repeat_n(0..input.len(), repeats);
        for part in tries.into_iter().chain(repeats.take_while(|_| start.elapsed() < self.timeout))
        {
            let cases = &input[part.clone()];
            match self.trial(cases, &expected[part], self.timeout.max(*patience), budget) {
                Err(_) => break,
                // These may just be many, and a stall proves nothing of another failure.
                Ok(trial) if trial.timed_out() && first.verdict != Verdict::TimeLimit => {}
                Ok(Trial { judged: Judged::Right, elapsed, .. }) => {
                    self.pace().learn(&costs(cases), elapsed);
                    if cases.len() == input.len() {
                        outcome = Rerun::Passed;
                    }
                }
                Ok(Trial {
                    judged: Judged::Wrong(_, failure) | Judged::Broke(_, failure), ..
                }) => {
                    return Rerun::Failed((cases.to_vec(), failure));
                }
            }
        }
        outcome
    }

    /// The failure of exactly this input, with what further runs and a reference say of it.
    pub(super) fn last_look(
        &self,
        input: &[P],
        failure: &Discrepancy,
        budget: Budget,
    ) -> Rerun<Discrepancy> {
        if failure.verdict == Verdict::OwnFault {
            return Rerun::Failed(failure.clone());
        }
        let Some(expected) = self.values(input, budget) else { return Rerun::Stopped };
        if failure.in_answer_file {
            return Rerun::Failed(second_opinion(input, &expected, failure.clone(), budget));
        }

        let (start, mut seen, mut gists) = (Instant::now(), Vec::new(), Vec::new());
        while seen.len() < REPEATS
            && start.elapsed() < self.timeout / 2
            && let Ok(trial) = self.trial(input, &expected, self.timeout, budget)
            // These may just be many, and a stall proves nothing of another failure.
            && (!trial.timed_out() || failure.verdict == Verdict::TimeLimit)
        {
            gists.push(trial.gist());
            seen.push(trial.failure());
        }
        let mut again = seen.iter().flatten();
        let mut failure = match again.clone().find(|again| again.verdict == failure.verdict) {
            Some(same) => same.clone(),
            None if seen.iter().any(Option::is_none) => return Rerun::Passed,
            // What seemed to hang may die just before the limit. That is no pass.
            None => return again.next().cloned().map_or(Rerun::Stopped, Rerun::Failed),
        };
        if gists.iter().all(|gist| *gist == gists[0]) {
            failure.notes.extend(self.remarks(input, &expected, failure.verdict, budget));
        } else {
            failure = failure.unsteady();
        }
        if failure.verdict == Verdict::WrongAnswer {
            failure = second_opinion(input, &expected, failure, budget);
        }
        Rerun::Failed(failure)
    }

    /// What else is worth knowing about a failure that is steady.
    fn remarks(
        &self,
        input: &[P],
        expected: &[Score],
        verdict: Verdict,
        budget: Budget,
    ) -> Vec<String> {
        let passes = |layout: &Layout, cases: &[P], expected: &[Score]| {
            let limit = self.pace().short_limit(&costs(cases));
            self.trial_in(layout, cases, expected, limit, budget)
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
        if P::HAS_BLOCKS && input.len() == 1 {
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
