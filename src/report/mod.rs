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
mod overview;
mod picture;
mod race;
mod reach;
mod terminal;

pub use comparison::comparison_summary;
pub use content::{contents, finding};
pub use document::{Block, Tone, printable};
pub use folder::{Folder, WriteError};
pub use html::page;
pub use json::{JsonError, from_json, to_json};
pub use markdown::markdown;
pub use merge::merge;
pub use model::*;
pub use overview::overview;
pub use picture::{Frame, Paint, Picture, Point, Shape};
pub use reach::{Limit, Reach, Shortfall};
pub use terminal::terminal;
