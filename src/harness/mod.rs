//! The one pipeline: generate, solve, compare, shrink. What it tests is a [`Subject`].

mod campaign;
mod closure;
mod coverage;
mod investigation;
pub mod laws;
mod observer;
mod panics;
mod queue;
mod schedule;
mod subject;
mod verdict;

pub use campaign::{Campaign, End, Outcome};
pub use closure::{Closure, Key, Reply};
pub use coverage::Coverage;
pub use observer::{Event, Finding, Observer};
pub use panics::catching;
pub use schedule::{Cases, Lane, Shard};
pub use subject::{Examined, Rerun, Subject, Suspect};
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
mod source;
#[cfg(feature = "harness")]
mod stated;

#[cfg(feature = "harness")]
pub use {
    builtin::BuiltIn,
    exhaustive::Exhaustive,
    oracle::{Oracle, Reference},
    rules_law::rules_agree,
    source::Source,
    stated::Stated,
};
