//! Positions and moves for people.

use std::fmt::{self, Display};

use super::plain::{Board, Edge, TriangleWar};
use crate::cases::{Case, Drawing};
use crate::core::{Paint, Picture, Point, Shape, Side};

/// Each dot's place, in half-steps across and rows down.
const PLACES: [(u8, u8); 10] =
    [(3, 0), (2, 1), (4, 1), (1, 2), (3, 2), (5, 2), (0, 3), (2, 3), (4, 3), (6, 3)];

/// Marks an edge that closed two triangles. Many programs count those as one.
const DOUBLE: char = '*';

impl Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.dots().0, self.dots().1)
    }
}

fn name(side: Side) -> char {
    ['A', 'B'][side as usize]
}

/// The middle of some dots, where a half-step is `across` wide and a row is `down` high.
fn middle(dots: &[u8], (across, down): Point) -> Point {
    let mean = |part: fn((u8, u8)) -> u8| {
        dots.iter().map(|&dot| f32::from(part(PLACES[usize::from(dot) - 1]))).sum::<f32>()
            / dots.len() as f32
    };
    (mean(|place| place.0) * across, mean(|place| place.1) * down)
}

/// Each closed triangle, and who closed it.
fn owners(game: &TriangleWar) -> impl Iterator<Item = ([u8; 3], Side)> {
    game.history().flat_map(|(board, edge)| {
        let side = board.side;
        edge.triangles()
            .filter(move |&triangle| board.sides_drawn(triangle) == 2)
            .map(move |triangle| (triangle, side))
    })
}

/// Each edge that closed two triangles.
fn doubles(game: &TriangleWar) -> impl Iterator<Item = Edge> {
    game.history().filter(|(board, edge)| board.closes(*edge) == 2).map(|(_, edge)| edge)
}

fn status(game: &TriangleWar) -> String {
    let Board { owned: [a, b], side, .. } = game.position();
    let status = match game.edges_left() {
        0 => format!("A has {a} and B has {b}; the game is over"),
        left => format!("A has {a} and B has {b}; {} to move; edges left: {left}", name(side)),
    };
    match Vec::from_iter(doubles(game).map(|edge| edge.to_string())).join(", ") {
        edges if edges.is_empty() => status,
        edges => format!("{status}\n{DOUBLE} closed two triangles at once: {edges}"),
    }
}

impl Drawing for TriangleWar {
    fn after(&self, edge: &Edge) -> Self {
        Self { played: self.played.iter().chain([edge]).copied().collect() }
    }

    fn describe(&self, &edge: &Edge) -> String {
        let board = self.position();
        let closes = ["", " and closes a triangle", " and closes two triangles"]
            [usize::from(board.closes(edge))];
        format!("{} draws {edge}{closes}", name(board.side))
    }

    fn draw(&self) -> String {
        let mut canvas = [[' '; 21]; 10];
        let mut put =
            |(x, y): Point, mark: char| canvas[y.round() as usize][x.round() as usize] = mark;
        let at = |dots: &[u8]| middle(dots, (3.0, 3.0));
        for &edge in &self.played {
            let (a, b) = edge.dots();
            let ((x, y), (to_x, to_y)) = (at(&[a]), at(&[b]));
            let (mark, steps) = if y == to_y {
                ('-', 6_u8)
            } else if to_x < x {
                ('/', 3)
            } else {
                ('\\', 3)
            };
            let mark = if doubles(self).any(|double| double == edge) { DOUBLE } else { mark };
            for part in (1..steps).map(|step| f32::from(step) / f32::from(steps)) {
                put((x + (to_x - x) * part, y + (to_y - y) * part), mark);
            }
        }
        owners(self).for_each(|(triangle, side)| put(at(&triangle), name(side)));
        for dot in 1..=10_u8 {
            let (x, y) = at(&[dot]);
            (0_u8..)
                .zip(dot.to_string().chars())
                .for_each(|(offset, digit)| put((x + f32::from(offset), y), digit));
        }
        let lines = canvas.map(|line| String::from_iter(line).trim_end().to_owned());
        format!("{}\n{}", lines.join("\n"), status(self))
    }

    fn picture(&self, next: Option<&Edge>) -> Option<Picture> {
        let at = |dots: &[u8]| {
            let (x, y) = middle(dots, (0.6, 1.04));
            (x + 0.25, y + 0.25)
        };
        let mut shapes = Vec::new();
        for (triangle, side) in owners(self) {
            shapes.push(Shape::Polygon(triangle.map(|dot| at(&[dot])).into(), Paint::from(side)));
            shapes.push(Shape::Label(at(&triangle), 0.3, name(side).into(), Paint::from(side)));
        }
        for edge in Edge::all() {
            let paint = match next {
                Some(&next) if next == edge => Paint::Move,
                _ if self.played.contains(&edge) => Paint::Ink,
                _ => Paint::Faint,
            };
            shapes.push(Shape::Line(at(&[edge.dots().0]), at(&[edge.dots().1]), paint));
        }
        for edge in doubles(self) {
            let middle = at(&<[u8; 2]>::from(edge.dots()));
            shapes.push(Shape::Disc(middle, 0.13, Paint::Ground));
            shapes.push(Shape::Label(middle, 0.26, DOUBLE.into(), Paint::Ground));
        }
        for dot in 1..=10 {
            shapes.push(Shape::Disc(at(&[dot]), 0.19, Paint::Ground));
            shapes.push(Shape::Label(at(&[dot]), 0.2, dot.to_string(), Paint::Ground));
        }
        Some(Picture { size: (4.1, 3.62), shapes, caption: status(self).replace('\n', "; ") })
    }
}
