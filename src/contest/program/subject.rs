//! A program as the subject of a campaign.

use super::batch::BatchRun;
use super::screening::Screening;
use super::{Program, Runner};
use crate::campaign::{
    Coverage, Discrepancy, Examined, Lane, Probe, Rerun, Sought, Subject, Suspect,
};
use crate::contest::Problem;
use crate::search::Budget;

impl<P: Problem, R: Runner<P>> Subject<P> for Program<P, R> {
    fn check(&self, input: &[P], _: &mut Coverage, budget: Budget) -> Result<(), Discrepancy> {
        self.failure_of(input, budget).map_or(Ok(()), Err)
    }

    fn batch_size(&self, lane: Lane, done: u64) -> u64 {
        match self.run_ends.get(self.run_ends.partition_point(|&end| end <= done)) {
            Some(end) => end - done,
            None => self.pace().batch_size(lane),
        }
    }

    fn examine(&self, cases: Vec<P>, budget: Budget, can_wait: &dyn Fn() -> bool) -> Examined<P> {
        BatchRun::new(self, budget, can_wait).through(cases)
    }

    fn confirm(&self, suspect: &Suspect<P>, budget: Budget) -> Rerun<(Vec<P>, Discrepancy)> {
        self.isolate(suspect, budget)
    }

    fn probe<'a>(&'a self, sought: Sought<'a>) -> Box<dyn Probe<P, Failure = Discrepancy> + 'a> {
        Box::new(Screening { program: self, sought })
    }

    fn review(&self, input: &[P], failure: &Discrepancy, budget: Budget) -> Rerun<Discrepancy> {
        self.last_look(input, failure, budget)
    }
}
