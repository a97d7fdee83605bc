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

pub use audit::{Kill, audit};
pub use detect::{Detection, Judged, detect, detect_traced, exposure};
pub use diagnosis::{DIAGNOSIS_TIME, Diagnosis, diagnose};
pub use fault::{Fault, StandIn};
pub(crate) use parallel::in_parallel;
pub use suite::{SuiteFile, suite};
