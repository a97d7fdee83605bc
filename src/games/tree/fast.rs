//! The graph as alpha-beta walks it: a state is a node's number, and a move is a child's place.

use super::plain::{Node, NodeId, Tree};
use crate::game::Side;
use crate::mix::{combine, mix};
use crate::search::{FastRules, MoveCode, MoveList, Stage, Technique, Techniques, Value};

pub struct Rules {
    graph: Tree,
    /// Stands for the whole graph in every key.
    salt: u64,
}

impl FastRules for Rules {
    type Plain = Tree;
    type State = NodeId;

    /// A graph has no knowledge to offer. Its moves are tried in the order written.
    const TECHNIQUES: Techniques = Techniques::of(&[Technique::Table, Technique::NullWindows]);

    fn new(tree: &Tree) -> (Self, NodeId) {
        let salt = tree.nodes.iter().fold(0, |salt, node| match node {
            Node::Leaf(score) => combine(mix(salt), *score as u64),
            Node::Choice(side, children) => {
                let head = combine(salt, (children.len() as u64) << 1 | *side as u64);
                children.iter().fold(head, |salt, &child| combine(salt, child as u64))
            }
        });
        (Self { graph: tree.clone(), salt }, tree.at)
    }

    fn plain(&self, &at: &NodeId) -> Tree {
        Tree { at, ..self.graph.clone() }
    }

    fn plain_move(&self, at: &NodeId, mv: MoveCode) -> NodeId {
        self.play(at, mv)
    }

    fn side(&self, &at: &NodeId) -> Side {
        if matches!(self.graph.nodes[at], Node::Choice(Side::Second, _)) {
            Side::Second
        } else {
            Side::First
        }
    }

    fn is_over(&self, &at: &NodeId) -> bool {
        matches!(self.graph.nodes[at], Node::Leaf(_))
    }

    fn banked(&self, &at: &NodeId) -> Value {
        if let Node::Leaf(score) = self.graph.nodes[at] { score.into() } else { 0 }
    }

    fn generate(
        &self,
        &at: &NodeId,
        stage: Stage,
        _: Option<Value>,
        list: &mut MoveList,
    ) -> Option<Value> {
        if stage == Stage::Quiet {
            (0..self.graph.nodes[at].children().len())
                .for_each(|place| list.push(MoveCode(place as u32), 0));
        }
        None
    }

    fn allows(&self, &at: &NodeId, mv: MoveCode) -> bool {
        (mv.0 as usize) < self.graph.nodes[at].children().len()
    }

    fn play(&self, &at: &NodeId, mv: MoveCode) -> NodeId {
        self.graph.nodes[at].children()[mv.0 as usize]
    }

    fn key(&self, &at: &NodeId) -> Option<u64> {
        Some(combine(self.salt, at as u64))
    }
}
