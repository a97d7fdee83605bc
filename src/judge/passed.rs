//! A check that passed, as its reader sees it.

use std::fmt::{self, Display};

use super::{Account, DEEPEST, Tally, Weight};
use crate::core::{Dialect, counted, grouped, listed, sentence};
use crate::draw::Endings;

const STALLED: &str = "One call was late, and in time when it was made again";
const WRONG_ONCE: &str = "One move was wrong, and right each time that it was asked again";
const FEW_WINS: &str = "Too few wins were in reach to show that the score puts them first";

/// What a check that passed has covered. `Display` says what was shown, and the most useful thing
/// that was not. With `{:#}` it says all.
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
        let account = self.account(Dialect::Rust);
        f.write_str(&if f.alternate() { account.whole() } else { account.brief() })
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

    pub(crate) fn account(&self, dialect: Dialect) -> Account {
        let mut account = match self.laws.filter(|laws| laws.is_of_player) {
            Some(laws) => self.of_player(laws, dialect),
            None => self.of_search(dialect),
        };
        account.add(self.has_stalled, Weight::Doubt, STALLED);
        account
    }

    fn skips(&self) -> String {
        let skips = (self.skipped > 0).then(|| grouped(self.skipped));
        skips.map_or(String::new(), |count| format!("; {count} skipped as too large"))
    }

    fn of_player(&self, laws: Tally, dialect: Dialect) -> Account {
        let positions = match counted(self.compared as usize, "position", "positions") {
            all if laws.is_whole => format!("all {all} that it can meet"),
            some => some,
        };
        let mut account =
            Account::of(format!("The player is right in {positions}{}", self.skips()));
        account.add(laws.kept() > 0, Weight::Shown, laws);
        account.add(laws.was_once_wrong, Weight::Doubt, WRONG_ONCE);
        let slips = [
            (self.slow_wins, "passed up a faster win"),
            (laws.quick_losses.into(), "lost a lost game sooner than it need have"),
        ];
        let slips = slips.iter().filter(|slip| slip.0 > 0);
        let slips =
            Vec::from_iter(slips.map(|(count, it)| format!("in {} it {it}", grouped(*count))));
        let (all, fastest) = (sentence(&listed(&slips, "and")), dialect.switch("fastest"));
        account.add(!slips.is_empty(), Weight::Slips, format!("{all}, which {fastest} would fail"));
        let (reach, depth) =
            (counted(laws.deepest() as usize, "move", "moves"), dialect.option("depth"));
        let beyond = match laws.is_cut_short {
            true => format!("No win or loss was sought more than {DEEPEST} moves ahead"),
            false => format!("It was not asked to see more than {reach} ahead. {depth} sets that"),
        };
        account.add(!laws.is_whole && laws.kept() > 0, Weight::Reach, beyond);
        account
    }

    fn of_search(&self, dialect: Dialect) -> Account {
        let reach = match (self.depth, self.at_full_depth, self.earliest) {
            (Some(depth), 0, _) => format!("to depth {depth}"),
            (Some(depth), count, _) => {
                format!("{} of them at the full depth of {depth}", grouped(count))
            }
            (None, _, 0) => "from the start of the game on".to_owned(),
            (None, _, moves) => {
                format!("the earliest after {}", counted(moves as usize, "move", "moves"))
            }
        };
        let agree = counted(self.compared as usize, "position agrees", "positions agree");
        let inner = (self.inner_nodes > 0).then(|| grouped(self.inner_nodes));
        let inner = inner.map_or(String::new(), |it| format!(". So do {it} traced inner nodes"));
        let mut account = Account::of(format!("{agree}, {reach}{}{inner}", self.skips()));
        if self.has_toured {
            let met = self.endings.met(dialect);
            // Few games end in a draw, so only a win that was never met is much of a gap.
            let has_wins = self.endings.first_wins > 0 && self.endings.second_wins > 0;
            let weight = if has_wins { Weight::Reach } else { Weight::Endings };
            account.0.extend(met.map(|text| (Weight::Detail, text)));
            account.0.extend(self.endings.unmet(dialect).map(|text| (weight, text)));
        }
        let positions = grouped(self.rules_compared);
        let agree = format!("The rules agree with the built-in ones on {positions} positions");
        account.add(self.rules_compared > 0, Weight::Shown, agree);
        let is_trusted = dialect == Dialect::Rust && self.has_toured && self.rules_compared == 0;
        account.add(is_trusted, Weight::Rules, on_trust(dialect));
        match self.laws {
            Some(laws) if laws.kept() > 0 => account.add(true, Weight::Detail, laws),
            laws => account.add(laws.is_some(), Weight::Score, FEW_WINS),
        }
        let (count, solver) = (grouped(self.slow_wins), dialect.solver());
        let fastest = dialect.switch("fastest");
        let slow =
            format!("In {count} {solver} passed up a faster win, which {fastest} would fail");
        account.add(self.slow_wins > 0, Weight::Slips, slow);
        let cases = dialect.option("cases");
        let few = format!(
            "The node counts point to lost pruning, but are too few to tell: raise {cases}"
        );
        account.add(self.may_lose_pruning, Weight::Doubt, few);
        account
    }
}

/// What a check cannot show if the rules were held against no others.
pub fn on_trust(dialect: Dialect) -> String {
    format!(
        "The rules were taken on trust: the reference plays by them too, so a bug in them cannot show. {} checks them",
        dialect.option("rules")
    )
}
