//! One alpha-beta for every game, and the budget that all searches keep to.

mod alphabeta;
mod budget;
mod hinted;
mod history;
mod lookahead;
mod moves;
mod progress;
mod root;
mod rules;
mod solver;
mod stats;
mod table;
mod technique;
mod window;

pub use budget::{Budget, MAX_PLIES, Meter, Stopped};
pub use hinted::{Bare, Hinted, alphabeta};
pub use moves::{MoveCode, MoveList, Stage};
pub use progress::Progress;
pub use rules::{FastRules, OnFastRules};
pub use solver::{AlphaBeta, Solution};
pub use stats::{Searched, Stats};
pub use technique::{Technique, Techniques};
pub use window::{Bounds, Value, Window, seen_by};
