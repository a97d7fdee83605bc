//! Fail-soft alpha-beta for any game, with each technique behind a switch.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{
    FastRules, History, Knowledge, Member, MoveCode, MoveList, SpareCores, Stage, Step, Successor,
    Table, Technique, Techniques,
};
use crate::core::{Bounds, Meter, SideView, Stopped, Value, Window};

/// Why a node was left without a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped(Stopped),
    /// Another thread has answered this node or one above it, or the threads must regroup.
    Abandoned,
}

/// One thread's search of one position. Values are as the side to move sees them.
pub struct Search<'a, R: FastRules> {
    pub rules: &'a R,
    pub techniques: Techniques,
    pub table: Table<R::Slot>,
    pub moves: MoveList,
    /// Like `moves`, one stack for all the nodes on the current line.
    pub successors: Vec<Successor<R::State>>,
    /// The same, for the moves that wait because another thread has them.
    pub put_off: Vec<MoveCode>,
    pub history: History,
    pub meter: Meter<'a>,
    /// Where to find help, and this thread's part while it has some.
    pub spare: Option<&'a SpareCores>,
    pub member: Option<Member>,
    /// The node count at which to look at those two again.
    pub next_look: u64,
}

/// A node whose moves are being tried.
pub struct SearchNode<'a, S> {
    pub state: &'a S,
    pub key: Option<u64>,
    pub ply: usize,
    pub window: Window,
    value: Value,
    best: Option<MoveCode>,
    pub tried: u32,
}

impl<S> SearchNode<'_, S> {
    /// Takes in a move's value, and says whether it causes a cut-off.
    #[inline]
    pub fn weigh(&mut self, mv: MoveCode, value: Value) -> bool {
        self.value = self.value.max(value);
        if value > self.window.alpha {
            self.window.alpha = value;
            self.best = Some(mv);
        }
        value >= self.window.beta
    }
}

impl<'a, R: FastRules> Search<'a, R> {
    pub fn new(
        rules: &'a R,
        techniques: Techniques,
        table: Table<R::Slot>,
        meter: Meter<'a>,
    ) -> Self {
        let (moves, successors, put_off, history, spare, member, next_look) = Default::default();
        Self {
            rules,
            techniques,
            table,
            moves,
            successors,
            put_off,
            history,
            meter,
            spare,
            member,
            next_look,
        }
    }

    #[inline]
    pub fn uses(&self, technique: Technique) -> bool {
        R::TECHNIQUES.contains(technique) && self.techniques.contains(technique)
    }

    /// The value of `state`, by the contract of [`Window`]: exact inside the window, an upper
    /// bound at or below it, and a lower bound at or above it.
    #[inline]
    fn search(&mut self, state: &R::State, window: Window, ply: usize) -> Result<Value, Halt> {
        self.meter.visit(ply).map_err(Halt::Stopped)?;
        match self.appraise(state, window) {
            Break(value) => Ok(value),
            Continue((key, knowledge)) => self.explore(state, key, knowledge, window, ply),
        }
    }

    /// What can be told without a search. Each step gives a result for the window, or adds to
    /// what is known.
    #[inline(always)]
    fn appraise(
        &mut self,
        state: &R::State,
        window: Window,
    ) -> ControlFlow<Value, (Option<u64>, Knowledge)> {
        self.leaf(state, window)?;
        let key = self.key(state);
        let Knowledge { bounds, best } = self.recall(state, key, Bounds::NONE, window)?;
        Continue((key, Knowledge { bounds: self.bound(state, bounds, window)?, best }))
    }

    #[inline(always)]
    pub fn leaf(&mut self, state: &R::State, window: Window) -> ControlFlow<Value> {
        let value = if self.rules.is_over(state) {
            Some(self.rules.banked(state))
        } else if self.uses(Technique::ClosedForm) {
            self.rules.closed_form(state, window)
        } else {
            None
        };
        self.meter.stats.leaves += u64::from(value.is_some());
        value.map_or(Continue(()), Break)
    }

    /// Asks the table. It holds what is still to gain, so that positions which differ only in the
    /// past share it.
    #[inline(always)]
    pub fn recall(
        &mut self,
        state: &R::State,
        key: Option<u64>,
        known: Bounds,
        window: Window,
    ) -> ControlFlow<Value, Knowledge> {
        let Some(key) = key else { return Continue(Knowledge { bounds: known, best: None }) };
        let Knowledge { bounds, best } = self.table.probe(key);
        let bounds = known.and(bounds.shifted(self.rules.banked(state)));
        let answer = bounds.answer(window);
        self.meter.stats.table_hits += u64::from(answer.is_some());
        answer.map_or(Continue(Knowledge { bounds, best }), Break)
    }

    /// Asks the game.
    #[inline(always)]
    pub fn bound(
        &self,
        state: &R::State,
        mut known: Bounds,
        window: Window,
    ) -> ControlFlow<Value, Bounds> {
        let unless_enough = |known: Bounds| known.answer(window).map_or(Continue(known), Break);
        if self.uses(Technique::Bounds) {
            known = unless_enough(known.and(self.rules.bounds(state, window)))?;
        }
        if self.uses(Technique::Pairing) {
            known = unless_enough(known.and(self.rules.pairing(state)))?;
        }
        Continue(known)
    }

    /// Searches the moves of a state of which too little is known, and stores the result.
    pub fn explore(
        &mut self,
        state: &R::State,
        key: Option<u64>,
        Knowledge { bounds: known, best: remembered }: Knowledge,
        window: Window,
        ply: usize,
    ) -> Result<Value, Halt> {
        let (window, banked) = (window.within(known), self.rules.banked(state));
        if let Some(member) = &mut self.member {
            member.enter(Step { key, window: window.map(|edge| edge - banked) }, ply);
        }
        let nodes_before = self.meter.stats.nodes;
        let mut node =
            SearchNode { state, key, ply, window, value: Bounds::NONE.lower, best: None, tried: 0 };
        let stacks = (self.moves.len(), self.successors.len(), self.put_off.len());
        let must_abandon = nodes_before >= self.next_look && self.confer();
        let mut cut =
            if must_abandon { Err(Halt::Abandoned) } else { self.expand(&mut node, remembered) };
        while cut == Ok(false) && self.put_off.len() > stacks.2 {
            let mv = self.put_off.remove(stacks.2);
            cut = self.search_move(&mut node, mv);
        }
        self.moves.truncate(stacks.0);
        self.successors.truncate(stacks.1);
        self.put_off.truncate(stacks.2);
        match cut {
            Ok(false) => {}
            Ok(true) => {
                self.meter.stats.cutoffs += 1;
                self.meter.stats.first_move_cutoffs += u64::from(node.tried <= 1);
            }
            Err(Halt::Abandoned) => {
                return self.recall(state, key, known, window).break_value().ok_or(Halt::Abandoned);
            }
            Err(stopped) => return Err(stopped),
        }
        if let Some(key) = key {
            // An entry has room for one bound, so an older one counts only if it makes this exact.
            let proved = window.proves(node.value);
            let both = known.and(proved);
            let bounds = if both.lower == both.upper { both } else { proved };
            let knowledge =
                Knowledge { bounds: bounds.shifted(-banked), best: node.best.or(remembered) };
            self.table.store(key, knowledge, self.meter.stats.nodes - nodes_before);
        }
        Ok(node.value)
    }

    #[inline]
    pub fn key(&self, state: &R::State) -> Option<u64> {
        if !self.uses(Technique::Table) {
            None
        } else if self.uses(Technique::Symmetry) {
            self.rules.symmetric_key(state)
        } else {
            self.rules.key(state)
        }
    }

    /// Tries moves until one causes a cut-off, and says whether one did. The table's move or
    /// a hunch comes first, then the scoring moves, then the killer, then the quiet moves.
    fn expand(
        &mut self,
        node: &mut SearchNode<R::State>,
        remembered: Option<MoveCode>,
    ) -> Result<bool, Halt> {
        if self.uses(Technique::Lookahead) {
            return self.look_ahead(node);
        }
        let first =
            remembered.filter(|&mv| self.rules.allows(node.state, mv)).or_else(|| self.hunch(node));
        if let Some(mv) = first
            && self.attempt(node, mv)?
        {
            return Ok(true);
        }
        if !self.uses(Technique::Stages) {
            return self.attempt_all(node, &Stage::ALL, [first, None]);
        }
        if self.attempt_all(node, &[Stage::Scoring], [first, None])? {
            return Ok(true);
        }
        let layer = self.rules.layer(node.state);
        let is_new = |&mv: &MoveCode| Some(mv) != first && self.rules.allows(node.state, mv);
        let killer = self.history.killer(layer).filter(is_new);
        let cut = killer.map_or(Ok(false), |mv| self.attempt(node, mv))?
            || self.attempt_all(node, &[Stage::Quiet], [first, killer])?;
        if cut && self.uses(Technique::History) {
            self.history.set_killer(layer, node.best);
        }
        Ok(cut)
    }

    /// A move to try before any is listed.
    #[inline(always)]
    fn hunch(&self, node: &SearchNode<R::State>) -> Option<MoveCode> {
        let cutoffs = self.history.cutoffs(self.rules.layer(node.state));
        let is_wanted = self.uses(Technique::Stages) && self.uses(Technique::Ordering);
        is_wanted.then(|| self.rules.hunch(node.state, cutoffs)).flatten()
    }

    /// Generates some stages and tries their moves, best first, except those already `tried`.
    #[inline]
    fn attempt_all(
        &mut self,
        node: &mut SearchNode<R::State>,
        stages: &[Stage],
        tried: [Option<MoveCode>; 2],
    ) -> Result<bool, Halt> {
        let start = self.moves.len();
        self.generate(node, stages);
        let (rules, ordered) = (self.rules, self.uses(Technique::Ordering));
        let cutoffs = self.history.cutoffs(self.rules.layer(node.state));
        let best = self.moves.rank_from(start, |mv, rank| {
            cutoffs(mv) + if ordered { rank + rules.promise(node.state, mv) } else { 0 }
        });

        let mut attempt =
            |search: &mut Self, mv| Ok(!tried.contains(&Some(mv)) && search.attempt(node, mv)?);
        // The best move usually causes the cut-off, so the others are sorted only after it.
        let mut cut = best.map_or(Ok(false), |mv| attempt(self, mv))?;
        if !cut {
            self.moves.sort_from(start);
        }
        let mut others = start + 1..self.moves.len();
        while !cut && let Some(place) = others.next() {
            cut = attempt(self, self.moves.get(place))?;
        }
        self.moves.truncate(start);
        Ok(cut)
    }

    /// Puts some stages' moves on the list. Those that are dropped as futile count by their bound.
    #[inline(always)]
    pub fn generate(&mut self, node: &mut SearchNode<R::State>, stages: &[Stage]) {
        let floor = self.uses(Technique::Futility).then_some(node.window.alpha);
        for &stage in stages {
            let dropped = self.rules.generate(node.state, stage, floor, &mut self.moves);
            node.value = node.value.max(dropped.unwrap_or(node.value));
        }
    }

    /// Searches one move unless it is put off, and says whether it causes a cut-off.
    #[inline]
    fn attempt(&mut self, node: &mut SearchNode<R::State>, mv: MoveCode) -> Result<bool, Halt> {
        Ok(!self.puts_off(node, mv) && self.search_move(node, mv)?)
    }

    #[inline]
    fn search_move(&mut self, node: &mut SearchNode<R::State>, mv: MoveCode) -> Result<bool, Halt> {
        let next = self.rules.play(node.state, mv);
        let value = self.after(node.state, next, node.window, node.ply + 1)?;
        node.tried += 1;
        let cut = node.weigh(mv, value);
        if cut && self.uses(Technique::History) {
            self.history.reward(self.rules.layer(node.state), mv);
        }
        Ok(cut)
    }

    /// Searches `next`, with the window and the result as they are seen from `state`.
    #[inline]
    pub fn after(
        &mut self,
        state: &R::State,
        mut next: R::State,
        window: Window,
        ply: usize,
    ) -> Result<Value, Halt> {
        self.skip_forced(&mut next);
        let view = SideView::between(self.rules.side(state), self.rules.side(&next));
        Ok(view.value(self.search(&next, view.window(window), ply)?))
    }

    /// Plays on while there is no choice to make. The states on the way are no nodes.
    #[inline(always)]
    pub fn skip_forced(&self, state: &mut R::State) {
        while self.uses(Technique::Dominance)
            && !self.rules.is_over(state)
            && let Some(mv) = self.rules.dominant(state)
        {
            *state = self.rules.play(state, mv);
        }
    }
}
