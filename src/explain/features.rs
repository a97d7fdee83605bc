//! A deliberate feature is not a bug. Before a search is blamed, the signs of each are looked for.
//!
//! A feature that explains the finding is not the end of it. The check runs again with that feature
//! allowed for, and any difference that is left is a finding.

use std::time::Duration;

use super::{Found, Signs};
use crate::core::{Feature, Options, Side};
use crate::draw::Playable;
use crate::judge::{Difference, Excuse, Judge};

/// A check that allows for a feature can only find a bug, so it has no more time than this,
const TIME: Duration = Duration::from_secs(20);
/// and as much again to come to the ends of games and the large positions.
const OVERTIME: Duration = TIME;

/// What the features have to do with a finding.
pub enum Features {
    /// One explains it. These options allow for that.
    Explain(Options),
    /// The search was seen to follow some lines further, which these options allow for.
    Seen(Options),
    /// It never stops at its depth.
    Runaway,
    None,
}

pub fn features<R: Playable>(judge: &Judge<R>, found: &Found<R>) -> Features {
    let (options, question) = (judge.setup.options, found.question());
    let (Some(said), Some(truth), None) =
        (&found.finding.failure.said, question.known_truth(), &options.replay)
    else {
        return Features::None;
    };
    if judge.setup.rules.is_specified() {
        return Features::None;
    }
    let call = *question.calls.last().expect("a question has a call");
    let difference =
        Difference { judge, asked: &found.series, call, said, budget: judge.setup.stop() };
    let signs = Signs::of(&difference, found);
    let explains = |feature| match difference.excuse(feature) {
        Excuse::Holds(_) => true,
        // These two have too weak a sign to stand on that alone.
        Excuse::Undecided => ![Feature::LateEnd, Feature::EarlyWin].contains(&feature),
        Excuse::Unlikely | Excuse::Fails => false,
    };
    let fits = |&feature: &Feature| match feature {
        _ if options.run.leeway.has(feature) => false,
        // Its sign costs more than its excuse does.
        Feature::LateEnd => explains(feature) && signs.suggest(feature),
        _ => signs.suggest(feature) && explains(feature),
    };
    let is_seen = signs.looks_past == Some(true) && !options.run.leeway.has(Feature::SomeLines);
    match in_order(truth.mover).into_iter().find(fits) {
        Some(feature) => Features::Explain(allowing(feature, options, found)),
        None if is_seen && !signs.runs_away() => {
            Features::Seen(allowing(Feature::SomeLines, options, found))
        }
        None if signs.has_run_away() => Features::Runaway,
        None => Features::None,
    }
}

/// A clock goes first, since it mimics the others. Then come those that explain the fewest answers.
fn in_order(mover: Side) -> [Feature; 10] {
    use Feature::*;
    [
        Clock,
        EarlyWin,
        LateEnd,
        DeeperEntries,
        KeptEntries,
        Deeper,
        Shallower,
        SomeLines,
        RootsRating(mover),
        MoversRating,
    ]
}

fn allowing<R: Playable>(feature: Feature, options: &Options, found: &Found<R>) -> Options {
    options.but(|Options { run, .. }| {
        if run.leeway.is_empty() {
            run.leeway.replay = found.finding.replay.clone().unwrap_or_default();
            (run.time, run.overtime) = (run.time.or(Some(TIME)), run.overtime.min(OVERTIME));
        }
        run.leeway.features.insert(0, feature);
    })
}
