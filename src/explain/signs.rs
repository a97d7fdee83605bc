//! Asks a search again, to see which deliberate features it may have.

use std::cell::OnceCell;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::{Fit, Found, ReadingTrial, SHORT_CASES, SHORT_TIME, right_side};
use crate::core::{Feature, Leeway, Side};
use crate::draw::{Call, Draw, Extent, Plan, Playable, Query, Question, Reading, Setup};
use crate::judge::{Difference, EXCUSE_TIME, Judge, Memory, Purpose, SHORTEST_CLOCK, Sight};

/// A search that goes on until its time is up takes this many times as long as the reference.
const OVERLONG: u32 = 5;
/// A table that is kept is tried on this many positions, to at least this depth if the check allows.
const TRIALS: u64 = 8;
const TRIAL_DEPTH: u32 = 3;

/// A search that seems to pay no heed to its depth is tried on this many early positions.
const EARLY: u64 = 3;
/// A line that goes this many moves past the depth is taken to have no end.
const ENDLESS_LINE: u32 = 20;
/// A search that is wrong in more positions than this is often wrong.
const OFTEN: usize = 4;

/// What the search does when it is asked again. What could not be seen is `None`.
pub struct Signs<'a, R: Playable> {
    difference: &'a Difference<'a, R>,
    found: &'a Found<R>,
    reads_clock: Option<bool>,
    deepens: Option<bool>,
    pub looks_past: Option<bool>,
    rates_otherwise: Option<bool>,
    /// Whether the best move ends the game, and it was seen to try others but not that.
    omits_ending_move: bool,
    /// Whether it gave another answer when it was watched, and so was slower.
    has_varied: bool,
    /// These take many calls, and so are found only when they are needed.
    is_shallow: OnceCell<bool>,
    runs_away: OnceCell<bool>,
}

impl<'a, R: Playable> Signs<'a, R> {
    pub fn of(difference: &'a Difference<'a, R>, found: &'a Found<R>) -> Self {
        let (setup, root) = (difference.judge.setup, difference.question().root());
        let sight = difference.sight();
        let reply = sight.as_ref().and_then(|sight| sight.reply.as_ref());
        let has_varied = reply.is_some_and(|reply| !difference.is_repeated_by(reply));
        let is_hurried = has_varied && sight.as_ref().is_some_and(|sight| sight.reads_clock);
        let budget = setup.stop().ending_in(EXCUSE_TIME);
        let looks_past = |sight: &Sight<_>| sight.looks_past(setup.rules, root, budget).ok()?;
        let looks_past =
            sight.as_ref().filter(|_| setup.options.limit().is_some()).and_then(looks_past);
        let last_move = found
            .end
            .as_ref()
            .filter(|end| (end.at.ply, end.at.depth, difference.call) == (1, 0, Call::Full));
        let omits_ending_move = (sight.as_ref().zip(last_move))
            .is_some_and(|(sight, end)| !sight.seen.contains(&setup.rules.show(&end.position)));
        Self {
            difference,
            found,
            reads_clock: sight.as_ref().map(|sight| sight.reads_clock),
            deepens: sight.as_ref().map(|sight| sight.deepens),
            // A call that the clock cut shorter says nothing of what the wrong one did not do.
            looks_past: looks_past.filter(|&looks_past| looks_past || !is_hurried),
            rates_otherwise: looks_past.and(sight).map(|sight| sight.rates_otherwise),
            omits_ending_move: omits_ending_move && looks_past.is_some(),
            has_varied,
            is_shallow: OnceCell::new(),
            runs_away: OnceCell::new(),
        }
    }

    /// Whether the search may have a feature.
    pub fn suggest(&self, feature: Feature) -> bool {
        let &Judge { setup: Setup { rules, options }, solver, .. } = self.difference.judge;
        match feature {
            Feature::Clock => self.may_use_clock() && self.is_bound_by_clock(),
            Feature::Shallower => self.may_use_clock(),
            Feature::EarlyWin => self.deepens != Some(false),
            _ if options.limit().is_none() => false,
            Feature::LateEnd => !self.omits_ending_move && self.is_shallow(),
            Feature::DeeperEntries => self.looks_past != Some(true) || !self.runs_away(),
            Feature::KeptEntries => {
                let is_next =
                    self.looks_past != Some(true) || options.run.leeway.has(Feature::SomeLines);
                solver.memory() == Memory::Kept && is_next && self.keeps_deeper_entries()
            }
            Feature::Deeper => self.looks_past != Some(false) && !self.runs_away(),
            Feature::SomeLines => {
                // The noisy moves that a user has named are taken to be all there are.
                let may = || !rules.has_quiescence() && self.is_shallow() && self.is_ever_right();
                self.looks_past.unwrap_or_else(may) && !self.runs_away()
            }
            Feature::RootsRating(side) => {
                let may = || self.is_shallow() && self.is_often_wrong_for(side);
                self.rates_otherwise.unwrap_or_else(may) && self.is_right_for_the_other_side()
            }
            Feature::MoversRating => self.rates_otherwise == Some(true),
        }
    }

    pub fn runs_away(&self) -> bool {
        *self.runs_away.get_or_init(|| self.never_stops() || self.has_an_endless_line())
    }

    /// The same, if that has been looked into.
    pub fn has_run_away(&self) -> bool {
        self.runs_away.get() == Some(&true)
    }

    fn is_shallow(&self) -> bool {
        *self.is_shallow.get_or_init(|| self.differs_at_the_least_depth())
    }

    /// A search for one side alone is taken to have been given max's rating as its score.
    fn is_right_for_the_other_side(&self) -> bool {
        let (judge, Setup { rules, options }) =
            (self.difference.judge, self.difference.judge.setup);
        let given = &Reading::given(rules, options.clone());
        match options.side {
            Some(side) => side == Side::Second && self.rates_otherwise == Some(true),
            None => right_side(&ReadingTrial { judge, given }, self.found).is_some(),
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
        let shallow = &Reading::given(judge.setup.rules, options);
        (self.difference.question().depth == least && call == Call::Full)
            || matches!(
                ReadingTrial { judge, given: shallow }.fit(shallow, SHORT_TIME),
                Fit::Differs(..)
            )
    }

    /// Some different positions at the least depth, each with its mover and whether it is right there.
    fn shallow_answers(&self) -> impl Iterator<Item = (Side, bool)> {
        let (judge, setup) = (self.difference.judge, self.difference.judge.setup);
        let (budget, mut asked) = (setup.stop().ending_in(EXCUSE_TIME), FxHashSet::default());
        let strict = setup.options.but(|it| it.run.leeway = Leeway::default());
        let numbers = (0..SHORT_CASES).take_while(move |_| budget.check().is_ok());
        numbers.filter_map(move |number| {
            let question = judge.plan.tiny_question(number, budget)?;
            let question = question.with_depth(setup.rules.scope().least_depth);
            let mover = setup.rules.side(&question.walk.position)?;
            let plan = Plan::new(Setup { options: &strict, ..setup }, Extent::Small);
            let is_right =
                || Judge::new(plan, judge.solver).reply(&question, Purpose::Repeating).is_ok();
            asked.insert(setup.rules.show(&question.walk.position)).then(|| (mover, is_right()))
        })
    }

    /// A search that follows only some lines further is right where it follows none.
    fn is_ever_right(&self) -> bool {
        self.shallow_answers().any(|(_, is_right)| is_right)
    }

    /// Another rating shows in more than a position or two.
    fn is_often_wrong_for(&self, side: Side) -> bool {
        self.shallow_answers().filter(|&answer| answer == (side, false)).nth(OFTEN).is_some()
    }

    /// Whether it never stops at its depth. Early in a game it then fails, or gives one
    /// wrong value whatever it is told. A search that looks further on purpose still heeds its depth.
    fn never_stops(&self) -> bool {
        let &Judge { setup, solver, ref evidence, .. } = self.difference.judge;
        let (least, budget) = (setup.rules.scope().least_depth, setup.stop());
        let depths = least..=setup.options.reach().min(least + 1);
        let early = (0..EARLY).filter_map(|number| {
            let mut draw = Draw { budget, ..Draw::seeded(setup, number, 0) };
            if number == 0 { draw.start(0) } else { draw.typical() }.ok()?
        });
        let mut is_steady = false;
        for question in early {
            let (mut values, mut is_wrong) = (Vec::new(), false);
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
                is_wrong |=
                    value.is_some_and(|it| !it.is_near(truth.value, setup.options.tolerance));
                values.push(value);
            }
            is_steady = is_wrong && matches!(values[..], [Some(one), Some(other)] if one == other);
            if !is_steady {
                break;
            }
        }
        is_steady
    }

    /// At the start of a game nothing is yet at stake that could call for a long line.
    fn has_an_endless_line(&self) -> bool {
        let &Judge { setup, solver, .. } = self.difference.judge;
        let depth = setup.rules.scope().least_depth;
        let query =
            Query::new(setup.options.told(depth), None, setup.patience(self.difference.said.time));
        let start = Draw::seeded(setup, 0, 0).start(0).ok().flatten().map(|it| it.walk.position);
        start.is_some_and(|start| {
            let sight = solver.sight(&start, query).filter(|sight| !sight.reads_clock);
            sight.is_some_and(|sight| sight.goes_on_for(setup.rules, &start, depth + ENDLESS_LINE))
        })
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
