//! What each kind of report has to say.

use super::document::title;
use super::gains::gains;
use super::race::race;
use super::{
    Block, Comparison, Ended, FaultsReport, FindingRecord, Limit, Origin, Reach, Report, Tone,
};
use crate::columns::{Columns, counted, grouped, seconds};
use crate::text::shortened;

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
    let shown =
        |text: &str| if text.is_empty() { "(nothing)".to_owned() } else { clipped(text, 8) };
    let mut fields = vec![
        ("input", clipped(record.input.trim_end(), 40)),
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
        text.split('\n').take(most).map(|line| shortened(line, 200)).collect();
    let more = text.split('\n').count() - lines.len();
    let cut_already = if text.ends_with('…') { "at least " } else { "" };
    lines.extend((more > 0).then(|| format!("… and {cut_already}{more} more lines")));
    lines.join("\n")
}

/// What a comparison came to, in a few words.
pub(super) fn comparison_status(run: &Comparison) -> (Tone, String) {
    let reach = run.reach.as_ref().map_or("", |reach| &reach.summary);
    let unsure = match (&run.no_verdict, run.ended) {
        _ if !run.findings.is_empty() => {
            let found = counted(run.findings.len(), "discrepancy", "discrepancies");
            return (Tone::Bad, format!("{found} found"));
        }
        (_, Ended::Error) => {
            format!("No verdict: {}", run.error.as_deref().unwrap_or("the run failed"))
        }
        (Some(why), _) => format!("No verdict, since {why}"),
        _ if run.compared == 0 => "No verdict, since nothing was compared".to_owned(),
        (_, Ended::Interrupted) => "Interrupted, with no discrepancy so far".to_owned(),
        (_, Ended::Unfinished) => "Incomplete, with no discrepancy so far".to_owned(),
        _ => return (Tone::Good, format!("No discrepancy {reach}").trim_end().to_owned()),
    };
    (Tone::Unsure, unsure)
}

/// A comparison without its findings.
pub fn comparison_summary(run: &Comparison) -> Vec<Block> {
    let (tone, mut status) = comparison_status(run);
    if run.ended != Ended::Error || tone == Tone::Bad {
        status += &format!(
            ": {} compared, {} skipped, in {}",
            counted(run.compared as usize, "case", "cases"),
            grouped(run.skipped),
            seconds(run.seconds)
        );
    }
    let shard = run
        .shard
        .map_or_else(String::new, |shard| format!(", shard {}/{}", shard.number, shard.of));
    let mut fields =
        vec![("subject", run.subject.clone()), ("cases", format!("{}{shard}", run.source))];
    let largest: Vec<String> = run
        .largest
        .iter()
        .map(|(dimension, size)| format!("{dimension} {}", grouped(*size)))
        .collect();
    let apart = if largest.len() > 1 { ", each in some case" } else { "" };
    let sizes = format!("up to {}{apart}", largest.join(", "));
    fields.extend((!largest.is_empty()).then_some(("sizes", sizes)));
    if let Some(Reach { limits_reached: false, limits, full_depth: Some(depth), .. }) = &run.reach
        && let [Limit { dimension, .. }, _, ..] = &limits[..]
        && run.findings.is_empty()
    {
        fields.push((
            "together",
            format!("up to {dimension} {depth} where the rest is of full size"),
        ));
    }
    fields.extend(run.notes.iter().map(|note| ("note", note.clone())));

    let mut checks: Vec<(&String, &u64)> = run.checks.iter().collect();
    checks.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut table = Columns::new(["check", "cases"]);
    checks.into_iter().for_each(|(check, &count)| table.push([check.clone(), grouped(count)]));
    let mut blocks = vec![
        title(run.command(), &run.game, run.name.as_ref()),
        Block::Status(tone, status),
        Block::Fields(fields),
    ];
    blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    blocks
}

fn faults(report: &FaultsReport) -> Vec<Block> {
    let missed: Vec<&str> = report
        .faults
        .iter()
        .filter(|fault| !fault.caught)
        .map(|fault| fault.name.as_str())
        .collect();
    let runs = format!(
        "{} from seed {}, of up to {} cases",
        counted(report.seeds as usize, "run", "runs"),
        report.seed,
        grouped(report.cases)
    );
    let status = match missed[..] {
        [] => Block::Status(
            Tone::Good,
            format!("All {} faults were caught in each of {runs}", report.faults.len()),
        ),
        _ => Block::Status(Tone::Bad, format!("Missed in some of {runs}: {}", missed.join(", "))),
    };
    let mut table = Columns::new([
        "fault",
        "shows in",
        "result",
        "median cases",
        "worst",
        "untraced",
        "traced",
        "median time",
        "exposed by",
        "shrunk to",
    ]);
    let mut glossary = Columns::new(["fault", "what is wrong", "the usual fix"]);
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
    for fault in &report.faults {
        table.push([
            fault.name.clone(),
            fault.shows_in.clone(),
            format!(
                "{} {}/{}",
                if fault.caught { "caught" } else { "MISSED: caught" },
                fault.seeds_caught,
                report.seeds
            ),
            or_dash(fault.median_cases.map(grouped)),
            or_dash(fault.worst_cases.map(grouped)),
            or_dash(fault.median_cases_untraced.map(grouped)),
            or_dash(fault.median_cases_traced.map(grouped)),
            or_dash(fault.median_seconds.map(seconds)),
            format!("{:.2}%", fault.share * 100.0),
            or_dash(fault.shrunk.clone()),
        ]);
        glossary.push([fault.name.clone(), fault.wrong.clone(), fault.fix.clone()]);
    }
    vec![
        Block::Title(format!("faults {}", report.game)),
        status,
        Block::Table(table),
        Block::Appendix("What each fault is", glossary),
    ]
}
