//! A drawing of a position as shapes, so that games know nothing of SVG.

use crate::game::Side;

/// Rightwards and downwards, in units of about one cell.
pub type Point = (f32, f32);

/// What a shape stands for. The page chooses the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Ground,
    Rock,
    Water,
    /// A line that is possible but not there.
    Faint,
    Ink,
    Player(Side),
    /// The move about to be played.
    Move,
    /// The attack about to be made.
    Attack,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Polygon(Vec<Point>, Paint),
    Line(Point, Point, Paint),
    Disc(Point, f32, Paint),
    /// Centred text of some height, on a background of this paint.
    Label(Point, f32, String, Paint),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub size: Point,
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// What the shapes do not show, such as whose turn it is.
    pub caption: String,
}
