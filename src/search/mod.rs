//! The tuned solver: one alpha-beta for every shipped game.

mod alphabeta;
mod apart;
mod crew;
mod entry;
mod hinted;
mod history;
mod lookahead;
mod moves;
mod root;
mod rules;
mod solver;
mod table;
mod technique;

pub use self::{
    alphabeta::*, apart::*, crew::*, entry::*, hinted::*, history::*, lookahead::*, moves::*,
    rules::*, solver::*, table::*, technique::*,
};
