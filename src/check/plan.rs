//! Draws the questions of each series that the [layout](super::layout) has.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::draw::{Draw, Drawn, SizeLimits};
use super::layout::{Layout, Slot, questions_before};
use super::leads::Leads;
use super::question::{Call, NAIVE, PRUNED, Question, Role};
use super::replay;
use super::series::Series;
use super::settings::{Effort, Settings};
use super::tour::tour;
use super::walk::Playable;
use crate::campaign::{Cases, Yardstick};
use crate::mix::{Random, stream};
use crate::reference::{Method, Rules};
use crate::search::Budget;

/// A cheap question takes at most this part of the usual budget.
const CHEAP_SHARE: u64 = 16;
/// Cheap questions start with trees of 2³ nodes, and may double once in so many questions.
const SMALLEST_LOG: u64 = 3;
const DOUBLING: u64 = 8;
/// A cheap question's size is drawn between the largest that is allowed and this root of that.
const SMALLEST_ROOT: u64 = 3;
/// Up to this many questions into a check, a cheap one is tiny: its tree has at most 2⁹ nodes.
const TINY: u64 = (9 - SMALLEST_LOG) * DOUBLING;

/// Outside the plan's order, this many small series are cheap.
#[cfg(feature = "harness")]
const CHEAP_SERIES: u64 = 96;
/// After the large series, one in so many is still cheap.
const CHEAP_ONE_IN: u32 = 4;
/// One middling question in so many, if it is asked alone, goes to a depth between that and the full.
const DEEPER_ONE_IN: u32 = 8;

/// Without a depth, each large position's tree may be this many times the size of the last one's.
const TREE_GROWTH: f64 = 2.5;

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
    pub layout: Layout,
    /// For drawing what a pass needs, and for drawing the rest.
    needed_budget: Budget<'a>,
    budget: Budget<'a>,
    /// Given questions, which follow the starts: every position of a small game, or for gains
    /// some of the measured positions.
    pub census: Vec<Question<R>>,
    /// Whether to note which lines run. That slows a call, so only the cheaper ones are watched.
    pub watches: bool,
    pub leads: Leads<R>,
    /// Is told how far a long check has got, and an empty line at its end.
    pub progress: &'a (dyn Fn(&str) + Sync),
    /// Is set once the solver has been slow, and later questions are then kept small. A solver that
    /// prunes nothing would take years over what the pruned reference can afford.
    pub is_solver_slow: AtomicBool,
    /// What the solver's node counts have shown so far, if they are judged.
    pub yardstick: Option<Yardstick>,
}

impl<'a, R: Playable> Plan<'a, R> {
    pub fn new(rules: &'a R, settings: &'a Settings) -> Self {
        Self::of(Extent::Whole, rules, settings)
    }

    pub fn of(extent: Extent<R>, rules: &'a R, settings: &'a Settings) -> Self {
        let layout = match (&extent, &settings.replay) {
            (Extent::Whole, None) => Layout::whole(rules, settings),
            _ => Layout::small(settings.cases),
        };
        let time = settings.time.unwrap_or(Duration::MAX);
        // Only a whole check judges node counts. One series is too little evidence, and a variant
        // in a table of gains may be meant to prune less.
        let yardstick = matches!(extent, Extent::Whole).then(|| Yardstick::new(false));
        let (census, leads, is_solver_slow) = Default::default();
        Self {
            rules,
            settings,
            extent,
            layout,
            needed_budget: settings.stop.ending_in(time.saturating_add(settings.overtime)),
            budget: settings.stop.ending_in(time),
            census,
            watches: false,
            leads,
            progress: &|_| {},
            is_solver_slow,
            yardstick,
        }
    }

    /// How many series there are.
    pub fn len(&self) -> u64 {
        match (&self.extent, &self.settings.replay) {
            (Extent::One(_), _) | (_, Some(_)) => 1,
            _ => self.layout.len() + self.census.len() as u64,
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.extent, Extent::Whole)
    }

    /// Whether node counts point to lost pruning, and are too few to tell.
    pub fn is_pruning_in_doubt(&self) -> bool {
        self.yardstick.as_ref().is_some_and(Yardstick::is_suspicious)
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
                    whole_tree: Some(self.whole_tree(self.layout.large)),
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
    fn small(
        &self,
        draw: &mut Draw<R>,
        number: u64,
        is_opening: bool,
    ) -> Result<Vec<Question<R>>, String> {
        let (asked, length) = (questions_before(number), self.layout.length(number) as usize);
        let is_middling = !is_opening
            && !self.is_solver_slow.load(Relaxed)
            && !draw.random.random_ratio(1, CHEAP_ONE_IN);
        let mut questions = Vec::new();
        if !is_opening && !is_middling {
            questions.extend(std::iter::from_fn(|| self.leads.next()).take(length));
        }
        let has_room = !is_middling && length > 1 && questions.is_empty();
        if has_room && self.settings.limit().is_some() && draw.random.random() {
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
        let first = if start.is_some() { start } else { draw.typical_and_live()? };
        let Some(first) = first else { return Ok(Vec::new()) };
        let mut questions = vec![first.with_role(Role::Large)];
        if number + self.layout.pairs >= self.layout.large {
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
        let growth =
            (most as f64 / least as f64).powf((number + 1) as f64 / self.layout.large as f64);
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
                && draw.is_within(&start, Some(self.whole_tree(self.layout.large)));
            if is_safe { start } else { start.with_methods(NAIVE) }
        }))
    }

    /// Some questions, and cheap ones to make up a series of this length.
    fn made_up(
        &self,
        draw: &mut Draw<R>,
        mut questions: Vec<Question<R>>,
        length: u64,
    ) -> Result<Vec<Question<R>>, String> {
        for _ in questions.len() as u64..length {
            questions.extend(self.cheap_question(draw, TINY)?);
        }
        Ok(questions)
    }

    fn questions(&self, draw: &mut Draw<R>, slot: Slot) -> Result<Vec<Question<R>>, String> {
        match slot {
            Slot::Opening { number } => self.small(draw, number, true),
            Slot::Puzzle { start, depth } => {
                let puzzle = draw.puzzle(start, depth)?;
                self.made_up(draw, Vec::from_iter(puzzle), 1)
            }
            Slot::Tour { length, is_first } => {
                let questions = tour(draw, (length as usize, is_first), self.watches)?;
                self.made_up(draw, questions, length)
            }
            Slot::Large { number } if self.settings.limit().is_some() => {
                self.at_full_depth(draw, number)
            }
            Slot::Large { number } => self.as_early_as_fits(draw, number).map(Vec::from_iter),
            Slot::Start { number } => self.start(draw, number).map(Vec::from_iter),
            Slot::Census { number } => Ok(vec![self.census[number as usize].clone()]),
            Slot::Small { number } => self.small(draw, number, false),
        }
    }

    /// Of the large series it is the first, which is a start, and the first that has a follow-up.
    fn is_watched(&self, slot: Slot) -> bool {
        match slot {
            Slot::Large { number } => {
                number == 0 || number + self.layout.pairs == self.layout.large
            }
            Slot::Census { .. } | Slot::Small { .. } => false,
            _ => true,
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
        self.cheap_question(&mut draw, TINY).ok()?
    }

    /// A cheap or a middling series, outside the plan's order.
    #[cfg(feature = "harness")]
    pub fn small_series(&self, number: u64, budget: Budget<'a>) -> Series<'a, R> {
        let small = number % self.layout.small_series().max(1);
        self.series(number, budget, |draw| self.small(draw, small, small < CHEAP_SERIES))
    }

    /// The same for a large one. Without a depth, the first is the largest.
    #[cfg(feature = "harness")]
    pub fn large_series(&self, number: u64, budget: Budget<'a>) -> Series<'a, R> {
        let large = self.layout.large.saturating_sub(number + 1);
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

impl<'a, R: Playable> Cases<Series<'a, R>> for Plan<'a, R> {
    fn case(&self, index: u64) -> Series<'a, R> {
        if let Extent::One(questions) = &self.extent {
            return Series::new(self.rules, Ok(questions.clone()));
        } else if let Some(line) = &self.settings.replay {
            let series = Series::new(self.rules, replay::read(self.rules, line));
            return Series { is_frozen: true, ..series };
        }
        let slot = self.layout.slot(index, self.census.len() as u64);
        let is_needed =
            index < self.layout.first_large() + self.layout.large || self.is_pruning_in_doubt();
        let budget = if is_needed { self.needed_budget } else { self.budget };
        let mut series = self.series(index, budget, |draw| self.questions(draw, slot));
        for question in &mut series.questions {
            question.is_watched |= self.watches && self.is_watched(slot);
        }
        series
    }
}
