//! One alpha-beta for every game, and the budget that all searches keep to.

mod alphabeta;
mod budget;
mod hinted;
mod history;
mod moves;
mod rules;
mod stats;
mod table;
mod technique;
mod window;

pub use alphabeta::{AlphaBeta, Solution};
pub use budget::{Budget, MAX_PLIES, Meter, Stopped};
pub use hinted::{Bare, Hinted, alphabeta};
pub use moves::{MoveCode, MoveList, Stage};
pub use rules::{FastRules, OnFastRules};
pub use stats::{Searched, Stats};
pub use technique::{Technique, Techniques};
pub use window::{Bounds, Value, Window, seen_by};
