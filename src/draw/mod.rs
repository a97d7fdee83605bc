//! Draws the positions of a user's own game. A [`Plan`] gives the [`Series`] of a check, one by one.
//!
//! | Word | Meaning |
//! |---|---|
//! | Solver | The code under test |
//! | Engine | One instance of it, with whatever it remembers, such as a table |
//! | Question | A position and a depth. Its *truth* is what a reference says of it |
//! | Call | One call of an engine: a question under the full window, or under a narrow one |
//! | Series | Questions that one engine gets in turn, as in a game. It is the campaign's case |
//! | Cheap | A question whose tree is small enough for naive minimax |
//! | Middling | A deeper one, which plain alpha-beta still solves quickly |
//! | Large | One of the size that the user runs |
//! | Tour | A series drawn from whole games: just before their ends, and their rare moves |
//! | Puzzle | A position that a preset has set up, with an ending or a rare move in reach |
//! | View | The player for whom a value is given: the first, or under negamax the side to move |

mod ahead;
mod choices;
mod cost;
mod endings;
mod games;
mod layout;
mod leads;
mod line;
pub mod marks;
mod native;
mod plan;
mod query;
mod question;
mod questions;
mod reading;
pub mod replay;
mod series;
mod setup;
mod tour;
mod walk;

pub use self::{
    ahead::*, choices::*, cost::*, endings::*, games::*, layout::*, leads::*, line::*, native::*,
    plan::*, query::*, question::*, questions::*, reading::*, series::*, setup::*, tour::*,
    walk::*,
};
