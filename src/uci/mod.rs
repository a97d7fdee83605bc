//! The way in for chess engines that speak UCI.
//!
//! A case is a [`Script`] of searches, drawn by [`Scenes`]. The [`EngineCheck`] sends it to an
//! [`Engine`], and the [`Laws`] judge each [`Answer`]. First a few trials find the engine's [`Abilities`].

mod abilities;
mod answer;
mod asking;
mod check;
mod engine;
mod gains;
mod habits;
mod laws;
mod mate;
mod output;
mod play;
mod root;
mod scenes;
mod script;
mod seat;
mod setting;
mod shrinking;
#[cfg(test)]
mod tests;
mod transcript;

pub use self::{
    abilities::*, answer::*, asking::*, check::*, engine::*, gains::*, habits::*, laws::*, mate::*,
    output::*, play::*, root::*, scenes::*, script::*, seat::*, setting::*, transcript::*,
};
