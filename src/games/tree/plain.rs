//! A game written out as a graph. The references walk this.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::cases::Form;
use crate::core::{Game, Score, Side, combine, mix};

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
#[derive(Clone, Debug, Eq)]
pub struct Tree {
    pub at: NodeId,
    pub(super) nodes: Arc<[Node]>,
    /// Stands for the nodes. A search hashes and compares a position at every step, and to read
    /// the whole graph each time would make it quadratic.
    pub(super) digest: u64,
    /// What the graphs that are made from this one keep to.
    pub(super) form: Form,
}

impl Hash for Tree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.at, self.digest).hash(state);
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.digest) == (other.at, other.digest)
            && (Arc::ptr_eq(&self.nodes, &other.nodes) || self.nodes == other.nodes)
    }
}

impl Tree {
    /// A graph in which every child comes after its parent, at node 0.
    pub(super) fn new(nodes: Arc<[Node]>) -> Self {
        let digest = nodes.iter().fold(0, |digest, node| match node {
            Node::Leaf(score) => combine(mix(digest), *score as u64),
            Node::Choice(side, children) => {
                let head = combine(digest, (children.len() as u64) << 1 | *side as u64);
                children.iter().fold(head, |digest, &child| combine(digest, child as u64))
            }
        });
        Self { at: 0, nodes, digest, form: Form::default() }
    }

    /// The part of an acyclic graph below `root`, numbered level by level from 0.
    pub fn rooted(nodes: &[Node], root: NodeId) -> Self {
        // A node may have a million leaves, and each should not cost a pass over the graph.
        if let Node::Leaf(score) = nodes[root] {
            return Self::new([Node::Leaf(score)].into());
        }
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
        Self::new(renumbered.collect())
    }

    pub fn node(&self) -> &Node {
        &self.nodes[self.at]
    }

    /// Computes something for every node from what was computed for its children.
    pub fn fold<T: Copy + Default>(&self, compute: impl Fn(&Node, &[T]) -> T) -> Vec<T> {
        let (mut results, mut below) = (vec![T::default(); self.nodes.len()], Vec::new());
        for (id, node) in self.nodes.iter().enumerate().rev() {
            below.clear();
            below.extend(node.children().iter().map(|&child| results[child]));
            results[id] = compute(node, &below);
        }
        results
    }

    /// The moves in the longest line from each node.
    pub fn heights(&self) -> Vec<usize> {
        self.fold(|_, below: &[usize]| below.iter().max().map_or(0, |height| height + 1))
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
        Self { at: *child, ..self.clone() }
    }

    fn score(&self) -> Score {
        match self.node() {
            Node::Leaf(score) => *score,
            Node::Choice(..) => 0,
        }
    }
}
