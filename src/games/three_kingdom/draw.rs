//! Positions and moves for people.

use std::fmt::{self, Display};

use super::plain::{Cell, Move, Soldier, Terrain, ThreeKingdom};
use crate::cases::Drawing;
use crate::core::{Game, Paint, Picture, Point, Shape, Side};
use crate::games::write_line;

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

fn place(cell: Cell) -> String {
    format!("({},{})", cell.row + 1, cell.column + 1)
}

fn letter(soldier: &Soldier) -> char {
    [['F', 'R', 'A'], ['f', 'r', 'a']][soldier.side as usize][soldier.kind as usize]
}

fn status(position: &ThreeKingdom) -> String {
    let [footman, rider, archer] = position.paces;
    let paces = format!("paces: footman {footman}, rider {rider}, archer {archer}");
    match position.turns {
        _ if position.is_over() => format!("the game is over, at {}", position.score()),
        1 => format!("side {} to move, 1 turn left; {paces}", position.side as u8),
        turns => format!("side {} to move, {turns} turns left; {paces}", position.side as u8),
    }
}

impl Drawing for ThreeKingdom {
    fn after(&self, mv: &Move) -> Self {
        self.play(mv)
    }

    fn describe(&self, mv: &Move) -> String {
        let side = self.side as u8;
        let name = |cell: Cell| {
            format!(
                "{} {}",
                self.soldier_on(cell).map_or("soldier", |soldier| soldier.kind.name()),
                place(cell)
            )
        };
        let Move::Act { from, to, target } = *mv else { return format!("side {side} passes") };
        let walk = (to != from).then(|| format!("walks to {}", place(to)));
        let attack = target.map(|target| {
            let next = self.play(mv);
            let verb = if next.soldier_on(target).is_some() { "hits" } else { "destroys" };
            format!("{verb} {} for {}", name(target), next.score().abs_diff(self.score()))
        });
        let deeds: Vec<String> = walk.into_iter().chain(attack).collect();
        format!("side {side}: {} {}", name(from), deeds.join(" and "))
    }

    fn draw(&self) -> String {
        let mut text = String::new();
        for cell in self.board.cells() {
            let ground = ['.', '*', '#'][self.board.at(cell) as usize];
            text.push(self.soldier_on(cell).map_or(ground, letter));
            if cell.column + 1 == self.board.columns {
                text.push('\n');
            }
        }
        for soldier in self.army(Side::First).chain(self.army(Side::Second)) {
            let Soldier { cell, side, kind, strength } = *soldier;
            let perch =
                if self.board.at(cell) == Terrain::Mountain { ", on a mountain" } else { "" };
            write_line(
                &mut text,
                format_args!(
                    "{} {}: side {} {}, strength {strength}{perch}",
                    letter(soldier),
                    place(cell),
                    side as u8,
                    kind.name()
                ),
            );
        }
        text + &status(self)
    }

    fn picture(&self, next: Option<&Move>) -> Option<Picture> {
        let centre =
            |cell: Cell| -> Point { (f32::from(cell.column) + 0.5, f32::from(cell.row) + 0.5) };
        let mut shapes = Vec::new();
        for cell in self.board.cells() {
            let (x, y) = centre(cell);
            let square = [(-0.48, -0.48), (0.48, -0.48), (0.48, 0.48), (-0.48, 0.48)]
                .map(|(dx, dy)| (x + dx, y + dy));
            let terrain = self.board.at(cell);
            shapes.push(Shape::Polygon(
                square.into(),
                if terrain == Terrain::Lake { Paint::Water } else { Paint::Ground },
            ));
            if terrain == Terrain::Mountain {
                shapes.push(Shape::Polygon(vec![(x, y - 0.46), square[2], square[3]], Paint::Rock));
            }
        }
        if let Some(&Move::Act { from, to, target }) = next {
            shapes.push(Shape::Line(centre(from), centre(to), Paint::Move));
            shapes.push(Shape::Disc(centre(to), if to == from { 0.43 } else { 0.12 }, Paint::Move));
            if let Some(target) = target {
                shapes.push(Shape::Line(centre(to), centre(target), Paint::Attack));
                shapes.push(Shape::Disc(centre(target), 0.43, Paint::Attack));
            }
        }
        for soldier in &self.soldiers {
            let ((x, y), paint) = (centre(soldier.cell), Paint::from(soldier.side));
            shapes.push(Shape::Disc((x, y), 0.37, paint));
            shapes.push(Shape::Label((x, y - 0.11), 0.3, letter(soldier).into(), paint));
            shapes.push(Shape::Label((x, y + 0.16), 0.18, soldier.strength.to_string(), paint));
        }
        Some(Picture {
            size: (self.board.columns.into(), self.board.rows.into()),
            shapes,
            caption: status(self),
        })
    }
}
