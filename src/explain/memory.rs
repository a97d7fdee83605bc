//! Notes on what a solver may have kept from an earlier call.

use super::Found;
use crate::core::{Budget, Dialect, Topic, Verdict};
use crate::draw::{Playable, Series};
use crate::judge::{Judge, Memory};

impl<R: Playable> Found<R> {
    pub fn tell_of_memory(&mut self, judge: &Judge<R>) {
        let (&Judge { setup, solver, .. }, verdict) = (judge, self.verdict());
        let series = Series::new(setup.rules, Ok(self.series.clone()));
        let is_wrong = verdict.is_wrong_result() || verdict == Verdict::WrongNode;
        let is_rust = setup.dialect() == Dialect::Rust;
        let passes_alone =
            || judge.failure_of(&series.alone(series.last_call()), Budget::UNLIMITED).is_none();
        let kept = match solver.memory() {
            _ if setup.options.replay.is_some() => None,
            _ if [Verdict::LostPruning, Verdict::OwnFault, Verdict::TimeLimit].contains(&verdict) => None,
            Memory::Kept if is_rust => Some(
                "if the solver keeps anything between calls, the replay may pass. `run_fresh` finds the calls that matter",
            ),
            Memory::Kept if !is_wrong => None,
            Memory::Kept if solver.start_anew(&series.last().walk.position) => passes_alone().then_some(
                "asked this alone, a new adapter is right, so the replay will pass. Look at what the search keeps between calls. An adapter that can clear that finds the calls that matter",
            ),
            Memory::Kept => Some(
                "if the search keeps anything between calls, the replay may pass. Give a `reset` that clears it, to find the calls that matter",
            ),
            Memory::Fresh => (series.has_earlier_calls() && passes_alone()).then_some(
                "asked this alone, a fresh engine is right. Look at what it keeps from the earlier calls",
            ),
        };
        self.finding.tell(Topic::Remark, kept.unwrap_or_default());
    }
}
