//! What the report of a comparison has to say, apart from its findings.

use super::{Block, Comparison, Ended, Limit, Reach, Tone, no_verdict_status, title};
use crate::core::{Columns, Outcome, counted, grouped, seconds};

/// What a comparison came to, in a few words.
pub fn comparison_status(run: &Comparison) -> (Tone, String) {
    let reach = run.reach.as_ref().map_or("", |reach| &reach.summary);
    match run.outcome() {
        Outcome::Passed(()) => {
            (Tone::Good, format!("No discrepancy {reach}").trim_end().to_owned())
        }
        Outcome::Failed(()) => {
            (Tone::Bad, counted(run.findings.len(), "discrepancy", "discrepancies") + " found")
        }
        Outcome::NoVerdict(reason) => no_verdict_status(&reason),
    }
}

/// A comparison without its findings.
pub fn comparison_summary(run: &Comparison) -> Vec<Block> {
    let (tone, mut status) = comparison_status(run);
    if run.ended != Ended::Error || tone == Tone::Bad {
        status += if tone == Tone::Unsure { ". So far" } else { "" };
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
    fields.extend(
        run.engine.iter().filter(|name| !name.is_empty()).map(|name| ("engine", name.clone())),
    );
    let size = |(dimension, &size)| format!("{dimension} {}", grouped(size));
    let largest: Vec<String> = run.largest.iter().map(size).collect();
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
    checks.sort_by_cached_key(|&(_, count)| std::cmp::Reverse(count));
    let mut table =
        Columns::new(["check", if run.engine.is_some() { "searches" } else { "cases" }]);
    checks.into_iter().for_each(|(check, &count)| table.push([check.clone(), grouped(count)]));
    let mut blocks = vec![
        title(run.command(), &run.game, run.name.as_ref()),
        Block::Status(tone, status),
        Block::Fields(fields),
    ];
    blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    blocks
}
