//! The games that ship with the harness.

mod bits;
pub mod connect_four;
mod played;
mod registry;
pub mod three_kingdom;
pub mod tic_tac_toe;
pub mod tree;
pub mod triangle_war;

pub use connect_four::ConnectFour;
pub use played::{Played, Registrable};
pub use registry::GameId;
pub use three_kingdom::ThreeKingdom;
pub use tic_tac_toe::TicTacToe;
pub use tree::Tree;
pub use triangle_war::TriangleWar;

/// Appends one line to a file's text.
fn write_line(text: &mut String, line: std::fmt::Arguments) {
    use std::fmt::Write;
    writeln!(text, "{line}").expect("a string takes any text");
}
