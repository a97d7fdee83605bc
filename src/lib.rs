//! Shows whether a game-tree solver is right, and what its pruning gains.

// The layers, from the bottom up: each uses only those before it. The hidden ones are public for
// the command, the benchmarks and the fuzz targets. They are no part of the promised interface.

#[doc(hidden)]
pub mod mix;

#[doc(hidden)]
pub mod columns;

mod game;

#[doc(hidden)]
pub mod search;

#[doc(hidden)]
pub mod shrink;

#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod text;

#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod problem;

#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod games;

#[doc(hidden)]
pub mod harness;

#[doc(hidden)]
pub mod gains;

#[doc(inline)]
pub use gains::{Gains, gains};
pub use game::{Game, Hints, Limited, Score, Side};
#[doc(inline)]
pub use harness::{Reply, Verdict};
#[doc(inline)]
pub use search::{
    Budget, Searched, Solution, Stats, Stopped, Technique, Techniques, alphabeta, memo, minimax,
};
