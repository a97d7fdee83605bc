//! One table of who was tested and how they did, for a page that holds many runs.

use super::{Block, Report, comparison_status, race_status};
use crate::core::{Columns, Finding, escaped, grouped, shortened};

/// A longer command line is cut short, and stands whole in its own part of the page.
const SUBJECT_WIDTH: usize = 48;

/// A row for each comparison and each race, in order of name, or nothing if there is none.
pub fn overview(reports: &[Report]) -> Vec<Block> {
    let mut table = Columns::new(["subject", "run", "cases", "verdict"]);
    for report in reports {
        let (name, subject, run, cases, (_, status)) = match report {
            Report::Compare(run) => {
                let title = format!("{} {}", run.command(), run.game);
                (&run.name, &run.subject, title, run.compared, comparison_status(run))
            }
            Report::Race(run) => (
                &run.name,
                &run.subject,
                format!("race {}", run.game),
                run.raced as u64,
                race_status(run),
            ),
            Report::Gains(_) | Report::Faults(_) => continue,
        };
        let verdicts: Vec<String> = report.findings().iter().map(Finding::title).collect();
        let verdict = if verdicts.is_empty() { status } else { verdicts.join(", ") };
        let verdict = verdict.lines().next().unwrap_or_default().to_owned();
        let subject = shortened(name.as_ref().unwrap_or(subject), SUBJECT_WIDTH);
        table.push([subject, run, grouped(cases), verdict].map(|cell| escaped(&cell)));
    }
    table.rows.sort_by(|one, other| one[0].cmp(&other[0]));
    if table.rows.is_empty() {
        return Vec::new();
    }
    vec![Block::Title("Verdicts".to_owned()), Block::Table(table)]
}
