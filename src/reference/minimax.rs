//! The reference. It stays naive so that a reader can see that it is right.

use crate::core::{Budget, Game, Meter, Score, Searched, Side, Stopped};

/// The value of a position, from every line of play: no pruning and no cache.
///
/// # Errors
///
/// [`Stopped`] if the tree is larger than the budget.
pub fn minimax<G: Game>(position: &G, budget: Budget) -> Result<Searched, Stopped> {
    let mut meter = Meter::new(budget);
    let value = value(position, 0, &mut meter)?;
    Ok(Searched { value, stats: meter.stats })
}

fn value<G: Game>(position: &G, ply: usize, meter: &mut Meter) -> Result<Score, Stopped> {
    meter.visit(ply)?;
    let mut best: Option<Score> = None;
    for mv in position.moves() {
        let next = value(&position.play(&mv), ply + 1, meter)?;
        best = Some(match position.side_to_move() {
            Side::First => next.max(best.unwrap_or(next)),
            Side::Second => next.min(best.unwrap_or(next)),
        });
    }
    Ok(best.unwrap_or_else(|| {
        meter.stats.leaves += 1;
        position.score()
    }))
}
