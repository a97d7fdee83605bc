//! Naive minimax on a user's game, which may have chance.

use super::{Best, Halt, Mover, Node, Rules};
use crate::core::{Meter, Number};

/// Follows every line. Where chance moves, it takes the mean.
pub fn expectiminimax<R: Rules>(
    rules: &R,
    node: &Node<R::Position>,
    meter: &mut Meter,
) -> Result<Best, Halt> {
    meter.visit(node.at.ply as usize)?;
    let (mover, moves) = rules.turn_at(node)?;
    let mut values = Vec::with_capacity(moves.len());
    for mv in &moves {
        values.push(expectiminimax(rules, &rules.play(node, mv)?, meter)?.value);
    }
    back_up(rules, node, &mover, &values)
}

/// What a node is worth, given what each of its moves is.
pub fn back_up<R: Rules>(
    rules: &R,
    node: &Node<R::Position>,
    mover: &Mover,
    values: &[Number],
) -> Result<Best, Halt> {
    Ok(match mover {
        Mover::Nobody => Best::unchosen(rules.score(node)?),
        Mover::Chance(odds) => Best::unchosen(Number::mean(values, odds)),
        Mover::Player(side) | Mover::Unforced(side) => {
            let standing = rules.standing(node, mover)?.map(Best::unchosen);
            let moves = values.iter().enumerate();
            let moves = moves.map(|(choice, &value)| Best { value, choice: Some(choice) });
            let best = standing.into_iter().chain(moves).min_by_key(|best| -side.sees(best.value));
            best.expect("a player has a move")
        }
    })
}
