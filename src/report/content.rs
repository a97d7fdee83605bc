//! What each kind of report has to say.

use super::chart::Chart;
use super::{
    Block, Comparison, Ended, FaultsReport, FindingRecord, GainsReport, RaceReport, Report, Tone,
};
use crate::columns::{Columns, counted, grouped, seconds};
use crate::gains::{Basis, Section, Table};
use crate::text::shortened;

/// All of a report.
pub fn contents(report: &Report) -> Vec<Block> {
    match report {
        Report::Compare(run) => {
            [comparison_summary(run), findings(&run.game, &run.findings)].concat()
        }
        Report::Gains(report) => gains(report),
        Report::Race(report) => [race(report), findings(&report.game, &report.findings)].concat(),
        Report::Faults(report) => faults(report),
    }
}

fn findings(game: &str, records: &[FindingRecord]) -> Vec<Block> {
    records.iter().flat_map(|record| finding(game, record)).collect()
}

/// One finding.
pub fn finding(game: &str, record: &FindingRecord) -> Vec<Block> {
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
    let name = record.diagnosis.as_ref().map_or_else(String::new, |name| format!(" ({name})"));
    vec![
        Block::Heading(format!(
            "{}{name}, first seen on case {}",
            record.verdict,
            record.case.saturating_add(1)
        )),
        Block::Board(game.to_owned(), Box::new(record.clone())),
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

/// A comparison without its findings.
pub fn comparison_summary(run: &Comparison) -> Vec<Block> {
    let counts = format!(
        "{} compared, {} skipped, in {}",
        counted(run.compared as usize, "case", "cases"),
        grouped(run.skipped),
        seconds(run.seconds)
    );
    let status = match (run.findings.len(), run.ended) {
        (found @ 1.., _) => Block::Status(
            Tone::Bad,
            format!("{} found: {counts}", counted(found, "discrepancy", "discrepancies")),
        ),
        (0, Ended::Error) => Block::Status(
            Tone::Unsure,
            format!("No verdict: {}", run.error.as_deref().unwrap_or("the run failed")),
        ),
        (0, _) if run.compared == 0 => {
            Block::Status(Tone::Unsure, format!("No verdict, since nothing was compared: {counts}"))
        }
        (0, Ended::Interrupted) => Block::Status(
            Tone::Unsure,
            format!("Interrupted, with no discrepancy so far: {counts}"),
        ),
        (0, Ended::Unfinished) => {
            Block::Status(Tone::Unsure, format!("Incomplete, with no discrepancy so far: {counts}"))
        }
        (0, _) => Block::Status(Tone::Good, format!("No discrepancy: {counts}")),
    };
    let shard = run
        .shard
        .map_or_else(String::new, |shard| format!(", shard {}/{}", shard.number, shard.of));
    let mut fields =
        vec![("subject", run.subject.clone()), ("cases", format!("{}{shard}", run.source))];
    let largest: Vec<String> =
        run.largest.iter().map(|(dimension, size)| format!("{dimension} {size}")).collect();
    let apart = if largest.len() > 1 { ", each in some case" } else { "" };
    let sizes = format!("up to {}{apart}", largest.join(", "));
    fields.extend((!largest.is_empty()).then_some(("sizes", sizes)));

    let mut checks: Vec<(&String, &u64)> = run.checks.iter().collect();
    checks.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut table = Columns::new(["check", "cases"]);
    checks.into_iter().for_each(|(check, &count)| table.push([check.clone(), grouped(count)]));
    let mut blocks =
        vec![Block::Title(format!("compare {}", run.game)), status, Block::Fields(fields)];
    blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    blocks
}

fn gains(report: &GainsReport) -> Vec<Block> {
    let GainsReport { game, table, .. } = report;
    let problems = table
        .discrepancies
        .iter()
        .map(|what| format!("Discrepancy: {what}"))
        .chain(report.regressions.iter().map(|what| format!("Lost pruning: {what}")));
    let mut blocks = vec![Block::Title(format!("gains {game}"))];
    blocks.extend(problems.map(|problem| Block::Status(Tone::Bad, problem)));
    if table.discrepancies.is_empty() {
        let tone = if table.checked > 0 { Tone::Good } else { Tone::Unsure };
        blocks.push(Block::Status(
            tone,
            format!(
                "Values were compared on {} of {} positions, and none differs",
                table.checked, table.positions
            ),
        ));
    }
    blocks.push(Block::Fields(vec![
        ("positions", report.source.clone()),
        ("budget", format!("{} nodes a position for each row", grouped(report.budget))),
    ]));

    let ladder = table.rows.iter().filter(|row| row.section == Section::Ladder);
    let bars =
        ladder.map(|row| (row.name.clone(), row.nodes as f64, row.basis.mark(row.nodes))).collect();
    blocks.push(Block::Chart(Chart::Bars { title: format!("Nodes searched: {game}"), bars }));
    blocks.push(Block::Table(table.columns()));
    blocks.push(Block::Paragraph(Table::LEGEND.to_owned()));

    if let Some(growth) = table.growth() {
        let curve = |(name, row): (&str, &crate::gains::Row)| {
            let points = row
                .growth
                .iter()
                .filter(|at| at.basis != Basis::Bound)
                .map(|at| (at.depth, at.median_nodes as f64));
            (name.to_owned(), points.collect())
        };
        let lines = table.landmarks().into_iter().map(curve).collect();
        blocks.push(Block::Heading("Median nodes by depth".to_owned()));
        blocks.extend([
            Block::Chart(Chart::Lines { title: format!("Nodes by depth: {game}"), lines }),
            Block::Table(growth),
        ]);
    }
    if let Some(ordering) = &report.ordering {
        let mut columns = Columns::new(["move order", "leaves"]);
        let limit = |name: &str, leaves: u64| (name.to_owned(), leaves);
        let rows = [limit("limit: every leaf", ordering.most)]
            .into_iter()
            .chain(ordering.leaves.clone())
            .chain([limit("limit: Knuth and Moore's minimum", ordering.fewest)]);
        rows.for_each(|(name, leaves)| columns.push([name, grouped(leaves)]));
        let heading = format!(
            "Plain alpha-beta on a uniform tree, {} wide and {} deep",
            ordering.branching, ordering.depth
        );
        blocks.extend([Block::Heading(heading), Block::Table(columns)]);
    }
    blocks
}

fn race(report: &RaceReport) -> Vec<Block> {
    let limit = seconds(report.timeout_seconds);
    let status = match report.findings.iter().find(|finding| finding.verdict != "time-limit") {
        Some(finding) => {
            Block::Status(Tone::Bad, format!("The program fails: {}", finding.verdict))
        }
        None if !report.findings.is_empty() => Block::Status(
            Tone::Bad,
            format!(
                "Over the limit of {limit} on {} of the {} cases run",
                report.timed_out, report.raced
            ),
        ),
        None if report.raced == 0 || report.raced < report.cases => Block::Status(
            Tone::Unsure,
            format!(
                "No verdict: right and in time so far, but only {} of {} cases were run",
                report.raced, report.cases
            ),
        ),
        None => Block::Status(
            Tone::Good,
            format!(
                "Right, and within {limit} a case, on {}",
                counted(report.raced, "case", "cases")
            ),
        ),
    };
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
        fields.push((
            "one file",
            format!(
                "{} against the built-in solver's {}: {ratio:.1}× its time",
                seconds(program),
                seconds(builtin)
            ),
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
        growth.push([
            at.depth.to_string(),
            at.cases.to_string(),
            over(at.timed_out > 0, at.program_seconds),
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
    let curve = |name: &str, time: fn(&super::RaceDepth) -> f64| {
        (name.to_owned(), report.growth.iter().map(|at| (at.depth, time(at) * 1e6)).collect())
    };
    let lines =
        vec![curve("program", |at| at.program_seconds), curve("built-in", |at| at.builtin_seconds)];
    vec![
        Block::Title(format!("race {}", report.game)),
        status,
        Block::Fields(fields),
        Block::Heading("Mean time for a case, without start-up".to_owned()),
        Block::Chart(Chart::Lines {
            title: format!("Microseconds by depth: {}", report.game),
            lines,
        }),
        Block::Table(growth),
        Block::Heading("Slowest cases".to_owned()),
        Block::Table(slowest),
    ]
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
