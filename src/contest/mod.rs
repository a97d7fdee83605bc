//! Judges' formats, and the outside programs that read them.

mod answers;
mod any_case;
mod any_game;
mod file;
mod format;
mod output;
mod packed;
pub mod program;
mod solver;
mod source;
mod stated;
mod truth;

pub use self::{
    answers::*, any_case::*, any_game::*, file::*, format::*, output::*, packed::*, solver::*,
    source::*, stated::*, truth::*,
};
