//! Deliberately wrong solvers of the shipped games. They prove the harness, name the bugs of outside
//! programs, and shape test data.

mod audit;
mod detect;
mod diagnosis;
mod fault;
mod forms;
mod parallel;
mod planted;
mod suite;

pub use self::{
    audit::*, detect::*, diagnosis::*, fault::*, forms::*, parallel::*, planted::*, suite::*,
};
