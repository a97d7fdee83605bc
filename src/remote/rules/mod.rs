//! Holds a user's rules against a model of the game: the moves, the turn, the end and the winner.

mod census;
mod fours;
mod hold;
mod lockstep;
mod notation;
mod survey;
mod winner;

pub use self::{census::*, fours::*, hold::*, lockstep::*, notation::*, survey::*, winner::*};
