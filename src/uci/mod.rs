//! The way in for chess engines that speak UCI.
//!
//! A case is a [`Script`] of searches, drawn by [`Scenes`]. The [`EngineCheck`] sends it to an
//! [`Engine`], and the [`Laws`] judge each [`Answer`]. First a few trials find the engine's [`Abilities`].
//!
//! `scenes` draws the kinds of case in turn, and `edges.txt` has the boards that chance would not
//! give. `asking` tells a hang from a long search, and a missed mate from one that was only pruned.
//! `retry` runs a failure again, and `shrinking` cuts it down to a `transcript`.

mod abilities;
mod answer;
mod asking;
mod check;
mod engine;
mod finding;
mod gains;
mod habits;
mod laws;
mod lost;
mod mate;
mod output;
mod play;
mod retry;
mod root;
mod scenes;
mod script;
mod seat;
mod setting;
mod shrinking;
mod stage;
#[cfg(test)]
mod tests;
mod transcript;

pub use self::{
    abilities::*, answer::*, asking::*, check::*, engine::*, finding::*, gains::*, habits::*,
    laws::*, lost::*, mate::*, output::*, play::*, retry::*, root::*, scenes::*, script::*,
    seat::*, setting::*, transcript::*,
};
