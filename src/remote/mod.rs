//! Checks a game and a search that live in another process. `docs/protocol.md` has the protocol.
//!
//! A `link` carries lines, and `wire` reads them. A `client` keeps one link alive, and a
//! `position` is a handle to what it holds. On these rest the `game` and the `searcher`,
//! which are the rules and the solver of an ordinary check. A `session` runs that check, and
//! `variants` measures their gains.

mod caller;
mod changed;
mod client;
mod conventions;
mod draws;
mod extras;
mod game;
mod lines;
mod link;
mod options;
mod position;
mod process;
mod repair;
mod rules;
mod searched;
mod searcher;
mod session;
#[cfg(test)]
mod tests;
mod variants;
pub mod wire;

pub use crate::check::dialect::Dialect;
pub use caller::Caller;
pub use link::{Connect, Fault, Link, OutputLimits, exchange, read_reply};
pub use options::{Counts, Model, Options};
pub use process::Adapter;
pub use session::Session;
pub use variants::Measurement;
