//! The measured rows, and how they print.

use std::fmt::{self, Display};

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

use crate::columns::{Columns, grouped, seconds};

/// Where a figure comes from, from the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub enum Basis {
    Run,
    /// Exact, but counted with a cache and not run.
    Counted,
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
}

/// One solver's work, summed over the positions.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Row {
    pub name: String,
    pub section: Section,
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
    pub growth: Vec<Growth>,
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
    pub positions: usize,
    /// The positions on which at least two rows finished, so that their values could be compared.
    pub checked: usize,
    /// Minimax first.
    pub rows: Vec<Row>,
    /// Each value that differs from the most trusted row's.
    pub discrepancies: Vec<String>,
}

impl Measured {
    /// What the marks in the columns mean.
    pub const LEGEND: &str = "Gain is minimax's nodes over the row's. * is counted exactly, not run. > and < are bounds: the budget was hit, or part was not run.";

    /// The rows that take more nodes than they did in `old`, on the same positions.
    pub fn worse_than(&self, old: &Self) -> Vec<String> {
        let worse = |row: &Row| {
            let before = old.rows.iter().find(|before| before.name == row.name)?;
            let (then, now) = (before.basis.mark(before.nodes), row.basis.mark(row.nodes));
            (row.nodes > before.nodes)
                .then(|| format!("\"{}\" took {then} nodes, and now takes {now}", row.name))
        };
        self.rows.iter().filter_map(worse).collect()
    }

    /// The rows as text.
    pub fn columns(&self) -> Columns {
        let mut columns = Columns::new([
            "",
            "rules",
            "nodes",
            "median",
            "worst",
            "leaves",
            "cut-offs",
            "on 1st",
            "table hits",
            "branching",
            "time",
            "gain",
        ]);
        let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
        let naive_is_bound = self.rows.first().is_some_and(|naive| naive.basis == Basis::Bound);
        for row in &self.rows {
            let median_basis = match self.positions.div_ceil(2) {
                half if row.over_budget >= half => Basis::Bound,
                half if row.over_budget + row.counted >= half => row.basis,
                _ => Basis::Run,
            };
            let sign = if row.basis == Basis::Bound {
                "<"
            } else if naive_is_bound {
                ">"
            } else {
                ""
            };
            let gain = |ratio: f64| {
                if ratio < 100.0 { format!("{ratio:.1}") } else { Basis::Run.mark(ratio as u64) }
            };
            columns.push([
                row.name.clone(),
                row.rules.clone(),
                row.basis.mark(row.nodes),
                median_basis.mark(row.median_nodes),
                row.basis.mark(row.worst_nodes),
                row.basis.mark(row.leaves),
                grouped(row.cutoffs),
                or_dash(row.first_move_share.map(|share| format!("{:.0}%", share * 100.0))),
                grouped(row.table_hits),
                or_dash(row.branching_factor.map(|factor| format!("{factor:.2}"))),
                or_dash((row.seconds > 0.0).then(|| {
                    format!(
                        "{}{}",
                        if row.basis == Basis::Run { "" } else { ">" },
                        seconds(row.seconds)
                    )
                })),
                or_dash(row.ratio_to_minimax.map(|ratio| format!("{sign}{}×", gain(ratio)))),
            ]);
        }
        columns
    }

    /// The rows that mark the main steps: minimax, memo, plain alpha-beta, and everything on.
    pub fn landmarks(&self) -> Vec<(&str, &Row)> {
        let named = ["minimax", "memo", "alpha-beta"]
            .into_iter()
            .filter_map(|name| Some((name, self.rows.iter().find(|row| row.name == name)?)));
        named
            .chain(
                self.rows
                    .iter()
                    .rfind(|row| row.section == Section::Ladder)
                    .map(|row| ("everything on", row)),
            )
            .collect()
    }

    /// The landmarks' median nodes at each depth, if there are several depths.
    pub fn growth(&self) -> Option<Columns> {
        let landmarks = self.landmarks();
        let depths = &landmarks.first()?.1.growth;
        let mut columns =
            Columns::new(["depth"].into_iter().chain(landmarks.iter().map(|&(name, _)| name)));
        for (place, at) in depths.iter().enumerate() {
            let cells = landmarks.iter().map(|(_, row)| {
                row.growth.get(place).map_or_else(String::new, |at| at.basis.mark(at.median_nodes))
            });
            columns.push([at.depth.to_string()].into_iter().chain(cells));
        }
        (depths.len() > 1).then_some(columns)
    }
}

impl Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.columns())?;
        writeln!(f, "{}", Self::LEGEND)?;
        if let Some(growth) = self.growth() {
            write!(f, "\nMedian nodes by depth\n{growth}")?;
        }
        self.discrepancies
            .iter()
            .try_for_each(|discrepancy| write!(f, "\nDISCREPANCY: {discrepancy}"))?;
        if self.discrepancies.is_empty() {
            write!(
                f,
                "\nThe rows that finished agree, on {} of {} positions.",
                self.checked, self.positions
            )?;
        }
        Ok(())
    }
}
