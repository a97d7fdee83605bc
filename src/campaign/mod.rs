//! The one pipeline: cases, ask, judge, confirm, shrink. What it tests is a [`Subject`].

mod closure;
mod coverage;
mod discrepancy;
mod investigation;
pub mod laws;
mod observer;
mod panics;
mod queue;
mod run;
mod schedule;
mod shrink;
mod subject;

pub use closure::{Closure, Key, Reply};
pub use coverage::Coverage;
pub use discrepancy::{Discrepancy, Verdict};
pub use observer::{Event, Finding, Observer};
pub use panics::catching;
pub use run::{Campaign, End, Summary};
pub use schedule::{Cases, Lane, Shard};
pub use shrink::{Probe, Shrink, wander};
pub use subject::{Examined, Rerun, Sought, Subject, Suspect};
