//! Holds a user's rules against a model of the game: the moves, the turn, the end and the winner.
//!
//! A board of at most nine cells is compared on every position. Larger games are compared on the
//! openings, on random games, and on games that end at the edges of the board or in a rare mate.
//! How the user writes a move is worked out from the opening moves.

mod census;
mod counterpart;
mod drawing;
mod hold;
mod lockstep;
mod notation;
mod squares;
mod survey;
mod winner;

pub use self::{
    census::*, drawing::*, hold::*, lockstep::*, notation::*, squares::*, survey::*, winner::*,
};
