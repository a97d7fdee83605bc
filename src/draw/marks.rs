//! Sorts the moves of some games by what they showed.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{Line, Playable, PlayedMove, SourceLine};
use crate::core::{Number, Side};
use crate::reference::Rules;

/// One move of a game.
pub struct MoveInGame<'a, R: Rules> {
    pub line: &'a Line<R>,
    pub ply: usize,
}

/// The moves that showed one thing, and how many questions they have had.
pub struct MarkedMoves<'a, R: Rules> {
    pub all: Vec<MoveInGame<'a, R>>,
    pub asked: usize,
}

/// A number's sign, and the logarithm of its size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    sign: i8,
    log: i16,
}

impl Size {
    fn of(number: f64) -> Self {
        let sign = i8::from(number > 0.0) - i8::from(number < 0.0);
        Self { sign, log: number.abs().log2().floor() as i16 }
    }
}

/// The sign of the side that moved, or 0 for chance.
fn mover<R: Rules>(step: &PlayedMove<R>) -> i32 {
    step.mover.map_or(0, Side::sign)
}

/// A way to end. A full board differs from a win in some of these, even if it is not scored as 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct End {
    score: Size,
    mover: i32,
    was_only_move: bool,
    /// A stalemate differs from other draws in this alone.
    was_cornered: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    /// The rules ran this line.
    Line(SourceLine),
    /// Who moved, and who moves next.
    Turn(i32, i32),
    /// The logarithm of the number of moves to choose from.
    Width(u32),
    /// The score changed by more than it usually does, or not at all, as on a pass.
    Gain(Size),
}

/// The moves that share a key, in the order of the keys.
fn sorted<'a, R: Rules, K: Ord + Copy>(
    marked: impl Iterator<Item = (K, MoveInGame<'a, R>)>,
) -> Vec<(K, MarkedMoves<'a, R>)> {
    let (mut marked, mut sorted) = (Vec::from_iter(marked), Vec::<(K, MarkedMoves<R>)>::new());
    marked.sort_by_cached_key(|&(key, _)| key);
    for (key, one) in marked {
        match sorted.last_mut() {
            Some((last, moves)) if *last == key => moves.all.push(one),
            _ => sorted.push((key, MarkedMoves { all: vec![one], asked: 0 })),
        }
    }
    sorted
}

/// The last moves of games that ended, by result and then by the way to it, the latest first.
/// A score that fails counts as 0, and asking reports it.
pub fn ends<'a, R: Playable>(
    games: impl Iterator<Item = &'a Line<R>>,
) -> Vec<Vec<MarkedMoves<'a, R>>> {
    let ends = games.filter_map(|line| {
        let last = line.steps.last()?;
        let score = Size::of(line.score.map_or(0.0, Number::to_f64));
        let (was_only_move, was_cornered) = (last.width == 1, line.was_cornered);
        let end = End { score, mover: mover(last), was_only_move, was_cornered };
        Some((end, MoveInGame { line, ply: line.len() - 1 }))
    });
    let mut results = [Vec::new(), Vec::new(), Vec::new()];
    for (end, mut marked) in sorted(ends) {
        marked.all.sort_by_cached_key(|one| Reverse(one.ply));
        results[(end.score.sign + 1) as usize].push(marked);
    }
    results.into_iter().filter(|ways| !ways.is_empty()).collect()
}

/// What is known of a move besides who made it, and how many there were.
#[derive(Clone, Copy)]
pub struct KnownOfMoves {
    /// The score of an unfinished position.
    pub score: bool,
    pub lines: bool,
}

/// Every move, under each mark that it has.
pub fn moves<'a, R: Playable>(
    rules: &R,
    games: impl Iterator<Item = &'a Line<R>>,
    known: KnownOfMoves,
) -> Vec<MarkedMoves<'a, R>> {
    let marks = games.flat_map(|line| {
        let own = marks_of(rules, line, known).filter(|&(_, ply)| ply >= line.shared);
        own.map(move |(mark, ply)| (mark, MoveInGame { line, ply }))
    });
    // The lines of one branch run on the same moves, and count as one mark.
    let mut distinct = FxHashSet::default();
    let is_distinct = |marked: &MarkedMoves<R>| {
        distinct.insert(Vec::from_iter(marked.all.iter().map(|it| (&raw const *it.line, it.ply))))
    };
    sorted(marks).into_iter().map(|(_, marked)| marked).filter(is_distinct).collect()
}

/// Each mark of a game, with the number of its move.
fn marks_of<R: Playable>(
    rules: &R,
    line: &Line<R>,
    known: KnownOfMoves,
) -> impl Iterator<Item = (Mark, usize)> {
    let lines = known
        .lines
        .then(|| rules.lines_of(line.position(line.shared), &line.end.choices[line.shared..]));
    let lines = (lines.into_iter().flatten().zip(line.shared..line.len()))
        .flat_map(|(lines, ply)| lines.into_iter().map(move |it| (Mark::Line(it), ply)));
    let turns = line.steps.windows(2).map(|pair| Mark::Turn(mover(&pair[0]), mover(&pair[1])));
    let widths = line.steps.iter().map(|step| Mark::Width(step.width.ilog2()));

    let scored = line.steps.iter().skip(1).take_while(|_| known.score);
    let scores = scored.map_while(|step| rules.score_after(&step.position)).map(Number::to_f64);
    let gains = Vec::from_iter(Vec::from_iter(scores).windows(2).map(|pair| pair[1] - pair[0]));
    let usual = gains.iter().map(|gain| gain.abs()).sum::<f64>() / gains.len() as f64;
    let gains =
        gains.into_iter().zip(1..).filter(move |(gain, _)| gain.abs() > usual || *gain == 0.0);

    (lines.chain(turns.zip(0..)).chain(widths.zip(0..)))
        .chain(gains.map(|(gain, ply)| (Mark::Gain(Size::of(gain)), ply)))
}
