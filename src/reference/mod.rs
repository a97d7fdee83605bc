//! What is true. These searches share nothing with the ones that they judge.

mod expectiminimax;
mod levels;
mod memo;
mod method;
mod minimal;
mod minimax;
#[cfg(feature = "harness")]
mod oracle;
mod passes;
mod pruned;
mod rules;
mod size;
#[cfg(test)]
pub(crate) mod tests;

pub use memo::{Memo, count_tree, memo};
pub use method::{Best, LineMove, Method};
pub use minimal::{Extremes, extremes, first_proof};
pub use minimax::minimax;
#[cfg(feature = "harness")]
pub use oracle::{Oracle, Reference};
pub use rules::{BATCH, GamePanic, Halt, Leaf, Mover, NO_LIMIT, Node, Play, Rules};
pub use size::{Size, estimate};
