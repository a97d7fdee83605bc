//! The text format: a count of games, and for each a count of moves and their names.

use super::{Played, Registrable};
use crate::cases::Drawing;
use crate::contest::{Format, Layout, Limits};
use crate::games::write_line;
use crate::text::{MAX_CASES, ReadError, Reader};

impl<G: Registrable> Format for Played<G> {
    const BOUNDARIES: &'static str = "1\n0\n";

    fn read(
        reader: &mut Reader,
        _: Limits,
        each: &mut dyn FnMut(Self),
    ) -> Result<Layout, ReadError> {
        let count = reader.number("the number of games", 0..=MAX_CASES as i64)?;
        for _ in 0..count {
            reader.begin_case()?;
            let (mut case, mark) = (Self::start(), reader.mark());
            for played in 0..reader.number("the number of moves", 0..=G::LONGEST as i64)? {
                let moves = case.position.moves();
                if moves.is_empty() {
                    return Err(reader
                        .error_since(mark, format_args!("the game is over after move {played}")));
                }
                let names: Vec<String> = moves.iter().map(|mv| format!("{mv:?}")).collect();
                case = case
                    .after(&moves[reader.word(&Vec::from_iter(names.iter().map(String::as_str)))?]);
            }
            each(case);
        }
        reader.finish_counted(format_args!("game {count} of {count}")).map(|()| Layout::Plain)
    }

    fn write(&self, text: &mut String) {
        let moves: String = self.moves.iter().map(|mv| format!(" {mv:?}")).collect();
        write_line(text, format_args!("{}{moves}", self.moves.len()));
    }
}
