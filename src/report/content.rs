//! A whole report as blocks: the summary for its kind, and then its findings.

use super::{
    Block, Comparison, Report, comparison_summary, faults_summary, gains_summary, race_summary,
};
use crate::core::{Field, Finding, Origin, Topic, shortened};

/// A finding shows at most this many lines of its input and of each answer.
const INPUT_LINES: usize = 40;
const ANSWER_LINES: usize = 8;
/// The most characters that are shown of one line.
const LINE_LENGTH: usize = 200;

/// All of a report.
pub fn contents(report: &Report) -> Vec<Block> {
    let findings = report.findings().iter().flat_map(finding_blocks);
    let summary = match report {
        Report::Compare(run) if run.own_game => return own_game_blocks(run, findings.collect()),
        Report::Compare(run) => comparison_summary(run),
        Report::Gains(report) => gains_summary(report),
        Report::Race(report) => race_summary(report),
        Report::Faults(report) => faults_summary(report),
    };
    summary.into_iter().chain(findings).collect()
}

/// A check of a user's game starts with what it found, and keeps its counts for those who ask.
fn own_game_blocks(run: &Comparison, findings: Vec<Block>) -> Vec<Block> {
    let mut coverage = comparison_summary(run).into_iter();
    let (title, status) = (coverage.next(), coverage.next());
    let summary = run.summary.clone().map(Block::Lead);
    let blocks = title.into_iter().chain(findings).chain(status).chain(summary);
    blocks.chain([Block::Appendix("What was covered", coverage.collect())]).collect()
}

/// One finding.
pub fn finding_blocks(record: &Finding) -> Vec<Block> {
    let Some(scene) = &record.scene else { return plain_finding_blocks(record) };
    let mut fields = record.main_fields();
    fields.insert(0, ("verdict", record.title()));
    let opening =
        [Block::Lead(record.opening()), Block::Drawing(scene.board.clone()), Block::Fields(fields)];
    let tree = scene.proof.clone().map(|proof| Block::Tree(proof.into()));
    let rest = Block::Appendix("All that is known", vec![Block::Fields(record.all_fields())]);
    opening.into_iter().chain(tree).chain([rest]).collect()
}

/// One that has no scene, as in a contest's game.
fn plain_finding_blocks(record: &Finding) -> Vec<Block> {
    let shown = |(label, text): Field| match label {
        "expected" | "actual" if text.is_empty() => (label, "(nothing)".to_owned()),
        "expected" | "actual" => (label, clipped(&text, ANSWER_LINES)),
        "input" => (label, clipped(&text, INPUT_LINES)),
        _ => (label, text),
    };
    let is_commands = |(label, _): &Field| *label == Topic::Commands.label();
    let (commands, mut fields): (Vec<Field>, Vec<Field>) =
        record.fields().into_iter().map(shown).partition(is_commands);
    let place = match &record.from {
        Some(Origin { file, case }) => format!("{case} of {file}"),
        None => record.case.saturating_add(1).to_string(),
    };
    fields.insert(0, ("verdict", format!("{}, first seen on case {place}", record.title())));
    let mut blocks = vec![Block::Heading(record.opening()), Block::Board(Box::new(record.clone()))];
    // Commands may fill a page, so what went wrong is said before them.
    for (_, text) in commands {
        let said = fields.iter().position(|(label, _)| *label == "actual").map_or(0, |at| at + 1);
        blocks.extend([Block::Fields(fields.drain(..said).collect()), Block::Commands(text)]);
    }
    blocks.push(Block::Fields(fields));
    blocks
}

/// The first `most` lines, none of them very long.
fn clipped(text: &str, most: usize) -> String {
    let mut lines: Vec<String> =
        text.split('\n').take(most).map(|line| shortened(line, LINE_LENGTH)).collect();
    let more = text.split('\n').count() - lines.len();
    let cut_already = if text.ends_with('…') { "at least " } else { "" };
    lines.extend((more > 0).then(|| format!("… and {cut_already}{more} more lines")));
    lines.join("\n")
}
