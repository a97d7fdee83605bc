//! Reads one line of an engine's output. As the protocol asks, what it does not know is ignored.

use cozy_chess::{Move, Piece};

use super::{Offer, Values, split_at_word};
use crate::boards::Chess;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Said {
    Name(String),
    Offer(Offer),
    UciOk,
    ReadyOk,
    Info(Info),
    /// The move is as it was printed, and is empty if it is missing.
    BestMove {
        word: String,
        ponder: Option<String>,
    },
    Other,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub score: Option<Evaluation>,
    /// Whether the score is only a lower or an upper bound.
    pub is_bound: bool,
    /// Whether it is about the second best move or a worse one.
    pub is_runner_up: bool,
    /// The words that are meant as moves.
    pub line: Vec<String>,
}

/// For the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Centipawns(i64),
    /// In so many of the winner's moves. It is not positive if the side to move is mated.
    Mate(i64),
}

/// The move that a word spells, legal or not. Some engines write a promotion's piece as a capital.
pub fn move_of(word: &str) -> Option<Move> {
    let (from, to) = (word.get(..2)?.parse().ok()?, word.get(2..4)?.parse().ok()?);
    let promotion = match &word[4..] {
        "" => None,
        piece => Some(piece.to_ascii_lowercase().parse::<Piece>().ok()?),
    };
    Some(Move { from, to, promotion })
}

pub fn legal_move(word: &str, board: &Chess) -> Option<Move> {
    move_of(word).filter(|mv| board.legal().contains(mv))
}

/// The word, if it is a move or a garbled one, such as `i9a0`. A keyword or a null move is neither.
fn meant_as_a_move(word: &str) -> Option<String> {
    let is_move = match Vec::from_iter(word.chars())[..] {
        [file, rank, _, _] | [file, rank, _, _, _] => {
            !file.is_ascii_digit() && !rank.is_ascii_alphabetic() && !"([<{".contains(file)
        }
        _ => false,
    };
    is_move.then(|| word.to_owned())
}

impl Said {
    pub fn of(line: &str) -> Self {
        match Vec::from_iter(line.split_whitespace())[..] {
            ["id", "name", ref name @ ..] => Self::Name(name.join(" ")),
            ["option", "name", ref rest @ ..] => Self::Offer(offer(rest)),
            ["uciok", ..] => Self::UciOk,
            ["readyok", ..] => Self::ReadyOk,
            ["info", ref rest @ ..] => Self::Info(info(rest)),
            ["bestmove", ref rest @ ..] => Self::BestMove {
                word: rest.first().copied().unwrap_or_default().to_owned(),
                ponder: split_at_word(rest, "ponder").1.first().copied().and_then(meant_as_a_move),
            },
            _ => Self::Other,
        }
    }
}

fn info(words: &[&str]) -> Info {
    let (words, _remark) = split_at_word(words, "string");
    let after = |name| split_at_word(words, name).1;
    let number = |name| after(name).first()?.parse().ok();
    Info {
        depth: number("depth"),
        nodes: number("nodes"),
        score: match after("score") {
            ["cp", value, ..] => value.parse().ok().map(Evaluation::Centipawns),
            ["mate", moves, ..] => moves.parse().ok().map(Evaluation::Mate),
            _ => None,
        },
        is_bound: words.contains(&"lowerbound") || words.contains(&"upperbound"),
        is_runner_up: number("multipv").is_some_and(|rank: u64| rank > 1),
        // Other fields may follow a line, and some engines end it with a null move.
        line: after("pv").iter().copied().map_while(meant_as_a_move).collect(),
    }
}

fn offer(words: &[&str]) -> Offer {
    let (name, rest) = split_at_word(words, "type");
    let number = |name| split_at_word(rest, name).1.first()?.parse().ok();
    let values = match (rest.first().copied(), number("min").zip(number("max"))) {
        (Some("spin"), Some((least, most))) => Values::Numbers(least..=most),
        (Some("check"), _) => Values::OneOf(vec!["true".into(), "false".into()]),
        (Some("combo"), _) if rest.contains(&"var") => {
            let choices = rest.split(|&word| word == "var").skip(1);
            Values::OneOf(choices.map(|choice| choice.join(" ")).collect())
        }
        _ => Values::Any,
    };
    Offer { name: name.join(" "), values }
}
