//! Random graphs. Nearly every profile turns one or two of the same knobs.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::format::MAX_SCORE;
use super::plain::{Node, NodeId, Tree};
use crate::cases::{HARD, LARGEST, Profile, Scale, lightened};
use crate::core::{Random, Score, Side};

pub const PROFILES: &[Profile<Tree>] = &[
    Profile {
        name: "ragged",
        about: "plain trees of uneven width and depth",
        weight: 10,
        draw: |random, scale| Knobs::usual(random, scale).grow(random, scale),
    },
    Profile {
        name: "wide",
        about: "up to twelve moves a node",
        weight: 5,
        draw: |random, scale| {
            Knobs { branching: 2..=12, depth: 3, ..Knobs::usual(random, scale) }.grow(random, scale)
        },
    },
    Profile {
        name: "deep",
        about: "long lines with few choices, for deep cut-offs",
        weight: 10,
        draw: |random, scale| {
            Knobs { branching: 1..=2, depth: scale.top(3, 24), ..Knobs::shared(random, scale) }
                .grow(random, scale)
        },
    },
    Profile {
        name: "extra-turns",
        about: "the same side often moves again",
        weight: 12,
        draw: |random, scale| {
            Knobs { extra_turns: 35, ..Knobs::usual(random, scale) }.grow(random, scale)
        },
    },
    Profile {
        name: "ties",
        about: "scores of -1, 0 and 1",
        weight: 8,
        draw: |random, scale| {
            Knobs { spread: 1, ..Knobs::shared(random, scale) }.grow(random, scale)
        },
    },
    Profile {
        name: "extremes",
        about: "scores at the limits, past any small \"infinity\"",
        weight: 8,
        draw: |random, scale| {
            Knobs { spread: MAX_SCORE, extremes: 40, ..Knobs::shared(random, scale) }
                .grow(random, scale)
        },
    },
    Profile {
        name: "best-first",
        about: "the best move is nearly always first",
        weight: 4,
        draw: |random, scale| {
            Knobs { best_first: Some(90), ..Knobs::shared(random, scale) }.grow(random, scale)
        },
    },
    Profile {
        name: "worst-first",
        about: "the best move is always last",
        weight: 8,
        draw: |random, scale| {
            Knobs { best_first: Some(0), ..Knobs::shared(random, scale) }.grow(random, scale)
        },
    },
    Profile {
        name: "transpositions",
        about: "nodes reached by several ways, at different depths and under different windows",
        weight: 35,
        draw: |random, scale| {
            Knobs { extra_turns: 15, ..Knobs::shared(random, scale) }.grow(random, scale)
        },
    },
    Profile {
        name: HARD,
        about: "thousands of nodes and many transpositions",
        weight: 0,
        draw: hard,
    },
    Profile {
        name: LARGEST,
        about: "the most nodes, the longest lines and the most moves at a node, alone and together",
        weight: 0,
        draw: super::largest::draw,
    },
];

/// Wide layers, each pointing at random into the next, so that every node meets many windows.
fn hard(random: &mut Random, _: Scale) -> Tree {
    const WIDTH: usize = 400;
    const PLIES: usize = 14;
    let mut nodes: Vec<Node> =
        (0..WIDTH).map(|_| Node::Leaf(random.random_range(-100_000..=100_000))).collect();
    for height in 1..=PLIES {
        let side = if (PLIES - height).is_multiple_of(2) { Side::First } else { Side::Second };
        let below = nodes.len() - WIDTH..nodes.len();
        for _ in 0..WIDTH {
            let moves = 0..random.random_range(3..=5);
            nodes.push(Node::Choice(
                side,
                moves.map(|_| random.random_range(below.clone())).collect(),
            ));
        }
    }
    Tree::rooted(&nodes, nodes.len() - 1)
}

/// Chances are in per cent.
struct Knobs {
    branching: RangeInclusive<u32>,
    depth: u32,
    /// Past this many nodes, every open branch is closed.
    nodes: usize,
    early_leaves: u32,
    extra_turns: u32,
    transpositions: u32,
    /// Scores lie within this of zero.
    spread: Score,
    /// The chance that a score is at the end of its range.
    extremes: u32,
    /// The chance that a node's moves go from best to worst, and not the reverse. By default they are shuffled.
    best_first: Option<u32>,
}

struct Grown {
    value: Score,
    height: u32,
}

/// A graph being built from its leaves up. Only finished nodes are pointed at, so no cycle forms.
struct Growth<'a> {
    knobs: &'a Knobs,
    random: &'a mut Random,
    nodes: Vec<Node>,
    facts: Vec<Grown>,
}

impl Knobs {
    fn usual(random: &mut Random, scale: Scale) -> Self {
        Self {
            branching: random.random_range(1..=2)..=random.random_range(2..=scale.top(2, 4)),
            depth: random.random_range(2..=scale.top(2, 8)),
            nodes: scale.top(10, 150) as usize,
            early_leaves: 12,
            extra_turns: 0,
            transpositions: 0,
            spread: *[3, 9, 9, 100].choose(random).unwrap_or(&9),
            extremes: 0,
            best_first: None,
        }
    }

    fn shared(random: &mut Random, scale: Scale) -> Self {
        Self {
            transpositions: random.random_range(20..=55),
            depth: random.random_range(3..=scale.top(4, 10)),
            ..Self::usual(random, scale)
        }
    }

    fn grow(&self, random: &mut Random, scale: Scale) -> Tree {
        let side = if random.random_ratio(1, 5) { Side::Second } else { Side::First };
        let mut growth = Growth { knobs: self, random, nodes: Vec::new(), facts: Vec::new() };
        let root = growth.choice(side, self.depth);
        lightened(Tree::rooted(&growth.nodes, root), scale.cost.saturating_mul(4))
    }
}

impl Growth<'_> {
    fn chance(&mut self, percent: u32) -> bool {
        self.random.random_ratio(percent, 100)
    }

    fn add(&mut self, node: Node, value: Score, height: u32) -> NodeId {
        self.nodes.push(node);
        self.facts.push(Grown { value, height });
        self.nodes.len() - 1
    }

    fn child(&mut self, parent: Side, depth: u32) -> NodeId {
        let side = if self.chance(self.knobs.extra_turns) { parent } else { !parent };
        let full = self.nodes.len() >= self.knobs.nodes;
        if depth > 0
            && self.knobs.transpositions > 0
            && (full || self.chance(self.knobs.transpositions))
        {
            // A node nearly as tall as there is room for keeps the graph deep, and the choice varied.
            let fits = |&id: &NodeId| {
                matches!(self.nodes[id], Node::Choice(mover, _) if mover == side)
                    && (depth.saturating_sub(3)..=depth).contains(&self.facts[id].height)
            };
            if let Some(id) = (0..self.nodes.len()).rev().filter(fits).take(12).choose(self.random)
            {
                return id;
            }
        }
        if depth == 0 || full || self.chance(self.knobs.early_leaves) {
            self.leaf()
        } else {
            self.choice(side, depth)
        }
    }

    fn leaf(&mut self) -> NodeId {
        let spread = self.knobs.spread;
        let mut score = self.random.random_range(-spread..=spread);
        if self.chance(self.knobs.extremes) {
            score = score.signum() * (spread - self.random.random_range(0..=1));
        }
        self.add(Node::Leaf(score), score, 0)
    }

    fn choice(&mut self, side: Side, depth: u32) -> NodeId {
        let count = self.random.random_range(self.knobs.branching.clone());
        let mut children: Vec<NodeId> = (0..count).map(|_| self.child(side, depth - 1)).collect();
        children.shuffle(self.random);
        if let Some(percent) = self.knobs.best_first {
            let direction = if self.chance(percent) { -side.sign() } else { side.sign() };
            children.sort_by_cached_key(|&child| direction * self.facts[child].value);
        }
        let value = side.best(children.iter().map(|&child| self.facts[child].value)).unwrap_or(0);
        let height = children.iter().map(|&child| self.facts[child].height + 1).max().unwrap_or(0);
        self.add(Node::Choice(side, children), value, height)
    }
}
