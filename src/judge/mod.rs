//! Judges a solver on a user's own game. The [`Judge`] asks it and holds each reply against the
//! oracle, and from the [`Evidence`] it decides between a pass and no verdict.
//!
//! While a pass lacks something, the campaign goes into overtime, and `outlook` tells whether that
//! will do. The reference's budget grows with the solver's time, by the rule in `keep_up`.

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
