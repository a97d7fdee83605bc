//! What a finding in a user's game draws. These types are part of the JSON format.

use super::Frame;

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Scene {
    /// The position, with the move played and the best one.
    pub board: Frame,
    #[cfg_attr(feature = "report", serde(default, serialize_with = "super::on_one_line"))]
    pub proof: Option<Proof>,
}

/// The small tree that proves a finding.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Proof {
    pub root: Fork,
    /// How to read its values.
    pub legend: String,
}

/// A node of that tree.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(default))]
pub struct Fork {
    /// The move to it. The root has none.
    pub name: String,
    pub track: Track,
    /// Only the nodes on a line have a board, and only those have children.
    pub board: Option<Frame>,
    /// Who moves, or how the line ends.
    pub turn: String,
    /// What is true of it. It is empty if that would take too long to find.
    pub worth: String,
    pub call: Option<Searching>,
    pub is_first_wrong: bool,
    pub children: Vec<Fork>,
    /// The moves that are not among those.
    pub more: usize,
}

/// The line that a node lies on. One that lies on two has the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub enum Track {
    Played,
    Best,
    #[default]
    Other,
}

/// What the search did at a node, where its own calls are known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub enum Searching {
    Called { window: String, returned: String },
    CutOff,
}
