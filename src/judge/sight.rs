//! What a search was seen to do in one call. Only the Python package can watch one.

use rustc_hash::FxHashSet;

use crate::campaign::Reply;
use crate::core::{Budget, Meter};
use crate::draw::Playable;
use crate::reference::{Halt, Level, Node};

pub struct Sight<M> {
    /// There may be none, since watching slows it.
    pub reply: Option<Reply<M>>,
    /// The texts of the positions that it looked at.
    pub seen: FxHashSet<String>,
    /// Whether it was watched to its end.
    pub is_whole: bool,
    pub reads_clock: bool,
    /// Whether it searched its root to a smaller depth too.
    pub deepens: bool,
    /// Whether a function of the score's gave it another number than it gives the score.
    pub rates_otherwise: bool,
}

impl<M> Sight<M> {
    /// Whether it looked at a position past the leaves of this root. That is not known if it was
    /// never seen to come to a leaf, as when it searches on a board of another type.
    pub fn looks_past<R: Playable>(
        &self,
        rules: &R,
        root: Node<R::Position>,
        budget: Budget,
    ) -> Result<Option<bool>, Halt> {
        let (mut unmet, meter) = (self.seen.clone(), Meter::new(budget));
        unmet.remove(&rules.show(&root.position));
        let (mut level, mut leaves) = (vec![root], Vec::new());
        while !level.is_empty() {
            let turns = Level::of(rules, &level)?;
            leaves.extend(turns.leaves().cloned());
            let next = rules.play_in_time(&turns.plays(), &meter)?;
            level = meet(rules, next, &mut unmet);
        }
        for leaf in leaves.iter().filter(|leaf| leaf.at.depth == 0) {
            if unmet.is_empty() {
                break;
            }
            let (from, moves) = (Node::root(leaf.position.clone(), 2), rules.moves(&leaf.position));
            let plays = Vec::from_iter(moves.iter().map(|mv| (&from, mv)));
            if !meet(rules, rules.play_in_time(&plays, &meter)?, &mut unmet).is_empty() {
                return Ok(Some(true));
            }
        }
        Ok((self.is_whole && !leaves.is_empty()).then_some(false))
    }

    /// Whether it followed some line for so many moves.
    pub fn goes_on_for<R: Playable>(&self, rules: &R, root: &R::Position, moves: u32) -> bool {
        let (mut unmet, mut level) = (self.seen.clone(), vec![Node::root(root.clone(), moves + 1)]);
        for _ in 0..moves {
            level =
                meet(rules, level.iter().flat_map(|it| rules.successors(it)).collect(), &mut unmet);
        }
        !level.is_empty()
    }
}

/// Those nodes whose texts had not been met.
fn meet<R: Playable>(
    rules: &R,
    nodes: Vec<Node<R::Position>>,
    unmet: &mut FxHashSet<String>,
) -> Vec<Node<R::Position>> {
    let texts = rules.show_all(&Vec::from_iter(nodes.iter().map(|node| &node.position)));
    nodes.into_iter().zip(texts).filter(|(_, text)| unmet.remove(text)).map(|it| it.0).collect()
}
