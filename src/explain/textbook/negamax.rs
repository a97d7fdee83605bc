//! Negamax with alpha-beta, and perhaps a table.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::enter;
use crate::core::{Meter, Number, Score, Side, Window, combine};
use crate::reference::{Best, Halt, Mover, Node, Rules};

/// A first, hurried search is called off after this many inner nodes.
const HURRIED_NODES: u64 = 20;
/// Iterative deepening goes one move at a time up to this depth, and then to the full one.
const DEEPENING: u32 = 4;
/// A table keeps its moves in this many slots, each shared by many positions.
const MOVE_SLOTS: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NegamaxSlip {
    Sound,
    UndoForgetsScore,
    RootTakesBoundForTie,
    MoveIsNotTheValues,
    EdgeTakenAsExact,
    LeastIntegerNegated,
    NegatesExtraTurn,
    LeafNotNegated,
    WindowUnturned(Unturned),
    StrictCutoff,
    OneSideNeverCuts,
    NoDeepCutoffs,
}

/// What is done to the window for the other player, in place of swapping and negating it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unturned {
    OnlySwapped,
    OnlyNegated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableSlip {
    Sound,
    CutoffCachedAsExact,
    IgnoresWindow,
    KindFromRaisedAlpha,
    TieWithAlphaIsExact,
    KindsSwapped,
    SearchesClosedWindow,
    EmptySlotMatches,
    AbortedValueStored,
    IgnoresDepth { deepens: bool },
    UndoForgetsKey,
    MoveUnchecked,
    WindowInKey,
}

#[derive(Clone, Copy)]
enum Kind {
    Exact,
    Lower,
    Upper,
}

struct Search<'a, 'b, R: Rules> {
    rules: &'a R,
    slip: NegamaxSlip,
    /// There is a table only if this is there.
    table_slip: Option<TableSlip>,
    key: fn(&R::Position) -> u64,
    table: FxHashMap<u64, (Number, Kind)>,
    best_moves: FxHashMap<u64, R::Move>,
    meter: &'a mut Meter<'b>,
    /// The inner nodes left before the search is called off.
    quota: u64,
    /// What undone moves have left in the running score, and in the running key.
    score_drift: i64,
    key_drift: u64,
    choice: Option<usize>,
}

pub fn negamax_search<R: Rules<Position: Hash>>(
    rules: &R,
    slip: NegamaxSlip,
    table_slip: Option<TableSlip>,
    key: fn(&R::Position) -> u64,
    root: &Node<R::Position>,
    meter: &mut Meter,
) -> Result<Best, Halt> {
    let (table, best_moves, score_drift, key_drift, choice) = Default::default();
    let mut search = Search {
        rules,
        slip,
        table_slip,
        key,
        table,
        best_moves,
        meter,
        quota: u64::MAX,
        score_drift,
        key_drift,
        choice,
    };
    let side = rules.side(&root.position).unwrap_or_default();
    let value = side.sees(search.root(root, side)?);
    Ok(Best { value, choice: search.choice })
}

impl<R: Rules<Position: Hash>> Search<'_, '_, R> {
    fn root(&mut self, root: &Node<R::Position>, side: Side) -> Result<Number, Halt> {
        let mut window = Window::unbounded();
        match (self.slip, self.table_slip) {
            (NegamaxSlip::LeastIntegerNegated, _) => {
                window = Window { alpha: Score::MIN, beta: Score::MAX }.map(Number::from);
            }
            (NegamaxSlip::EdgeTakenAsExact, _) => {
                let guess = side.sees(self.rules.score(root)?);
                let narrow = Window { alpha: guess.plus(-1), beta: guess.plus(1) };
                let value = self.negamax(root, side, narrow)?;
                if (narrow.alpha..=narrow.beta).contains(&value) {
                    return Ok(value);
                }
            }
            (_, Some(TableSlip::AbortedValueStored)) => {
                self.quota = HURRIED_NODES;
                self.negamax(root, side, window)?;
                self.quota = u64::MAX;
            }
            (_, Some(TableSlip::IgnoresDepth { deepens: true })) => {
                for depth in 1..root.at.depth.min(DEEPENING) {
                    self.negamax(&Node::root(root.position.clone(), depth), side, window)?;
                    self.table.remove(&(self.key)(&root.position));
                }
            }
            _ => {}
        }
        self.negamax(root, side, window)
    }

    fn negamax(
        &mut self,
        node: &Node<R::Position>,
        side: Side,
        window: Window<Number>,
    ) -> Result<Number, Halt> {
        self.meter.visit(node.at.ply as usize)?;
        let trace = enter(node, window);
        let value = match self.rules.turn_at(node)? {
            (Mover::Chance(_) | Mover::Unforced(_), _) => {
                return Err(Halt::Misuse("negamax knows neither chance nor quiescence".into()));
            }
            (Mover::Nobody, _) => {
                let score = self.rules.score(node)?.plus(self.score_drift);
                if self.slip == NegamaxSlip::LeafNotNegated { score } else { side.sees(score) }
            }
            (Mover::Player(_), _) if self.quota == 0 => Number::ZERO,
            (Mover::Player(_), moves) => {
                self.quota -= 1;
                match self.table_slip {
                    Some(slip) => self.by_table(slip, node, side, moves, window)?,
                    None => self.choose(node, side, &moves, window)?.value,
                }
            }
        };
        Ok(trace.leave(value))
    }

    fn by_table(
        &mut self,
        slip: TableSlip,
        node: &Node<R::Position>,
        side: Side,
        mut moves: Vec<R::Move>,
        mut window: Window<Number>,
    ) -> Result<Number, Halt> {
        use TableSlip::*;
        let own = (self.key)(&node.position) ^ self.key_drift;
        let key = match slip {
            IgnoresDepth { .. } => own,
            WindowInKey => combine(combine(own, bits(window.alpha)), bits(window.beta)),
            _ => combine(own, node.at.depth.into()),
        };
        let empty = (slip == EmptySlotMatches && own == 0).then_some(&(Number::ZERO, Kind::Exact));
        if let Some(&(value, kind)) = self.table.get(&key).or(empty) {
            match (kind, slip) {
                (Kind::Exact, _) | (_, IgnoresWindow) => return Ok(value),
                (Kind::Lower, KindsSwapped) => window.beta = window.beta.min(value),
                (Kind::Lower, _) | (_, KindsSwapped) => window.alpha = window.alpha.max(value),
                (Kind::Upper, _) => window.beta = window.beta.min(value),
            }
            if window.alpha >= window.beta && slip != SearchesClosedWindow {
                return Ok(value);
            }
        }

        moves.splice(..0, self.best_moves.remove(&(key % MOVE_SLOTS)));
        let Best { value, choice } = self.choose(node, side, &moves, window)?;
        if let (MoveUnchecked, Some(choice)) = (slip, choice) {
            self.best_moves.insert(key % MOVE_SLOTS, moves.swap_remove(choice));
        }
        let is_upper = match slip {
            KindFromRaisedAlpha => true,
            TieWithAlphaIsExact => value < window.alpha,
            _ => value <= window.alpha,
        };
        let kind = match () {
            () if is_upper => Kind::Upper,
            () if value >= window.beta && slip != CutoffCachedAsExact => Kind::Lower,
            () => Kind::Exact,
        };
        self.table.insert(key, (value, kind));
        Ok(value)
    }

    /// The value is the mover's.
    fn choose(
        &mut self,
        node: &Node<R::Position>,
        side: Side,
        moves: &[R::Move],
        Window { mut alpha, beta }: Window<Number>,
    ) -> Result<Best, Halt> {
        use NegamaxSlip::*;
        let (slip, mut best) = (self.slip, Best { value: -Number::INFINITY, choice: None });
        for (place, mv) in moves.iter().enumerate() {
            let floor = if slip == NoDeepCutoffs { best.value } else { alpha };
            let value = self.after(node, side, mv, Window { alpha: floor, beta })?;
            let is_better = match slip {
                RootTakesBoundForTie => value >= best.value,
                MoveIsNotTheValues => value > best.value || value > Number::ZERO,
                _ => value > best.value,
            };
            best.choice = if is_better { Some(place) } else { best.choice };
            (best.value, alpha) = (best.value.max(value), alpha.max(value));
            let is_cut = match slip {
                StrictCutoff => alpha > beta,
                OneSideNeverCuts => alpha >= beta && node.at.ply.is_multiple_of(2),
                _ => alpha >= beta,
            };
            if is_cut {
                break;
            }
        }
        if node.at.ply == 0 {
            self.choice = best.choice;
        }
        Ok(best)
    }

    /// Makes a move, searches it, and undoes it.
    fn after(
        &mut self,
        node: &Node<R::Position>,
        side: Side,
        mv: &R::Move,
        window @ Window { alpha, beta }: Window<Number>,
    ) -> Result<Number, Halt> {
        let (slip, next) = (self.slip, self.rules.play(node, mv)?);
        // The slip shows only in a search that changes sides for a leaf, whatever the game says.
        let is_turned =
            slip == NegamaxSlip::LeafNotNegated && self.rules.turn_at(&next)?.0 == Mover::Nobody;
        let next_side = self.rules.side(&next.position).filter(|_| !is_turned).unwrap_or(!side);
        let overflows =
            |value| slip == NegamaxSlip::LeastIntegerNegated && value == Score::MIN.into();
        let minus = |value: Number| if overflows(value) { value } else { -value };
        let value = if next_side == side && slip != NegamaxSlip::NegatesExtraTurn {
            self.negamax(&next, next_side, window)?
        } else {
            let (alpha, beta) = match slip {
                NegamaxSlip::WindowUnturned(Unturned::OnlySwapped) => (beta, alpha),
                NegamaxSlip::WindowUnturned(Unturned::OnlyNegated) => (-alpha, -beta),
                _ => (minus(beta), minus(alpha)),
            };
            minus(self.negamax(&next, next_side, Window { alpha, beta })?)
        };
        if slip == NegamaxSlip::UndoForgetsScore {
            let gain = self.rules.score(&next)?.to_f64() - self.rules.score(node)?.to_f64();
            self.score_drift = self.score_drift.saturating_add(gain as i64);
        } else if self.table_slip == Some(TableSlip::UndoForgetsKey) {
            self.key_drift ^= (self.key)(&node.position) ^ (self.key)(&next.position);
        }
        Ok(value)
    }
}

fn bits(value: Number) -> u64 {
    value.to_f64().to_bits()
}
