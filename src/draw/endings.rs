//! The ways in which games end, and which of them a check has asked about.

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

    fn kinds(&self, dialect: Dialect) -> [(u64, String); 3] {
        let win = |side| format!("a win for {}", dialect.side(side));
        [
            (self.first_wins, win(Side::First)),
            (self.second_wins, win(Side::Second)),
            (self.draws, "a draw".to_owned()),
        ]
    }

    /// Says which were met, if any was. It has no full stop at the end.
    pub(crate) fn met(&self, dialect: Dialect) -> Option<String> {
        let met = Vec::from_iter(self.kinds(dialect).into_iter().filter(|kind| kind.0 > 0));
        let all = counted(met.iter().map(|(count, _)| count).sum::<u64>() as usize, "is", "are");
        let met = Vec::from_iter(met.iter().map(|(count, kind)| format!("{kind} in {count}")));
        let games = match counted(self.longest as usize, "move", "moves") {
            _ if self.longest == 0 => "These are puzzles, since no random game ended".to_owned(),
            moves => format!("The longest of these games had {moves}"),
        };
        let kinds = listed(&met, "and");
        (!met.is_empty()).then(|| {
            format!("{all} just before the end of a game, whose score means {kinds}. {games}")
        })
    }

    /// The same for those that were not.
    pub(crate) fn unmet(&self, dialect: Dialect) -> Option<String> {
        let unmet = self.kinds(dialect).into_iter().filter(|kind| kind.0 == 0);
        match &Vec::from_iter(unmet.map(|(_, kind)| kind))[..] {
            [] => None,
            [_, _, _] => Some(format!(
                "It never met the end of a game, and a game is left after {} moves",
                grouped(LONGEST_GAME as u64)
            )),
            some => Some(format!("It never met {}", listed(some, "or"))),
        }
    }
}
