//! The board games whose rules are ours: k in a row, Othello and chess.
//!
//! Each is a [`Board`] in one file. [`BuiltIn`] makes [`Rules`](crate::reference::Rules) of any of
//! them, so the code that uses them is compiled only once.

mod board;
mod built_in;
#[cfg(feature = "chess")]
mod chess;
mod convention;
mod grid;
mod in_a_row;
mod lines;
mod othello;
#[cfg(test)]
mod tests;

pub use self::{board::*, built_in::*, convention::*, grid::*, in_a_row::*, lines::*, othello::*};
#[cfg(feature = "chess")]
pub use chess::*;
