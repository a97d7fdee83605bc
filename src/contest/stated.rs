//! Answers that came with the user's cases, in `.ans` or `.out` files or beside each case.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{AnyCase, Layout};
use crate::campaign::Coverage;
use crate::core::{Discrepancy, Score, Verdict};

/// Each case's stated answers. A case is known by a digest, so that a large file is not held twice.
#[derive(Debug, Default)]
pub struct Stated(FxHashMap<Digest, Vec<Statement>>);

type Digest = [u64; 2];

#[derive(Debug)]
struct Statement {
    value: Score,
    file: Arc<str>,
    /// From 1.
    case: usize,
}

fn digest(text: &str) -> Digest {
    [0_u8, 1].map(|half| {
        let mut hasher = DefaultHasher::new();
        (half, text).hash(&mut hasher);
        hasher.finish()
    })
}

impl Stated {
    /// Adds what `file` says of its case number `case`. `text` is a plain file of that case alone.
    pub fn insert(&mut self, text: &str, value: Score, file: &Arc<str>, case: usize) {
        let answers = self.0.entry(digest(text)).or_insert_with(|| Vec::with_capacity(1));
        if answers.iter().all(|other| other.value != value) {
            answers.push(Statement { value, file: Arc::clone(file), case });
        }
    }

    /// Holds a case's stated answers against its value, and says whether it has any.
    pub fn check(
        &self,
        case: &AnyCase,
        value: Score,
        coverage: &mut Coverage,
    ) -> Result<bool, Discrepancy> {
        let text = || case.game().write(&Layout::Plain, std::slice::from_ref(case));
        let answers = if self.0.is_empty() { None } else { self.0.get(&digest(&text())) };
        let Some(answers) = answers else { return Ok(false) };
        coverage.note("answer file");
        match answers.iter().find(|stated| case.printed(stated.value) != case.printed(value)) {
            None => Ok(true),
            Some(Statement { value: stated, file, case: number }) => {
                let [right, stated] = [case.printed(value), *stated].map(|it| case.answer(it));
                let note =
                    format!("the wrong answer is not the solver's: it is in {file}, case {number}");
                let failure = Discrepancy::new(Verdict::WrongAnswer, right, stated).noting(note);
                Err(Discrepancy { in_answer_file: true, ..failure })
            }
        }
    }
}
