//! The games that ship with the harness.
//!
//! `played` gives cases, a file format and shrinking to a game that has only its rules, as
//! `tic_tac_toe` has. A game may bring its own instead, in these files:
//!
//! | File | Holds |
//! |---|---|
//! | `plain.rs` | The position and `Game`, written like the problem's text |
//! | `fast.rs` | `FastRules`, written apart from that, with the techniques that apply |
//! | `format.rs` | A judge's reader and writer. Give it a corpus, invalid files and fuzz targets |
//! | `generate.rs` | The profiles. One must be named `hard`, and one `largest` |
//! | `shrink.rs` | `Shrink`: steps to smaller and to nearby cases |
//! | `draw.rs` | The position as text and as shapes |
//! | `faults.rs` | Its catalogue. `tree/faults.rs` shows how to take those that suit any game |
//! | `boundaries.in` | A sample, then cases at the edges of the limits |
//! | `mod.rs` | `Case`, which ties these together |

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
