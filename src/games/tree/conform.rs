//! Makes a graph one that a textbook search can be given. It is never made larger.

use super::plain::{Node, NodeId, Tree};
use crate::cases::Form;
use crate::core::{Game, Score, Side};

impl Tree {
    /// As [`Tree::rooted`], for a graph that is made from this one and must keep its form.
    pub(super) fn derived(&self, nodes: &[Node], root: NodeId) -> Self {
        Self::rooted(nodes, root).conformed(self.form)
    }

    pub(super) fn conformed(self, form: Form) -> Self {
        let tree = if form.alternating { self.alternating() } else { self };
        let tree = if let Some(range) = form.scores { tree.scored_within(range) } else { tree };
        Self { form, ..tree }
    }

    /// A node takes its side from its first parent, and moves to it from the same side are cut.
    fn alternating(self) -> Self {
        let (sign, values) = (self.side_to_move().sign(), self.values());
        let mut sides = vec![None; self.nodes.len()];
        sides[self.at] = Some(Side::First);
        let mut nodes = self.nodes.to_vec();
        for (id, node) in nodes.iter_mut().enumerate() {
            let Some(side) = sides[id] else { continue };
            let mut children = node.children().to_vec();
            children.retain(|&child| {
                *sides[child].get_or_insert(!side) != side
                    || self.nodes[child].children().is_empty()
            });
            // With min at the root the scores are negated too, so that it is the same game.
            *node = if children.is_empty() {
                Node::Leaf(values[id] * sign)
            } else {
                Node::Choice(side, children)
            };
        }
        if nodes[..] == self.nodes[..] { self } else { Self::rooted(&nodes, self.at) }
    }

    /// The scores are shifted into the range, or squeezed if they are spread wider than it is.
    fn scored_within(self, (least, most): (Score, Score)) -> Self {
        let scores = || self.scores().map(|(_, score)| i64::from(score));
        let (low, high) = (scores().min().unwrap_or(0), scores().max().unwrap_or(0));
        let (least, most) = (i64::from(least), i64::from(most));
        let moved = |score: i64| match high - low {
            spread if spread > most - least => {
                least + ((score - low) * (most - least) + spread / 2) / spread
            }
            _ => score + (least - low).max(0) - (high - most).max(0),
        };
        Self { at: self.at, ..self.rescored(|score| moved(score.into()) as Score) }
    }

    /// The same nodes, with another score at each leaf.
    pub(super) fn rescored(&self, new: impl Fn(Score) -> Score) -> Self {
        let nodes = self.nodes.iter().map(|node| match node {
            Node::Leaf(score) => Node::Leaf(new(*score)),
            choice @ Node::Choice(..) => choice.clone(),
        });
        Self::new(nodes.collect())
    }
}
