//! Joins the shards of one campaign.

use std::collections::BTreeSet;

use super::{Comparison, Ended, Report};

/// At most this many missing shards are named.
const NAMED: usize = 12;

/// The reports with each campaign's shards made one, and what is amiss with the shards.
pub fn merge(reports: Vec<Report>) -> (Vec<Report>, Vec<String>) {
    let (mut whole, mut campaigns) = (Vec::new(), Vec::<Vec<Comparison>>::new());
    let identity = |run: &Comparison| {
        let names = [run.game.clone(), run.subject.clone(), run.source.clone()];
        (names, run.name.clone(), run.seed, run.shard.map(|shard| shard.of))
    };
    for report in reports {
        match report {
            Report::Compare(run) if run.shard.is_some() => {
                match campaigns.iter_mut().find(|shards| identity(&shards[0]) == identity(&run)) {
                    Some(shards) => shards.push(run),
                    None => campaigns.push(vec![run]),
                }
            }
            other => whole.push(other),
        }
    }
    let mut warnings = Vec::new();
    let merged: Vec<Report> =
        campaigns.into_iter().map(|shards| Report::Compare(join(shards, &mut warnings))).collect();
    ([merged, whole].concat(), warnings)
}

fn join(mut shards: Vec<Comparison>, warnings: &mut Vec<String>) -> Comparison {
    // Of a repeated shard, the run that got furthest is counted.
    shards.sort_by_cached_key(|run| {
        (run.shard.map(|shard| shard.number), std::cmp::Reverse(run.compared))
    });
    let Comparison { own_game, game, subject, name, engine, source, seed, shard, planned, .. } =
        shards[0].clone();
    let of = shard.map_or(1, |shard| shard.of);
    let mut warn = |what: String| warnings.push(format!("{game}, seed {seed}: {what}"));
    let mut total = Comparison {
        own_game,
        game: game.clone(),
        subject,
        name,
        engine,
        source,
        seed,
        planned,
        ended: Ended::Cases,
        ..Comparison::default()
    };

    let mut seen = BTreeSet::new();
    for run in shards {
        for finding in run.findings {
            // A run of `uci` reports each kind once.
            let kind = run.engine.as_ref().map(|_| finding.failure.verdict);
            if !total
                .findings
                .iter()
                .any(|known| finding.repeats(known) || kind == Some(known.failure.verdict))
            {
                total.findings.push(finding);
            }
        }
        let number = run.shard.map_or(1, |shard| shard.number);
        if !seen.insert(number) {
            warn(format!("shard {number}/{of} is repeated, and its cases are counted once"));
            continue;
        }
        if run.ended > Ended::Finding {
            warn(format!("shard {number}/{of} did not finish"));
        } else if run.compared == 0 {
            warn(format!("shard {number}/{of} compared nothing"));
        } else if run.planned != planned {
            warn(format!("shard {number}/{of} was run with another --cases than the first"));
        }
        total.compared = total.compared.saturating_add(run.compared);
        total.skipped = total.skipped.saturating_add(run.skipped);
        total.seconds += run.seconds;
        total.ended = total.ended.max(run.ended);
        total.error = total.error.or(run.error);
        total.no_verdict = total.no_verdict.or(run.no_verdict);
        for note in run.notes {
            if !total.notes.contains(&note) {
                total.notes.push(note);
            }
        }
        for (check, count) in run.checks {
            let total = total.checks.entry(check).or_default();
            *total = total.saturating_add(count);
        }
        for (dimension, size) in run.largest {
            let largest = total.largest.entry(dimension).or_default();
            *largest = size.max(*largest);
        }
        let reaches = total.reach.take().into_iter().chain(run.reach);
        total.reach = reaches.reduce(|so_far, reach| so_far.joined(&reach, &total.largest));
    }
    let missing: Vec<String> = (1..=of)
        .filter(|number| !seen.contains(number))
        .take(NAMED + 1)
        .map(|number| format!("{number}/{of}"))
        .collect();
    match &missing[..] {
        [] => {}
        [one] => warn(format!("shard {one} is missing")),
        _ => warn(format!(
            "shards {}{} are missing",
            missing[..missing.len().min(NAMED)].join(", "),
            if missing.len() > NAMED { " and more" } else { "" }
        )),
    }
    if !missing.is_empty() {
        total.ended = total.ended.max(Ended::Unfinished);
    }
    total.source = format!("{}, in {} of {of} shards", total.source, seen.len());
    total
}
