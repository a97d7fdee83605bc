//! A drawing of a position as shapes, so that games know nothing of SVG.

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

use super::{Grid, Ink, Painter, Side};

/// A drawing of one position. These types are part of the JSON format.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub enum Frame {
    Text(String),
    Grid(Box<Grid>),
    Picture(Picture),
}

impl Frame {
    /// A longer line is shown only so far.
    pub const MOST: usize = 41;

    /// As text. A picture has only its caption.
    pub fn drawn(&self, paint: Painter) -> String {
        match self {
            Self::Text(text) | Self::Picture(Picture { caption: text, .. }) => {
                paint(Ink::Plain, text)
            }
            Self::Grid(grid) => grid.drawn(paint),
        }
    }
}

/// Rightwards and downwards, in units of about one cell.
pub type Point = (f32, f32);

/// What a shape stands for. The page chooses the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub enum Paint {
    Ground,
    Rock,
    Water,
    /// A line that is possible but not there.
    Faint,
    Ink,
    First,
    Second,
    /// The move about to be played.
    Move,
    /// The attack about to be made.
    Attack,
}

impl From<Side> for Paint {
    fn from(player: Side) -> Self {
        if player == Side::First { Self::First } else { Self::Second }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub enum Shape {
    Polygon(Vec<Point>, Paint),
    Line(Point, Point, Paint),
    Disc(Point, f32, Paint),
    /// Centred text of some height, on a background of this paint.
    Label(Point, f32, String, Paint),
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Picture {
    pub size: Point,
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// What the shapes do not show, such as whose turn it is.
    pub caption: String,
}
