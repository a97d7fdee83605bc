//! Results as data, and as JSON, terminal text, Markdown and HTML.
//!
//! A [`Report`] becomes a list of [`Block`]s once, and each kind of output only lays those out.

mod board;
mod chart;
#[cfg(feature = "harness")]
mod class;
mod comparison;
mod content;
mod document;
mod faults;
mod folder;
mod gains;
mod grid;
mod html;
mod json;
mod markdown;
mod merge;
mod model;
mod outcome;
mod overview;
mod own_game;
mod race;
mod reach;
mod terminal;
mod tree;

#[cfg(feature = "harness")]
pub use self::class::*;
pub use self::{
    board::*, chart::*, comparison::*, content::*, document::*, faults::*, folder::*, gains::*,
    grid::*, html::*, json::*, markdown::*, merge::*, model::*, overview::*, own_game::*, race::*,
    reach::*, terminal::*, tree::*,
};
