//! The way in for a game and a search in another process. `docs/protocol.md` has the protocol.
//!
//! A `link` carries lines, and `wire` reads them. A `client` keeps one link alive, and a
//! `position` is a handle to what it holds. On these rests [`Remote`], which is both the rules and
//! the solver of an ordinary check. A [`Session`] runs that check, or measures its variants.

mod caller;
mod changed;
mod client;
mod draws;
mod extras;
mod game;
mod link;
mod player;
mod position;
mod repair;
mod searched;
mod searcher;
mod session;
#[cfg(test)]
mod tests;
mod truth;
mod twins;
pub mod wire;

pub use self::{
    caller::*, changed::*, client::*, draws::*, extras::*, game::*, link::*, position::*,
    repair::*, searched::*, searcher::*, session::*, truth::*, twins::*,
};
