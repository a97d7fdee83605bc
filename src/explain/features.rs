//! A deliberate feature is not a bug. Before a search is blamed, the signs of each are looked for.
//!
//! A feature that explains the finding is not the end of it. The check runs again with that feature
//! allowed for, and any difference that is left is a finding.

use std::cell::LazyCell;
use std::time::Duration;

use super::{Found, ReadingTrial, Signs, right_side};
use crate::core::{Feature, Options, Side};
use crate::draw::{Playable, Reading};
use crate::judge::{Difference, Excuse, Judge, Memory};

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
    let signs = Signs::of(&difference);
    let is_shallow = LazyCell::new(|| signs.differs_at_the_least_depth());
    let runs_away = LazyCell::new(|| signs.runs_away());
    let given =
        Reading { options: options.clone(), scoring: judge.setup.rules.scoring(), calling: None };
    let is_one_sided = || match options.side {
        Some(side) => side == Side::Second && signs.rates_otherwise == Some(true),
        None => right_side(&ReadingTrial { judge, given: &given }, found).is_some(),
    };
    let is_plausible = |feature| match feature {
        Feature::Clock => signs.may_use_clock() && signs.is_bound_by_clock(),
        Feature::Shallower => signs.may_use_clock(),
        Feature::EarlyWin => signs.deepens != Some(false),
        _ if options.limit().is_none() => false,
        Feature::DeeperEntries => true,
        Feature::LateEnd => *is_shallow,
        Feature::Deeper => signs.looks_past != Some(false) && !*runs_away,
        // What a user has declared is taken to be all there is.
        Feature::SomeLines => {
            signs.looks_past.unwrap_or_else(|| {
                !judge.setup.rules.has_quiescence() && *is_shallow && signs.is_ever_right()
            }) && !*runs_away
        }
        Feature::KeptEntries => {
            let is_likelier =
                signs.looks_past != Some(true) || options.run.leeway.has(Feature::SomeLines);
            judge.solver.memory() == Memory::Kept && is_likelier && signs.keeps_deeper_entries()
        }
        Feature::RootsRating(side) => {
            signs.rates_otherwise.unwrap_or_else(|| *is_shallow && signs.is_often_wrong_for(side))
                && is_one_sided()
        }
        Feature::MoversRating => signs.rates_otherwise == Some(true),
    };
    // Where the reference cannot tell, it takes more than a feature's being possible.
    let explains = |&feature: &Feature| match difference.excuse(feature) {
        Excuse::Holds(_) => true,
        Excuse::Undecided => ![Feature::LateEnd, Feature::EarlyWin].contains(&feature),
        Excuse::Unlikely | Excuse::Fails => false,
    };
    let all = [
        Feature::Clock,
        Feature::EarlyWin,
        Feature::LateEnd,
        Feature::DeeperEntries,
        Feature::KeptEntries,
        Feature::Deeper,
        Feature::Shallower,
        Feature::SomeLines,
        Feature::RootsRating(truth.mover),
        Feature::MoversRating,
    ];
    let is_new = |feature| !options.run.leeway.has(feature);
    match all.into_iter().filter(|&it| is_new(it)).find(|it| match it {
        // Its sign costs more than its excuse does.
        Feature::LateEnd => explains(it) && is_plausible(*it),
        _ => is_plausible(*it) && explains(it),
    }) {
        Some(feature) => Features::Explain(allowing(feature, options, found)),
        None if signs.looks_past == Some(true) && is_new(Feature::SomeLines) && !*runs_away => {
            Features::Seen(allowing(Feature::SomeLines, options, found))
        }
        None if LazyCell::get(&runs_away) == Some(&true) => Features::Runaway,
        None => Features::None,
    }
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
