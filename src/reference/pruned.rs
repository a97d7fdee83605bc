//! Plain alpha-beta, which stands in where naive minimax cannot reach. It has no table.

use super::{Best, Halt, Mover, Node, Rules};
use crate::core::{Meter, NO_LIMIT, Number, Side, Window};

/// The result keeps the contract of a [`Window`], so under the full one it is exact.
pub fn pruned<R: Rules>(
    rules: &R,
    node: &Node<R::Position>,
    window: Window<Number>,
    meter: &mut Meter,
) -> Result<Best, Halt> {
    meter.visit(node.at.ply as usize)?;
    let (mover, moves) = rules.turn_at(node)?;
    let mut after = |mv, window| Ok(pruned(rules, &rules.play(node, mv)?, window, meter)?.value);
    let side = match mover {
        Mover::Player(side) | Mover::Unforced(side) => side,
        Mover::Nobody => return Ok(Best::unchosen(rules.score(node)?)),
        Mover::Chance(ref odds) => {
            let values: Result<Vec<Number>, Halt> =
                moves.iter().map(|mv| after(mv, Window::unbounded())).collect();
            return Ok(Best::unchosen(Number::mean(&values?, odds)));
        }
    };
    let mut best = rules.standing(node, &mover)?.map(Best::unchosen);
    let left = |best: Option<Best>| window.beyond(side, best.map(|best| best.value));
    for choice in if left(best).is_some() { order(rules, node, &moves, side)? } else { Vec::new() }
    {
        let Some(window) = left(best) else { break };
        let value = after(&moves[choice], window)?;
        if best.is_none_or(|best| side.sees(value) > side.sees(best.value)) {
            best = Some(Best { value, choice: Some(choice) });
        }
    }
    Ok(best.expect("a player has a move"))
}

/// The places of the moves, sorted so that the move to the best score comes first.
///
/// They stay unsorted without a depth limit, since an unfinished position may then have no score.
/// They also do next to the leaves, where sorting costs as much as searching.
fn order<R: Rules>(
    rules: &R,
    node: &Node<R::Position>,
    moves: &[R::Move],
    side: Side,
) -> Result<Vec<usize>, Halt> {
    let mut order = Vec::from_iter(0..moves.len());
    let least = if rules.has_quiescence() { 0 } else { 2 };
    if (least..NO_LIMIT).contains(&node.at.depth) {
        let score = |mv| rules.score(&rules.play(node, mv)?);
        let scores: Vec<Number> = moves.iter().map(score).collect::<Result<_, _>>()?;
        order.sort_by_cached_key(|&choice| -side.sees(scores[choice]));
    }
    Ok(order)
}
