//! Graphs at and near the format's limits, where fixed arrays and small integers break.
//!
//! In a random graph of this size, hardly any one node matters. So the values are dealt from the
//! root down, and the best line is made to run through the deepest and the widest part.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::format::{MAX_SCORE, STRICT_NODES, STRICT_PLIES};
use super::plain::{Node, NodeId, Tree};
use crate::cases::{Case, Scale};
use crate::core::{Random, Score, Side};

/// The most links that are added to a tree, for each of its nodes.
const LINKS_A_NODE: usize = 3;

pub fn draw(random: &mut Random, scale: Scale) -> Tree {
    let most_nodes = scale.cost.min(STRICT_NODES.into()) as u32;
    let nodes = size(random, most_nodes).max(2);
    let plies = size(random, STRICT_PLIES).min(nodes - 1);
    let widest = size(random, nodes - plies);
    let mut sketch = Sketch::grown(random, nodes as usize, plies as usize, widest as usize);
    sketch.deal_values(random);

    let mut links = if random.random() { sketch.harmless_links(random) } else { Vec::new() };
    loop {
        let tree = sketch.with(&links);
        if links.is_empty() || tree.cost() <= scale.cost {
            return tree;
        }
        links.truncate(links.len() / 4);
    }
}

/// Often the limit, and at times near it. Otherwise 1 to 9 is as likely as 10 to 99, and so on.
fn size(random: &mut Random, limit: u32) -> u32 {
    match random.random_range(0..10) {
        0..4 => limit,
        4 => random.random_range(limit - limit / 10..=limit),
        _ => f64::from(limit).powf(random.random()) as u32,
    }
}

/// A node that has no number yet.
struct Draft {
    side: Side,
    depth: usize,
    value: Score,
    children: Vec<NodeId>,
}

/// A tree whose first nodes, from the root to `line_end`, are its longest and its best line.
struct Sketch {
    nodes: Vec<Draft>,
    line_end: NodeId,
    /// The chance that a child has its parent's side.
    extra_turns: f64,
}

impl Sketch {
    fn grown(random: &mut Random, nodes: usize, plies: usize, widest: usize) -> Self {
        let side = if random.random_ratio(1, 3) { Side::Second } else { Side::First };
        let mut sketch = Self {
            nodes: vec![Draft { side, depth: 0, value: 0, children: Vec::new() }],
            line_end: plies,
            extra_turns: if random.random_ratio(1, 4) { 0.2 } else { 0.0 },
        };
        (0..plies).for_each(|parent| sketch.add_child(random, parent));
        let wide = random.random_range(0..plies);
        (1..widest).for_each(|_| sketch.add_child(random, wide));
        let mut open: Vec<NodeId> = (0..sketch.nodes.len()).collect();
        open.retain(|&id| sketch.nodes[id].depth < plies);
        while sketch.nodes.len() < nodes {
            let (parent, child) = (open[random.random_range(0..open.len())], sketch.nodes.len());
            sketch.add_child(random, parent);
            open.extend((sketch.nodes[child].depth < plies).then_some(child));
        }
        sketch
    }

    fn add_child(&mut self, random: &mut Random, parent: NodeId) {
        let (Draft { side, depth, .. }, child) = (&self.nodes[parent], self.nodes.len());
        let side = if random.random_bool(self.extra_turns) { *side } else { !*side };
        self.nodes.push(Draft { side, depth: depth + 1, value: 0, children: Vec::new() });
        self.nodes[parent].children.push(child);
    }

    /// Each node's first child gets its value, and the others a worse one. Then they are shuffled.
    fn deal_values(&mut self, random: &mut Random) {
        let step = *[3, 1000, MAX_SCORE / 4].choose(random).expect("there are three");
        self.nodes[0].value = random.random_range(-step..=step) * 4;
        let best_last = random.random();
        for id in 0..self.nodes.len() {
            let Draft { side, value, .. } = self.nodes[id];
            let mut children = std::mem::take(&mut self.nodes[id].children);
            for (place, &child) in children.iter().enumerate() {
                let loss = if place == 0 { 0 } else { random.random_range(1..=step) };
                self.nodes[child].value = (value - side.sign() * loss).clamp(-MAX_SCORE, MAX_SCORE);
            }
            if best_last && id < self.line_end {
                children.reverse();
            } else {
                children.shuffle(random);
            }
            self.nodes[id].children = children;
        }
    }

    /// Further moves, each to a node on the next level that is worse than the best move.
    fn harmless_links(&self, random: &mut Random) -> Vec<(NodeId, NodeId)> {
        let mut levels = vec![Vec::new(); self.line_end + 1];
        self.nodes.iter().enumerate().for_each(|(id, node)| levels[node.depth].push(id));
        let link = |_| {
            let from = random.random_range(0..self.nodes.len());
            let Draft { side, depth, value, ref children } = self.nodes[from];
            let to = *levels.get(depth + 1).filter(|_| !children.is_empty())?.choose(random)?;
            let is_worse = side.sign() * self.nodes[to].value < side.sign() * value;
            (is_worse && !children.contains(&to)).then_some((from, to))
        };
        let mut links: Vec<_> = (0..LINKS_A_NODE * self.nodes.len()).filter_map(link).collect();
        links.sort_unstable();
        links.dedup();
        links.shuffle(random);
        links
    }

    fn with(&self, links: &[(NodeId, NodeId)]) -> Tree {
        let finished = |draft: &Draft| match draft.children[..] {
            [] => Node::Leaf(draft.value),
            _ => Node::Choice(draft.side, draft.children.clone()),
        };
        let mut nodes: Vec<Node> = self.nodes.iter().map(finished).collect();
        for &(from, to) in links {
            if let Node::Choice(_, children) = &mut nodes[from] {
                children.insert(0, to);
            }
        }
        Tree::rooted(&nodes, 0)
    }
}
