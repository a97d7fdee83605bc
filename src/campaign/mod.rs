//! The one pipeline: cases, ask, judge, confirm, shrink. What it tests is a [`Subject`].

mod confirm;
mod coverage;
mod expected;
mod observer;
mod panics;
mod queue;
mod reply;
mod run;
mod schedule;
mod shrink;
mod subject;
mod trace;

pub use self::{
    confirm::*, coverage::*, expected::*, observer::*, panics::*, queue::*, reply::*, run::*,
    schedule::*, shrink::*, subject::*, trace::*,
};
