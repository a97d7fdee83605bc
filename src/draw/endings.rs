//! The ways in which games end, and which of them a check has asked about.

use std::fmt;

use crate::core::{Dialect, Number, Side, counted, grouped, listed};

/// A game is left after this many moves. The longest tournament game of chess had 538.
pub const LONGEST_GAME: usize = 2000;

/// The end of one game.
#[derive(Clone, Copy)]
pub struct GameEnd {
    /// It is `None` for a draw.
    pub winner: Option<Side>,
    /// The game's length.
    pub moves: u64,
}

impl GameEnd {
    pub fn new(score: Number, moves: usize) -> Self {
        Self { winner: winner(score), moves: moves as u64 }
    }
}

/// Who has won, by the sign of a game's last score.
pub fn winner(score: Number) -> Option<Side> {
    [Side::First, Side::Second].into_iter().find(|side| side.sees(score) > Number::ZERO)
}

/// How many positions were compared just before the end of a game, for each result. A result is
/// told by the sign of the last score, so 0 is a draw.
///
/// ```
#[doc = use_coins!()]
/// use prunecheck::Check;
///
/// let check = Check::new(Coins::default()).depth(2).negamax().cases(100);
/// let passed = check.run(|coins, query| negamax(coins, query.depth, -100, 100));
/// let endings = passed.unwrap().endings;
/// assert!(endings.first_wins > 0 && endings.second_wins > 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Endings {
    /// Before a win for the first player.
    pub first_wins: u64,
    /// Before a win for the second player.
    pub second_wins: u64,
    /// Before a draw.
    pub draws: u64,
    /// The moves of the longest of those games.
    pub longest: u64,
}

impl Endings {
    pub(crate) fn add(&mut self, end: GameEnd) {
        *match end.winner {
            Some(Side::First) => &mut self.first_wins,
            Some(Side::Second) => &mut self.second_wins,
            None => &mut self.draws,
        } += 1;
        self.longest = self.longest.max(end.moves);
    }

    /// Says which were met and which were not, with no full stop at the end.
    pub(crate) fn write(&self, f: &mut fmt::Formatter<'_>, dialect: Dialect) -> fmt::Result {
        let win = |side| format!("a win for {}", dialect.side(side));
        let kinds = [
            (self.first_wins, win(Side::First)),
            (self.second_wins, win(Side::Second)),
            (self.draws, "a draw".to_owned()),
        ];
        let (met, unmet): (Vec<_>, Vec<_>) = kinds.into_iter().partition(|&(count, _)| count > 0);
        if met.is_empty() {
            let limit = grouped(LONGEST_GAME as u64);
            return write!(
                f,
                "It never met the end of a game, and a game is left after {limit} moves"
            );
        }
        let all = counted(met.iter().map(|(count, _)| count).sum::<u64>() as usize, "is", "are");
        let met = Vec::from_iter(met.iter().map(|(count, kind)| format!("{kind} in {count}")));
        write!(
            f,
            "{all} just before the end of a game, whose score means {}",
            listed(&met, "and")
        )?;
        let unmet = Vec::from_iter(unmet.into_iter().map(|(_, kind)| kind));
        if !unmet.is_empty() {
            write!(f, ". It never met {}", listed(&unmet, "or"))?;
        }
        match counted(self.longest as usize, "move", "moves") {
            _ if self.longest == 0 => write!(f, ". These are puzzles, since no random game ended"),
            moves => write!(f, ". The longest of these games had {moves}"),
        }
    }
}
