//! A player of a built-in game that is sent a line, and answers with the text of a move.
//!
//! A reply that is wrong may only be written by another [`Convention`]. So before it is blamed, the
//! replies are read in each of the usual other ways.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{
    Effort, Harm, NEVER_REPLACED, NO_RETURN, Player, Referee, Request, illegal, path, witnesses,
};
use crate::boards::{AnyBoard, BoardMove, BuiltIn, Convention};
use crate::core::{Discrepancy, Model, combine, counted, escaped, sentence, shortened};
use crate::draw::Walk;
use crate::judge::{AskError, Memory};

/// Where another convention is right on every witness, ours must be wrong on this many.
const FEWEST_WRONG: usize = 3;
const REPLY_WIDTH: usize = 60;

/// Sends a line, with a seed for the player's luck, and gives the reply.
pub type Speak<'a> = dyn Fn(&str, u64, Request) -> Result<String, AskError> + 'a;

#[derive(Clone, Copy)]
pub struct Spoken<'a> {
    pub game: &'a BuiltIn,
    pub speak: &'a Speak<'a>,
    pub memory: Memory,
    pub convention: Convention,
}

impl Player<BuiltIn> for Spoken<'_> {
    fn choose(&self, walk: &Walk<BuiltIn>, request: Request) -> Result<usize, AskError> {
        let reply = self.reply(walk, request)?;
        let mv = self.convention.read(self.game, &walk.position, &reply);
        let choice = walk.position.moves().iter().position(|&legal| Some(legal) == mv);
        choice.ok_or_else(|| self.illegal(&walk.position, &reply, mv).into())
    }

    fn memory(&self) -> Memory {
        self.memory
    }

    fn misread(&self, referee: &Referee<BuiltIn>, failed: &Walk<BuiltIn>) -> Option<String> {
        let walks = Vec::from_iter([failed.clone()].into_iter().chain(witnesses(referee)));
        // Each line is sent once, however many conventions read its reply.
        let replies = RefCell::new(FxHashMap::<String, Option<String>>::default());
        let speak = |line: &str, luck, request| {
            let mut replies = replies.borrow_mut();
            let reply = replies
                .entry(line.to_owned())
                .or_insert_with(|| (self.speak)(line, luck, request).ok());
            reply.clone().ok_or(AskError::Unable(String::new()))
        };
        let request = Request { attempt: 0, is_fresh: true, patience: referee.patience() };
        let is_right = |convention, walk: &Walk<BuiltIn>| {
            let choice = Spoken { speak: &speak, convention, ..*self }.choose(walk, request);
            let miss =
                choice.ok().and_then(|choice| referee.miss(walk, choice, Effort::Quick).ok());
            miss.is_some_and(|miss| miss.is_none_or(|miss| miss.harm != Harm::Matters))
        };
        let is_often_wrong = || {
            walks
                .iter()
                .filter(|walk| !is_right(self.convention, walk))
                .nth(FEWEST_WRONG - 1)
                .is_some()
        };
        let fits = |&convention: &Convention| walks.iter().all(|walk| is_right(convention, walk));
        if let Some(convention) =
            Convention::others(self.game).into_iter().find(fits).filter(|_| is_often_wrong())
        {
            return Some(format!(
                "the player's moves are wrong as they stand, but all {} tried are right if {}. {}",
                walks.len(),
                convention.advice(self.game),
                sentence(&self.example())
            ));
        }

        let reply = |walk| Spoken { speak: &speak, ..*self }.reply(walk, request).ok();
        let is_unread = |walk| {
            reply(walk).is_some_and(|reply| {
                self.convention.read(self.game, &walk.position, &reply).is_none()
            })
        };
        let first = walks.iter().all(is_unread).then(|| reply(&walks[0]))??;
        let cause = match is_nothing(&first) {
            true => NO_RETURN.to_owned(),
            false => sentence(&self.example()),
        };
        let asked = counted(walks.len(), "position", "positions");
        Some(format!(
            "the player gave no move in any of {asked}. One reply was {}. {cause}",
            shown(&first)
        ))
    }
}

impl Spoken<'_> {
    /// What it is sent.
    pub fn line(&self, walk: &Walk<BuiltIn>) -> String {
        let word = |mv: &BoardMove| format!(" {}", format!("{mv:?}").replace(['(', ')', ' '], ""));
        let moves = String::from_iter(walk.moves.iter().map(word));
        format!("{} moves{moves}", self.convention.shown(&walk.position))
    }

    fn reply(&self, walk: &Walk<BuiltIn>, request: Request) -> Result<String, AskError> {
        (self.speak)(&self.line(walk), combine(path(walk), request.attempt), request)
    }

    fn illegal(&self, board: &AnyBoard, reply: &str, mv: Option<BoardMove>) -> Discrepancy {
        let (size, is_chess) = (self.game.size, self.game.model == Model::Chess);
        let promotes =
            || board.moves().iter().any(|mv| format!("{mv:?}") == format!("{}q", reply.trim()));
        let (why, cause) = match mv {
            _ if is_nothing(reply) => ("is no move", NEVER_REPLACED.to_owned()),
            None => ("is no move", self.example()),
            Some(_) if is_chess && promotes() => {
                ("is not legal", "a promotion needs its piece, as in e7e8q".into())
            }
            Some(BoardMove::Column(column)) if column < size.columns => {
                ("is a full column", String::new())
            }
            Some(BoardMove::Cell(cell)) if cell.row < size.rows && cell.column < size.columns => (
                if self.game.model == Model::Othello {
                    "is taken or turns no disc"
                } else {
                    "is taken"
                },
                String::new(),
            ),
            Some(_) if is_chess => ("is not legal", String::new()),
            Some(_) => ("is off the board", self.example()),
        };
        illegal(format!("{}, which {why}", shown(reply))).noting(cause)
    }

    fn example(&self) -> String {
        match self.game.model {
            Model::Chess => "a move is written as in UCI, such as e2e4",
            Model::ConnectFour => "a move is the number of a column, from 0 at the left",
            _ => "a move is a row and then a column, from 0 at the top left",
        }
        .to_owned()
    }
}

fn is_nothing(reply: &str) -> bool {
    let word = reply
        .trim_matches(|letter: char| !letter.is_alphanumeric() && letter != '-')
        .to_lowercase();
    let word = word.split([',', ' ']).next().unwrap_or_default();
    ["", "none", "null", "nil", "undefined", "-1", "0000"].contains(&word)
}

fn shown(reply: &str) -> String {
    if reply.trim().is_empty() {
        "nothing".to_owned()
    } else {
        escaped(&shortened(reply.trim(), REPLY_WIDTH))
    }
}
