//! What each technique buys: a ladder that adds one at a time, and an ablation that drops one.
//!
//! The [`Bench`] measures the rows of the `tuned` solver, and those of a [`Trial`] of a user's variants.

mod baseline;
mod bench;
mod headline;
mod hinted;
mod layout;
mod positions;
mod ratio;
mod rungs;
mod runner;
mod table;
mod tally;
mod trial;
mod tuned;
mod variants;

pub use self::{
    baseline::*, bench::*, hinted::*, layout::*, positions::*, ratio::*, rungs::*, runner::*,
    table::*, tally::*, trial::*, tuned::*, variants::*,
};
