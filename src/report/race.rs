//! What the report of a race has to say.

use super::{Block, Chart, Curve, RaceDepth, RaceReport, Tone, no_verdict_status, title};
use crate::core::{Columns, Outcome, Verdict, counted, seconds};

/// What a race came to, in a few words.
pub fn race_status(report: &RaceReport) -> (Tone, String) {
    let RaceReport { raced, timed_out, .. } = *report;
    let limit = seconds(report.timeout_seconds);
    let failure = report.findings.iter().find(|it| it.failure.verdict != Verdict::TimeLimit);
    let bad = match (report.outcome(), failure) {
        (_, Some(finding)) => format!("The program fails: {}", finding.failure.verdict),
        _ if timed_out > 0 => {
            format!("Over the limit of {limit} on {timed_out} of the {raced} cases run")
        }
        (Outcome::Failed(()), _) => {
            format!("In time on each of {raced} cases, but far slower when they come as one file")
        }
        (Outcome::NoVerdict(reason), _) => return no_verdict_status(&reason),
        (Outcome::Passed(()), _) => {
            let cases = counted(raced, "case", "cases");
            return (Tone::Good, format!("Right, and within {limit} a case, on {cases}"));
        }
    };
    (Tone::Bad, bad)
}

pub fn race_summary(report: &RaceReport) -> Vec<Block> {
    let (tone, status) = race_status(report);
    let is_measurable = |time: f64| time >= report.resolution_seconds;
    let too_small = format!("<{}", seconds(report.resolution_seconds));
    let mut fields = vec![
        ("subject", report.subject.clone()),
        ("cases", report.source.clone()),
        ("start-up", seconds(report.startup_seconds)),
    ];
    if report.raced < report.cases {
        fields.push((
            "not run",
            format!(
                "{} of {} cases, the deepest among them",
                report.cases - report.raced,
                report.cases
            ),
        ));
    }
    if let (Some(program), Some(builtin), Some(ratio)) =
        (report.program_seconds, report.builtin_seconds, report.ratio)
    {
        let ratio = if is_measurable(program - report.startup_seconds) {
            format!("{ratio:.1}× its time")
        } else {
            "too little beyond the start-up to compare".to_owned()
        };
        let (program, builtin) = (seconds(program), seconds(builtin));
        fields.push((
            "one file",
            format!("{program} against the built-in solver's {builtin}: {ratio}"),
        ));
    }

    let over = |timed_out: bool, time: f64| {
        format!("{}{}", if timed_out { ">" } else { "" }, seconds(time))
    };
    let mut growth = Columns::new(["depth", "cases", "program", "built-in", "ratio"]);
    for at in &report.growth {
        let ratio = format!(
            "{}{:.1}×",
            if at.timed_out > 0 { ">" } else { "" },
            at.program_seconds / at.builtin_seconds.max(1e-9)
        );
        let (program, ratio) = if is_measurable(at.program_seconds) {
            (over(at.timed_out > 0, at.program_seconds), ratio)
        } else {
            (too_small.clone(), "-".to_owned())
        };
        growth.push([
            at.depth.to_string(),
            at.cases.to_string(),
            program,
            seconds(at.builtin_seconds),
            ratio,
        ]);
    }
    let mut slowest = Columns::new(["case", "time", "size", "saved"]);
    for slow in &report.slowest {
        slowest.push([
            slow.case.to_string(),
            over(slow.timed_out, slow.seconds),
            slow.size.clone(),
            slow.file.clone().unwrap_or_default(),
        ]);
    }
    let curve = |name: &str, least: f64, time: fn(&RaceDepth) -> f64| {
        let points = report.growth.iter().filter(|at| time(at) >= least);
        let points = points.map(|at| (at.depth, time(at) * 1e6)).collect();
        Curve { name: name.to_owned(), points }
    };
    let lines = vec![
        curve("program", report.resolution_seconds, |at| at.program_seconds),
        curve("built-in", 0.0, |at| at.builtin_seconds),
    ];
    let slowest = if slowest.rows.is_empty() {
        Block::Paragraph("No case took long enough to be told from the start-up.".to_owned())
    } else {
        Block::Table(slowest)
    };
    vec![
        title("race", &report.game, report.name.as_ref()),
        Block::Status(tone, status),
        Block::Fields(fields),
        Block::Heading("Mean time for a case, without start-up".to_owned()),
        Block::Chart(Chart::Lines {
            title: format!("Microseconds by depth: {}", report.game),
            lines,
        }),
        Block::Table(growth),
        Block::Heading("Slowest cases".to_owned()),
        slowest,
    ]
}
