//! Judges a solver on a user's own game. The [`Judge`] asks it and holds each reply against the
//! oracle, and from the [`Evidence`] it decides between a pass and no verdict.

mod account;
mod asking;
mod call;
mod enough;
mod entries;
mod error;
mod evidence;
mod excuse;
mod excused;
mod first_wrong;
mod keep_up;
mod lenient;
mod mending;
mod outlook;
mod passed;
mod patience;
mod pruning;
mod sight;
mod solved;
mod solver;
mod subject;
mod tally;
mod ties;
mod tracing;
mod wrong_node;

pub use self::{
    account::*, asking::*, enough::*, entries::*, error::*, evidence::*, excuse::*, excused::*,
    first_wrong::*, lenient::*, mending::*, outlook::*, passed::*, patience::*, pruning::*,
    sight::*, solved::*, solver::*, tally::*, ties::*, tracing::*, wrong_node::*,
};
