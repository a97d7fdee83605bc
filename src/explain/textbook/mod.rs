//! Searches as most people write them, with room for one slip.
//!
//! They are kept apart from the references and the tuned search, so that those need no switch
//! for a fault.

mod minimax;
mod negamax;

pub use self::{minimax::*, negamax::*};

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::campaign::Trace;
use crate::core::{Game, Meter, NO_LIMIT, Number, Score, Stopped, Window};
use crate::reference::{Best, Halt, Node, Plain, Rules};

/// One mistake, by the kind of search that it is made in. [`mistakes`](super::mistakes) says what
/// each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// Alpha-beta with a maximiser and a minimiser.
    Minimax(MinimaxSlip),
    Negamax(NegamaxSlip),
    /// Negamax with a table.
    Table(TableSlip),
}

impl Slip {
    /// The same search with no slip.
    pub fn mended(self) -> Self {
        match self {
            Self::Minimax(_) => Self::Minimax(MinimaxSlip::Sound),
            Self::Negamax(_) => Self::Negamax(NegamaxSlip::Sound),
            Self::Table(_) => Self::Table(TableSlip::Sound),
        }
    }
}

/// A key made of all of a value.
pub fn hashed(value: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// How a textbook search names a position in its trace.
pub fn name(position: &impl Hash) -> String {
    hashed(position).to_string()
}

pub struct Textbook<P> {
    pub slip: Slip,
    /// Its table's key, if it has a table.
    pub key: fn(&P) -> u64,
}

impl<P: Hash> Textbook<P> {
    pub fn with(slip: Slip) -> Self {
        Self { slip, key: hashed }
    }

    pub fn search<R: Rules<Position = P>>(
        &self,
        rules: &R,
        root: &Node<P>,
        meter: &mut Meter,
    ) -> Result<Best, Halt> {
        let (slip, table_slip) = match self.slip {
            Slip::Minimax(slip) => return minimax_search(rules, slip, root, meter),
            Slip::Negamax(slip) => (slip, None),
            Slip::Table(slip) => (NegamaxSlip::Sound, Some(slip)),
        };
        negamax_search(rules, slip, table_slip, self.key, root, meter)
    }
}

pub(super) fn enter<P: Hash>(node: &Node<P>, window: Window<Number>) -> Trace {
    Trace::of_text(|| name(&node.position), node.at.depth.into(), window)
}

impl<G: Game + Hash> Textbook<G> {
    /// The value for the first player, and the place of the move chosen.
    pub fn solve(&self, root: &G, meter: &mut Meter) -> Result<(Score, Option<usize>), Stopped> {
        match self.search(&Plain::RULES, &Node::root(root.clone(), NO_LIMIT), meter) {
            Ok(best) => Ok((best.value.to_f64() as Score, best.choice)),
            Err(Halt::Stopped(why)) => Err(why),
            Err(_) => unreachable!("these rules cannot fail"),
        }
    }
}
