//! Which series a check tries, and in what order.
//!
//! Some cheap ones go first, since they find most faults and shrink well. The large ones and the
//! starts come next, so that a time limit does not cut them off. Most of the rest are middling:
//! faults in a table need some depth, and show on only a few positions in a hundred.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::draw::{Draw, Drawn, SizeLimits};
use super::question::{Call, NAIVE, PRUNED, Question, Role};
use super::replay;
use super::series::Series;
use super::settings::{Effort, Settings};
use super::walk::Playable;
use crate::campaign::Cases;
use crate::mix::{Random, stream};
use crate::reference::{Method, Rules};
use crate::search::Budget;

/// The lengths of the small series, cheap or middling, over and over.
const LENGTHS: [u64; 16] = [1, 1, 4, 1, 1, 6, 1, 1, 4, 1, 1, 6, 1, 1, 1, 18];
/// So many cheap series go before the large ones. They hold about 300 questions.
const CHEAP_FIRST: u64 = 96;
/// In a short check, only one small series in so many does.
const CHEAP_FIRST_ONE_IN: u64 = 3;
/// A cheap question takes at most this part of the usual budget.
const CHEAP_SHARE: u64 = 16;
/// Cheap questions start with trees of 2³ nodes, and may double once in so many questions.
const SMALLEST_LOG: u64 = 3;
const DOUBLING: u64 = 8;
/// A cheap question's size is drawn between the largest that is allowed and this root of that.
const SMALLEST_ROOT: u64 = 3;
/// A tiny question has a tree of at most 2⁹ nodes.
const TINY_LOG: u64 = 9;

/// After the large series, one in so many is still cheap.
const CHEAP_ONE_IN: u32 = 4;
/// One middling question in so many, if it is asked alone, goes to a depth between that and the full.
const DEEPER_ONE_IN: u32 = 8;

/// With a depth, so many questions are large, or more if there are more starts.
const LARGE: u64 = 24;
/// Without a depth, at most one question in so many is large.
const LARGE_ONE_IN: u64 = 12;
/// The whole tree of each may then be so many times the one before.
const TREE_GROWTH: f64 = 2.5;
/// With a depth and so many cases, some large questions have a follow-up at the full depth.
const PAIRS_FROM: u64 = 200;
const PAIRS: u64 = 6;
/// The usual [`Plan::cheap_time_share`].
const CHEAP_TIME_SHARE: f64 = 0.2;

/// How much of a check a plan holds.
pub enum Extent<R: Rules> {
    Whole,
    /// The small series. The large positions are asked elsewhere.
    Small,
    /// This one series.
    One(Vec<Question<R>>),
}

pub struct Plan<'a, R: Rules> {
    pub rules: &'a R,
    pub settings: &'a Settings,
    pub extent: Extent<R>,
    budget: Budget<'a>,
    /// How many questions there are of each kind. With a depth, the starts are among the large.
    pub large: u64,
    pub starts: u64,
    pairs: u64,
    small: u64,
    /// Given questions, which follow the starts: every position of a small game, or for gains
    /// some of the measured positions.
    pub census: Vec<Question<R>>,
    /// In another process, the cheap series that go first may take this part of the time.
    pub cheap_time_share: f64,
    /// Is set once the solver has been slow, and later questions are then kept small. A solver that
    /// prunes nothing would take years over what the pruned reference can afford.
    pub is_solver_slow: AtomicBool,
}

impl<'a, R: Playable> Plan<'a, R> {
    pub fn new(rules: &'a R, settings: &'a Settings) -> Self {
        Self::of(Extent::Whole, rules, settings)
    }

    pub fn of(extent: Extent<R>, rules: &'a R, settings: &'a Settings) -> Self {
        let (cases, is_whole) = (settings.cases, matches!(extent, Extent::Whole));
        let listed = rules.listed_starts().min(cases.div_ceil(2));
        let (large, starts, pairs) = match settings.limit() {
            _ if settings.replay.is_some() || !is_whole => (0, 0, 0),
            Some(_) => (LARGE.max(listed).min(cases), 0, PAIRS * u64::from(cases >= PAIRS_FROM)),
            None => (settings.effort.endgames.min(cases / LARGE_ONE_IN), listed, 0),
        };
        let budget = settings.stop.ending_in(settings.time.unwrap_or(Duration::MAX));
        let small = cases - large - starts - pairs;
        let cheap_time_share = if is_whole { CHEAP_TIME_SHARE } else { 1.0 };
        let (census, is_solver_slow) = Default::default();
        Self {
            rules,
            settings,
            extent,
            budget,
            large,
            starts,
            pairs,
            small,
            census,
            cheap_time_share,
            is_solver_slow,
        }
    }

    /// How many series there are.
    pub fn len(&self) -> u64 {
        match (&self.extent, &self.settings.replay) {
            (Extent::One(_), _) | (_, Some(_)) => 1,
            _ => self.small_count() + self.large + self.starts + self.census.len() as u64,
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.extent, Extent::Whole)
    }

    /// How many series it takes to hold the small questions.
    fn small_count(&self) -> u64 {
        let (cycles, round) = (LENGTHS.len() as u64, LENGTHS.iter().sum::<u64>());
        let whole = self.small / round * cycles;
        whole
            + (0..cycles).filter(|&more| questions_before(more) < self.small % round).count() as u64
    }

    /// How many series go before the large ones.
    pub fn cheap_first(&self) -> u64 {
        self.small_count().div_ceil(CHEAP_FIRST_ONE_IN).min(CHEAP_FIRST)
    }

    pub fn draw(&self, random: Random) -> Draw<'a, R> {
        Draw { rules: self.rules, settings: self.settings, budget: self.budget, random }
    }

    pub fn most_cheap_nodes(&self) -> u64 {
        (self.settings.most_nodes(Method::Naive).min(self.settings.effort.naive_nodes)
            / CHEAP_SHARE)
            .max(2)
    }

    /// A question whose size suits a check that has asked so many.
    fn cheap_question(&self, draw: &mut Draw<R>, asked: u64) -> Drawn<R> {
        let most = self.most_cheap_nodes();
        let largest = u64::from(most.ilog2()).min(SMALLEST_LOG + asked / DOUBLING);
        let size = 1 << draw.random.random_range(largest / SMALLEST_ROOT..=largest);
        match self.settings.limit() {
            Some(_) => draw.shallow(size),
            None => draw.endgame(SizeLimits { most_nodes: most, ..SizeLimits::nodes(size) }, NAIVE),
        }
    }

    /// A question that is as cheap for plain alpha-beta as a cheap one is for naive minimax.
    fn middling_question(&self, draw: &mut Draw<R>, is_alone: bool) -> Drawn<R> {
        let nodes = self.most_cheap_nodes();
        let Some(limit) = self.settings.limit() else {
            return draw.endgame(
                SizeLimits {
                    whole_tree: Some(self.whole_tree(self.large)),
                    ..SizeLimits::nodes(nodes)
                },
                PRUNED,
            );
        };
        Ok(draw.middling(nodes)?.map(|question| {
            if is_alone && question.depth < limit && draw.random.random_ratio(1, DEEPER_ONE_IN) {
                question.with_depth(draw.random.random_range(question.depth + 1..=limit))
            } else {
                question
            }
        }))
    }

    /// The most nodes in the whole tree, once so many large questions have been answered in time.
    fn whole_tree(&self, answered: u64) -> f64 {
        self.settings.most_nodes(Method::Naive) as f64 * TREE_GROWTH.powi(answered as i32)
    }

    /// The questions of a small series. Each follows on from the one before, where it can.
    fn small(&self, draw: &mut Draw<R>, number: u64) -> Result<Vec<Question<R>>, String> {
        let asked = questions_before(number);
        let length = LENGTHS[number as usize % LENGTHS.len()].min(self.small - asked) as usize;
        let is_middling = number >= self.cheap_first()
            && !self.is_solver_slow.load(Relaxed)
            && !draw.random.random_ratio(1, CHEAP_ONE_IN);
        let mut questions: Vec<Question<R>> = Vec::new();
        if !is_middling && length > 1 && self.settings.limit().is_some() && draw.random.random() {
            questions.extend(draw.decided(self.most_cheap_nodes())?);
        }
        while questions.len() < length {
            let opening = questions.iter().rfind(|question| question.role != Role::FollowUp);
            let follow_up = (questions.last().zip(opening))
                .and_then(|(last, opening)| draw.follow_up(last, opening.depth));
            let next = match follow_up {
                None if is_middling => self.middling_question(draw, length == 1)?,
                None => self.cheap_question(draw, asked)?,
                some => some,
            };
            let Some(next) = next else { break };
            questions.push(next);
        }
        Ok(questions)
    }

    /// A large series of a check that has a depth: a start if one is left, or a typical position.
    fn at_full_depth(&self, draw: &mut Draw<R>, number: u64) -> Result<Vec<Question<R>>, String> {
        let is_listed = number < self.rules.listed_starts();
        let start = if is_listed { draw.start(number)? } else { None };
        let first = if start.is_some() { start } else { draw.typical()? };
        let Some(first) = first else { return Ok(Vec::new()) };
        let mut questions = vec![first.with_role(Role::Large)];
        if number + self.pairs >= self.large {
            let depth = self.settings.depth;
            let next = draw.follow_up(&questions[0], depth).map(|next| next.with_depth(depth));
            questions.extend(if next.is_some() { next } else { draw.typical()? });
        }
        Ok(questions)
    }

    /// A large question of a check that has no depth. Each is a few times larger than the one
    /// before, so a solver is seen to be slow before it gets one that it would never finish.
    fn as_early_as_fits(&self, draw: &mut Draw<R>, number: u64) -> Drawn<R> {
        let most = self.settings.nodes.unwrap_or(self.settings.effort.endgame_nodes);
        let least = self.most_cheap_nodes();
        let growth = (most as f64 / least as f64).powf((number + 1) as f64 / self.large as f64);
        let question = if self.is_solver_slow.load(Relaxed) {
            draw.endgame(SizeLimits::nodes(least), NAIVE)
        } else {
            let nodes = (least as f64 * growth) as u64;
            draw.endgame(
                SizeLimits {
                    whole_tree: Some(self.whole_tree(number)),
                    ..SizeLimits::nodes(nodes)
                },
                PRUNED,
            )
        };
        Ok(question?.map(|question| question.with_role(Role::Large)))
    }

    fn start(&self, draw: &mut Draw<R>, number: u64) -> Drawn<R> {
        Ok(draw.start(number)?.map(|start| {
            let is_safe = !self.is_solver_slow.load(Relaxed)
                && draw.is_within(&start, Some(self.whole_tree(self.large)));
            if is_safe { start } else { start.with_methods(NAIVE) }
        }))
    }

    /// Whether the large questions can wait no longer.
    fn is_behind(&self) -> bool {
        let reserve = self.settings.time.map(|time| time.mul_f64(1.0 - self.cheap_time_share));
        R::IS_REMOTE && reserve.is_some_and(|reserve| self.budget.time_left() < reserve)
    }

    /// The questions of the series with this index, in the order that the top of this file gives.
    fn questions(&self, draw: &mut Draw<R>, index: u64) -> Result<Vec<Question<R>>, String> {
        let Some(number) = index.checked_sub(self.cheap_first()) else {
            return if self.is_behind() { Ok(Vec::new()) } else { self.small(draw, index) };
        };
        if let Some(place) = number.checked_sub(self.large + self.starts) {
            match self.census.get(place as usize) {
                Some(question) => Ok(vec![question.clone()]),
                None => self.small(draw, self.cheap_first() + place - self.census.len() as u64),
            }
        } else if self.settings.limit().is_some() {
            self.at_full_depth(draw, number)
        } else if number < self.large {
            self.as_early_as_fits(draw, number).map(Vec::from_iter)
        } else {
            self.start(draw, number - self.large).map(Vec::from_iter)
        }
    }

    fn series(
        &self,
        index: u64,
        budget: Budget<'a>,
        questions: impl FnOnce(&mut Draw<R>) -> Result<Vec<Question<R>>, String>,
    ) -> Series<'a, R> {
        let mut draw = Draw { budget, ..self.draw(stream(self.settings.seed, index)) };
        let mut series = Series::new(self.rules, questions(&mut draw));
        for question in series.questions.iter_mut().filter(|_| self.settings.windows) {
            Self::add_windows(question, &self.settings.effort, &mut draw.random);
        }
        series
    }

    /// A question of a few hundred nodes at most, outside the plan's order.
    pub fn tiny_question(&self, number: u64, budget: Budget<'a>) -> Option<Question<R>> {
        let mut draw = Draw { budget, ..self.draw(stream(!self.settings.seed, number)) };
        self.cheap_question(&mut draw, (TINY_LOG - SMALLEST_LOG) * DOUBLING).ok()?
    }

    /// A cheap or a middling series, outside the plan's order.
    #[cfg(feature = "harness")]
    pub fn small_series(&self, number: u64, budget: Budget<'a>) -> Series<'a, R> {
        self.series(number, budget, |draw| self.small(draw, number % self.small_count().max(1)))
    }

    /// The same for a large one. Without a depth, the first is the largest.
    #[cfg(feature = "harness")]
    pub fn large_series(&self, number: u64, budget: Budget<'a>) -> Series<'a, R> {
        let large = self.large.saturating_sub(number + 1);
        self.series(!number, budget, |draw| match self.settings.limit() {
            Some(_) => draw.typical().map(Vec::from_iter),
            None => self.as_early_as_fits(draw, large).map(Vec::from_iter),
        })
    }

    /// After a full search, a table answers any narrow one at its root. So half the time the
    /// narrow ones go first.
    fn add_windows(question: &mut Question<R>, effort: &Effort, random: &mut Random) {
        let mut narrow = Call::ALL[1..].to_vec();
        narrow.shuffle(random);
        if question.methods == PRUNED {
            narrow.truncate(effort.large_windows);
        }
        let place = usize::from(random.random::<bool>());
        question.calls.splice(place..place, narrow);
    }
}

/// How many questions the first so many small series hold.
fn questions_before(series: u64) -> u64 {
    let (cycles, rest) = (series / LENGTHS.len() as u64, series as usize % LENGTHS.len());
    cycles * LENGTHS.iter().sum::<u64>() + LENGTHS[..rest].iter().sum::<u64>()
}

impl<'a, R: Playable> Cases<Series<'a, R>> for Plan<'a, R> {
    fn case(&self, index: u64) -> Series<'a, R> {
        if let Extent::One(questions) = &self.extent {
            return Series::new(self.rules, Ok(questions.clone()));
        } else if let Some(line) = &self.settings.replay {
            let series = Series::new(self.rules, replay::read(self.rules, line));
            return Series { is_frozen: true, ..series };
        }
        self.series(index, self.budget, |draw| self.questions(draw, index))
    }
}
