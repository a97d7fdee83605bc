//! What a user asks of a check of their own search.
//!
//! An option's comment is its line in `--help`. Python passes each keyword on as the flag of the
//! same name. Rust's `Check` has methods that set most of them, or else a field of its `Native`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use super::{Budget, Dialect, Leeway, Number, Shard, Side};

#[cfg(feature = "cli")]
use super::{MAX_PLIES, parse};

/// The depth of a search that goes on to the end of the game.
pub const NO_LIMIT: u32 = u32::MAX;
/// The positions of a check, by default.
pub const CASES: u64 = 1000;
/// As many as any time allows.
pub const ENDLESS_CASES: u64 = 1 << 40;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Your game and search"))]
pub struct Options {
    /// The depth that you run your search at [default: to the end of the game]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = parse::whole(1, MAX_PLIES as u32)))]
    pub depth: Option<u32>,
    /// What your search counts as one step of depth
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHAT", default_value = "moves"))]
    pub counts: Counts,
    /// How much deeper the search looks than it is told, such as 1 or -1, or a range such as 0..2
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = parse::extra_depth))]
    #[cfg_attr(feature = "cli", arg(default_value = "0", allow_hyphen_values = true))]
    #[cfg_attr(feature = "cli", arg(requires = "depth"))]
    pub extra_depth: ExtraDepth,
    /// The most moves that a quiescence search plays past the depth [default: no limit]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = parse::whole(0, MAX_PLIES as u32)))]
    #[cfg_attr(feature = "cli", arg(requires = "depth"))]
    pub noisy_depth: Option<u32>,
    /// Values and windows are from the view of the side to move
    #[cfg_attr(feature = "cli", arg(long))]
    pub negamax: bool,
    /// Ask only where this side moves
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::side()))]
    pub side: Option<Side>,
    /// The search scores a win as this, less the moves from its root
    #[cfg_attr(feature = "cli", arg(long, value_name = "SCORE", value_parser = parse::win))]
    pub wins_from_root: Option<Number>,
    /// Values that differ by at most this agree [default: only rounding]
    #[cfg_attr(feature = "cli", arg(long, value_name = "GAP", value_parser = parse::tolerance))]
    pub tolerance: Option<f64>,
    /// Also call the search with a narrow alpha and beta, and check the bounds that it gives
    #[cfg_attr(feature = "cli", arg(long))]
    pub windows: bool,
    /// Fail a move that wins, if another wins sooner
    #[cfg_attr(feature = "cli", arg(long))]
    pub fastest: bool,
    /// Also check your rules, by playing them beside those of a built-in game
    #[cfg_attr(feature = "cli", arg(long, value_name = "GAME", value_parser = parse::built_in()))]
    pub rules: Option<Model>,
    /// The built-in game's board, such as 6x7 for 6 rows and 7 columns
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROWSxCOLUMNS", value_parser = parse::size))]
    pub size: Option<Size>,
    /// The stones in a row that win the built-in game
    #[cfg_attr(feature = "cli", arg(long, value_name = "K"))]
    pub in_a_row: Option<u8>,
    /// Ask only the positions of one finding again. The finding prints this code
    #[cfg_attr(feature = "cli", arg(long, value_name = "QUESTIONS"))]
    pub replay: Option<String>,
    /// The most nodes that the reference spends on a position [default: it keeps up with the search]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NODES"))]
    pub budget: Option<u64>,
    /// A search that takes longer than this fails [default: only one that hangs]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TIME", value_parser = parse::duration))]
    pub timeout: Option<Duration>,
    /// The most time for trying small edits to a wrong Python search, in a sandbox. 0 tries none
    #[cfg_attr(feature = "cli", arg(long, value_name = "TIME", value_parser = parse::any_duration))]
    #[cfg_attr(feature = "cli", arg(default_value = "180s"))]
    pub fix_time: Duration,
    /// The most memory that the adapter may hold, such as 256M. A bare number is MiB. Linux only
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE", value_parser = parse::memory))]
    pub memory: Option<u64>,
    /// The folder in which Rust or Python saves its report
    #[cfg_attr(feature = "cli", arg(long, hide = true))]
    pub save_to: Option<PathBuf>,
    /// The rest has no flag here, since each command gives it its own meaning or sets it itself.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub run: RunOptions,
}

#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    pub seed: u64,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    /// A check that lacks what a pass needs when its time is up goes on for this much longer.
    pub overtime: Duration,
    pub shard: Shard,
    /// By default, one for each core.
    pub jobs: Option<usize>,
    /// For a check: the one variant to check, by its row's name.
    pub variant: Option<String>,
    /// For gains: how many positions to measure, and the report to hold them against.
    pub positions: Option<u64>,
    pub baseline: Option<PathBuf>,
    /// Whether a finding is neither shrunk nor looked into.
    pub is_bare: bool,
    /// What the search seems to do on purpose. A difference that this explains is no finding.
    pub leeway: Leeway,
    pub dialect: Dialect,
    /// Carries the flag that interrupts the run.
    pub stop: Budget<'static>,
}

/// How much deeper a search looks than it is told. Any depth from the least to the most is right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtraDepth {
    pub least: i32,
    pub most: i32,
}

impl ExtraDepth {
    pub const MOST: i32 = 9;

    pub const fn just(extra: i32) -> Self {
        Self { least: extra, most: extra }
    }

    /// How far the most lies beyond the least.
    pub const fn spread(self) -> u32 {
        self.most.abs_diff(self.least)
    }
}

/// What uses up depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Counts {
    /// Every move
    #[default]
    Moves,
    /// A change of side
    Turns,
    /// A return to max
    Rounds,
    /// A player's move, but not a roll of dice
    Decisions,
    /// A player's move, with the rolls after it
    MovesWithRolls,
}

impl Counts {
    pub const ALL: [Self; 5] =
        [Self::Moves, Self::Turns, Self::Rounds, Self::Decisions, Self::MovesWithRolls];

    pub const fn name(self) -> &'static str {
        ["moves", "turns", "rounds", "decisions", "moves-with-rolls"][self as usize]
    }
}

/// A game whose rules are taken as true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Model {
    TicTacToe,
    ConnectFour,
    Gomoku,
    Othello,
    Chess,
    /// A game that the adapter has
    #[cfg_attr(feature = "cli", value(name = "own-game"))]
    Other,
}

impl Model {
    pub const BUILT_IN: [Self; 5] =
        [Self::TicTacToe, Self::ConnectFour, Self::Gomoku, Self::Othello, Self::Chess];

    pub const fn name(self) -> &'static str {
        ["tic-tac-toe", "connect-four", "gomoku", "othello", "chess", "own-game"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|model| model.name() == name)
    }
}

/// The rows and columns of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: u8,
    pub columns: u8,
}

impl Size {
    pub const LARGEST: u8 = 26;

    pub fn new(rows: usize, columns: usize) -> Result<Self, String> {
        let side = |side| u8::try_from(side).ok().filter(|side| (1..=Self::LARGEST).contains(side));
        let size = side(rows).zip(side(columns)).map(|(rows, columns)| Self { rows, columns });
        size.ok_or_else(|| format!("a board has 1 to {} rows and columns", Self::LARGEST))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.columns)
    }
}

impl Options {
    pub fn cases(&self) -> u64 {
        self.run.cases.unwrap_or(CASES)
    }

    /// How far the reference looks.
    pub fn reach(&self) -> u32 {
        self.depth.map_or(NO_LIMIT, |depth| depth.saturating_add_signed(self.extra_depth.least))
    }

    /// The same, if there is a limit.
    pub fn limit(&self) -> Option<u32> {
        Some(self.reach()).filter(|&depth| depth != NO_LIMIT)
    }

    /// The least that the reference looks ahead, since a solver is told a depth of at least 1.
    pub fn least_reach(&self) -> u32 {
        1 + self.extra_depth.least.max(0).unsigned_abs()
    }

    /// The depth to tell the solver so that it looks `reach` moves ahead.
    pub fn told(&self, reach: u32) -> u32 {
        if reach == NO_LIMIT { reach } else { reach.saturating_add_signed(-self.extra_depth.least) }
    }

    /// The player whose view the solver takes when `mover` is to move.
    pub fn view(&self, mover: Side) -> Side {
        if self.negamax { mover } else { Side::First }
    }

    /// A copy with some change.
    #[must_use]
    pub fn but(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut copy = self.clone();
        change(&mut copy);
        copy
    }
}
