//! Steps from a graph to simpler and to nearby ones.

use rand::RngExt;

use super::bulk::parts_of;
use super::format::MAX_SCORE;
use super::plain::{Node, NodeId, Tree};
use crate::campaign::Shrink;
use crate::cases::Case;
use crate::core::{Random, Score};

/// A graph with more nodes than this is first cut down in bulk.
const LARGE: usize = 32;

impl Tree {
    /// The graph with one node replaced.
    fn with(&self, id: NodeId, node: Node) -> Self {
        let mut nodes = self.nodes.to_vec();
        nodes[id] = node;
        self.derived(&nodes, self.at)
    }

    fn with_children(&self, id: NodeId, edit: impl FnOnce(&mut Vec<NodeId>)) -> Self {
        let mut node = self.nodes[id].clone();
        if let Node::Choice(_, children) = &mut node {
            edit(children);
        }
        self.with(id, node)
    }

    pub(super) fn scores(&self) -> impl Iterator<Item = (NodeId, Score)> {
        self.nodes.iter().enumerate().filter_map(|(id, node)| {
            if let Node::Leaf(score) = node { Some((id, *score)) } else { None }
        })
    }

    pub(super) fn values(&self) -> Vec<Score> {
        self.fold(|node, below: &[Score]| match node {
            Node::Leaf(score) => *score,
            Node::Choice(side, _) => side.best(below.iter().copied()).unwrap_or(0),
        })
    }

    /// The scores replaced by their ranks, which keeps every comparison between them.
    pub(super) fn ranked(&self) -> Self {
        let mut scores: Vec<Score> = self.scores().map(|(_, score)| score).chain([0]).collect();
        scores.sort_unstable();
        scores.dedup();
        let rank = |score: Score| scores.partition_point(|&other| other < score) as Score;
        self.rescored(|score| rank(score) - rank(0)).conformed(self.form)
    }
}

impl Shrink for Tree {
    fn size(&self) -> Vec<u64> {
        let moves = self.nodes.iter().map(|node| node.children().len() as u64).sum();
        let digits = self
            .scores()
            .map(|(_, score)| 2 * u64::from(score.unsigned_abs()) + u64::from(score < 0))
            .sum();
        vec![self.nodes.len() as u64, moves, digits]
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        let values = self.values();
        let bold = self.is_large().then(|| self.bold_steps()).into_iter().flatten();
        let inner = || (0..self.nodes.len()).filter(|&id| !self.nodes[id].children().is_empty());
        let links = || {
            inner().flat_map(|id| {
                self.nodes[id]
                    .children()
                    .iter()
                    .enumerate()
                    .map(move |(place, &child)| (id, place, child))
            })
        };

        let descended =
            self.node().children().iter().map(|&child| self.derived(&self.nodes, child));
        let solved = inner().map(move |id| self.with(id, Node::Leaf(values[id])));
        let fewer_moves = links()
            .filter(|&(id, ..)| self.nodes[id].children().len() > 1)
            .map(|(id, place, _)| self.with_children(id, |children| _ = children.remove(place)));
        let bypassed = links().flat_map(move |(id, place, child)| {
            self.nodes[child].children().iter().map(move |&grandchild| {
                self.with_children(id, |children| children[place] = grandchild)
            })
        });
        let lower = self.scores().flat_map(move |(id, score)| {
            let parts = parts_of(score.unsigned_abs() as usize);
            let parts = parts.map(move |part| part as Score * score.signum());
            ([0, score.abs()].into_iter().chain(parts).chain([score - score.signum()]))
                .map(move |lower| self.with(id, Node::Leaf(lower)))
        });
        let size = self.size();
        (bold
            .chain(descended)
            .chain(solved)
            .chain(fewer_moves)
            .chain(bypassed)
            .chain([self.ranked()])
            .chain(lower))
        .filter(move |tree| tree.size() < size)
    }

    fn is_large(&self) -> bool {
        self.nodes.len() > LARGE
    }

    fn varied(&self, random: &mut Random) -> Self {
        let id = random.random_range(0..self.nodes.len());
        let varied = match &self.nodes[id] {
            Node::Leaf(score) => self.with(
                id,
                Node::Leaf((score + random.random_range(-2..=2)).clamp(-MAX_SCORE, MAX_SCORE)),
            ),
            Node::Choice(side, children) => {
                let place = random.random_range(0..children.len());
                let other = random.random_range(id + 1..self.nodes.len());
                match random.random_range(0..4) {
                    0 => self.with(id, Node::Choice(!*side, children.clone())),
                    1 => self.with_children(id, |children| children.swap(0, place)),
                    _ => self.with_children(id, |children| children[place] = other),
                }
            }
        };
        // A new link can lengthen a line past the format's limit.
        if varied.dimensions()[0] <= self.dimensions()[0] { varied } else { self.clone() }
    }
}
