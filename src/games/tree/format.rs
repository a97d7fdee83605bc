//! The text format: a count of cases, and for each a count of nodes and one line a node.

use std::fmt;

use super::plain::{Node, NodeId, Tree};
use crate::contest::{Format, Layout, Limits};
use crate::core::{MAX_PLIES, Score, Side};
use crate::games::write_line;
use crate::text::{MAX_CASES, ReadError, Reader};

/// Two scores still add up within 32 bits.
pub const MAX_SCORE: Score = 1_000_000_000;
const MAX_NODES: i64 = 1_000_000;
/// The limits that stand in for a statement's.
pub const STRICT_NODES: u32 = 10_000;
pub const STRICT_PLIES: u32 = 100;

impl Format for Tree {
    const BOUNDARIES: &'static str = include_str!("boundaries.in");

    fn read(
        reader: &mut Reader,
        limits: Limits,
        each: &mut dyn FnMut(Self),
    ) -> Result<Layout, ReadError> {
        let count = reader.number("the number of cases", 0..=MAX_CASES as i64)?;
        for _ in 0..count {
            reader.begin_case()?;
            each(read_case(reader, limits)?);
        }
        reader.finish_counted(format_args!("case {count} of {count}")).map(|()| Layout::Plain)
    }

    fn write(&self, text: &mut String) {
        write_line(text, format_args!("{}", self.nodes.len()));
        for node in self.nodes.iter() {
            match node {
                Node::Leaf(score) => write_line(text, format_args!("leaf {score}")),
                Node::Choice(side, children) => {
                    let listed =
                        fmt::from_fn(|f| children.iter().try_for_each(|id| write!(f, " {id}")));
                    write_line(text, format_args!("{} {}{listed}", word(*side), children.len()));
                }
            }
        }
    }
}

fn read_case(reader: &mut Reader, limits: Limits) -> Result<Tree, ReadError> {
    let count = reader
        .number("the number of nodes", 1..=limits.pick(MAX_NODES, STRICT_NODES.into()))?
        as usize;
    let deepest = limits.pick(MAX_PLIES, STRICT_PLIES as usize);
    let mut nodes = Vec::new();
    // The longest way down to each node that is pointed at and not yet read.
    let mut depths = rustc_hash::FxHashMap::from_iter([(0, 0)]);
    for id in 0..count {
        let mark = reader.mark();
        let node = read_node(reader, id, count)?;
        match depths.remove(&id) {
            Some(depth) if depth > deepest => {
                return Err(reader.error_since(
                    mark,
                    format_args!("node {id} lies over {deepest} moves below the root"),
                ));
            }
            Some(depth) => {
                for &child in node.children() {
                    let known = depths.entry(child).or_insert(0);
                    *known = (depth + 1).max(*known);
                }
            }
            None if limits == Limits::Statement => {
                return Err(reader.error_since(mark, format_args!("no move leads to node {id}")));
            }
            None => {}
        }
        nodes.push(node);
    }
    Ok(Tree::new(nodes.into()))
}

fn read_node(reader: &mut Reader, id: NodeId, count: usize) -> Result<Node, ReadError> {
    let side = match reader.word(&["max", "min", "leaf"])? {
        0 => Side::First,
        1 => Side::Second,
        _ => {
            let score = reader.number(
                format_args!("node {id}'s score"),
                (-MAX_SCORE).into()..=MAX_SCORE.into(),
            )?;
            return Ok(Node::Leaf(score as Score));
        }
    };
    let mut children = Vec::new();
    for _ in 0..reader.number(format_args!("node {id}'s number of children"), 1..=MAX_NODES)? {
        let child = reader.number(format_args!("a child of node {id}"), 0..=i64::MAX)?;
        children.push(match usize::try_from(child) {
            Ok(child) if child <= id => {
                let rule = "a child must come after its parent, which rules out cycles";
                return Err(
                    reader.error(format_args!("node {id} points back at node {child}: {rule}"))
                );
            }
            Ok(child) if child < count => child,
            _ => {
                return Err(reader.error(format_args!(
                    "node {id} points past the last node, which is {}",
                    count - 1
                )));
            }
        });
    }
    Ok(Node::Choice(side, children))
}

pub fn word(side: Side) -> &'static str {
    ["max", "min"][side as usize]
}
