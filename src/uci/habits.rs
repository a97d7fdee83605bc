//! Faults that many good engines have, and that seldom lose a game. Each is only a note.

use std::time::Duration;

use super::{
    Abilities, Answer, Limit, Root, Search, Seat, THOROUGH_DEPTH, move_of, ordinary, position,
};
use crate::boards::Chess;
use crate::core::{Reason, seconds};

const ENDED: [(&str, &str); 2] =
    [("mate", "R6k/8/6K1/8/8/8/8/8 b - - 1 80"), ("stalemate", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 80")];
/// Black is lost, but for the move that brings the start about for the third time.
const REPEATED: &str =
    "fen 8/8/8/4k3/8/8/R7/1Q4K1 w - - 0 80 moves g1h1 e5d5 h1g1 d5e5 g1h1 e5d5 h1g1";
const SAVING_MOVE: &str = "d5e5";
/// A `movetime` of so many milliseconds is overrun by a search that takes this long.
const MOVE_TIME: u64 = 50;
const OVERRUN: Duration = Duration::from_millis(250);

/// A sentence for each that the engine has.
pub fn habits(seat: &mut Seat, abilities: &Abilities) -> Result<Vec<String>, Reason> {
    let mut habits = Habits { seat, abilities };
    let notes = [
        habits.at_the_end()?,
        habits.overruns()?,
        habits.remembers()?,
        habits.avoids_repetition()?,
    ];
    Ok(notes.into_iter().flatten().collect())
}

struct Habits<'a, 'b> {
    seat: &'a mut Seat<'b>,
    abilities: &'a Abilities,
}

type Habit = Result<Option<String>, Reason>;

impl Habits<'_, '_> {
    fn answer(&mut self, search: &Search) -> Result<Option<Answer>, Reason> {
        match self.abilities.has(search.limit) {
            true => Ok(self.seat.search(search, self.abilities.patience)?.ok()),
            false => Ok(None),
        }
    }

    /// The protocol does not say what to answer where there is no move.
    fn at_the_end(&mut self) -> Habit {
        for (name, fen) in ENDED {
            let root = Root::from(Chess(fen.parse().expect("a test reads each position")));
            let search = Search::new(root, Limit::clock(100));
            let deed = match self.seat.search(&search, self.abilities.patience / 4)? {
                Err(lost) => lost.blame().1,
                Ok(answer) => match move_of(&answer.best.value).filter(|mv| mv.from != mv.to) {
                    Some(mv) => format!("played {mv}"),
                    None => continue,
                },
            };
            return Ok(Some(format!("asked to move after {name}, it {deed}: `{}`", search.root)));
        }
        Ok(None)
    }

    fn overruns(&mut self) -> Habit {
        let (search, mut least) = (ordinary(Limit::MoveTime(MOVE_TIME)), Duration::MAX);
        for _ in 0..3 {
            match self.answer(&search)? {
                Some(answer) if answer.time > OVERRUN => least = least.min(answer.time),
                _ => return Ok(None),
            }
        }
        Ok(Some(format!(
            "`{}` took {} or more, three times",
            search.limit,
            seconds(least.as_secs_f64())
        )))
    }

    /// Two fresh processes must agree, or its counts are only random.
    fn remembers(&mut self) -> Habit {
        let (search, mut counts) =
            (ordinary(Limit::Depth(self.abilities.depth.unwrap_or(0))), Vec::new());
        for is_fresh in [true, false, true] {
            if is_fresh {
                *self.seat = Seat::new(self.seat.launcher);
            }
            counts.extend(self.answer(&search)?.and_then(|answer| answer.total_nodes()));
        }
        Ok(match counts[..] {
            [first, again, fresh] if first == fresh && first != again => Some(format!(
                "`ucinewgame` does not clear everything: a search took {first} nodes in a fresh process, and {again} in the next game"
            )),
            _ => None,
        })
    }

    fn avoids_repetition(&mut self) -> Habit {
        let search = Search::new(position(REPEATED), Limit::Depth(THOROUGH_DEPTH));
        let played = self.answer(&search)?.and_then(|answer| move_of(&answer.best.value));
        Ok(played.filter(|mv| mv.to_string() != SAVING_MOVE).map(|mv| {
            format!(
                "it played {mv} and is lost, where {SAVING_MOVE} draws by repetition: `{}`",
                search.root
            )
        }))
    }
}
