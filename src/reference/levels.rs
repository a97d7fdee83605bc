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
    let turns: Vec<_> = nodes.iter().map(|node| rules.turn_at(node)).collect::<Result<_, _>>()?;
    let plays = plays_of::<R>(nodes, &turns);
    let mut below = Vec::with_capacity(plays.len());
    for batch in plays.chunks(BATCH) {
        below.append(&mut walk_all(rules, &rules.play_in_time(batch, meter)?, meter, back_up)?);
    }
    let mut rest = &below[..];
    let result = |(node, (mover, moves)): (_, &(Mover, Vec<R::Move>))| {
        back_up(node, mover, rest.split_off(..moves.len()).expect("each move has a result"))
    };
    nodes.iter().zip(&turns).map(result).collect()
}

/// Every move of some nodes, given their turns.
pub fn plays_of<'a, R: Rules>(
    nodes: &'a [Node<R::Position>],
    turns: &'a [(Mover, Vec<R::Move>)],
) -> Vec<Play<'a, R>> {
    let plays =
        |(node, (_, moves)): (_, &'a (Mover, Vec<R::Move>))| moves.iter().map(move |mv| (node, mv));
    nodes.iter().zip(turns).flat_map(plays).collect()
}
