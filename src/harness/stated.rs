//! Answers that came with the user's cases, from `.ans` or `.out` files.

use rustc_hash::FxHashMap;

use super::{Coverage, Failure, Verdict};
use crate::game::Score;
use crate::problem::{Problem, printed};

/// Each case's stated answers, with where they were stated.
#[derive(Debug)]
pub struct Stated<P>(FxHashMap<P, Vec<(Score, String)>>);

impl<P> Default for Stated<P> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<P: Problem> Stated<P> {
    pub fn insert(&mut self, case: P, value: Score, place: String) {
        let answers = self.0.entry(case).or_default();
        if answers.iter().all(|&(other, _)| other != value) {
            answers.push((value, place));
        }
    }

    /// Holds a case's stated answers against its value, and says whether it has any.
    pub fn check(&self, case: &P, value: Score, coverage: &mut Coverage) -> Result<bool, Failure> {
        let Some(answers) = self.0.get(case) else { return Ok(false) };
        coverage.note("answer file");
        match answers.iter().find(|&&(stated, _)| stated != printed::<P>(value)) {
            None => Ok(true),
            Some((stated, place)) => {
                let failure =
                    Failure::new(Verdict::WrongAnswer, P::answer(value, 1), P::answer(*stated, 1))
                        .noting(format_args!(
                            "the wrong answer is not the solver's: it is in {place}"
                        ));
                Err(Failure { in_answer_file: true, ..failure })
            }
        }
    }
}
