//! The tuned search as the subject of a campaign.

mod countable;
mod exhaustive;
mod rules;
mod tuned;

pub use self::{countable::*, exhaustive::*, rules::*, tuned::*};
