//! The judge's format, plain or in blocks.

use super::plain::{EDGES, Edge, TriangleWar};
use crate::contest::{CaseFile, Format, Layout, Limits};
use crate::core::{Score, Window};
use crate::games::write_line;
use crate::text::{MAX_CASES, ReadError, Reader};

impl Format for TriangleWar {
    const BOUNDARIES: &'static str = include_str!("boundaries.in");
    const HAS_BLOCKS: bool = true;

    /// Only the whole file tells which layout it has, so no game is handed over before its end.
    fn read(
        reader: &mut Reader,
        limits: Limits,
        each: &mut dyn FnMut(Self),
    ) -> Result<Layout, ReadError> {
        reader.load_all();
        let (file, mut notes) = read_in_either_layout(reader, limits)?;
        reader.notes.append(&mut notes);
        file.cases.into_iter().for_each(each);
        Ok(file.layout)
    }

    fn write(&self, text: &mut String) {
        write_line(text, format_args!("{}", self.played.len()));
        for (a, b) in self.played.iter().map(|edge| edge.dots()) {
            write_line(text, format_args!("{a} {b}"));
        }
    }

    /// Nine triangles cannot tie, so the winner is all in whether the margin is positive.
    fn told_apart(&self) -> Window {
        Window::at_least(1)
    }

    fn label(number: usize) -> String {
        format!("Game {number}: ")
    }

    fn outcome(&self, value: Score) -> String {
        format!("{} wins.", if value > 0 { 'A' } else { 'B' })
    }

    fn read_answer(&self, reader: &mut Reader, number: usize) -> Result<Score, ReadError> {
        reader.word(&["Game"])?;
        reader.word(&[&format!("{number}:")])?;
        let value = [1, 0][reader.word(&["A", "B"])?];
        reader.word(&["wins."])?;
        Ok(value)
    }
}

/// The file in whichever layout fits it, and what that ignores.
fn read_in_either_layout(
    reader: &Reader,
    limits: Limits,
) -> Result<(CaseFile<TriangleWar>, Vec<String>), ReadError> {
    let layouts = if looks_like_blocks(reader.fork()) {
        [read_blocks, read_plain]
    } else {
        [read_plain, read_blocks]
    };
    let (mut likely, mut other) = (reader.fork(), reader.fork());
    let error = match layouts[0](&mut likely, limits) {
        Ok(file) => return Ok((file, likely.notes)),
        Err(error) => error,
    };
    match layouts[1](&mut other, limits) {
        // Text left over would hide that the other layout only fits a damaged file's beginning.
        Ok(file) if other.at_end() => Ok((file, other.notes)),
        Err(later) if later.case > error.case.max(Some(1)) && error.case.is_some() => Err(later),
        _ => Err(error),
    }
}

/// In blocks the third number stands alone on its line. In a plain file it starts a move.
fn looks_like_blocks(mut reader: Reader) -> bool {
    (0..3).all(|_| reader.number("", 1..=i64::MAX).is_ok() && reader.at_line_end())
        && reader.number("", 0..=i64::MAX).is_ok()
        && !reader.at_line_end()
}

fn read_plain(reader: &mut Reader, limits: Limits) -> Result<CaseFile<TriangleWar>, ReadError> {
    let mut games = Vec::new();
    let count = read_games(reader, limits, 0, &mut games)?;
    reader.finish_counted(format_args!("game {count} of {count}"))?;
    Ok(CaseFile::plain(games))
}

fn read_blocks(reader: &mut Reader, limits: Limits) -> Result<CaseFile<TriangleWar>, ReadError> {
    let (mut cases, mut sizes) = (Vec::new(), Vec::new());
    let count = reader.number("the number of blocks", 1..=MAX_CASES as i64)?;
    for _ in 0..count {
        sizes.push(read_games(reader, limits, 1, &mut cases)?);
    }
    reader.finish_counted(format_args!("block {count} of {count}"))?;
    Ok(CaseFile { cases, layout: Layout::Blocks(sizes) })
}

fn read_games(
    reader: &mut Reader,
    limits: Limits,
    fewest: i64,
    games: &mut Vec<TriangleWar>,
) -> Result<usize, ReadError> {
    let count = reader.number("the number of games", fewest..=MAX_CASES as i64)? as usize;
    for _ in 0..count {
        reader.begin_case()?;
        games.push(read_game(reader, limits)?);
    }
    Ok(count)
}

fn read_game(reader: &mut Reader, limits: Limits) -> Result<TriangleWar, ReadError> {
    let (mut game, mut drawn_by) = (TriangleWar::default(), [None; EDGES]);
    for number in 1..=reader.number("the number of moves", limits.pick(0, 6)..=EDGES as i64)? {
        let mark = reader.mark();
        let a = reader.number(format_args!("the first dot of move {number}"), 1..=10)? as u8;
        let b = reader.number(format_args!("the second dot of move {number}"), 1..=10)? as u8;
        let Some(edge) = Edge::between(a, b) else {
            return Err(reader.error_since(
                mark,
                format_args!("no edge joins dots {a} and {b}: they are not neighbours"),
            ));
        };
        if let Some(earlier) = drawn_by[edge.index()].replace(number) {
            return Err(reader.error_since(
                mark,
                format_args!("moves {earlier} and {number} both draw the edge {edge}"),
            ));
        }
        if a > b && limits == Limits::Statement {
            return Err(reader.error_since(mark, "the statement puts the lower dot first"));
        }
        game.played.push(edge);
    }
    Ok(game)
}
