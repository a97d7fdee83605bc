//! The laws of a position that is changed in place.

use std::fmt::Debug;
use std::time::Instant;

use crate::campaign::catching;
use crate::core::{Discrepancy, Game, MAX_PLIES, Outcome, Reason, Verdict};
use crate::draw::{Draw, Line, Native, Playable, Setup, Style, Walk};
use crate::explain::{Checked, Found};
use crate::judge::{NOTHING_COMPARED, Passed};

/// A game has many positions, so one is played for every this many cases.
const CASES_A_GAME: u64 = 5;

/// A position that a search changes in place. [`Check::make_undo`](crate::Check::make_undo) tests
/// the laws.
///
/// Positions are compared with `==`, so leave out of it what a search may rightly leave behind.
///
/// ```
#[doc = use_coins!(own)]
/// use prunecheck::{Check, MakeUndo, Score};
///
/// impl MakeUndo for Coins {
///     /// The coin that was taken.
///     type Undo = Score;
///
///     fn make(&mut self, &at: &usize) -> Score {
///         let coin = self.row.remove(at);
///         self.lead += coin * self.side.sign();
///         self.side = !self.side;
///         coin
///     }
///
///     fn undo(&mut self, &at: &usize, coin: Score) {
///         self.side = !self.side;
///         self.lead -= coin * self.side.sign();
///         self.row.insert(at, coin);
///     }
/// }
///
/// assert!(Check::new(Coins::default()).cases(50).make_undo().is_ok());
/// ```
pub trait MakeUndo: Game + PartialEq {
    /// What it takes to undo a move. It is `()` if the position keeps its own history.
    type Undo;

    /// Law: the position is now what [`Game::play`] gives.
    fn make(&mut self, mv: &Self::Move) -> Self::Undo;

    /// Law: the position and its key are now as they were before the move.
    fn undo(&mut self, mv: &Self::Move, undo: Self::Undo);

    /// The key that `make` and `undo` keep up to date, if there is one.
    fn kept_key(&self) -> Option<u64> {
        None
    }

    /// The key worked out from the position alone.
    ///
    /// Law: it is the kept key.
    fn recomputed_key(&self) -> Option<u64> {
        None
    }
}

/// Holds a position, and its key, to what it should be `when` something has been done.
pub fn same_position<G: MakeUndo + Debug>(
    expected: &G,
    actual: &G,
    verdict: Verdict,
    when: impl Fn() -> String,
) -> Result<(), Discrepancy> {
    let (expected, actual, what) = if expected != actual {
        (format!("{expected:?}"), format!("{actual:?}"), "position")
    } else if let Some((expected, actual)) = differing(expected.kept_key(), actual.kept_key()) {
        (expected, actual, "kept key")
    } else {
        return Ok(());
    };
    Err(Discrepancy::new(verdict, expected, actual)
        .noting(format!("this is the {what} {}", when())))
}

fn differing(expected: Option<u64>, actual: Option<u64>) -> Option<(String, String)> {
    let (expected, actual) =
        expected.zip(actual).filter(|(expected, actual)| expected != actual)?;
    Some((format!("{expected:#018x}"), format!("{actual:#018x}")))
}

fn key_law<G: MakeUndo>(game: &G, when: impl Fn() -> String) -> Result<(), Discrepancy> {
    let Some((recomputed, kept)) = differing(game.recomputed_key(), game.kept_key()) else {
        return Ok(());
    };
    Err(Discrepancy::new(Verdict::KeyLaw, format!("{recomputed}, as recomputed"), kept)
        .noting(format!("this is the kept key {}", when())))
}

/// Makes and undoes every move.
fn try_moves<G: MakeUndo + Debug>(game: &mut G) -> Result<(), Discrepancy> {
    let before = game.clone();
    for mv in before.moves() {
        let undo = game.make(&mv);
        let made = || format!("after making {mv:?}");
        key_law(game, made)?;
        same_position(&before.play(&mv), game, Verdict::UndoLaw, || {
            made() + ", and `play` differs"
        })?;
        game.undo(&mv, undo);
        same_position(&before, game, Verdict::UndoLaw, || {
            format!("after making and undoing {mv:?}")
        })?;
    }
    Ok(())
}

/// Plays a line on one position, trying every move on the way, and then takes it all back.
fn laws<G: MakeUndo + Debug>(start: &G, line: &[G::Move]) -> Result<(), Discrepancy> {
    let (mut game, mut made) = (start.clone(), Vec::new());
    key_law(&game, || "at the start".into())?;
    try_moves(&mut game)?;
    for mv in line {
        made.push((game.clone(), mv, game.make(mv)));
        try_moves(&mut game)?;
    }
    for (back, (before, mv, undo)) in (1..).zip(made.into_iter().rev()) {
        game.undo(mv, undo);
        same_position(&before, &game, Verdict::UndoLaw, || {
            format!(
                "after undoing the last {back} of these moves. Every other move was made and undone on the way"
            )
        })?;
    }
    Ok(())
}

/// The shortest part of a random game that breaks a law, if any does.
fn first_break<G: MakeUndo + Debug>(
    line: &Line<Native<G>>,
) -> Option<(Walk<Native<G>>, Discrepancy)> {
    let start = line.walk(0).position;
    let failure = |ply: usize| catching(|| laws(&start, &line.end.moves[..ply])).flatten().err();
    let whole = (line.len(), failure(line.len())?);
    let (ply, failure) =
        (0..line.len()).find_map(|ply| Some((ply, failure(ply)?))).unwrap_or(whole);
    Some((line.walk(ply), failure))
}

pub fn check_make_undo<G: MakeUndo + Debug>(setup: Setup<Native<G>>) -> Checked<Native<G>> {
    let (Setup { rules, options }, begun, mut compared) = (setup, Instant::now(), 0);
    let is_in_time = |_: &u64| options.run.time.is_none_or(|time| begun.elapsed() < time);
    let games =
        options.cases().div_ceil(CASES_A_GAME).max(rules.listed_starts().min(options.cases()));
    let failed = (0..games).take_while(is_in_time).find_map(|game| {
        let line = match Draw::seeded(setup, options.run.seed, game).game(Style::Random, MAX_PLIES)
        {
            Ok(line) => line,
            Err(why) => return Some(why.into()),
        };
        compared += line.len() as u64;
        let (walk, failure) = first_break(&line)?;
        Some(Outcome::Failed(Found::at(rules, walk, failure, game)))
    });
    let outcome = failed.unwrap_or(match compared {
        0 => Outcome::NoVerdict(Reason::TooLittle(NOTHING_COMPARED.into())),
        _ => Outcome::Passed(Passed::of(compared)),
    });
    Checked::early(outcome, compared, begun)
}
