//! The entries that some searches can have left in a table.

use std::hash::{Hash, Hasher};

use rand::RngExt;
use rustc_hash::{FxHashMap, FxHasher};

use crate::core::{Budget, Meter, NO_LIMIT, stream};
use crate::draw::Playable;
use crate::reference::{Halt, Level, Mover, Node};

/// Two positions are taken as one if some random games from them go alike for this many moves.
const PLAYOUT_MOVES: usize = 16;

/// The greatest depth that each position has in some trees.
pub struct Entries {
    depths: FxHashMap<u64, u32>,
    /// Whether it has every entry of depth 2 or more. In most games the same side moves at every
    /// other level, so no shallower entry is of use to a later node.
    pub is_whole: bool,
}

impl Entries {
    /// Takes the deepest levels first, for as long as the budget lasts.
    pub fn of<R: Playable>(
        rules: &R,
        mut pending: Vec<Node<R::Position>>,
        budget: Budget,
    ) -> Result<Self, Halt> {
        let (mut depths, meter, mut left) =
            (FxHashMap::default(), Meter::new(budget), budget.node_limit());
        while let Some(depth) = pending.iter().map(|node| node.at.depth).max() {
            let mut level = Vec::from_iter(pending.extract_if(.., |node| node.at.depth == depth));
            let keys = keys(rules, &Vec::from_iter(level.iter().map(|node| &node.position)));
            let mut are_new = keys.into_iter().map(|key| {
                let is_new = !depths.contains_key(&key);
                depths.entry(key).or_insert(depth);
                is_new
            });
            level.retain(|_| are_new.next() == Some(true) && depth > 1);
            let turns = Level::of(rules, &level)?;
            let plays = turns.plays();
            let Some(rest) = left.checked_sub(plays.len() as u64) else {
                return Ok(Self { depths, is_whole: depth <= 2 });
            };
            left = rest;
            // The moves of one request must be of one search, so each position's go alone.
            for some in plays.chunk_by(|one, next| std::ptr::eq(one.0, next.0)) {
                pending.append(&mut rules.play_in_time(some, &meter)?);
            }
        }
        Ok(Self { depths, is_whole: true })
    }

    /// The depth of each position's entry, or 0.
    pub fn depths<R: Playable>(&self, rules: &R, positions: &[&R::Position]) -> Vec<u32> {
        keys(rules, positions)
            .iter()
            .map(|key| self.depths.get(key).copied().unwrap_or(0))
            .collect()
    }
}

/// A key stands for how random games go on from a position. Its text would not do, since a move
/// counter in it hides a repeat. But where games cost too much, the text has to do.
fn keys<R: Playable>(rules: &R, positions: &[&R::Position]) -> Vec<u64> {
    let playouts = rules.cost().playouts;
    let texts = if playouts == 0 { rules.show_all(positions) } else { Vec::new() };
    let key = |(place, &position): (usize, &&R::Position)| {
        let mut hasher = FxHasher::default();
        (texts.get(place).map(|text| without_counters(text)), rules.side(position))
            .hash(&mut hasher);
        (0..playouts).for_each(|seed| playout(rules, position, seed, &mut hasher));
        hasher.finish()
    };
    positions.iter().enumerate().map(key).collect()
}

/// A text that ends with a FEN, less its two counts of moves.
fn without_counters(text: &str) -> &str {
    match text.rsplitn(6, ' ').collect::<Vec<_>>()[..] {
        [moves, clock, _, _, "w" | "b", _] => &text[..text.len() - moves.len() - clock.len() - 1],
        _ => text,
    }
}

fn playout<R: Playable>(rules: &R, from: &R::Position, seed: u64, hasher: &mut FxHasher) {
    let (mut node, mut random) = (Node::root(from.clone(), NO_LIMIT), stream(seed, 0));
    for _ in 0..PLAYOUT_MOVES {
        rules.score(&node).ok().map(|score| score.to_f64().to_bits()).hash(hasher);
        let Ok((mover @ (Mover::Player(_) | Mover::Chance(_)), moves)) = rules.turn(&node.position)
        else {
            return;
        };
        let mv = &moves[random.random_range(0..moves.len())];
        (mover.side(), moves.len(), format!("{mv:?}")).hash(hasher);
        let Ok(next) = rules.play(&node, mv) else { return };
        node = next;
    }
}

#[cfg(test)]
mod tests {
    use super::without_counters;

    #[test]
    fn only_a_fen_loses_its_last_numbers() {
        let [early, late] = ["0 1", "14 30"].map(|end| format!("board\n8/8/k7/K7 w - - {end}"));
        assert_eq!(without_counters(&early), without_counters(&late));
        assert_eq!(without_counters("4 4 4 0 5 5 1"), "4 4 4 0 5 5 1");
    }
}
