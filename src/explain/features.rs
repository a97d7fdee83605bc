//! A deliberate feature is not a bug. Before a search is blamed, the signs of each are looked for.
//!
//! A feature that explains the finding is not the end of it. The check runs again with that feature
//! allowed for, and any difference that is left is a finding.

use std::cell::LazyCell;
use std::time::Duration;

use super::{Fit, Found, ReadingTrial, SHORT_CASES, SHORT_TIME, right_side};
use crate::core::{Feature, Leeway, Options, Side};
use crate::draw::{Call, Draw, Extent, Plan, Playable, Query, Question, Reading, Setup};
use crate::judge::{
    Difference, EXCUSE_TIME, Excuse, Judge, Memory, Purpose, SHORTEST_CLOCK, Sight,
};

/// A check that allows for a feature can only find a bug, so it has no more time than this,
const TIME: Duration = Duration::from_secs(20);
/// and as much again to come to the ends of games and the large positions.
const OVERTIME: Duration = TIME;
/// A search that goes on until its time is up takes this many times as long as the reference.
const OVERLONG: u32 = 5;
/// A table that is kept is tried on this many positions, to at least this depth if the check allows.
const TRIALS: u64 = 8;
const TRIAL_DEPTH: u32 = 3;

/// A search that seems to pay no heed to its depth is tried on this many early positions.
const EARLY: u64 = 3;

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
        Feature::RootsRating(_) => {
            signs.rates_otherwise.unwrap_or_else(|| *is_shallow) && is_one_sided()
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

/// What the search does when it is asked again. What could not be seen is `None`.
struct Signs<'a, R: Playable> {
    difference: &'a Difference<'a, R>,
    reads_clock: Option<bool>,
    deepens: Option<bool>,
    looks_past: Option<bool>,
    rates_otherwise: Option<bool>,
    /// Whether it gave another answer when it was watched, and so was slower.
    has_varied: bool,
}

impl<'a, R: Playable> Signs<'a, R> {
    fn of(difference: &'a Difference<'a, R>) -> Self {
        let (setup, root) = (difference.judge.setup, difference.question().root());
        let sight = difference.sight();
        let has_varied = sight.as_ref().is_some_and(|it| !difference.is_repeated_by(&it.reply));
        let is_hurried = has_varied && sight.as_ref().is_some_and(|sight| sight.reads_clock);
        let budget = setup.stop().ending_in(EXCUSE_TIME);
        let looks_past = |sight: &Sight<_>| sight.looks_past(setup.rules, root, budget).ok()?;
        let looks_past =
            sight.as_ref().filter(|_| setup.options.limit().is_some()).and_then(looks_past);
        Self {
            difference,
            reads_clock: sight.as_ref().map(|sight| sight.reads_clock),
            deepens: sight.as_ref().map(|sight| sight.deepens),
            // A call that the clock cut shorter says nothing of what the wrong one did not do.
            looks_past: looks_past.filter(|&looks_past| looks_past || !is_hurried),
            rates_otherwise: looks_past.and(sight).map(|sight| sight.rates_otherwise),
            has_varied,
        }
    }

    fn may_use_clock(&self) -> bool {
        self.reads_clock != Some(false) && self.difference.said.time >= SHORTEST_CLOCK
    }

    /// Whether its answer varies, or it takes far too long and pays no heed to its depth.
    fn is_bound_by_clock(&self) -> bool {
        let (difference, question) = (self.difference, self.difference.question());
        let (setup, Some(truth)) = (difference.judge.setup, question.known_truth()) else {
            return false;
        };
        let is_repeated_at = |depth| {
            let query = Query { depth, ..question.query(setup, difference.call, truth) };
            let reply = difference.judge.solver.engine()(&question.walk.position, query);
            reply.is_ok_and(|reply| difference.is_repeated_by(&reply))
        };
        let [own, full] = [question.depth, setup.options.reach()].map(|it| setup.options.told(it));
        let is_overlong = difference.said.time > truth.time * OVERLONG;
        self.looks_past != Some(false)
            && (self.has_varied || !is_repeated_at(own) || (is_overlong && is_repeated_at(full)))
    }

    /// A search that looks further, or scores otherwise, differs even one move deep. A bug in
    /// pruning or in a table cannot show there.
    fn differs_at_the_least_depth(&self) -> bool {
        let Difference { judge, call, .. } = *self.difference;
        let (least, options) = (judge.setup.rules.scope().least_depth, judge.setup.options);
        let options = options.but(|it| (it.depth, it.windows) = (Some(it.told(least)), false));
        let shallow = &Reading { options, scoring: judge.setup.rules.scoring(), calling: None };
        (self.difference.question().depth == least && call == Call::Full)
            || matches!(
                ReadingTrial { judge, given: shallow }.fit(shallow, SHORT_TIME),
                Fit::Differs(..)
            )
    }

    /// A search that follows only some lines further is right where it follows none.
    fn is_ever_right(&self) -> bool {
        let (judge, setup) = (self.difference.judge, self.difference.judge.setup);
        let budget = setup.stop().ending_in(SHORT_TIME);
        let options = &setup.options.but(|it| it.run.leeway = Leeway::default());
        let strict = Judge::new(Plan::new(Setup { options, ..setup }, Extent::Small), judge.solver);
        let is_right = |question: Question<R>| {
            let question = question.with_depth(setup.rules.scope().least_depth);
            strict.reply(&question, Purpose::Repeating).is_ok()
        };
        let mut drawn = (0..SHORT_CASES).map(|number| judge.plan.tiny_question(number, budget));
        drawn.any(|question| budget.check().is_err() || question.is_some_and(is_right))
    }

    /// Whether it never stops at its depth. Early in a game it then fails, or gives one
    /// wrong value whatever it is told. A search that looks further on purpose still heeds its depth.
    fn runs_away(&self) -> bool {
        let &Judge { setup, solver, ref evidence, .. } = self.difference.judge;
        let (least, budget) =
            (setup.rules.scope().least_depth, setup.stop().ending_in(EXCUSE_TIME));
        let depths = least..=setup.options.reach().min(least + 1);
        let early = (0..EARLY).filter_map(|number| {
            let mut draw = Draw { budget, ..Draw::seeded(setup, number, 0) };
            if number == 0 { draw.start(0) } else { draw.typical() }.ok()?
        });
        let mut is_steady = false;
        for question in early {
            let mut values = Vec::new();
            for question in depths.clone().map(|depth| question.with_depth(depth)) {
                let Ok(truth) = question.truth(setup, budget) else { return false };
                let patience =
                    evidence.patience.for_a_call(setup, self.difference.said.time.max(truth.time));
                let query = Query { patience, ..question.query(setup, Call::Full, truth) };
                let value = match solver.engine()(&question.walk.position, query) {
                    Ok(reply) => {
                        reply.value.map(|value| setup.options.view(truth.mover).sees(value))
                    }
                    Err(_) => return true,
                };
                values.push(
                    value.filter(|value| !value.is_near(truth.value, setup.options.tolerance)),
                );
            }
            is_steady = matches!(values[..], [Some(one), Some(other)] if one == other);
            if !is_steady {
                break;
            }
        }
        is_steady
    }

    /// Whether a deeper search of some position turns a shallower one's answer into its own. In a
    /// small game the table may be full already, and then it answers alike where the values differ.
    fn keeps_deeper_entries(&self) -> bool {
        let (&Judge { setup, solver, .. }, asked) =
            (self.difference.judge, self.difference.question());
        // A table may be left alone near the leaves, so the trial goes past the finding's depth.
        let deep = asked.depth.saturating_add(1).max(TRIAL_DEPTH).min(setup.options.reach());
        let (mut engine, budget) =
            (solver.engine(), setup.stop().ending_in(setup.rules.cost().note_time));
        let mut answer = |question: &Question<R>, depth| {
            let query = Query::new(setup.options.told(depth), None, setup.patience(Duration::ZERO));
            engine(&question.walk.position, query).ok().map(|reply| (reply.value, reply.best))
        };
        let typical = (0..TRIALS)
            .take_while(|_| budget.check().is_ok())
            .filter_map(|trial| Draw { budget, ..Draw::seeded(setup, trial, 0) }.typical().ok()?);

        let (mut is_steady, mut depth_matters) = (true, false);
        for question in typical.filter(|_| deep > setup.rules.scope().least_depth) {
            let [Some(before), Some(deeper), Some(after)] =
                [deep - 1, deep, deep - 1].map(|it| answer(&question, it))
            else {
                return false;
            };
            if before != deeper && after == deeper {
                return true;
            }
            let value = |depth| Some(question.with_depth(depth).truth(setup, budget).ok()?.value);
            is_steady &= before == deeper && before.0.is_some();
            depth_matters = is_steady && (depth_matters || value(deep - 1) != value(deep));
        }
        depth_matters
    }
}
