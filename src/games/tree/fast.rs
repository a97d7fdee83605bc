//! The graph as alpha-beta walks it: a state is a node's number, and a move is a child's place.

use super::plain::{Node, NodeId, Tree};
use crate::core::{Side, Value, combine};
use crate::search::{FastRules, MoveCode, MoveList, Stage, Technique, Techniques, Wide};

pub struct Rules {
    graph: Tree,
}

impl FastRules for Rules {
    type Plain = Tree;
    type State = NodeId;
    type Slot = Wide;

    /// A graph has no knowledge to offer. Its moves are tried in the order written.
    const TECHNIQUES: Techniques = Techniques::of(&[Technique::Table, Technique::NullWindows]);

    fn new(tree: &Tree) -> (Self, NodeId) {
        (Self { graph: tree.clone() }, tree.at)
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
        Some(combine(self.graph.digest, at as u64))
    }
}
