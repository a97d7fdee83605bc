//! A check that passed, as its reader sees it.

use std::fmt::{self, Display};

use super::{DEEPEST, Tally};
use crate::core::{Dialect, counted, grouped, listed};
use crate::draw::Endings;

const STALLED: &str = ". One call was late, and in time when it was made again";

/// What a check that passed has covered. `Display` says it in a few sentences.
///
/// ```
#[doc = use_coins!()]
/// use prunecheck::Check;
///
/// let check = Check::new(Coins::default()).negamax().cases(50);
/// let result = check.run(|coins, query| negamax(coins, query.depth, query.alpha, query.beta));
/// let passed = result.unwrap();
/// assert_eq!((passed.compared, passed.skipped, passed.earliest), (50, 0, 0));
/// assert!(passed.to_string().starts_with("50 positions agree, from the start of the game on."));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passed {
    /// The positions held against the reference. Never zero: comparing nothing is not a pass.
    pub compared: u64,
    /// The positions too large for the reference's budget.
    pub skipped: u64,
    /// The greatest depth that was compared, if the check has a depth.
    pub depth: Option<u32>,
    /// How many were compared at the depth that the check was given. The typical positions that
    /// [`Check::depth`](crate::Check::depth) promises are among them.
    pub at_full_depth: u64,
    /// The fewest moves from a start to a compared position.
    pub earliest: u64,
    /// How often the move chosen won, but another would have won sooner.
    pub slow_wins: u64,
    /// The inner nodes of a [`Trace`](crate::Trace) that were held to their windows.
    pub inner_nodes: u64,
    /// The ends of games that it was asked just before.
    pub endings: Endings,
    /// Whether it played games to their end. A replay, or a check of very few cases, does not.
    pub(crate) has_toured: bool,
    pub(crate) has_stalled: bool,
    pub(crate) may_lose_pruning: bool,
    pub(crate) laws: Option<Tally>,
    /// In Rust: the positions at which the rules agree with a built-in game's.
    pub(crate) rules_compared: u64,
}

impl Display for Passed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Dialect::Rust)
    }
}

impl Passed {
    /// A pass of something that has no search, and so no more to tell.
    pub(crate) fn of(compared: u64) -> Self {
        Self {
            compared,
            skipped: 0,
            depth: None,
            at_full_depth: 0,
            earliest: 0,
            slow_wins: 0,
            inner_nodes: 0,
            endings: Endings::default(),
            has_toured: false,
            has_stalled: false,
            may_lose_pruning: false,
            laws: None,
            rules_compared: 0,
        }
    }

    /// How many wins in exactly this many moves a [player](crate::Check::player) took, where at
    /// least half of the moves would not have. The moves of both sides count.
    pub fn wins_taken(&self, moves: u32) -> u64 {
        self.laws.and_then(|laws| laws.wins.get(moves as usize).copied()).unwrap_or(0).into()
    }

    /// The same for the losses that it stopped.
    pub fn losses_stopped(&self, moves: u32) -> u64 {
        self.laws.and_then(|laws| laws.stops.get(moves as usize).copied()).unwrap_or(0).into()
    }

    pub(crate) fn in_dialect(&self, dialect: Dialect) -> String {
        fmt::from_fn(|f| self.write(f, dialect)).to_string()
    }

    fn write_player(
        &self,
        f: &mut fmt::Formatter<'_>,
        laws: Tally,
        dialect: Dialect,
    ) -> fmt::Result {
        let positions = counted(self.compared as usize, "position", "positions");
        match laws.is_whole {
            true => write!(f, "The player is right in all {positions} that it can meet")?,
            false => write!(f, "The player is right in {positions}")?,
        }
        if self.skipped > 0 {
            write!(f, "; {} skipped as too large", grouped(self.skipped))?;
        }
        if laws.kept() > 0 {
            write!(f, ". {laws}")?;
        }
        if laws.is_cut_short {
            write!(f, ". No win or loss was sought more than {DEEPEST} moves ahead")?;
        }
        let slips = [
            (self.slow_wins, "passed up a faster win"),
            (laws.quick_losses.into(), "lost a lost game sooner than it need have"),
        ];
        let slips = slips
            .iter()
            .filter(|slip| slip.0 > 0)
            .map(|(count, slip)| format!("in {} it {slip}", grouped(*count)));
        let slips = listed(&Vec::from_iter(slips), "and");
        if let Some(slips) = slips.strip_prefix("in") {
            write!(f, ". In{slips}, which {} would fail", dialect.switch("fastest"))?;
        }
        if laws.was_once_wrong {
            f.write_str(". One move was wrong, and right each time that it was asked again")?;
        }
        if self.has_stalled {
            f.write_str(STALLED)?;
        }
        Ok(())
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, dialect: Dialect) -> fmt::Result {
        if let Some(laws) = self.laws.filter(|laws| laws.is_of_player) {
            return self.write_player(f, laws, dialect);
        }
        f.write_str(&counted(self.compared as usize, "position agrees", "positions agree"))?;
        match (self.depth, self.at_full_depth, self.earliest) {
            (Some(depth), 0, _) => write!(f, ", to depth {depth}"),
            (Some(depth), count, _) => {
                write!(f, ", {} of them at the full depth of {depth}", grouped(count))
            }
            (None, _, 0) => write!(f, ", from the start of the game on"),
            (None, _, moves) => {
                write!(f, ", the earliest after {}", counted(moves as usize, "move", "moves"))
            }
        }?;
        if self.skipped > 0 {
            write!(f, "; {} skipped as too large", grouped(self.skipped))?;
        }
        if self.inner_nodes > 0 {
            write!(f, ". So do {} traced inner nodes", grouped(self.inner_nodes))?;
        }
        if self.has_toured {
            f.write_str(". ")?;
            self.endings.write(f, dialect)?;
        }
        if self.rules_compared > 0 {
            write!(
                f,
                ". The rules agree with the built-in ones on {} positions",
                grouped(self.rules_compared)
            )?;
        }
        match self.laws {
            Some(laws) if laws.kept() > 0 => write!(f, ". {laws}")?,
            Some(_) => {
                f.write_str(". Too few wins were in reach to show that the score puts them first")?
            }
            None => {}
        }
        if self.slow_wins > 0 {
            let (count, solver) = (grouped(self.slow_wins), dialect.solver());
            let fastest = dialect.switch("fastest");
            write!(f, ". In {count} {solver} passed up a faster win, which {fastest} would fail")?;
        }
        if self.has_stalled {
            f.write_str(STALLED)?;
        }
        if self.may_lose_pruning {
            let cases = dialect.option("cases");
            write!(
                f,
                ". The node counts point to lost pruning, but are too few to tell: raise {cases}"
            )?;
        }
        Ok(())
    }
}
