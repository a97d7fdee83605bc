//! A game written out as a graph. The references walk this.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::game::{Game, Score, Side};

/// A node's place in its graph. Every move leads to a higher one, so there are no cycles.
pub type NodeId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Leaf(Score),
    /// A side chooses among at least one child.
    Choice(Side, Vec<NodeId>),
}

impl Node {
    pub fn children(&self) -> &[NodeId] {
        match self {
            Self::Leaf(_) => &[],
            Self::Choice(_, children) => children,
        }
    }
}

/// A graph and a place in it. In a case, the place is node 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    pub at: NodeId,
    pub nodes: Arc<[Node]>,
}

/// A cache holds positions of one graph, and hashing the graph would cost more than the search.
impl Hash for Tree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.at, self.nodes.len()).hash(state);
    }
}

impl Tree {
    /// The part of an acyclic graph below `root`, numbered level by level from 0.
    pub fn rooted(nodes: &[Node], root: NodeId) -> Self {
        let mut parents = vec![0_usize; nodes.len()];
        let mut unseen = vec![root];
        while let Some(id) = unseen.pop() {
            for &child in nodes[id].children() {
                parents[child] += 1;
                unseen.extend((parents[child] == 1).then_some(child));
            }
        }
        let (mut order, mut number) = (Vec::new(), vec![0; nodes.len()]);
        let mut ready = VecDeque::from([root]);
        while let Some(id) = ready.pop_front() {
            number[id] = order.len();
            order.push(id);
            for &child in nodes[id].children() {
                parents[child] -= 1;
                ready.extend((parents[child] == 0).then_some(child));
            }
        }
        let renumbered = order.into_iter().map(|id| match &nodes[id] {
            Node::Leaf(score) => Node::Leaf(*score),
            Node::Choice(side, children) => {
                Node::Choice(*side, children.iter().map(|&child| number[child]).collect())
            }
        });
        Self { at: 0, nodes: renumbered.collect() }
    }

    pub fn node(&self) -> &Node {
        &self.nodes[self.at]
    }

    /// Computes something for every node from what was computed for its children.
    pub fn fold<T: Copy + Default>(&self, compute: impl Fn(&Node, Vec<T>) -> T) -> Vec<T> {
        let mut results = vec![T::default(); self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate().rev() {
            results[id] =
                compute(node, node.children().iter().map(|&child| results[child]).collect());
        }
        results
    }

    /// The moves in the longest line from each node.
    pub fn heights(&self) -> Vec<usize> {
        self.fold(|_, below: Vec<usize>| below.into_iter().max().map_or(0, |height| height + 1))
    }
}

impl Game for Tree {
    /// The child moved to.
    type Move = NodeId;

    fn side_to_move(&self) -> Side {
        match self.node() {
            Node::Leaf(_) => Side::First,
            Node::Choice(side, _) => *side,
        }
    }

    fn moves(&self) -> Vec<NodeId> {
        self.node().children().to_vec()
    }

    fn play(&self, child: &NodeId) -> Self {
        Self { at: *child, nodes: Arc::clone(&self.nodes) }
    }

    fn score(&self) -> Score {
        match self.node() {
            Node::Leaf(score) => *score,
            Node::Choice(..) => 0,
        }
    }
}
