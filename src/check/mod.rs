//! The way in for a Rust game: [`Check`], and the solvers that it makes of a user's closures.

mod builder;
mod fresh;
mod fuzz;
mod hints;
mod kept;
mod make_undo;
mod mismatch;
mod model;
mod player;
mod result;
mod runs;
#[cfg(any(feature = "arbitrary", feature = "proptest"))]
mod strategy;
#[cfg(test)]
mod tests;
mod variants;

pub use self::{
    builder::*, fresh::*, hints::*, kept::*, make_undo::*, mismatch::*, model::*, runs::*,
    variants::*,
};

#[cfg(any(feature = "arbitrary", feature = "proptest"))]
pub use strategy::*;
