//! Steps that take much off a large graph at once.
//!
//! A fault at the top of a range needs some size in one dimension, such as 256 nodes or 65 plies.
//! Each step keeps one dimension or cuts it by a fraction, so a few rounds find the edge.

use super::plain::{Node, NodeId, Tree};
use crate::core::Score;

/// Sizes below `whole`, in rising order: ever larger fractions of it, and then ever closer to it.
pub(super) fn parts_of(whole: usize) -> impl Iterator<Item = usize> {
    let bits = whole.max(1).ilog2();
    let fractions = (1..=bits).rev().map(move |halvings| whole >> halvings);
    fractions.chain((2..=bits).map(move |halvings| whole - (whole >> halvings)))
}

/// One way to cut a graph down.
#[derive(Clone, Copy)]
enum Cut {
    /// Keeps this many nodes, those nearest the root.
    Nodes(usize),
    /// Keeps this many moves at each node, with its best move among them.
    Moves(usize),
    /// Keeps the moves on a longest line, and the best moves beside it as leaves.
    LongestLine { with_best_moves: bool },
    /// Starts this many moves down a longest line.
    Down(usize),
    /// Keeps the node with the most moves, each as a leaf.
    Widest,
    /// Keeps one way to each node.
    Links,
    /// Makes every score 0.
    Scores,
    /// Replaces the scores by their ranks.
    Ranks,
}

impl Tree {
    pub(super) fn bold_steps(&self) -> impl Iterator<Item = Self> {
        let (values, heights) = (self.values(), self.heights());
        let widest = self.nodes[self.widest()].children().len();
        let lines = [false, true].map(|with_best_moves| Cut::LongestLine { with_best_moves });
        let cuts = (lines.into_iter().chain([Cut::Widest, Cut::Links, Cut::Scores, Cut::Ranks]))
            .chain(parts_of(self.nodes.len()).map(Cut::Nodes))
            .chain(parts_of(widest).map(Cut::Moves))
            .chain(parts_of(heights[0]).map(Cut::Down));
        cuts.map(move |cut| self.cut(cut, &values, &heights))
    }

    pub(super) fn widest(&self) -> NodeId {
        (0..self.nodes.len()).max_by_key(|&id| self.nodes[id].children().len()).unwrap_or(0)
    }

    fn cut(&self, cut: Cut, values: &[Score], heights: &[usize]) -> Self {
        let deepest = |&id: &NodeId| {
            self.nodes[id].children().iter().copied().max_by_key(|&child| heights[child])
        };
        let best = |id: NodeId| {
            self.nodes[id].children().iter().copied().find(|&child| values[child] == values[id])
        };
        let longest_line = || std::iter::successors(Some(0), deepest);
        match cut {
            Cut::Nodes(count) => self.keeping(0, values, |_| move |_, child| child < count),
            Cut::Moves(count) => self.keeping(0, values, |id| {
                let (children, best) = (self.nodes[id].children(), best(id));
                let room =
                    count - usize::from(!children.iter().take(count).any(|&id| Some(id) == best));
                move |place, child| place < room || Some(child) == best
            }),
            Cut::LongestLine { with_best_moves } => {
                let line: Vec<NodeId> = longest_line().collect();
                self.keeping(0, values, |id| {
                    let on_line = line.binary_search(&id).is_ok();
                    let kept = [deepest(&id), best(id).filter(|_| with_best_moves)];
                    move |_, child| on_line && kept.contains(&Some(child))
                })
            }
            Cut::Down(moves) => {
                self.derived(&self.nodes, longest_line().nth(heights[0] - moves).unwrap_or(0))
            }
            Cut::Widest => {
                let widest = self.widest();
                self.keeping(widest, values, |id| move |_, _| id == widest)
            }
            Cut::Links => {
                // The last parent is the deepest one, so the longest lines stay.
                let mut parents = vec![0; self.nodes.len()];
                for (id, node) in self.nodes.iter().enumerate() {
                    node.children().iter().for_each(|&child| parents[child] = id);
                }
                let parents = &parents;
                self.keeping(0, values, |id| move |_, child| parents[child] == id)
            }
            Cut::Scores => self.keeping(0, &vec![0; values.len()], |_| |_, _| true),
            Cut::Ranks => self.ranked(),
        }
    }

    /// The graph below `root` with the moves that each node's test keeps, given their place and
    /// their child. A node with none left becomes a leaf of its value.
    fn keeping<Test: Fn(usize, NodeId) -> bool>(
        &self,
        root: NodeId,
        values: &[Score],
        test_for: impl Fn(NodeId) -> Test,
    ) -> Self {
        let thinned = |(id, node): (NodeId, &Node)| {
            let (keeps, children) = (test_for(id), node.children().iter().copied().enumerate());
            let kept: Vec<NodeId> =
                children.filter(|&(place, child)| keeps(place, child)).map(|(_, id)| id).collect();
            match node {
                Node::Choice(side, _) if !kept.is_empty() => Node::Choice(*side, kept),
                _ => Node::Leaf(values[id]),
            }
        };
        self.derived(&self.nodes.iter().enumerate().map(thinned).collect::<Vec<Node>>(), root)
    }
}
