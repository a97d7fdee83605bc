//! One run of a program, judged.

use std::ops::Range;
use std::time::Duration;

use crate::contest::{AnyCase, Layout, Malformed, judge_output, write_answers};
use crate::core::{Claim, Discrepancy, Score, Verdict, digest, shortened};
use crate::process::{Ending, Finished, stderr_note};

/// How much of a program's output a finding keeps.
const SHOWN: usize = 2000;
/// A sentence quotes no longer answer.
const QUOTED: usize = 60;

pub enum Judged {
    Right,
    /// Every answer is well formed, and those at these places are wrong.
    Wrong(Vec<usize>, Discrepancy),
    /// It did not end well, or its output is malformed. This many well-formed answers had come out.
    Broke(usize, Discrepancy),
}

impl Judged {
    /// The place of the case to blame, in a run that ends with the one at `last`.
    pub fn culprit(self, last: usize) -> Option<(usize, Discrepancy)> {
        match self {
            Self::Right => None,
            Self::Wrong(wrong, failure) => Some((wrong[0], failure)),
            Self::Broke(_, failure) => Some((last, failure)),
        }
    }
}

/// Some cases as a program gets them, with their right answers.
#[derive(Clone, Copy)]
pub struct Sent<'a> {
    pub layout: &'a Layout,
    pub cases: &'a [AnyCase],
    pub expected: &'a [Score],
}

pub struct JudgedRun {
    pub judged: Judged,
    pub elapsed: Duration,
    /// Empty unless every one is well formed.
    pub answers: Vec<Score>,
}

impl JudgedRun {
    /// The run was not interrupted. With `exact`, its output is compared by bytes.
    pub fn of(run: &Finished, Sent { layout, cases, expected }: Sent, exact: bool) -> Self {
        let count = cases.len();
        // A deterministic program need not repeat a timing after an answer, nor the place where a
        // crash or a time-out cuts its output short. So its gist leaves those out.
        let failure = |verdict, note: &str, gist: &str| {
            let right = write_answers(layout, cases, expected);
            let output = String::from_utf8_lossy(&run.stdout);
            let failure = Discrepancy::new(
                verdict,
                right.trim_end(),
                shortened(output.trim_ascii_end(), SHOWN),
            );
            Discrepancy { gist: digest(gist), ..failure }.noting(note)
        };
        let broke = |answers, failure: Discrepancy| {
            (Judged::Broke(answers, failure.noting(stderr_note(&run.stderr))), Vec::new())
        };
        let (judged, answers) = match (&run.ending, judge_output(&run.stdout, layout, cases, exact))
        {
            (Ending::Success, Ok(answers)) if answers == expected => (Judged::Right, answers),
            (Ending::Success, Ok(answers)) => {
                let wrong = Vec::from_iter((0..count).filter(|&at| answers[at] != expected[at]));
                let first =
                    format!("the first wrong answer is to case {} of {count}", wrong[0] + 1);
                let failure = failure(
                    Verdict::WrongAnswer,
                    if count > 1 { &first } else { "" },
                    &format!("{answers:?}"),
                );
                (Judged::Wrong(wrong, failure), answers)
            }
            (Ending::Success, Err(Malformed { answers, why })) => {
                broke(answers, failure(Verdict::BadOutput, &why, &why))
            }
            (ending, read) => {
                let (verdict, deed) = ending.blame();
                let answers = read.map_or_else(|bad| bad.answers, |_| count);
                broke(answers, failure(verdict, &format!("the program {deed}"), ""))
            }
        };
        Self { judged, elapsed: run.elapsed, answers }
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

/// What a program did, as its finding starts. There is none if the fault is not the program's.
pub fn program_lead(failure: &Discrepancy) -> Option<String> {
    let [right, output] = [&failure.expected, &failure.actual].map(Claim::to_string);
    let is_short = |answers: &String| !answers.contains('\n') && answers.len() <= QUOTED;
    let deed = match failure.verdict {
        _ if failure.in_answer_file => return None,
        Verdict::WrongAnswer if is_short(&right) && is_short(&output) => {
            &format!("printed `{output}`, but the answer is `{right}`")
        }
        Verdict::WrongAnswer => "got an answer wrong",
        Verdict::BadOutput if output.is_empty() => "printed nothing",
        Verdict::BadOutput => "did not print its answers in the right form",
        Verdict::RuntimeError => "ended with an error",
        Verdict::TimeLimit => "took too long",
        Verdict::OutputLimit => "printed far too much",
        Verdict::MemoryLimit => "used too much memory",
        _ => return None,
    };
    Some(format!("Your program {deed}."))
}

/// The parts in which to run again some cases that broke a run: halves, or else those before a
/// likely culprit, that one, and those after it.
///
/// The case after the last answer is likely, but only that, since output is buffered.
pub fn parts(cases: usize, likely: Option<usize>) -> impl Iterator<Item = Range<usize>> {
    let (start, end) = match likely {
        Some(likely) if likely < cases => (likely, likely + 1),
        Some(_) => (0, 1),
        None => (cases / 2, cases / 2),
    };
    [0..start, start..end, end..cases].into_iter().filter(|part| !part.is_empty())
}
