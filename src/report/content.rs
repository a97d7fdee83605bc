//! A whole report as blocks: the summary for its kind, and then its findings.

use super::comparison::comparison_summary;
use super::faults::faults;
use super::gains::gains;
use super::race::race;
use super::{Block, FindingRecord, Origin, Report};
use crate::text::shortened;

/// A finding shows at most so many lines of its input and of each answer.
const INPUT_LINES: usize = 40;
const ANSWER_LINES: usize = 8;
/// The most characters that are shown of one line.
const LINE_LENGTH: usize = 200;

/// All of a report.
pub fn contents(report: &Report) -> Vec<Block> {
    let (summary, findings) = match report {
        Report::Compare(run) => (comparison_summary(run), &run.findings[..]),
        Report::Gains(report) => (gains(report), &report.findings[..]),
        Report::Race(report) => (race(report), &report.findings[..]),
        Report::Faults(report) => (faults(report), &[][..]),
    };
    summary.into_iter().chain(findings.iter().flat_map(finding)).collect()
}

/// One finding.
pub fn finding(record: &FindingRecord) -> Vec<Block> {
    let shown = |text: &str| {
        if text.is_empty() { "(nothing)".to_owned() } else { clipped(text, ANSWER_LINES) }
    };
    let mut fields = vec![
        ("input", clipped(record.input.trim_end(), INPUT_LINES)),
        ("expected", shown(&record.expected)),
        ("actual", shown(&record.actual)),
    ];
    fields.extend(record.notes.iter().map(|note| ("note", note.clone())));
    fields.extend(record.file.iter().map(|file| ("saved", file.clone())));
    fields.extend(record.replay.iter().map(|replay| ("replay", replay.clone())));
    let place = match &record.from {
        Some(Origin { file, case }) => format!("{case} of {file}"),
        None => record.case.saturating_add(1).to_string(),
    };
    vec![
        Block::Heading(format!("{}, first seen on case {place}", record.title())),
        Block::Board(Box::new(record.clone())),
        Block::Fields(fields),
    ]
}

/// At most so many lines, none of them very long.
fn clipped(text: &str, most: usize) -> String {
    let mut lines: Vec<String> =
        text.split('\n').take(most).map(|line| shortened(line, LINE_LENGTH)).collect();
    let more = text.split('\n').count() - lines.len();
    let cut_already = if text.ends_with('…') { "at least " } else { "" };
    lines.extend((more > 0).then(|| format!("… and {cut_already}{more} more lines")));
    lines.join("\n")
}
