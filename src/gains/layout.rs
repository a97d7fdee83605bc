//! The rows as tables of text.

use std::fmt::{self, Display};

use super::{Basis, Difference, Measured, Ratio, Row, Section};
use crate::core::{Columns, grouped, or_dash, seconds};

pub const ABLATION: &str = "With all on but one";

impl Measured {
    /// Each row with its gain over the one above.
    pub fn main_columns(&self) -> Columns {
        self.steps("gain", self.ladder(), |ratio| ratio)
    }

    /// Each row with its cost against everything on, if there are such rows.
    pub fn ablation_columns(&self) -> Option<Columns> {
        let rows = self.rows.iter().filter(|row| row.section == Section::Ablation);
        Some(self.steps("cost", rows, Ratio::inverse)).filter(|columns| !columns.rows.is_empty())
    }

    fn steps<'a>(
        &self,
        heading: &str,
        rows: impl Iterator<Item = &'a Row>,
        shown: fn(Ratio) -> Ratio,
    ) -> Columns {
        let [fifth, sixth] = match self.is_of_engines() {
            true => ["gain in time", "95% interval"],
            false => ["over minimax", "branching"],
        };
        let mut columns =
            Columns::new(["", "nodes", "time", heading, "95% interval", fifth, sixth]);
        for row in rows {
            let [step, interval] = with_interval(row.gain.as_ref().map(|gain| shown(gain.nodes)));
            let [fifth, sixth] = match self.is_of_engines() {
                true => with_interval(row.gain.as_ref().and_then(|gain| gain.time)),
                false => [
                    over_minimax(self, row),
                    row.branching_factor.map(|factor| format!("{factor:.2}")),
                ]
                .map(or_dash),
            };
            columns.push([
                row.name.clone(),
                row.basis.mark(row.nodes),
                time(row),
                self.least_gain(row).map_or(step, |(_, least)| format!(">{}", times(least))),
                interval,
                fifth,
                sixth,
            ]);
        }
        columns
    }

    /// What the columns mean, and those marks that are in them.
    pub fn legend(&self) -> String {
        let has = |basis| self.rows.iter().any(|row| row.basis == basis);
        let has_ablation = self.rows.iter().any(|row| row.section == Section::Ablation);
        let sentences = [
            (true, "A gain is the nodes of the row above over the row's own."),
            (has_ablation, "A cost is the row's nodes over those with all on."),
            (true, "It is noise if its interval includes 1."),
            (has(Basis::Counted), "* is counted exactly, not run."),
            (has(Basis::Estimated), "~ is estimated."),
            (has(Basis::Bound), "> and < are bounds: the budget was hit, or part was not run."),
        ];
        Vec::from_iter(sentences.into_iter().filter_map(|(applies, text)| applies.then_some(text)))
            .join(" ")
    }

    /// The tables that are shown on request, by their headings.
    pub fn details(&self) -> Vec<(&'static str, Columns)> {
        let tables = [("Gains in time", self.time_columns()), ("Counts", self.count_columns())];
        let heading = match self.own_game && !self.is_of_engines() {
            true => "Median nodes by depth, on the first few positions",
            false => "Median nodes by depth",
        };
        tables.into_iter().chain(self.growth().map(|growth| (heading, growth))).collect()
    }

    fn time_columns(&self) -> Columns {
        let mut columns = Columns::new(["", "time", "gain", "95% interval", "against"]);
        for row in self.rows.iter().filter(|row| row.section != Section::Limit) {
            let gain = row.gain.as_ref().filter(|gain| gain.time.is_some());
            let [step, interval] = with_interval(gain.and_then(|gain| gain.time));
            let against = or_dash(gain.map(|gain| gain.against.clone()));
            columns.push([row.name.clone(), time(row), step, interval, against]);
        }
        columns
    }

    fn count_columns(&self) -> Columns {
        let mut header = vec!["", "nodes", "median", "worst"];
        // A user's search reports its nodes alone.
        if !self.own_game {
            header.extend(["leaves", "cut-offs", "on 1st", "table hits"]);
        }
        let mut columns = Columns::new(header);
        for row in &self.rows {
            let median_basis = match self.positions.div_ceil(2) {
                half if row.over_budget >= half => Basis::Bound,
                half if row.over_budget.saturating_add(row.counted) >= half => row.basis,
                _ if row.basis == Basis::Estimated => row.basis,
                _ => Basis::Run,
            };
            let cells = [
                row.name.clone(),
                row.basis.mark(row.nodes),
                median_basis.mark(row.median_nodes),
                row.basis.mark(row.worst_nodes),
                row.basis.mark(row.leaves),
                grouped(row.cutoffs),
                or_dash(row.first_move_share.map(|share| format!("{:.0}%", share * 100.0))),
                grouped(row.table_hits),
            ];
            columns.push(cells.into_iter().take(columns.header.len()));
        }
        columns
    }

    /// The main rows' median nodes at each depth, if there are several depths.
    pub fn growth(&self) -> Option<Columns> {
        let main_rows = self.main_rows();
        let depths = &main_rows.first()?.1.growth;
        let mut columns =
            Columns::new(["depth"].into_iter().chain(main_rows.iter().map(|&(name, _)| name)));
        for (place, at) in depths.iter().enumerate() {
            let cells = main_rows.iter().map(|(_, row)| {
                row.growth.get(place).map_or_else(String::new, |at| at.basis.mark(at.median_nodes))
            });
            columns.push([at.depth.to_string()].into_iter().chain(cells));
        }
        (depths.len() > 1).then_some(columns)
    }
}

/// With `{:#}` it has the details too.
impl Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problems = self.discrepancies.iter().map(|what| format!("DISCREPANCY: {what}\n"));
        write!(f, "{}{}\n\n{}", String::from_iter(problems), self.headline(), self.main_columns())?;
        let ablation = self.ablation_columns().map(|columns| (ABLATION, columns));
        let details = if f.alternate() { self.details() } else { Vec::new() };
        for (heading, columns) in ablation.into_iter().chain(details) {
            write!(f, "\n{heading}\n{columns}")?;
        }
        write!(f, "\n{}", self.legend())?;
        if self.discrepancies.is_empty() && !self.own_game {
            let Self { checked, positions, .. } = self;
            write!(f, "\nThe rows that finished agree, on {checked} of {positions} positions.")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

/// A ratio, with more digits the nearer it is to 1.
pub fn times(ratio: f64) -> String {
    format!("{}×", figure(ratio))
}

fn figure(ratio: f64) -> String {
    match ratio {
        _ if (1e-9..0.005).contains(&(ratio - 1.0).abs()) => format!("{ratio:.3}"),
        ..9.995 => format!("{ratio:.2}"),
        ..99.95 => format!("{ratio:.1}"),
        _ => Basis::Run.mark(ratio.round() as u64),
    }
}

fn with_interval(ratio: Option<Ratio>) -> [String; 2] {
    let step = ratio.map(|ratio| match ratio.difference() {
        Difference::None => "(none)".to_owned(),
        Difference::Noise => "(noise)".to_owned(),
        Difference::Gain | Difference::Loss => times(ratio.value),
    });
    let ends = ratio.filter(|ratio| ratio.difference() != Difference::None);
    let ends = ends.and_then(|ratio| ratio.interval).map(|ends| ends.map(figure).join(" to "));
    [step, ends].map(or_dash)
}

pub fn over_minimax(table: &Measured, row: &Row) -> Option<String> {
    let sign = match (table.rows[0].basis, row.basis) {
        (_, Basis::Bound) => "<",
        (Basis::Bound, _) => ">",
        _ => "",
    };
    row.ratio_to_minimax.map(|ratio| format!("{sign}{}", times(ratio)))
}

fn time(row: &Row) -> String {
    let sign = if row.basis == Basis::Run { "" } else { ">" };
    or_dash((row.seconds > 0.0).then(|| format!("{sign}{}", seconds(row.seconds))))
}
