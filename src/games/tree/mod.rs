//! Any game, written out as a graph, so that a search in any language can be tested.

mod bulk;
mod conform;
mod draw;
mod fast;
mod faults;
mod format;
mod generate;
mod largest;
mod plain;
mod shrink;
mod uniform;

pub use faults::catalogue;
pub use format::MAX_SCORE;
pub use plain::{Node, Tree};
pub use uniform::Order;

use crate::cases::{Case, Dimension, Form, OrderingStudy, Profile};

impl Tree {
    /// The nodes of the naive tree below each node.
    fn costs(&self) -> Vec<u64> {
        self.fold(|_, below: &[u64]| below.iter().copied().fold(1, u64::saturating_add))
    }
}

impl Case for Tree {
    type Position = Self;
    type Fast = fast::Rules;

    const NAME: &'static str = "tree";
    const ABOUT: &'static str = "any game, written out as a graph: tests a search in any language";
    const TUNED_NODES: std::ops::Range<u64> = 700..40_000;
    const PROFILES: &'static [Profile<Self>] = generate::PROFILES;
    const LIMITS: &'static [Dimension] =
        &[("plies", format::STRICT_PLIES as u64), ("nodes", format::STRICT_NODES as u64)];

    const HAS_FORMS: bool = true;

    fn position(&self) -> Self {
        self.clone()
    }

    fn cost(&self) -> u64 {
        self.costs()[self.at]
    }

    fn lighter(&self) -> Option<Self> {
        let costs = self.costs();
        self.node()
            .children()
            .iter()
            .max_by_key(|&&child| costs[child])
            .map(|&child| self.derived(&self.nodes, child))
    }

    fn within(self, form: Form) -> Self {
        self.conformed(form)
    }

    fn successors(&self) -> Vec<Self> {
        self.node().children().iter().map(|&child| self.derived(&self.nodes, child)).collect()
    }

    fn twins(&self) -> Vec<Self> {
        let mut nodes = self.nodes.to_vec();
        for node in &mut nodes {
            if let Node::Choice(_, children) = node {
                children.reverse();
            }
        }
        vec![self.derived(&nodes, self.at)]
    }

    fn dimensions(&self) -> Vec<Dimension> {
        let widest = self.nodes[self.widest()].children().len();
        vec![
            ("plies", self.heights()[self.at] as u64),
            ("nodes", self.nodes.len() as u64),
            ("moves at a node", widest as u64),
        ]
    }

    fn is_full(&self) -> bool {
        self.nodes.len() >= format::STRICT_NODES as usize
    }

    fn ordering_study(seed: u64) -> Option<OrderingStudy<Self>> {
        Some(uniform::ordering_study(seed))
    }
}
