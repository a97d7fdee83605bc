//! What a report of planted faults has to say.

use super::{Block, FaultsReport, Tone};
use crate::core::{Columns, counted, grouped, or_dash, seconds};

pub fn faults_summary(report: &FaultsReport) -> Vec<Block> {
    let missed = report.faults.iter().filter(|fault| !fault.caught);
    let missed = Vec::from_iter(missed.map(|fault| fault.name.as_str()));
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
        Block::Appendix("What each fault is", vec![Block::Table(glossary)]),
    ]
}
