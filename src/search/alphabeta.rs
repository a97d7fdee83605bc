//! Fail-soft alpha-beta for any game, with each technique behind a switch.

use std::marker::PhantomData;

use super::history::History;
use super::table::{Knowledge, Table};
use super::window::score_of;
use super::{
    Bounds, Budget, FastRules, Meter, MoveCode, MoveList, Searched, Stage, Stats, Stopped,
    Technique, Techniques, Value, Window,
};
use crate::game::{Game, Score};

const TABLE_BYTES: usize = 64 << 20;

/// A position's exact value, and how to achieve it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The score under best play.
    pub value: Score,
    /// Best moves for both sides, to the end of the game.
    pub line: Vec<M>,
    /// The work done for the value and the line.
    pub stats: Stats,
}

impl<M> Solution<M> {
    /// A move that achieves the value, unless the game is over.
    pub fn best_move(&self) -> Option<&M> {
        self.line.first()
    }
}

/// The tuned solver. Its table stays valid from one position to the next, so keep it.
pub struct AlphaBeta<R> {
    techniques: Techniques,
    table: Table,
    rules: PhantomData<fn(R)>,
}

impl<R: FastRules> Default for AlphaBeta<R> {
    fn default() -> Self {
        Self::new(Techniques::ALL)
    }
}

impl<R: FastRules> AlphaBeta<R> {
    /// A solver whose table grows to at most 64 MiB.
    pub fn new(techniques: Techniques) -> Self {
        Self::with_table(techniques, TABLE_BYTES)
    }

    /// A solver whose table grows to at most `bytes`.
    pub fn with_table(techniques: Techniques, bytes: usize) -> Self {
        Self { techniques, table: Table::new(bytes), rules: PhantomData }
    }

    /// A result that meets the contract of [`Window`]. Both are from the first player's view.
    pub fn value(
        &mut self,
        position: &R::Plain,
        window: Window,
        budget: Budget,
    ) -> Result<Searched, Stopped> {
        let (rules, root) = R::new(position);
        let side = rules.side(&root);
        let mut search = self.begin(&rules, budget);
        let value = search.root(&root, window.seen_by(side))?;
        Ok(Searched { value: score_of(side, value), stats: search.meter.stats })
    }

    /// The exact value and the principal line.
    pub fn solve(
        &mut self,
        position: &R::Plain,
        budget: Budget,
    ) -> Result<Solution<<R::Plain as Game>::Move>, Stopped> {
        let (rules, root) = R::new(position);
        let side = rules.side(&root);
        let mut search = self.begin(&rules, budget);
        let value = search.root(&root, Window::FULL)?;
        let line = search.line(root, value)?;
        Ok(Solution { value: score_of(side, value), line, stats: search.meter.stats })
    }

    fn begin<'a>(&'a mut self, rules: &'a R, budget: Budget<'a>) -> Search<'a, R> {
        self.table.begin_search();
        Search {
            rules,
            techniques: self.techniques,
            table: &mut self.table,
            moves: MoveList::default(),
            history: History::default(),
            meter: Meter::new(budget),
        }
    }
}

/// One search of one position. Values are as the side to move sees them.
struct Search<'a, R> {
    rules: &'a R,
    techniques: Techniques,
    table: &'a mut Table,
    moves: MoveList,
    history: History,
    meter: Meter<'a>,
}

/// A node whose moves are being tried.
struct Node<'a, S> {
    state: &'a S,
    ply: usize,
    window: Window,
    value: Value,
    best: Option<MoveCode>,
    tried: u32,
}

impl<R: FastRules> Search<'_, R> {
    #[inline]
    fn uses(&self, technique: Technique) -> bool {
        R::TECHNIQUES.contains(technique) && self.techniques.contains(technique)
    }

    fn root(&mut self, root: &R::State, window: Window) -> Result<Value, Stopped> {
        let mut guess = self.rules.banked(root);
        if self.uses(Technique::Deepening) {
            for preview in self.rules.previews(root) {
                guess = self.converge(&preview, window, guess)?;
            }
        }
        self.converge(root, window, guess)
    }

    /// MTD(f): asks whether the value reaches a threshold until the answers settle the window.
    ///
    /// Where scores are fine-grained each answer moves a bound only a little, so the threshold
    /// takes doubling strides until it overshoots, and then bisects.
    fn converge(
        &mut self,
        root: &R::State,
        window: Window,
        mut guess: Value,
    ) -> Result<Value, Stopped> {
        if !self.uses(Technique::NullWindows) {
            return self.search(root, window, 0);
        }
        let (mut known, mut stride) = (Bounds::NONE, 0);
        loop {
            if let Some(value) = known.answer(window) {
                return Ok(value);
            }
            let open = window.within(known);
            let threshold = guess.clamp(open.alpha + 1, open.beta);
            let result = self.search(root, Window::at_least(threshold), 0)?;
            known = known.and(Window::at_least(threshold).proves(result));
            let middle = known.lower.midpoint(known.upper);
            guess = if result >= threshold {
                (result + 1 + stride).min(middle + 1)
            } else {
                (result - stride).max(middle)
            };
            stride = stride * 2 + 2;
        }
    }

    /// The value of `state`, by the contract of [`Window`]: exact inside the window, an upper
    /// bound at or below it, and a lower bound at or above it.
    fn search(&mut self, state: &R::State, window: Window, ply: usize) -> Result<Value, Stopped> {
        self.meter.visit(ply)?;
        if let Some(value) = self.leaf(state, window) {
            self.meter.stats.leaves += 1;
            return Ok(value);
        }

        if self.uses(Technique::Dominance)
            && let Some(mv) = self.rules.dominant(state)
        {
            return self.after(state, &self.rules.play(state, mv), window, ply);
        }

        // The table holds what is still to gain, so positions that differ only in the past share it.
        let banked = self.rules.banked(state);
        let key = if self.uses(Technique::Table) { self.rules.key(state) } else { None };
        let (mut known, mut remembered) = (Bounds::NONE, None);
        if let Some(stored) = key.and_then(|key| self.table.probe(key)) {
            (known, remembered) = (stored.bounds.shifted(banked), stored.best);
            if let Some(value) = known.answer(window) {
                self.meter.stats.table_hits += 1;
                return Ok(value);
            }
        }

        if self.uses(Technique::Bounds) {
            known = known.and(self.rules.bounds(state, window));
            if let Some(value) = known.answer(window) {
                return Ok(value);
            }
        }

        let window = window.within(known);
        let nodes_before = self.meter.stats.nodes;
        let mut node = Node { state, ply, window, value: Bounds::NONE.lower, best: None, tried: 0 };
        self.expand(&mut node, remembered)?;
        if let Some(key) = key {
            let bounds = known.and(window.proves(node.value)).shifted(-banked);
            let knowledge = Knowledge { bounds, best: node.best.or(remembered) };
            self.table.store(key, knowledge, self.meter.stats.nodes - nodes_before);
        }
        Ok(node.value)
    }

    #[inline]
    fn leaf(&self, state: &R::State, window: Window) -> Option<Value> {
        if self.rules.is_over(state) {
            Some(self.rules.banked(state))
        } else if self.uses(Technique::ClosedForm) {
            self.rules.closed_form(state, window)
        } else {
            None
        }
    }

    /// Tries moves until one causes a cut-off, and says whether one did. The table's move comes
    /// first, then the scoring moves, then the killer, then the quiet moves.
    fn expand(
        &mut self,
        node: &mut Node<R::State>,
        remembered: Option<MoveCode>,
    ) -> Result<bool, Stopped> {
        if self.attempt_if_legal(node, remembered)? {
            return Ok(true);
        }
        if !self.uses(Technique::Stages) {
            return self.attempt_all(node, &Stage::ALL, [remembered, None]);
        }
        if self.attempt_all(node, &[Stage::Scoring], [remembered, None])? {
            return Ok(true);
        }
        let layer = self.rules.layer(node.state);
        let killer = self.history.killer(layer).filter(|&mv| Some(mv) != remembered);
        let cut = self.attempt_if_legal(node, killer)?
            || self.attempt_all(node, &[Stage::Quiet], [remembered, killer])?;
        if cut && self.uses(Technique::History) {
            self.history.set_killer(layer, node.best);
        }
        Ok(cut)
    }

    #[inline]
    fn attempt_if_legal(
        &mut self,
        node: &mut Node<R::State>,
        mv: Option<MoveCode>,
    ) -> Result<bool, Stopped> {
        match mv {
            Some(mv) if self.rules.allows(node.state, mv) => self.attempt(node, mv),
            _ => Ok(false),
        }
    }

    /// Generates some stages and tries their moves, best first, except those already `tried`.
    #[inline]
    fn attempt_all(
        &mut self,
        node: &mut Node<R::State>,
        stages: &[Stage],
        tried: [Option<MoveCode>; 2],
    ) -> Result<bool, Stopped> {
        let start = self.moves.len();
        let floor = self.uses(Technique::Futility).then_some(node.window.alpha);
        for &stage in stages {
            let dropped = self.rules.generate(node.state, stage, floor, &mut self.moves);
            node.value = node.value.max(dropped.unwrap_or(node.value));
        }
        let ordered = self.uses(Technique::Ordering);
        let cutoffs = self.history.cutoffs(self.rules.layer(node.state));
        self.moves.sort_from(start, |mv, rank| if ordered { rank } else { 0 } + cutoffs(mv));

        let (mut next, end, mut cut) = (start, self.moves.len(), false);
        while !cut && next < end {
            let mv = self.moves.get(next);
            cut = !tried.contains(&Some(mv)) && self.attempt(node, mv)?;
            next += 1;
        }
        self.moves.truncate(start);
        Ok(cut)
    }

    /// Searches one move, and says whether it causes a cut-off.
    #[inline]
    fn attempt(&mut self, node: &mut Node<R::State>, mv: MoveCode) -> Result<bool, Stopped> {
        let value =
            self.after(node.state, &self.rules.play(node.state, mv), node.window, node.ply)?;
        node.tried += 1;
        node.value = node.value.max(value);
        if value > node.window.alpha {
            node.window.alpha = value;
            node.best = Some(mv);
        }
        let cut = value >= node.window.beta;
        if cut {
            self.meter.stats.cutoffs += 1;
            self.meter.stats.first_move_cutoffs += u64::from(node.tried == 1);
            if self.uses(Technique::History) {
                self.history.reward(self.rules.layer(node.state), mv);
            }
        }
        Ok(cut)
    }

    /// Searches a successor. The view turns only if the other side moves there.
    #[inline]
    fn after(
        &mut self,
        state: &R::State,
        next: &R::State,
        window: Window,
        ply: usize,
    ) -> Result<Value, Stopped> {
        if self.rules.side(next) == self.rules.side(state) {
            self.search(next, window, ply + 1)
        } else {
            Ok(-self.search(next, window.flipped(), ply + 1)?)
        }
    }

    /// The principal line. Each move is proved to achieve the value, and none is taken on trust
    /// from the table, where it may only have been good enough for some window.
    fn line(
        &mut self,
        mut state: R::State,
        mut value: Value,
    ) -> Result<Vec<<R::Plain as Game>::Move>, Stopped> {
        let mut line = Vec::new();
        'turns: loop {
            let mut moves = self.rules.moves(&state);
            let stored = self.rules.key(&state).and_then(|key| self.table.probe(key)?.best);
            moves.sort_by_key(|&mv| Some(mv) != stored);
            for mv in moves {
                let next = self.rules.play(&state, mv);
                if self.after(&state, &next, Window::at_least(value), line.len())? >= value {
                    line.push(self.rules.plain_move(&state, mv));
                    if self.rules.side(&next) != self.rules.side(&state) {
                        value = -value;
                    }
                    state = next;
                    continue 'turns;
                }
            }
            return Ok(line);
        }
    }
}
