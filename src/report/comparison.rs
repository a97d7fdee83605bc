//! What the report of a comparison has to say, apart from its findings.

use super::document::title;
use super::{Block, Comparison, Ended, Limit, Reach, Tone};
use crate::columns::{Columns, counted, grouped, seconds};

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
