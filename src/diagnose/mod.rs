//! Deliberately wrong solvers. They prove the harness, name other people's bugs, and shape test data.
//!
//! They have a search of their own, so the references and the tuned search carry no switch for them.

mod audit;
mod detect;
mod diagnosis;
mod fault;
mod pattern;
mod search;
mod suite;
mod textbook;
pub mod three_kingdom;
pub mod tree;
pub mod triangle_war;

pub use audit::{Kill, audit};
pub use detect::{Detection, detect, exposure};
pub use diagnosis::{DIAGNOSIS_TIME, Diagnosis, diagnose};
pub use fault::{Fault, StandIn};
pub use suite::{SuiteFile, suite};
