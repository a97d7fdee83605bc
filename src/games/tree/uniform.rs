//! Uniform trees, on which the work of alpha-beta is known in closed form (Knuth and Moore, 1975).

use rand::RngExt;

use super::plain::{Node, NodeId, Tree};
use crate::cases::OrderingStudy;
use crate::core::{Random, Score, Side, stream};

/// How the moves of a uniform tree are ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Each move is better than the last by more than all that can follow, so nothing is cut off.
    Worst,
    /// Scores are random, and the best move is put first at this percentage of the nodes.
    BestFirst(u32),
}

struct Builder {
    branching: Score,
    order: Order,
    random: Random,
    nodes: Vec<Node>,
}

impl Builder {
    /// Adds a subtree whose leaves start from `score`, and gives its root and its value.
    fn subtree(&mut self, side: Side, depth: u32, score: Score) -> (NodeId, Score) {
        let (node, value) = if depth == 0 {
            let score = if self.order == Order::Worst {
                score
            } else {
                self.random.random_range(-9999..=9999)
            };
            (Node::Leaf(score), score)
        } else {
            let step = side.sign() * self.branching.pow(depth - 1);
            let mut children: Vec<(NodeId, Score)> = (0..self.branching)
                .map(|place| self.subtree(!side, depth - 1, score + step * place))
                .collect();
            let best = (0..children.len())
                .max_by_key(|&place| side.sign() * children[place].1)
                .unwrap_or(0);
            let value = children[best].1;
            let roll = self.random.random_range(0..100);
            if matches!(self.order, Order::BestFirst(percent) if roll < percent) {
                children.swap(0, best);
            }
            (Node::Choice(side, children.into_iter().map(|(id, _)| id).collect()), value)
        };
        self.nodes.push(node);
        (self.nodes.len() - 1, value)
    }
}

impl Tree {
    /// A tree with `branching` moves at every node down to `depth`.
    pub fn uniform(branching: u8, depth: u32, order: Order, seed: u64) -> Self {
        let mut builder = Builder {
            branching: branching.into(),
            order,
            random: stream(seed, 0),
            nodes: Vec::new(),
        };
        let (root, _) = builder.subtree(Side::First, depth, 0);
        Self::rooted(&builder.nodes, root)
    }
}

pub fn ordering_study(seed: u64) -> OrderingStudy<Tree> {
    let (branching, depth) = (4, 8);
    let named = |order: Order| {
        let name = match order {
            Order::Worst => "the worst order".to_owned(),
            Order::BestFirst(0) => "random order".to_owned(),
            Order::BestFirst(percent) => format!("best move put first at {percent}% of nodes"),
        };
        (name, Tree::uniform(branching, depth, order, seed))
    };
    let orders = [Order::Worst].into_iter().chain([0, 25, 50, 75, 90, 100].map(Order::BestFirst));
    OrderingStudy { branching: branching.into(), depth, trees: orders.map(named).collect() }
}
