//! Notes on what a solver may have kept from an earlier call.

use super::Found;
use crate::core::{Budget, Dialect, Topic, Verdict};
use crate::draw::{Playable, Series};
use crate::judge::{Judge, Memory};

const FRESH_ENGINE: &str =
    "asked this alone, a fresh engine is right. Look at what it keeps from the earlier calls";
const NEW_ADAPTER: &str = "asked this alone, a new adapter is right, so the replay will pass. Look at what the search keeps between calls. An adapter that can clear that finds the calls that matter";
const MAY_KEEP_IN_RUST: &str = "if the solver keeps anything between calls, the replay may pass. `run_fresh` finds the calls that matter";
const MAY_KEEP: &str = "if the search keeps anything between calls, the replay may pass. Give a `reset` that clears it, to find the calls that matter";

impl<R: Playable> Found<R> {
    pub fn tell_of_memory(&mut self, judge: &Judge<R>) {
        let (&Judge { setup, solver, .. }, verdict) = (judge, self.verdict());
        let series = Series::new(setup.rules, Ok(self.series.clone()));
        let is_wrong = verdict.is_wrong_result() || verdict == Verdict::WrongNode;
        let passes_alone =
            || judge.failure_of(&series.alone(series.last_call()), Budget::UNLIMITED).is_none();
        let is_rust = setup.dialect() == Dialect::Rust;
        let (topic, holds, text) = match solver.memory() {
            _ if setup.options.replay.is_some() => return,
            _ if [Verdict::LostPruning, Verdict::OwnFault, Verdict::TimeLimit]
                .contains(&verdict) =>
            {
                return;
            }
            Memory::Fresh => {
                (Topic::Remark, series.has_earlier_calls() && passes_alone(), FRESH_ENGINE)
            }
            Memory::Kept if is_wrong && solver.start_anew(&series.last().walk.position) => {
                (Topic::Remark, passes_alone(), NEW_ADAPTER)
            }
            // Nothing shows that it keeps anything.
            Memory::Kept if is_rust => (Topic::Detail, true, MAY_KEEP_IN_RUST),
            Memory::Kept => (Topic::Detail, is_wrong, MAY_KEEP),
        };
        self.finding.tell(topic, if holds { text } else { "" });
    }
}
