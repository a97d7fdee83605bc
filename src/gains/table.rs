//! The measured rows. Their fields are part of the JSON format.

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

use super::Ratio;
use crate::core::grouped;

/// Where a figure comes from, from the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub enum Basis {
    Run,
    /// Exact, but counted with a cache and not run.
    Counted,
    /// Worked out from a part of the tree.
    Estimated,
    /// The budget was hit, so the true figure is larger.
    Bound,
}

impl Basis {
    /// A count, marked with its basis.
    pub fn mark(self, count: u64) -> String {
        let count =
            if count < 10_u64.pow(12) { grouped(count) } else { format!("{:.2e}", count as f64) };
        match self {
            Self::Run => count,
            Self::Counted => format!("*{count}"),
            Self::Estimated => format!("~{count}"),
            Self::Bound => format!(">{count}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub enum Section {
    /// Each row adds to the one above.
    Ladder,
    /// Everything is on but one technique.
    Ablation,
    /// The most or the fewest nodes that plain alpha-beta could take on a user's game.
    Limit,
}

/// One solver's work, summed over the positions.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Row {
    pub name: String,
    pub section: Section,
    /// The switches that are on, sorted, if the user gave any. The name is not enough to match a
    /// baseline's row, since what "+ table" includes depends on the order of the switches.
    #[cfg_attr(feature = "report", serde(default, skip_serializing_if = "Option::is_none"))]
    pub switches: Option<Vec<String>>,
    /// `plain` or `fast`.
    pub rules: String,
    pub basis: Basis,
    /// The positions that were counted and not run.
    pub counted: usize,
    /// The positions on which the budget was hit.
    pub over_budget: usize,
    pub nodes: u64,
    pub median_nodes: u64,
    pub worst_nodes: u64,
    pub leaves: u64,
    pub cutoffs: u64,
    pub first_move_share: Option<f64>,
    pub table_hits: u64,
    pub branching_factor: Option<f64>,
    /// The time of what was run.
    pub seconds: f64,
    /// Minimax's nodes over this row's.
    pub ratio_to_minimax: Option<f64>,
    #[cfg_attr(feature = "report", serde(default))]
    pub gain: Option<Gain>,
    pub growth: Vec<Growth>,
}

/// Another row's work over this one's: the row above, or in an ablation the one with all on.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Gain {
    pub against: String,
    pub nodes: Ratio,
    /// If both rows were run on every position.
    pub time: Option<Ratio>,
}

/// A row's work on the positions of one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Growth {
    pub depth: u64,
    pub median_nodes: u64,
    pub basis: Basis,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Measured {
    /// Whether the game and the searches are the user's. Those report no leaves, cut-offs or hits.
    #[cfg_attr(feature = "report", serde(default))]
    pub own_game: bool,
    pub positions: usize,
    /// The positions on which at least two rows finished, so that their values could be compared.
    pub checked: usize,
    /// Minimax first, but for chess engines.
    pub rows: Vec<Row>,
    /// Each value that differs from the most trusted row's.
    pub discrepancies: Vec<String>,
    /// What else the reader should know, a sentence each.
    #[cfg_attr(feature = "report", serde(default))]
    pub notes: Vec<String>,
}

impl Measured {
    /// The names of the rows that frame a user's own.
    pub const NAIVE: &str = "(naive minimax)";
    pub const PERFECT: &str = "(perfect ordering)";

    /// Two built-in rows that stand beside the ladder: no row's gain is measured against them.
    pub(super) const MEMO: &str = "memo";
    pub(super) const FAST_MINIMAX: &str = "minimax, fast";

    pub fn row(&self, name: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.name == name)
    }

    /// The row that stands for the same search as one of another run.
    pub fn twin_of(&self, other: &Row) -> Option<&Row> {
        let is_alike = |row: &&Row| row.switches == other.switches;
        self.searches()
            .filter(is_alike)
            .find(|row| row.switches.is_some() || row.name == other.name)
    }

    /// The last of the variants, or the row with all on.
    pub fn top(&self) -> Option<&Row> {
        self.rows.iter().rfind(|row| row.section == Section::Ladder)
    }

    /// The rows of searches, and not of the limits that frame them.
    pub fn searches(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.section != Section::Limit)
    }

    /// From minimax on, the rows that are each held against the one before.
    pub(super) fn ladder(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| self.is_on_ladder(row))
    }

    pub(super) fn is_on_ladder(&self, row: &Row) -> bool {
        let is_aside = !self.own_game && [Self::MEMO, Self::FAST_MINIMAX].contains(&&*row.name);
        row.section != Section::Ablation && !is_aside
    }

    /// For a row that finished below one that did not: that row, and the least that the gain can be.
    pub(super) fn least_gain(&self, row: &Row) -> Option<(&Row, f64)> {
        let mut steps = self.ladder().zip(self.ladder().skip(1));
        let (above, _) = steps.find(|(_, below)| below.name == row.name)?;
        (above.basis == Basis::Bound && row.basis != Basis::Bound && row.nodes > 0)
            .then(|| (above, above.nodes as f64 / row.nodes as f64))
    }

    /// A table of chess engines has no row for minimax, nor for perfect ordering.
    pub fn is_of_engines(&self) -> bool {
        self.own_game && self.row(Self::NAIVE).is_none()
    }

    pub(super) fn perfect(&self) -> Option<&Row> {
        self.row(Self::PERFECT)
    }

    /// The searches that take more nodes than they did in `old`, on the same positions.
    pub fn worse_than(&self, old: &Self) -> Vec<String> {
        let worse = |row: &Row| {
            let before = old.twin_of(row)?;
            let (then, now) = (before.basis.mark(before.nodes), row.basis.mark(row.nodes));
            (row.nodes > before.nodes)
                .then(|| format!("\"{}\" took {then} nodes, and now takes {now}", row.name))
        };
        self.searches().filter_map(worse).collect()
    }

    /// At most four rows that mark the main steps, each with a short name.
    pub fn main_rows(&self) -> Vec<(&str, &Row)> {
        let mut ladder = self.rows.iter().filter(|row| row.section == Section::Ladder);
        let marks = if self.is_of_engines() {
            [ladder.next(), ladder.next(), ladder.next(), ladder.next_back()]
                .map(|row| row.map(|row| (row.name.as_str(), row)))
        } else if self.own_game {
            let [first, last] = [ladder.next(), ladder.next_back()]
                .map(|row| row.map(|row| (row.name.as_str(), row)));
            let limit = |short, name| Some((short, self.row(name)?));
            [limit("minimax", Self::NAIVE), first, last, limit("perfect", Self::PERFECT)]
        } else {
            let [naive, memo, pruned] =
                ["minimax", Self::MEMO, "alpha-beta"].map(|name| Some((name, self.row(name)?)));
            [naive, memo, pruned, self.top().map(|row| ("everything on", row))]
        };
        marks.into_iter().flatten().collect()
    }
}
