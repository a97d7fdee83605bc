//! One run of a program, judged.

use std::ops::Range;
use std::time::Duration;

use super::Run;
use crate::campaign::{Discrepancy, Verdict};
use crate::contest::{Layout, Problem};
use crate::game::Score;

pub(super) enum Judged {
    Right,
    /// Every answer is well formed, and those at these places are wrong.
    Wrong(Vec<usize>, Discrepancy),
    /// It did not answer every case. So many answers had come out by then.
    Broke(usize, Discrepancy),
}

pub(super) struct Trial {
    pub judged: Judged,
    pub elapsed: Duration,
    /// Empty unless every one is well formed.
    answers: Vec<Score>,
}

impl Trial {
    pub fn of<P: Problem>(
        run: &Run,
        layout: &Layout,
        cases: &[P],
        expected: &[Score],
        exact: bool,
    ) -> Self {
        let read = run.answers(layout, cases, expected, exact);
        let answers = read.as_ref().cloned().unwrap_or_default();
        let judged = match read {
            Ok(answers) if answers == expected => Judged::Right,
            Ok(answers) => {
                let (count, places) = (expected.len(), 0..expected.len());
                let wrong: Vec<usize> = places.filter(|&at| answers[at] != expected[at]).collect();
                let mut failure = run.failure(Verdict::WrongAnswer, layout, cases, expected);
                let first =
                    format!("the first wrong answer is to case {} of {count}", wrong[0] + 1);
                failure.notes.extend((count > 1).then_some(first));
                Judged::Wrong(wrong, failure)
            }
            Err(failure) => Judged::Broke(run.leading_answers(layout, cases), failure),
        };
        Self { judged, elapsed: run.elapsed, answers }
    }

    /// What a deterministic program repeats. It need not repeat a timing after an answer, nor the
    /// place where a crash or a time-out cuts its output short.
    pub fn gist(&self) -> impl PartialEq + use<> {
        let broke = match &self.judged {
            Judged::Broke(_, Discrepancy { verdict, notes, .. }) => {
                Some((*verdict, notes.first().filter(|_| *verdict == Verdict::BadOutput).cloned()))
            }
            Judged::Right | Judged::Wrong(..) => None,
        };
        (self.answers.clone(), broke)
    }

    pub fn timed_out(&self) -> bool {
        matches!(&self.judged, Judged::Broke(_, failure) if failure.verdict == Verdict::TimeLimit)
    }

    pub fn failure(self) -> Option<Discrepancy> {
        match self.judged {
            Judged::Right => None,
            Judged::Wrong(_, failure) | Judged::Broke(_, failure) => Some(failure),
        }
    }
}

/// The parts in which to run again some cases that broke a run: halves, or else those before a
/// likely culprit, that one, and those after it.
///
/// The case after the last answer is likely, but only that, since output is buffered.
pub(super) fn parts(cases: usize, likely: Option<usize>) -> impl Iterator<Item = Range<usize>> {
    let (start, end) = match likely {
        Some(likely) if likely < cases => (likely, likely + 1),
        Some(_) => (0, 1),
        None => (cases / 2, cases / 2),
    };
    [0..start, start..end, end..cases].into_iter().filter(|part| !part.is_empty())
}
