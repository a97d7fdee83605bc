//! Graphs and moves for people.

use super::format::word;
use super::plain::{Node, NodeId, Tree};
use crate::cases::Drawing;
use crate::core::{Game, Paint, Picture, Point, Shape};

/// A larger graph is drawn only in part.
const MOST_LINES: usize = 120;
const MOST_DISCS: usize = 48;

impl Drawing for Tree {
    fn after(&self, child: &NodeId) -> Self {
        self.play(child)
    }

    fn describe(&self, child: &NodeId) -> String {
        format!("{} goes from node {} to node {child}", word(self.side_to_move()), self.at)
    }

    /// An indented tree. A node with several parents is opened once.
    fn draw(&self) -> String {
        let (mut lines, mut opened) = (Vec::new(), Vec::new());
        let mut waiting = vec![(self.at, String::new(), String::new())];
        while let Some((id, branch, indent)) = waiting.pop() {
            if lines.len() == MOST_LINES {
                lines.push(format!("… and more: {} nodes in all", self.nodes.len()));
                break;
            }
            match &self.nodes[id] {
                Node::Leaf(score) => lines.push(format!("{branch}{id}: leaf {score}")),
                Node::Choice(side, _) if opened.contains(&id) => {
                    lines.push(format!("{branch}{id}: {} (as above)", word(*side)))
                }
                Node::Choice(side, children) => {
                    lines.push(format!("{branch}{id}: {}", word(*side)));
                    opened.push(id);
                    for (place, &child) in children.iter().enumerate().take(MOST_LINES).rev() {
                        let (branch, below) = if place + 1 == children.len() {
                            ("└─ ", "   ")
                        } else {
                            ("├─ ", "│  ")
                        };
                        waiting.push((
                            child,
                            format!("{indent}{branch}"),
                            format!("{indent}{below}"),
                        ));
                    }
                }
            }
        }
        lines.join("\n")
    }

    /// The whole graph, each node on the level of the longest way down to it.
    fn picture(&self, next: Option<&NodeId>) -> Option<Picture> {
        let next = next.copied();
        let shown = &self.nodes[..self.nodes.len().min(MOST_DISCS)];
        let links = || {
            shown.iter().enumerate().flat_map(|(id, node)| {
                node.children()
                    .iter()
                    .filter(|&&child| child < shown.len())
                    .map(move |&child| (id, child))
            })
        };
        let mut levels = vec![0; shown.len()];
        links().for_each(|(id, child)| levels[child] = levels[child].max(levels[id] + 1));
        let peers = |id: NodeId, among: usize| {
            levels[..among].iter().filter(|&&level| level == levels[id]).count() as f32
        };
        let width = (0..shown.len()).map(|id| peers(id, shown.len())).fold(2.0, f32::max) + 0.6;
        // Two levels in three are shifted, so that a link which skips one does not run through a node.
        let at = |id: NodeId| -> Point {
            let shift = [0.0, -0.3, 0.3][levels[id] % 3];
            (
                width * (peers(id, id) + 0.5) / peers(id, shown.len()) + shift,
                levels[id] as f32 + 0.5,
            )
        };

        let mut shapes: Vec<Shape> =
            links().map(|(id, child)| Shape::Line(at(id), at(child), Paint::Ink)).collect();
        if self.at < shown.len() {
            shapes.extend(
                next.filter(|&child| child < shown.len())
                    .map(|child| Shape::Line(at(self.at), at(child), Paint::Move)),
            );
            shapes.push(Shape::Disc(at(self.at), 0.4, Paint::Move));
        }
        for (id, node) in shown.iter().enumerate() {
            let (label, paint) = match node {
                Node::Leaf(score) => (score.to_string(), Paint::Ground),
                Node::Choice(side, _) => (word(*side).to_owned(), Paint::from(*side)),
            };
            let (x, y) = at(id);
            shapes.push(Shape::Disc((x, y), 0.33, paint));
            shapes.push(Shape::Label((x, y - 0.17), 0.14, format!("#{id}"), paint));
            shapes.push(Shape::Label(
                (x, y + 0.06),
                (1.0 / label.len() as f32).min(0.24),
                label,
                paint,
            ));
        }
        let height = levels.iter().max().map_or(1.0, |&level| level as f32 + 1.0);
        Some(Picture {
            size: (width, height),
            shapes,
            caption: format!(
                "at node {}; {} of {} nodes shown",
                self.at,
                shown.len(),
                self.nodes.len()
            ),
        })
    }
}
