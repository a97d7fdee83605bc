//! Holds a user's rules against a model of the game: the moves, the turn, the end and the winner.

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
