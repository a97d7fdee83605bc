//! The judge's format.

use arrayvec::ArrayVec;

use super::largest::{SIDE, SOLDIERS, TURNS};
use super::plain::{Board, Cell, Kind, MAX_SIDE, MAX_SOLDIERS, Soldier, Terrain, ThreeKingdom};
use crate::contest::{Format, Layout, Limits};
use crate::core::{Score, Side};
use crate::games::write_line;
use crate::text::{ReadError, Reader};

pub const MAX_TURNS: u8 = 32;
pub const MAX_STRENGTH: Score = 1_000_000;

impl Format for ThreeKingdom {
    const BOUNDARIES: &'static str = include_str!("boundaries.in");

    fn read(
        reader: &mut Reader,
        limits: Limits,
        each: &mut dyn FnMut(Self),
    ) -> Result<Layout, ReadError> {
        loop {
            if reader.peek_number() == Some(0) {
                return read_terminator(reader).map(|()| Layout::Plain);
            }
            reader.begin_case()?;
            each(read_case(reader, limits)?);
            if reader.at_end() {
                return Ok(Layout::Plain);
            }
        }
    }

    fn frame(_: u64) -> (String, &'static str) {
        (String::new(), "0 0 0\n")
    }

    fn write(&self, text: &mut String) {
        let ThreeKingdom { board, paces: [footman, rider, archer], soldiers, turns, .. } = self;
        write_line(text, format_args!("{} {} {turns}", board.rows, board.columns));
        for cell in board.cells() {
            text.push(char::from(b'0' + board.at(cell) as u8));
            text.push(if cell.column + 1 == board.columns { '\n' } else { ' ' });
        }
        write_line(text, format_args!("{} {footman} {rider} {archer}", soldiers.len()));
        for &Soldier { cell, side, kind, strength } in soldiers {
            write_line(
                text,
                format_args!(
                    "{} {} {} {strength} {}",
                    cell.row + 1,
                    cell.column + 1,
                    side as u8,
                    kind as u8
                ),
            );
        }
    }
}

fn read_terminator(reader: &mut Reader) -> Result<(), ReadError> {
    reader.end_cases();
    let mark = reader.mark();
    let zeros = (0..3).all(|_| reader.number("", 0..=0).is_ok());
    // A fourth number on the line means that the numbers have slipped, and a case was misread.
    if !zeros || (!reader.at_line_end() && reader.peek_number().is_some()) {
        let message = "expected \"0 0 0\" to end the file, or another case with at least one row";
        return Err(reader.error_since(mark, message));
    }
    reader.ignore_rest();
    if reader.peek_number().is_some() {
        reader.notes.push("if more cases follow, remove the \"0 0 0\" above them".to_owned());
    }
    Ok(())
}

fn read_case(reader: &mut Reader, limits: Limits) -> Result<ThreeKingdom, ReadError> {
    let most = limits.pick(MAX_SIDE as i64, SIDE.into());
    let rows = reader.number("the number of rows", 1..=most)? as u8;
    let columns = reader.number("the number of columns", 1..=most)? as u8;
    let turns = reader
        .number("the number of turns", limits.pick(0..=MAX_TURNS.into(), 1..=TURNS.into()))?
        as u8;

    let mut board = Board::from_fn(rows, columns, |_| Terrain::Plain);
    for cell in board.cells() {
        board.set(
            cell,
            Terrain::ALL[reader.number(format_args!("the terrain on {cell}"), 0..=2)? as usize],
        );
    }

    let count = reader
        .number("the number of soldiers", 1..=limits.pick(MAX_SOLDIERS as i64, SOLDIERS.into()))?;
    let mut paces = [0; 3];
    for kind in Kind::ALL {
        let pace = reader.number(format_args!("the {}'s pace", kind.name()), 0..=i64::MAX)?;
        // Every pace from 63 up reaches the whole board, so a larger one loses nothing here.
        paces[kind as usize] = pace.try_into().unwrap_or(u32::MAX);
    }

    let mut case =
        ThreeKingdom { board, paces, soldiers: ArrayVec::new(), turns, side: Side::First };
    for _ in 0..count {
        let soldier = read_soldier(reader, &case)?;
        case.soldiers.push(soldier);
    }
    Ok(case)
}

fn read_soldier(reader: &mut Reader, case: &ThreeKingdom) -> Result<Soldier, ReadError> {
    let (mark, number) = (reader.mark(), case.soldiers.len() + 1);
    let mut field = |name: &str, least: i64, most: i64| {
        reader.number(format_args!("soldier {number}'s {name}"), least..=most)
    };
    let row = field("row", 1, case.board.rows.into())? as u8 - 1;
    let column = field("column", 1, case.board.columns.into())? as u8 - 1;
    let side = [Side::First, Side::Second][field("side", 0, 1)? as usize];
    let strength = field("strength", 1, MAX_STRENGTH.into())? as Score;
    let kind = Kind::ALL[field("kind", 0, 2)? as usize];
    let cell = Cell { row, column };

    let problem = if let Some(other) = case.soldiers.iter().position(|other| other.cell == cell) {
        format!("soldiers {} and {number} both stand on {cell}", other + 1)
    } else if case.board.at(cell) == Terrain::Lake {
        format!("soldier {number} stands in the lake on {cell}")
    } else if !kind.may_enter(case.board.at(cell)) {
        format!("soldier {number} is a rider, and cannot stand on the mountain on {cell}")
    } else {
        return Ok(Soldier { cell, side, kind, strength });
    };
    Err(reader.error_since(mark, problem))
}
