//! Positions and moves for people.

use super::{COLUMNS, Cell, ConnectFour, ROWS, Rack, lines};
use crate::cases::{Case, Drawing};
use crate::core::{Game, Paint, Picture, Point, Shape, Side};

fn name(side: Side) -> char {
    ['X', 'O'][side as usize]
}

fn status(rack: &Rack) -> String {
    match rack.winner {
        Some(winner) => format!("{} has four in a row", name(winner)),
        None if rack.is_over() => "the board is full: a draw".to_owned(),
        None => format!("{} to move", name(rack.mover)),
    }
}

fn centre((column, row): Cell) -> Point {
    (column as f32 * 0.6 + 0.3, (ROWS - row) as f32 * 0.6 - 0.3)
}

impl Drawing for ConnectFour {
    fn after(&self, &column: &usize) -> Self {
        self.with(self.played.iter().copied().chain([column as u8]))
    }

    fn describe(&self, column: &usize) -> String {
        let rack = self.position();
        let wins = if rack.play(column).winner.is_some() { " and wins" } else { "" };
        format!("{} plays column {}{wins}", name(rack.mover), column + 1)
    }

    fn draw(&self) -> String {
        let rack = self.position();
        format!("{rack:?}\n1 2 3 4 5 6 7\n{}", status(&rack))
    }

    fn picture(&self, next: Option<&usize>) -> Option<Picture> {
        let (rack, mut shapes) = (self.position(), Vec::new());
        if let Some(cell) = next.and_then(|&column| rack.landing(column)) {
            shapes.push(Shape::Disc(centre(cell), 0.3, Paint::Move));
        }
        let four = rack.winner.and_then(|side| lines().find(|&line| rack.holds(side, line)));
        shapes
            .extend(four.into_iter().flatten().map(|at| Shape::Disc(centre(at), 0.3, Paint::Ink)));
        for column in 0..COLUMNS {
            for cell in (0..ROWS).map(|row| (column, row)) {
                let (stone, at) = (rack.at(cell), centre(cell));
                shapes.push(Shape::Disc(at, 0.24, stone.map_or(Paint::Ground, Paint::from)));
                shapes.extend(
                    stone.map(|side| Shape::Label(at, 0.26, name(side).into(), side.into())),
                );
            }
            let (x, y) = centre((column, 0));
            shapes.push(Shape::Label((x, y + 0.48), 0.22, (column + 1).to_string(), Paint::Ground));
        }
        Some(Picture { size: (4.2, 3.95), shapes, caption: status(&rack) })
    }
}
