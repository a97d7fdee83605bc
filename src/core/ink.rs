//! What a part of a text stands for, so that a terminal can give it a colour.

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Strong,
    Faint,
    /// A player's piece.
    Of(Side),
    Good,
    Bad,
}

/// Writes a text in an ink.
pub type Painter<'a> = &'a dyn Fn(Ink, &str) -> String;

/// The painter that has no colours.
pub fn plain(_: Ink, text: &str) -> String {
    text.to_owned()
}
