//! What must hold of a search's result. Each law is one function.

use rand::RngExt;

use super::{Discrepancy, Verdict};
use crate::game::{Game, Score};
use crate::mix::Random;
use crate::search::{Value, Window};

/// A result must meet the contract of its window.
pub fn window_holds(window: Window, result: Value, value: Value) -> Result<(), Discrepancy> {
    if window.proves(result).contains(value) {
        return Ok(());
    }
    let claim = match result {
        _ if result <= window.alpha => "at most",
        _ if result >= window.beta => "at least",
        _ => "exactly",
    };
    let note =
        format!("under the window {window}, this result claims that the value is {claim} {result}");
    Err(Discrepancy::new(Verdict::WrongBound, value, result).noting(note))
}

/// Windows with the value on each edge, inside, and some way outside.
pub fn windows_around(value: Value, random: &mut Random) -> [Window; 5] {
    let mut gap = || 1 << random.random_range(0..8);
    let (below, above) = (value - gap(), value + gap());
    [
        Window::at_least(value),
        Window::at_least(value + 1),
        Window { alpha: below, beta: above },
        Window { alpha: below - gap(), beta: below },
        Window { alpha: above, beta: above + gap() },
    ]
}

/// A best move must be legal, and lead to a position of the same value by the `reference`.
pub fn move_achieves<G: Game>(
    position: &G,
    mv: &G::Move,
    value: Score,
    reference: impl FnOnce(&G) -> Option<Score>,
) -> Result<(), Discrepancy> {
    let expected = format!("a move worth {value}");
    if !position.moves().contains(mv) {
        return Err(Discrepancy::new(
            Verdict::WrongMove,
            expected,
            format!("{mv:?}, which is not legal"),
        ));
    }
    match reference(&position.play(mv)) {
        Some(worth) if worth != value => Err(Discrepancy::new(
            Verdict::WrongMove,
            expected,
            format!("{mv:?}, which is worth {worth}"),
        )),
        _ => Ok(()),
    }
}

/// A principal line must be legal, finish the game, and end at the value.
#[cfg(feature = "harness")]
pub fn line_achieves<G: Game>(
    position: &G,
    line: &[G::Move],
    value: Score,
) -> Result<(), Discrepancy> {
    let end = line.iter().try_fold(position.clone(), |position, mv| {
        position.moves().contains(mv).then(|| position.play(mv))
    });
    let actual = match end {
        None => "has an illegal move".to_owned(),
        Some(end) if !end.moves().is_empty() => "stops before the game does".to_owned(),
        Some(end) if end.score() != value => format!("ends at {}", end.score()),
        Some(_) => return Ok(()),
    };
    Err(Discrepancy::new(
        Verdict::WrongMove,
        format!("a line that ends at {value}"),
        format!("{line:?}, which {actual}"),
    ))
}
