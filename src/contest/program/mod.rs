//! Outside programs as subjects.
//!
//! A `runner` starts the program once on a file of cases, and the run is then `judged`. `batch` cuts
//! a campaign's cases into such runs, as `pace` and `ceiling` advise. A failure is shrunk through `screening`.
//!
//! Slow is not wrong. A case that times out is made lighter and sent again, and once cases of some
//! size often time out, the others are made lighter first. With `--cases` alone, heavy cases could
//! take a slow program hours, so those that are left when the light ones are done are made light.
//! `--profile` turns that off.
//!
//! A time-out is a finding only where the program probably hangs: the case has at most one node for
//! each millisecond of the limit, or the program quickly solves every position one move on. With
//! `--from`, any time-out on a single case is one. A run of many cases that times out is a finding
//! only if they take several times as long together as they do apart.
//!
//! If no limit on time is hit, a seed gives the same finding on any machine and at any `--jobs`.

mod batch;
mod ceiling;
mod judged;
mod pace;
mod race;
mod runner;
mod screening;
mod setup;
mod subject;

pub use self::{
    batch::*, ceiling::*, judged::*, pace::*, race::*, runner::*, screening::*, setup::*,
};
