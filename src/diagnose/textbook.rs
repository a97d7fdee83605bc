//! Negamax with alpha-beta and a table, as most people write it, with room for one slip.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::game::{Game, Score};
use crate::mix::combine;
use crate::search::{Meter, Stopped};

const INFINITY: Score = Score::MAX;

/// One mistake in the search. The catalogue says what each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    None,
    CutoffCachedAsExact,
    TableIgnoresWindow,
    KindFromRaisedAlpha,
    SearchesClosedWindow,
    EmptySlotMatches,
    AbortedValueStored,
    UndoForgetsScore,
    RootTakesBoundForTie,
    MoveIsNotTheValues,
    EdgeTakenAsExact,
    LeastIntegerNegated,
    NegatesExtraTurn,
    StrictCutoff,
    WindowInKey,
    OneSideNeverCuts,
    NoDeepCutoffs,
}

/// A key made of all of a value.
pub fn hashed(value: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// A solver: its slip, and its table's key if it has a table.
pub struct Textbook<G> {
    pub slip: Slip,
    pub key: Option<fn(&G) -> u64>,
}

#[derive(Clone, Copy)]
enum Kind {
    Exact,
    Lower,
    Upper,
}

struct Search<'a, 'b, G: Game> {
    slip: Slip,
    key: Option<fn(&G) -> u64>,
    table: FxHashMap<u64, (Score, Kind)>,
    meter: &'a mut Meter<'b>,
    /// Nodes left before a first, hurried search is called off.
    quota: u64,
    /// What undone moves have left in the running score.
    drift: Score,
    chosen: Option<G::Move>,
}

impl<G: Game + Hash> Textbook<G> {
    pub fn with_table(slip: Slip) -> Self {
        Self { slip, key: Some(hashed) }
    }
}

impl<G: Game> Textbook<G> {
    pub fn without_table(slip: Slip) -> Self {
        Self { slip, key: None }
    }

    /// The value for the first player, and the move chosen.
    pub fn solve(&self, root: &G, meter: &mut Meter) -> Result<(Score, Option<G::Move>), Stopped> {
        let Self { slip, key } = *self;
        let mut search = Search {
            slip,
            key,
            table: FxHashMap::default(),
            meter,
            quota: u64::MAX,
            drift: 0,
            chosen: None,
        };
        let sign = root.side_to_move().sign();
        let value = match slip {
            Slip::LeastIntegerNegated => search.negamax(root, Score::MIN, INFINITY, 0)?,
            Slip::AbortedValueStored => {
                search.quota = 20;
                search.negamax(root, -INFINITY, INFINITY, 0)?;
                search.quota = u64::MAX;
                search.negamax(root, -INFINITY, INFINITY, 0)?
            }
            Slip::EdgeTakenAsExact => {
                let (alpha, beta) = (sign * root.score() - 1, sign * root.score() + 1);
                let value = search.negamax(root, alpha, beta, 0)?;
                if value < alpha || value > beta {
                    search.negamax(root, -INFINITY, INFINITY, 0)?
                } else {
                    value
                }
            }
            _ => search.negamax(root, -INFINITY, INFINITY, 0)?,
        };
        Ok((value.wrapping_mul(sign), search.chosen))
    }
}

impl<G: Game> Search<'_, '_, G> {
    fn negamax(
        &mut self,
        position: &G,
        mut alpha: Score,
        mut beta: Score,
        ply: usize,
    ) -> Result<Score, Stopped> {
        self.meter.visit(ply)?;
        let (slip, side, moves) = (self.slip, position.side_to_move(), position.moves());
        if moves.is_empty() {
            return Ok(position.score().wrapping_add(self.drift).wrapping_mul(side.sign()));
        }
        let Some(quota) = self.quota.checked_sub(1) else { return Ok(0) };
        self.quota = quota;

        let mut key = self.key.map(|key| key(position));
        if slip == Slip::WindowInKey {
            key = key.map(|key| combine(combine(key, alpha as u64), beta as u64));
        }
        let empty_slot =
            (slip == Slip::EmptySlotMatches && key == Some(0)).then_some(&(0, Kind::Exact));
        if let Some(&(value, kind)) = key.and_then(|key| self.table.get(&key)).or(empty_slot) {
            match kind {
                _ if slip == Slip::TableIgnoresWindow => return Ok(value),
                Kind::Exact => return Ok(value),
                Kind::Lower => alpha = alpha.max(value),
                Kind::Upper => beta = beta.min(value),
            }
            if alpha >= beta && slip != Slip::SearchesClosedWindow {
                return Ok(value);
            }
        }

        let (first_alpha, mut best) = (alpha, -INFINITY);
        for mv in moves {
            let next = position.play(&mv);
            let floor = if slip == Slip::NoDeepCutoffs { best } else { alpha };
            let value = if next.side_to_move() == side && slip != Slip::NegatesExtraTurn {
                self.negamax(&next, floor, beta, ply + 1)?
            } else {
                self.negamax(&next, beta.wrapping_neg(), floor.wrapping_neg(), ply + 1)?
                    .wrapping_neg()
            };
            if slip == Slip::UndoForgetsScore {
                self.drift = self.drift.wrapping_add(next.score() - position.score());
            }
            let better = match slip {
                Slip::RootTakesBoundForTie => value >= best,
                Slip::MoveIsNotTheValues => value > best || value > 0,
                _ => value > best,
            };
            if ply == 0 && better {
                self.chosen = Some(mv);
            }
            (best, alpha) = (best.max(value), alpha.max(value));
            let cut = match slip {
                Slip::StrictCutoff => alpha > beta,
                Slip::OneSideNeverCuts => alpha >= beta && ply.is_multiple_of(2),
                _ => alpha >= beta,
            };
            if cut {
                break;
            }
        }

        let kind = match () {
            () if best <= if slip == Slip::KindFromRaisedAlpha { alpha } else { first_alpha } => {
                Kind::Upper
            }
            () if best >= beta && slip != Slip::CutoffCachedAsExact => Kind::Lower,
            () => Kind::Exact,
        };
        self.table.extend(key.map(|key| (key, (best, kind))));
        Ok(best)
    }
}
