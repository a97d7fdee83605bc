//! Naive minimax for a game in another process: it plays the moves of many positions at once.

use super::expectiminimax::back_up;
use super::{BATCH, Best, Halt, Node, Play, Rules};
use crate::search::Meter;

pub(super) fn by_levels<R: Rules>(
    rules: &R,
    root: &Node<R::Position>,
    meter: &mut Meter,
) -> Result<Best, Halt> {
    Ok(solve_all(rules, std::slice::from_ref(root), meter)?[0])
}

fn solve_all<R: Rules>(
    rules: &R,
    nodes: &[Node<R::Position>],
    meter: &mut Meter,
) -> Result<Vec<Best>, Halt> {
    nodes.iter().try_for_each(|node| meter.visit(node.at.ply as usize))?;
    let turns: Vec<_> = nodes.iter().map(|node| rules.turn_at(node)).collect::<Result<_, _>>()?;
    let mut plays: Vec<Play<R>> = Vec::new();
    for (node, (_, moves)) in nodes.iter().zip(&turns) {
        plays.extend(moves.iter().map(|mv| (node, mv)));
    }
    let mut below = Vec::with_capacity(plays.len());
    for batch in plays.chunks(BATCH) {
        let solved = solve_all(rules, &rules.play_in_time(batch, meter)?, meter)?;
        below.extend(solved.iter().map(|best| best.value));
    }
    let mut below = below.into_iter();
    (nodes.iter().zip(&turns))
        .map(|(node, (mover, moves))| {
            back_up(rules, node, mover, &Vec::from_iter(below.by_ref().take(moves.len())))
        })
        .collect()
}
