//! Outside programs as subjects.
//!
//! A `runner` starts the program once on a file of cases, and the run is then `judged`. `batch` cuts
//! a campaign's cases into such runs, as `pace` and `ceiling` advise. A failure is shrunk through `screening`.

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
