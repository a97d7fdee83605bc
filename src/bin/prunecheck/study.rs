//! What is done with a finding before it is saved: for a program, the search for its cause.

use prunecheck::faults::{DIAGNOSIS_TIME, Diagnosis, Fault, diagnose};
use prunecheck::harness::Finding;
use prunecheck::problem::{Layout, Problem};
use prunecheck::program::{Program, Runner};
use prunecheck::report::{FindingRecord, explain};

use crate::subject::extras_budget;
use crate::{console, signals};

pub trait Study<P: Problem> {
    /// How the subject is sent so many cases.
    fn layout(&self, _cases: usize) -> Layout {
        Layout::Plain
    }

    /// The finding's record, with whatever is known of the cause.
    fn record(&self, finding: &Finding<P>) -> FindingRecord {
        explain(finding, &Layout::Plain, Diagnosis::default(), &[], extras_budget())
    }
}

/// For the built-in solver.
pub struct Undiagnosed;

impl<P: Problem> Study<P> for Undiagnosed {}

pub struct Diagnosed<'a, P: Problem, R> {
    pub program: &'a Program<P, R>,
    pub catalogue: &'a [Fault<P>],
}

impl<P: Problem, R: Runner<P>> Study<P> for Diagnosed<'_, P, R> {
    fn layout(&self, cases: usize) -> Layout {
        self.program.layout(cases)
    }

    fn record(&self, finding: &Finding<P>) -> FindingRecord {
        if Diagnosis::applies_to(&finding.failure) {
            console::note(format_args!("diagnosing the cause, for at most {DIAGNOSIS_TIME:?}"));
        }
        let diagnosis = diagnose(self.program, finding, self.catalogue, signals::budget());
        if diagnosis.is_cut_short {
            console::note("the diagnosis was cut short");
        }
        explain(
            finding,
            &self.layout(finding.input.len()),
            diagnosis,
            self.catalogue,
            extras_budget(),
        )
    }
}
