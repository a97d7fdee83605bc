//! Shows whether a game-tree solver is right, and what its pruning gains.
//!
//! Implement [`Game`] for your position, and a [`Check`] compares your search with naive minimax
//! on positions reached by random play:
//!
//! ```
//! use prunecheck::{Check, Game, Score, Side};
//!
//! /// Take one to three stones. Whoever takes the last wins.
//! #[derive(Clone, Debug)]
//! struct Nim(u32, Side);
//!
//! impl Game for Nim {
//!     type Move = u32;
//!     fn side_to_move(&self) -> Side { self.1 }
//!     fn moves(&self) -> Vec<u32> { (1..=self.0.min(3)).collect() }
//!     fn play(&self, take: &u32) -> Self { Nim(self.0 - take, !self.1) }
//!     fn score(&self) -> Score { -self.1.sign() }
//! }
//!
//! let check = Check::new(Nim(14, Side::First)).negamax();
//!
//! // The side to move loses on a multiple of four.
//! check.run(|nim, _| if nim.0 % 4 == 0 { -1 } else { 1 }).unwrap();
//!
//! // A wrong solver is caught, and shrunk to the last position at which it is wrong.
//! let mismatch = check.run(|nim, _| if nim.0 == 4 { -1 } else { 1 }).unwrap_err();
//! assert_eq!(mismatch.position().0, 8);
//! println!("{mismatch}");
//! ```
//!
//! | To | Use |
//! |---|---|
//! | check a depth-limited search | [`Check::depth`] |
//! | check windows, moves or node counts | [`Check::windows`], [`Reply`] |
//! | check an engine that keeps a table | [`Check::run_fresh`], [`Check::wins_from_root`] |
//! | find the first wrong node | [`Trace`] |
//! | check make and undo | [`MakeUndo`], [`Check::run_in_place`] |
//! | check floats, or a game with dice | [`Check::score_by`], [`Check::chance`] |
//! | check a key, bounds and an ordering | [`Hints`], [`Check::hints`] |
//! | solve a position | [`alphabeta`], [`memo`], [`minimax`] |
//! | see what your own techniques gain | [`Check::gains`], [`Variants`] |
//! | see what your hints gain | [`gains`] |
//! | fuzz a search, with cargo-fuzz or proptest | [`Check::fuzz`] |
//!
//! As a dev-dependency, set `default-features = false` to leave the command line out. The features
//! `proptest` and `arbitrary` add `fuzz_bytes`, `positions` and `Reached`. The feature `report`
//! adds `Check::save_to` and `Check::baseline`.
//!
//! # The game in the examples
//!
//! The examples on the other pages share this game and this search.
//!
//! ```
#![doc = include_str!("doc_game.rs")]
//!
//! // The first player does best to take the 2, and then gets the 9 too.
//! assert_eq!(negamax(&Coins::new(&[3, 9, 1, 2]), 4, -100, 100), 7);
//! ```

// Without the harness, much that it shares with `Check` has no caller.
#![cfg_attr(not(feature = "harness"), allow(dead_code, unused_imports, unused_mut))]
// With it, `internal` exports far more than the public surface, which the other build checks.
#![cfg_attr(feature = "harness", allow(missing_docs))]

/// The first lines of a doc example that uses `doc_game.rs`. Only the comment is shown. An example
/// that implements a trait for the game needs its `own` copy, and the others share one.
macro_rules! use_coins {
    () => {
        "# use prunecheck::doc_game::*;
// `Coins` is the game on the crate's front page: take a coin from either end of a row."
    };
    (own) => {
        r#"# mod game { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
# use game::*;
// `Coins` is the game on the crate's front page: take a coin from either end of a row."#
    };
}

extern crate self as prunecheck;

#[doc(hidden)]
pub mod doc_game;

// The layers, from the bottom up: each uses only those before it.
mod core;

mod search;

mod reference;

mod campaign;

mod draw;

mod judge;

mod explain;

mod gains;

#[cfg(feature = "report")]
mod text;

#[cfg(feature = "report")]
mod report;

mod boards;

mod scene;

mod players;

mod rules;

mod check;

#[cfg(feature = "harness")]
mod process;

#[cfg(feature = "harness")]
mod cases;

#[cfg(feature = "harness")]
mod contest;

#[cfg(feature = "harness")]
mod builtin;

#[cfg(feature = "harness")]
mod faults;

#[cfg(feature = "harness")]
mod games;

#[cfg(feature = "harness")]
mod remote;

#[cfg(feature = "harness")]
mod uci;

/// For the command, the tests, the benchmarks and the fuzz targets. It is no part of the promised
/// interface, and may change in any release.
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod internal {
    macro_rules! export {
        ($($module:ident)*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }

    export!(core search reference campaign judge explain gains text report);
    export!(boards process cases contest builtin faults games remote uci);
}

pub use campaign::{Reply, Trace};
#[cfg(feature = "arbitrary")]
pub use check::Reached;
pub use check::{Check, MakeUndo, Mismatch, Variants};
#[cfg(feature = "proptest")]
pub use check::{fuzz_bytes, positions};
pub use draw::{Endings, Query};
pub use gains::{Gains, gains};
pub use judge::Passed;
pub use reference::{Leaf, memo, minimax};
pub use search::{Solution, Technique, Techniques, alphabeta};

pub use crate::core::{
    Budget as ScopedBudget, Game, Hints, Limited, Number, Scalar, Score, Searched, Side, Stats,
    Stopped, Verdict,
};

/// How much a search may spend before it gives up. Its methods are those of [`ScopedBudget`].
///
/// ```
#[doc = use_coins!()]
/// use std::time::Duration;
/// use prunecheck::{Budget, Stopped, minimax};
///
/// let coins = Coins::default();
/// assert_eq!(minimax(&coins, Budget::nodes(10)), Err(Stopped::Nodes));
/// assert!(minimax(&coins, Budget::nodes(1000).within(Duration::from_secs(60))).is_ok());
/// ```
pub type Budget = ScopedBudget<'static>;

#[cfg(doctest)]
#[doc = include_str!("../docs/own-game.md")]
struct OwnGame;

#[cfg(doctest)]
#[doc = include_str!("../docs/engines.md")]
struct Engines;

#[cfg(doctest)]
#[doc = include_str!("../docs/causes.md")]
struct Causes;

#[cfg(doctest)]
#[doc = include_str!("../docs/gains.md")]
struct OwnGains;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
