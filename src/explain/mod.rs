//! Runs a check of a user's search, and explains what it finds: other conventions, deliberate
//! features, the best line, what the solver may remember, and the known mistakes, which the
//! `textbook` searches make.
//!
//! A deliberate feature that the user has not named is handled in three steps:
//!
//! 1. `features` tries each one that `signs` finds signs of. Without signs, an excuse would hide
//!    bugs. Python can watch a call, so a search that looks at no position past its depth, or
//!    reads no clock, is not excused as if it did. One that cannot be watched must differ even at
//!    depth 1, where no bug in pruning or in a table can show.
//! 2. `judge/excuse.rs` says whether the feature could give the answer.
//! 3. If so, the check runs again with the feature in its `Leeway`, and `judge/excused.rs` passes
//!    over each difference that this explains.

mod answers;
mod checked;
mod conventions;
mod features;
mod fit;
mod found;
mod known;
mod memory;
pub mod mistakes;
mod remembered;
mod signs;
pub mod textbook;

pub use self::{
    answers::*, checked::*, conventions::*, features::*, fit::*, found::*, known::*, remembered::*,
    signs::*,
};
