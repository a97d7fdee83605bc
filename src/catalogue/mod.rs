//! Deliberately wrong solvers of the shipped games. They prove the harness, name the bugs of outside
//! programs, and shape test data.

mod audit;
pub mod connect_four;
mod detect;
mod diagnosis;
mod fault;
mod forms;
mod nearly;
mod parallel;
mod pattern;
mod suite;
pub mod three_kingdom;
pub mod tic_tac_toe;
pub mod tree;
pub mod triangle_war;

pub(crate) use audit::{Kill, audit};
pub(crate) use detect::{Detection, exposure};
pub use detect::{Judged, detect, detect_traced};
pub(crate) use diagnosis::DIAGNOSIS_TIME;
pub use diagnosis::{Diagnosis, diagnose};
pub use fault::Fault;
pub(crate) use parallel::in_parallel;
pub(crate) use suite::suite;
