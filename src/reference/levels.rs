//! Walks a whole tree, and plays the moves of many positions at once, as a game in another process needs.

use super::{BATCH, Halt, Mover, Node, Play, Rules};
use crate::core::Meter;

/// Makes a node's result from those of its moves.
pub type BackUp<'a, R, T> =
    dyn Fn(&Node<<R as Rules>::Position>, &Mover, &[T]) -> Result<T, Halt> + 'a;

pub fn by_levels<R: Rules, T>(
    rules: &R,
    root: &Node<R::Position>,
    meter: &mut Meter,
    back_up: &BackUp<R, T>,
) -> Result<T, Halt> {
    Ok(walk_all(rules, std::slice::from_ref(root), meter, back_up)?.remove(0))
}

fn walk_all<R: Rules, T>(
    rules: &R,
    nodes: &[Node<R::Position>],
    meter: &mut Meter,
    back_up: &BackUp<R, T>,
) -> Result<Vec<T>, Halt> {
    nodes.iter().try_for_each(|node| meter.visit(node.at.ply as usize))?;
    let level = Level::of(rules, nodes)?;
    let plays = level.plays();
    let mut below = Vec::with_capacity(plays.len());
    for batch in plays.chunks(BATCH) {
        below.append(&mut walk_all(rules, &rules.play_in_time(batch, meter)?, meter, back_up)?);
    }
    let mut rest = &below[..];
    let result = |(node, (mover, moves)): (_, &(Mover, Vec<R::Move>))| {
        back_up(node, mover, rest.split_off(..moves.len()).expect("each move has a result"))
    };
    nodes.iter().zip(&level.turns).map(result).collect()
}

/// Some nodes, each with its mover and its moves.
pub struct Level<'a, R: Rules> {
    nodes: &'a [Node<R::Position>],
    turns: Vec<(Mover, Vec<R::Move>)>,
}

impl<'a, R: Rules> Level<'a, R> {
    pub fn of(rules: &R, nodes: &'a [Node<R::Position>]) -> Result<Self, Halt> {
        let turns = nodes.iter().map(|node| rules.turn_at(node)).collect::<Result<_, _>>()?;
        Ok(Self { nodes, turns })
    }

    /// Every move of every node.
    pub fn plays(&self) -> Vec<Play<'_, R>> {
        let each = self.nodes.iter().zip(&self.turns);
        each.flat_map(|(node, (_, moves))| moves.iter().map(move |mv| (node, mv))).collect()
    }

    pub fn leaves(&self) -> impl Iterator<Item = &'a Node<R::Position>> {
        let each = self.nodes.iter().zip(&self.turns);
        each.filter_map(|(node, (_, moves))| moves.is_empty().then_some(node))
    }
}
