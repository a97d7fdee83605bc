//! The one pipeline: generate, solve, compare, shrink. What it tests is a [`Subject`].

mod campaign;
mod closure;
pub mod laws;
mod panics;
mod subject;
mod verdict;

pub use campaign::{Campaign, End, Finding, Observer, Outcome, Shard};
pub use closure::{Closure, Key, Reply};
pub use panics::catching;
pub use subject::{Coverage, Examined, Subject, Suspect, first_failing_alone};
pub use verdict::{Failure, Verdict};

// What only the shipped games need.
#[cfg(feature = "harness")]
mod builtin;
#[cfg(feature = "harness")]
mod exhaustive;
#[cfg(feature = "harness")]
mod oracle;
#[cfg(feature = "harness")]
mod rules_law;
#[cfg(feature = "harness")]
mod stated;

#[cfg(feature = "harness")]
pub use {
    builtin::BuiltIn,
    exhaustive::Exhaustive,
    oracle::{Oracle, Reference},
    rules_law::rules_agree,
    stated::Stated,
};
