//! Runs a check of a user's search, and explains what it finds: other conventions, deliberate features, the best line, what
//! the solver may remember, and the known mistakes, which the `textbook` searches make.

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
