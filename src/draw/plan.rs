//! Draws the questions of each series that the [layout](super::layout) has.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{
    Call, Choices, Draw, Drawn, Leads, NAIVE, PRUNED, PlanLayout, Playable, Question, Role, Series,
    SeriesKind, Setup, SizeLimits, questions_before, replay, tour,
};
use crate::campaign::{Campaign, Cases};
use crate::core::{Budget, RunOptions};
use crate::reference::{Method, Rules};

/// A cheap question takes at most this part of the usual budget.
const CHEAP_SHARE: u64 = 16;
/// Cheap questions start with trees of 2³ nodes, and may double once in this many questions.
const SMALLEST_LOG: u64 = 3;
const DOUBLING: u64 = 8;
/// A cheap question's size is drawn between the largest that is allowed and this root of that.
const SMALLEST_ROOT: u64 = 3;
/// Up to this many questions into a check, a cheap one is tiny: its tree has at most 2⁹ nodes.
const TINY: u64 = (9 - SMALLEST_LOG) * DOUBLING;

/// Outside the plan's order, this many small series are cheap.
const CHEAP_SERIES: u64 = 96;
/// After the large series, one in this many is still cheap.
const CHEAP_ONE_IN: u32 = 4;
/// One middling question in this many, if it is asked alone, goes to a depth between that and the full.
const DEEPER_ONE_IN: u32 = 8;

/// Without a depth, each large position's tree may be this many times the size of the last one's.
const TREE_GROWTH: f64 = 2.5;

/// The most questions in a fuzzer's series.
const FUZZED: usize = 4;

/// How much of a check a plan holds.
pub enum Extent<R: Rules> {
    Whole,
    /// The small series. The large positions are asked elsewhere.
    Small,
    /// This one series.
    One(Vec<Question<R>>),
}

pub struct Plan<'a, R: Rules> {
    pub setup: Setup<'a, R>,
    pub extent: Extent<R>,
    pub layout: PlanLayout,
    /// For drawing what a pass needs, and for drawing the rest.
    needed_budget: Budget<'a>,
    budget: Budget<'a>,
    /// Given questions, which follow the starts: every position of a small game, or for gains
    /// some of the measured positions.
    pub census: Vec<Question<R>>,
    /// Whether to note which lines run. That slows a call, so only the cheaper ones are watched.
    pub watches: bool,
    pub leads: Leads<R>,
    /// Is told how far a long check has got, and an empty line at its end. A text of several lines
    /// is a finding, which stays in view while a fix is looked for.
    pub progress: &'a (dyn Fn(&str) + Sync),
    /// Is set once the solver has been slow, and later questions are then kept small. A solver that
    /// prunes nothing would take years over what the pruned reference can afford.
    pub is_solver_slow: AtomicBool,
    /// Is set while node counts point to lost pruning, and are too few to tell.
    pub is_pruning_in_doubt: AtomicBool,
    /// Is cleared once a [scout's](super::Ahead) game has been seen to differ from the solver's.
    pub trusts_scouts: AtomicBool,
}

impl<'a, R: Playable> Plan<'a, R> {
    pub fn new(setup: Setup<'a, R>, extent: Extent<R>) -> Self {
        let Setup { rules, options } = setup;
        let layout = match (&extent, &options.replay) {
            (Extent::Whole, None) => PlanLayout::whole(rules, options),
            _ => PlanLayout::small(options.cases()),
        };
        let time = options.run.time.unwrap_or(Duration::MAX);
        Self {
            setup,
            extent,
            layout,
            needed_budget: setup.stop().ending_in(time.saturating_add(options.run.overtime)),
            budget: setup.stop().ending_in(time),
            census: Vec::new(),
            watches: false,
            leads: Leads::default(),
            progress: &|_| {},
            is_solver_slow: AtomicBool::default(),
            is_pruning_in_doubt: AtomicBool::default(),
            trusts_scouts: true.into(),
        }
    }

    pub fn campaign(&self) -> Campaign<'static> {
        let RunOptions { shard, time, overtime, stop, is_bare, .. } = self.setup.options.run;
        let shrink_time =
            if is_bare { Duration::ZERO } else { self.setup.rules.cost().shrink_time };
        Campaign { cases: self.len(), shard, time, overtime, shrink_time, stop }
    }

    /// How many series there are.
    pub(crate) fn len(&self) -> u64 {
        match (&self.extent, &self.setup.options.replay) {
            (Extent::One(_), _) | (_, Some(_)) => 1,
            _ => self.layout.len() + self.census.len() as u64,
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.extent, Extent::Whole)
    }

    pub fn most_cheap_nodes(&self) -> u64 {
        (self.setup.most_nodes(Method::Naive).min(self.setup.rules.cost().naive_nodes)
            / CHEAP_SHARE)
            .max(2)
    }

    /// Whether the census has every position. Other questions are then taken from it, with their truth.
    pub fn has_census(&self) -> bool {
        self.is_whole() && !self.census.is_empty()
    }

    /// The position that so many others come before in a game.
    fn of_census(&self, earlier: usize, role: Role) -> Question<R> {
        self.census[self.census.len() - 1 - earlier].clone().with_role(role)
    }

    /// A question whose size suits a check that has already put `asked` questions.
    fn cheap_question(&self, draw: &mut Draw<R>, asked: u64) -> Drawn<R> {
        if self.has_census() {
            return Ok(Some(
                self.of_census(draw.random.random_range(0..self.census.len()), Role::Cheap),
            ));
        }
        let most = self.most_cheap_nodes();
        let largest = u64::from(most.ilog2()).min(SMALLEST_LOG + asked / DOUBLING);
        let size = 1 << draw.random.random_range(largest / SMALLEST_ROOT..=largest);
        match self.setup.options.limit() {
            Some(_) => draw.shallow(size),
            None => draw.endgame(SizeLimits { most_nodes: most, ..SizeLimits::nodes(size) }, NAIVE),
        }
    }

    /// A question that is as cheap for plain alpha-beta as a cheap one is for naive minimax.
    fn middling_question(&self, draw: &mut Draw<R>, is_alone: bool) -> Drawn<R> {
        let nodes = self.most_cheap_nodes();
        let Some(limit) = self.setup.options.limit() else {
            if self.has_census() {
                return self.cheap_question(draw, 0);
            }
            let whole_tree = Some(self.whole_tree(self.layout.large));
            return draw.endgame(SizeLimits { whole_tree, ..SizeLimits::nodes(nodes) }, PRUNED);
        };
        Ok(draw.middling(nodes)?.map(|question| {
            if is_alone && question.depth < limit && draw.random.random_ratio(1, DEEPER_ONE_IN) {
                question.with_depth(draw.random.random_range(question.depth + 1..=limit))
            } else {
                question
            }
        }))
    }

    /// The most nodes in the whole tree, once `answered` large questions were in time.
    fn whole_tree(&self, answered: u64) -> f64 {
        self.setup.most_nodes(Method::Naive) as f64 * TREE_GROWTH.powi(answered as i32)
    }

    /// It is the first choice of a small series that is past the opening.
    fn is_middling(&self, draw: &mut Draw<R>) -> bool {
        !self.is_solver_slow.load(Relaxed) && !draw.random.random_ratio(1, CHEAP_ONE_IN)
    }

    /// The questions of a small series. Each follows on from the one before, where it can.
    fn small(
        &self,
        draw: &mut Draw<R>,
        number: u64,
        is_opening: bool,
        leads: &Leads<R>,
    ) -> Result<Vec<Question<R>>, String> {
        let (asked, length) = (questions_before(number), self.layout.length(number) as usize);
        let is_middling = !is_opening && self.is_middling(draw);
        let mut questions = Vec::new();
        if !is_opening && !is_middling {
            questions.extend(std::iter::from_fn(|| leads.next()).take(length));
        }
        let has_room = !is_middling && length > 1 && questions.is_empty();
        if has_room && self.setup.options.limit().is_some() && draw.random.random() {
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
        let is_listed = number < self.setup.rules.listed_starts();
        let start = if is_listed { draw.start(number)? } else { None };
        let first = if start.is_some() { start } else { draw.typical_and_live()? };
        let Some(first) = first else { return Ok(Vec::new()) };
        let mut questions = vec![first.with_role(Role::Large)];
        if number + self.layout.pairs >= self.layout.large {
            let depth = self.setup.options.reach();
            let next = draw.follow_up(&questions[0], depth).map(|next| next.with_depth(depth));
            questions.extend(if next.is_some() { next } else { draw.typical()? });
        }
        Ok(questions)
    }

    /// A large question of a check that has no depth. Each is a few times larger than the one
    /// before, so a solver is seen to be slow before it gets one that it would never finish.
    fn as_early_as_fits(&self, draw: &mut Draw<R>, number: u64) -> Drawn<R> {
        if self.has_census() {
            let earlier = (self.layout.large - 1 - number).pow(2) as usize + 1;
            return Ok(Some(self.of_census(earlier.min(self.census.len() - 1), Role::Large)));
        }
        let most = self.setup.options.budget.unwrap_or(self.setup.rules.cost().endgame_nodes);
        let least = self.most_cheap_nodes();
        let growth =
            (most as f64 / least as f64).powf((number + 1) as f64 / self.layout.large as f64);
        let question = if self.is_solver_slow.load(Relaxed) {
            draw.endgame(SizeLimits::nodes(least), NAIVE)
        } else {
            let limits = SizeLimits::nodes((least as f64 * growth) as u64);
            draw.endgame(SizeLimits { whole_tree: Some(self.whole_tree(number)), ..limits }, PRUNED)
        };
        Ok(question?.map(|question| question.with_role(Role::Large)))
    }

    fn start(&self, draw: &mut Draw<R>, number: u64) -> Drawn<R> {
        if let Some(start) = self
            .census
            .last()
            .filter(|it| self.has_census() && it.walk.moves.is_empty() && number == 0)
        {
            return Ok(Some(start.clone().with_role(Role::Cheap)));
        }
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

    fn questions(
        &self,
        draw: &mut Draw<R>,
        kind: SeriesKind,
        leads: &Leads<R>,
    ) -> Result<Vec<Question<R>>, String> {
        match kind {
            SeriesKind::Opening { number } => self.small(draw, number, true, leads),
            SeriesKind::Puzzle { start, depth } => {
                let puzzle = draw.puzzle(start, depth)?;
                self.made_up(draw, Vec::from_iter(puzzle), 1)
            }
            SeriesKind::Tour { length, is_first } => {
                let questions = tour(draw, length as usize, is_first, self.watches)?;
                self.made_up(draw, questions, length)
            }
            SeriesKind::Large { number } if self.setup.options.limit().is_some() => {
                self.at_full_depth(draw, number)
            }
            SeriesKind::Large { number } => self.as_early_as_fits(draw, number).map(Vec::from_iter),
            SeriesKind::Start { number } => self.start(draw, number).map(Vec::from_iter),
            SeriesKind::Census { number } => Ok(vec![self.census[number as usize].clone()]),
            SeriesKind::Small { number } => self.small(draw, number, false, leads),
        }
    }

    /// Of the large series it is the first, which is a start, and the first that has a follow-up.
    fn is_watched(&self, kind: SeriesKind) -> bool {
        match kind {
            SeriesKind::Large { number } => {
                number == 0 || number + self.layout.pairs == self.layout.large
            }
            SeriesKind::Census { .. } | SeriesKind::Small { .. } => false,
            _ => true,
        }
    }

    fn series(
        &self,
        index: u64,
        budget: Budget<'a>,
        questions: impl FnOnce(&mut Draw<R>) -> Result<Vec<Question<R>>, String>,
    ) -> Series<'a, R> {
        let mut draw =
            Draw { budget, ..Draw::seeded(self.setup, self.setup.options.run.seed, index) };
        let mut series = Series::new(self.setup.rules, questions(&mut draw));
        Self::add_windows(&mut draw, &mut series.questions);
        series
    }

    fn kind(&self, index: u64) -> SeriesKind {
        self.layout.kind(index, self.census.len() as u64)
    }

    /// What a pass needs may be drawn in overtime.
    pub fn budget_at(&self, index: u64) -> Budget<'a> {
        let is_needed = index < self.layout.first_large() + self.layout.large
            || self.is_pruning_in_doubt.load(Relaxed);
        if is_needed { self.needed_budget } else { self.budget }
    }

    fn drawn(&self, index: u64, leads: &Leads<R>) -> Series<'a, R> {
        let (kind, budget) = (self.kind(index), self.budget_at(index));
        let mut series = self.series(index, budget, |draw| self.questions(draw, kind, leads));
        for question in &mut series.questions {
            question.is_watched |= self.watches && self.is_watched(kind);
        }
        series
    }

    /// Whether a series would ask about leads if it were drawn now.
    pub fn follows_leads(&self, index: u64) -> bool {
        matches!(self.kind(index), SeriesKind::Small { .. })
            && self.leads.are_waiting()
            && !self.is_middling(&mut Draw::seeded(self.setup, self.setup.options.run.seed, index))
    }

    /// A series before its turn, if it does not depend on the answers until then.
    pub fn drawn_early(&self, index: u64) -> Option<Series<'a, R>> {
        let must_wait = self.follows_leads(index) || self.budget_at(index).check().is_err();
        (!must_wait).then(|| self.drawn(index, &Leads::default()))
    }

    /// A question of a few hundred nodes at most, outside the plan's order.
    pub fn tiny_question(&self, number: u64, budget: Budget<'a>) -> Option<Question<R>> {
        let mut draw =
            Draw { budget, ..Draw::seeded(self.setup, !self.setup.options.run.seed, number) };
        self.cheap_question(&mut draw, TINY).ok()?
    }

    /// A cheap or a middling series, outside the plan's order.
    pub fn small_series(&self, number: u64, budget: Budget<'a>) -> Series<'a, R> {
        let small = number % self.layout.small_series().max(1);
        self.series(number, budget, |draw| {
            self.small(draw, small, small < CHEAP_SERIES, &self.leads)
        })
    }

    /// The same for a large one. Without a depth, the first is the largest.
    pub fn large_series(&self, number: u64, budget: Budget<'a>) -> Series<'a, R> {
        let large = self.layout.large.saturating_sub(number + 1);
        self.series(!number, budget, |draw| match self.setup.options.limit() {
            Some(_) => draw.typical().map(Vec::from_iter),
            None => self.as_early_as_fits(draw, large).map(Vec::from_iter),
        })
    }

    /// A tour of whole games and half of the puzzles, outside the plan's order.
    pub fn ending_series(&self, number: u64) -> Series<'a, R> {
        self.series(number | 1 << 62, self.budget, |draw| {
            let mut questions = tour(draw, self.layout.tour as usize, false, self.watches)?;
            // Each is there for both colours, one after the other.
            for start in self.setup.rules.puzzles().skip(number as usize % 2).step_by(2) {
                questions.extend(draw.puzzle(start, 2)?);
            }
            Ok(questions)
        })
    }

    /// The one series that a fuzzer's bytes stand for. Any bytes give at least one question, unless
    /// the check itself has none to ask.
    pub fn series_of_bytes(&self, bytes: &'a [u8]) -> Result<Vec<Question<R>>, String> {
        let mut draw =
            Draw { setup: self.setup, budget: self.budget, random: Choices::of_bytes(bytes) };
        let nodes = self.setup.options.budget.unwrap_or(self.most_cheap_nodes());
        // The moves take up all the later bytes, so the rest of the series has a seed.
        let (length, seed) = (draw.random.random_range(1..=FUZZED), draw.random.random::<u8>());
        let first = draw.reached(nodes)?;
        draw.random = Choices::seeded(seed.into(), 0);
        let mut questions = self.made_up(&mut draw, Vec::from_iter(first), 1)?;
        while let Some(last) = questions.last().filter(|_| questions.len() < length)
            && let Some(next) = draw.follow_up(last, questions[0].depth)
            && draw.fits(&next, nodes)
        {
            questions.push(next);
        }
        Self::add_windows(&mut draw, &mut questions);
        Ok(questions)
    }

    /// After a full search, a table answers any narrow one at its root. So half the time the
    /// narrow ones go first.
    fn add_windows(draw: &mut Draw<R>, questions: &mut [Question<R>]) {
        for question in questions.iter_mut().filter(|_| draw.setup.options.windows) {
            let mut narrow = Call::ALL[1..].to_vec();
            narrow.shuffle(&mut draw.random);
            if question.methods == PRUNED {
                narrow.truncate(draw.setup.rules.cost().large_windows);
            }
            let place = usize::from(draw.random.random::<bool>());
            question.calls.splice(place..place, narrow);
        }
    }
}

impl<'a, R: Playable> Cases<Series<'a, R>> for Plan<'a, R> {
    fn case(&self, index: u64) -> Series<'a, R> {
        if let Extent::One(questions) = &self.extent {
            return Series::new(self.setup.rules, Ok(questions.clone()));
        } else if let Some(line) = &self.setup.options.replay {
            let series = Series::new(self.setup.rules, replay::read(self.setup.rules, line));
            return Series { is_frozen: true, ..series };
        }
        self.drawn(index, &self.leads)
    }
}
