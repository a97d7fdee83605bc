//! What is true. These searches share nothing with the ones that they judge.

mod memo;
mod minimax;
#[cfg(feature = "harness")]
mod oracle;

pub use memo::{Memo, count_tree, memo};
pub use minimax::minimax;
#[cfg(feature = "harness")]
pub use oracle::{Oracle, Reference};
