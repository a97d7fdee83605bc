//! Judges a player by its moves alone. Within its depth it must move legally, keep a forced win, and
//! avoid a forced loss where some move does.
//!
//! | Word | Meaning |
//! |---|---|
//! | Duty | What a position asks of a player: to win, to stop a loss, or only to move |
//! | Puzzle | A position with its duty. The [`Supply`] finds them in random games |
//! | Sharp | A puzzle in which a wrong move can be proved wrong, however far the player sees |
//! | Miss | A move that is worse than another within the depth. It is blamed only if it *matters* |
//! | Turn | The campaign's case: a position, and perhaps the player's turn before it |
//!
//! 1. `supply` plays random games in which wins are passed up, so that both sides' threats pile up.
//!    It looks back from each win for puzzles, and `shelves` hands out the least alike first.
//! 2. The `referee` asks the player, and `miss` holds the move to the laws. A miss is blamed only
//!    if the `Prover` shows that it changes the result. Where it cannot, puzzles with the same win
//!    in them are asked, and if the player is right in all of those there is no verdict.
//! 3. The `exam` keeps count and asks again after a miss, and `enough` decides on a pass.
//! 4. `words` writes the finding, and `pattern` asks more puzzles to see what the misses share.

mod arena;
mod enough;
mod exam;
mod games;
mod mending;
mod miss;
mod pattern;
mod player;
mod puzzle;
mod referee;
mod scene;
mod searched;
mod shelves;
mod shrinking;
mod spoken;
mod supply;
mod turn;
mod words;

pub use self::{
    arena::*, exam::*, games::*, miss::*, player::*, puzzle::*, referee::*, searched::*,
    shelves::*, shrinking::*, spoken::*, supply::*, turn::*, words::*,
};
