//! Names a known fault, if it gives every answer that a search gives.
//!
//! A wrong cause is worse than none. So a fault is named only on enough evidence, and the finding
//! says how much there was.

use crate::core::{Finding, Note, Number, Topic};

/// The fewest answers, and wrong answers, on which a fault is named.
pub const ENOUGH_CASES: usize = 200;
pub const ENOUGH_WRONG: usize = 8;

/// A known way for a solver to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownFault {
    pub name: &'static str,
    /// What is wrong, and the usual fix, in a sentence each.
    pub wrong: &'static str,
    pub fix: &'static str,
}

/// A case's right answer, and the search's.
#[derive(Clone, Copy)]
pub struct Answered {
    pub expected: Number,
    pub actual: Number,
    pub tolerance: Option<f64>,
}

impl Answered {
    pub fn is_wrong(&self) -> bool {
        !self.actual.is_near(self.expected, self.tolerance)
    }
}

/// A fault that has not yet answered differently from the search.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub fault: KnownFault,
    /// The cases that it has answered, and those of them that are wrong.
    tried: usize,
    wrong: usize,
}

impl Candidate {
    pub fn new(fault: KnownFault) -> Self {
        Self { fault, tried: 0, wrong: 0 }
    }

    /// Takes in its own answers to some cases, and says whether they are the search's. It need not
    /// answer a case that is too large for it, but for the first few, which the finding has `shown`.
    pub fn agrees(
        &mut self,
        search: &[Answered],
        own: impl Iterator<Item = Option<Number>>,
        shown: usize,
    ) -> bool {
        search.iter().zip(own).enumerate().all(|(place, (search, own))| {
            let Some(own) = own else { return place >= shown };
            self.tried += 1;
            self.wrong += usize::from(search.is_wrong());
            own.is_near(search.actual, search.tolerance)
        })
    }
}

/// What a wrong search's answers say of its bug.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    /// The faults that give its answer on every case tried.
    pub matches: Vec<&'static str>,
    pub notes: Vec<Note>,
}

impl Diagnosis {
    /// Names those candidates that have enough evidence.
    pub fn of(candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let mut named = Vec::from_iter(candidates);
        named.retain(|one| one.tried >= ENOUGH_CASES && one.wrong >= ENOUGH_WRONG);
        named.dedup_by_key(|one| one.fault.name);
        let Some(Candidate { tried, wrong, .. }) = named.iter().min_by_key(|one| one.tried) else {
            return Self::default();
        };
        let evidence = format!("on all {tried} cases tried, {wrong} of which it gets wrong");
        Self::naming(&Vec::from_iter(named.iter().map(|one| one.fault)), &evidence)
    }

    /// Names some faults, each with its usual fix.
    pub fn naming(faults: &[KnownFault], evidence: &str) -> Self {
        let matches = Vec::from_iter(faults.iter().map(|fault| fault.name));
        let each = if matches.len() > 1 { "each of " } else { "" };
        let mut text = format!("matches {each}`{}` {evidence}", matches.join("`, `"));
        text.extend(faults.iter().map(|it| format!("\n`{}`: {} {}", it.name, it.wrong, it.fix)));
        Self { matches, notes: vec![Note::new(Topic::Pattern, text)] }
    }

    pub fn add_to(self, finding: &mut Finding) {
        finding.candidates = self.matches.iter().map(|&name| name.to_owned()).collect();
        finding.diagnosis = finding.candidates.first().filter(|_| self.matches.len() == 1).cloned();
        finding.failure.notes.extend(self.notes);
    }
}
