//! A look at every successor before any is searched.
//!
//! One of them may be known to cause a cut-off, by the game's bounds or by the table. This pays
//! where moves are few and cheap to play. With the table, it is called an enhanced transposition
//! cut-off.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{FastRules, Halt, MoveCode, Search, SearchNode, Stage, Technique};
use crate::core::{Bounds, SideView, Value, Window};

/// Where a move leads, if the game alone cannot tell enough about it.
#[derive(Clone)]
pub struct Successor<S> {
    mv: MoveCode,
    state: S,
    view: SideView,
    key: Option<u64>,
    known: Bounds,
    promise: u32,
}

impl<R: FastRules> Search<'_, R> {
    /// Tries a node's moves, the cheapest way first, and says whether one causes a cut-off.
    #[inline]
    pub fn look_ahead(&mut self, node: &mut SearchNode<R::State>) -> Result<bool, Halt> {
        let (first_move, first) = (self.moves.len(), self.successors.len());
        self.generate(node, &Stage::ALL);
        Ok(self.ask_the_game(node, first_move)
            || self.ask_the_table(node, first)
            || self.search_the_rest(node, first)?)
    }

    /// Plays the moves from `first` on, and lists the successors that are still in doubt.
    #[inline]
    fn ask_the_game(&mut self, node: &mut SearchNode<R::State>, first: usize) -> bool {
        for place in first..self.moves.len() {
            let mv = self.moves.get(place);
            let mut state = self.rules.play(node.state, mv);
            self.skip_forced(&mut state);
            let view = SideView::between(self.rules.side(node.state), self.rules.side(&state));
            match self.glance(&state, view.window(node.window)) {
                Break(value) if node.weigh(mv, view.value(value)) => return true,
                Break(_) => {}
                Continue(known) => {
                    let key = self.key(&state);
                    key.inspect(|&key| self.table.prefetch(key));
                    self.successors.push(Successor { mv, state, view, key, known, promise: 0 });
                }
            }
        }
        false
    }

    #[inline(always)]
    fn glance(&mut self, state: &R::State, window: Window) -> ControlFlow<Value, Bounds> {
        self.leaf(state, window)?;
        self.bound(state, Bounds::NONE, window)
    }

    /// Takes off the list the successors that the table knows enough about.
    #[inline]
    fn ask_the_table(&mut self, node: &mut SearchNode<R::State>, first: usize) -> bool {
        for place in (first..self.successors.len()).rev() {
            let Successor { mv, state, view, key, known, .. } = self.successors[place].clone();
            if let Break(value) = self.recall(&state, key, known, view.window(node.window)) {
                self.successors.swap_remove(place);
                if node.weigh(mv, view.value(value)) {
                    return true;
                }
            }
        }
        false
    }

    #[inline]
    fn search_the_rest(
        &mut self,
        node: &mut SearchNode<R::State>,
        first: usize,
    ) -> Result<bool, Halt> {
        if self.uses(Technique::Ordering) && self.successors.len() > first + 1 {
            for next in &mut self.successors[first..] {
                next.promise = self.rules.promise(node.state, next.mv);
            }
        }
        // The first move usually causes the cut-off, so the others are not sorted.
        while let Some(best) =
            (first..self.successors.len()).max_by_key(|&place| self.successors[place].promise)
        {
            let Successor { mv, state, view, key, known, .. } = self.successors.swap_remove(best);
            if self.puts_off(node, mv) {
                continue;
            }
            let (window, ply) = (view.window(node.window), node.ply + 1);
            self.meter.visit(ply).map_err(Halt::Stopped)?;
            // The search of a sibling may have taught the table more.
            let value = match self.recall(&state, key, known, window) {
                Break(value) => value,
                Continue(knowledge) => self.explore(&state, key, knowledge, window, ply)?,
            };
            node.tried += 1;
            if node.weigh(mv, view.value(value)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
