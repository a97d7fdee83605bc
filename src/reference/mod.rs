//! What is true, behind one [`Oracle`]. These searches share nothing with the ones that they judge.

mod counting;
mod expectiminimax;
mod levels;
mod memo;
mod minimal;
mod minimax;
mod oracle;
mod passes;
mod plain;
mod proof;
mod pruned;
mod rules;
mod size;
#[cfg(test)]
pub(crate) mod tests;
mod unpruned;
mod wins;

pub use self::{
    counting::*, expectiminimax::*, levels::*, memo::*, minimal::*, minimax::*, oracle::*,
    passes::*, plain::*, proof::*, pruned::*, rules::*, size::*, unpruned::*, wins::*,
};
