//! Results as data, and as JSON, terminal text, Markdown and HTML.
//!
//! A [`Report`] becomes a list of [`Block`]s once, and each kind of output only lays those out.

mod board;
mod chart;
mod comparison;
mod content;
mod document;
mod faults;
mod folder;
mod gains;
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

pub use self::{
    board::*, chart::*, comparison::*, content::*, document::*, faults::*, folder::*, gains::*,
    html::*, json::*, markdown::*, merge::*, model::*, overview::*, own_game::*, race::*, reach::*,
    terminal::*,
};
