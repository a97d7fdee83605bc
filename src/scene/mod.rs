//! Turns a finding in a user's game into its [`Scene`](crate::core::Scene): a sentence on what
//! happened, the board, and the small tree that proves it.

mod artist;
mod lead;
mod searched;
mod sketch;
mod table;

pub use self::{artist::*, lead::*, searched::*, sketch::*, table::*};
