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
