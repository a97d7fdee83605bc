//! Judges a solver on a user's own game. The [`Judge`] asks it and holds each reply against the
//! oracle, and from the [`Evidence`] it decides between a pass and no verdict.

mod asking;
mod call;
mod enough;
mod entries;
mod error;
mod evidence;
mod excuse;
mod excused;
mod lenient;
mod mending;
mod sight;
mod first_wrong;
mod keep_up;
mod outlook;
mod passed;
mod patience;
mod pruning;
mod solved;
mod solver;
mod subject;
mod tally;
mod ties;
mod tracing;
mod wrong_node;

pub use self::{
    asking::*, enough::*, entries::*, error::*, evidence::*, excuse::*, excused::*, lenient::*, mending::*, sight::*, first_wrong::*, outlook::*, passed::*,
    patience::*, pruning::*, solved::*, solver::*, tally::*, ties::*, tracing::*, wrong_node::*,
};
