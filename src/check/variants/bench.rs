//! Counts and times every variant on one position after another. Every answer is judged.

use super::limits::Limits;
use crate::campaign::{Discrepancy, Reply};
use crate::check::examiner::{Examiner, Purpose, Snag};
use crate::check::plan::{Extent, Plan};
use crate::check::question::Question;
use crate::check::settings::Settings;
use crate::check::solver::Solver;
use crate::check::walk::Playable;
use crate::columns::grouped;
use crate::gains::rungs::Rung;
use crate::gains::stopwatch::Stopwatch;
use crate::gains::tally::{Sample, Tally};
use crate::gains::{Basis, Measured, Section};
use crate::reference::{Halt, Rules, Size, estimate};
use crate::search::Stopped;

/// So many positions are counted twice, to see that the counts repeat.
const RECOUNTED: usize = 3;
/// For the chart, so many are also searched to each smaller depth, if the full one is at most this.
const GROWN: usize = 5;
const DEPTHS: u32 = 12;

/// A way to run the search. Rungs with the same switches on share one.
pub struct Runner<'a, R: Rules, S> {
    /// The first of those rungs.
    pub rung: &'a Rung,
    pub examiner: Examiner<'a, R, S>,
    /// The first question that it got wrong. It is asked no more after that.
    pub wrong: Option<(Question<R>, Discrepancy)>,
    pub tally: Tally,
    /// On any one question.
    most_nodes: u64,
}

pub struct Bench<'a, R: Rules, S> {
    rules: &'a R,
    settings: &'a Settings,
    pub runners: Vec<Runner<'a, R, S>>,
    pub naive: Tally,
    pub perfect: Option<Tally>,
    stopwatch: Stopwatch,
}

impl<'a, R: Playable, S: Solver<R>> Bench<'a, R, S> {
    /// Each rung has its solver.
    pub fn new(
        (rules, settings): (&'a R, &'a Settings),
        rungs: &'a [Rung],
        solvers: &'a [S],
    ) -> Self {
        let mut runners = Vec::<Runner<R, S>>::new();
        for (rung, solver) in rungs.iter().zip(solvers) {
            if runners.iter().all(|runner| runner.rung.on != rung.on) {
                let examiner = Examiner::new(Plan::of(Extent::Small, rules, settings), solver);
                let tally = Tally::new(&rung.name, rung.section);
                runners.push(Runner { rung, examiner, wrong: None, tally, most_nodes: 0 });
            }
        }
        let [naive, perfect] =
            [Measured::NAIVE, Measured::PERFECT].map(|name| Tally::new(name, Section::Limit));
        Self {
            rules,
            settings,
            runners,
            naive,
            perfect: Some(perfect),
            stopwatch: Stopwatch::default(),
        }
    }

    /// The error says why the variants cannot be measured.
    pub fn run(&mut self, questions: &[Question<R>]) -> Result<(), String> {
        let sizes: Vec<Size> =
            questions.iter().map(|one| self.size(one)).collect::<Result<_, _>>()?;
        // If all the trees are too much to walk, each may have an equal share.
        let shared = self.settings.effort.counted_nodes;
        let fit = sizes.iter().map(|size| size.nodes).fold(0, u64::saturating_add) <= shared;
        let most_nodes = if fit { shared } else { shared / questions.len() as u64 };
        for (number, (question, size)) in questions.iter().zip(sizes).enumerate() {
            // The small depths go first, so that a slow search is known as such before a large one.
            let is_grown = number < GROWN && question.depth <= DEPTHS;
            if is_grown {
                self.grow(question, most_nodes)?;
            }
            let mut samples = self.count(question)?;
            if number < RECOUNTED {
                self.recount(question, &samples)?;
            }
            self.time(question, &mut samples)?;
            let Some(limits) = self.limits((question, size), most_nodes)? else { break };
            let depth = limits.depth.into();
            self.add(&limits, &samples, |tally, sample| tally.add(sample, depth, number));
            if is_grown {
                self.add_growth(&limits, &samples, question.depth);
            }
        }
        let is_uncounted =
            |runner: &&Runner<R, S>| runner.wrong.is_none() && runner.most_nodes <= 1;
        self.runners.iter().find(is_uncounted).map_or(Ok(()), |runner| Err(runner.uncounted()))
    }

    fn grow(&mut self, question: &Question<R>, most_nodes: u64) -> Result<(), String> {
        for depth in self.rules.scope().least_depth..question.depth {
            let shallower = question.with_depth(depth);
            let samples = self.count(&shallower)?;
            let sized = (&shallower, self.size(&shallower)?);
            let Some(limits) = self.limits(sized, most_nodes)? else { break };
            self.add_growth(&limits, &samples, depth);
        }
        Ok(())
    }

    /// One for each runner. That of a wrong one is never used.
    fn count(&mut self, question: &Question<R>) -> Result<Vec<Sample>, String> {
        let count = |runner: &mut Runner<R, S>| {
            let Some(reply) = runner.ask(question, Purpose::Counting)? else {
                return Ok(Sample::of(0, Basis::Bound));
            };
            let nodes = reply.nodes.ok_or_else(|| runner.uncounted())?;
            runner.most_nodes = runner.most_nodes.max(nodes);
            Ok(Sample::of(nodes, Basis::Run))
        };
        self.runners.iter_mut().map(count).collect()
    }

    /// A table that is kept would answer at the root, and seem to gain everything.
    fn recount(&mut self, question: &Question<R>, first: &[Sample]) -> Result<(), String> {
        let counts = self
            .count(question)?
            .into_iter()
            .zip(first)
            .map(|(again, first)| [first.stats.nodes, again.stats.nodes]);
        let mut right =
            self.runners.iter().zip(counts).filter(|(runner, _)| runner.wrong.is_none());
        let Some((runner, counts)) = right.find(|(_, [first, again])| first != again) else {
            return Ok(());
        };
        let ([first, again], name) = (counts.map(grouped), &runner.rung.name);
        Err(format!(
            "\"{name}\" took {first} nodes, and {again} when it was asked the same again, so its nodes cannot be measured. If it keeps a table between calls, {}. If it is random, give it a fixed seed",
            self.settings.dialect.how_to_clear()
        ))
    }

    fn time(&mut self, question: &Question<R>, samples: &mut [Sample]) -> Result<(), String> {
        for (runner, sample) in self.runners.iter_mut().zip(&mut *samples) {
            sample.time =
                runner.ask(question, Purpose::Timing)?.map_or(sample.time, |reply| reply.time);
        }
        let mut failure = None;
        self.stopwatch.refine(samples, |place| {
            let reply = self.runners[place].ask(question, Purpose::Timing);
            reply.unwrap_or_else(|why| failure.replace(why).and(None)).map(|reply| reply.time)
        });
        failure.map_or(Ok(()), Err)
    }

    fn size(&self, question: &Question<R>) -> Result<Size, String> {
        estimate(self.rules, &question.root(), self.settings.stop).map_err(reason)
    }

    /// None are needed once every variant is wrong.
    fn limits(
        &self,
        sized: (&Question<R>, Size),
        most_nodes: u64,
    ) -> Result<Option<Limits>, String> {
        let is_needed = self.runners.iter().any(|runner| runner.wrong.is_none());
        let limits = is_needed.then(|| Limits::of((self.rules, self.settings), sized, most_nodes));
        limits.transpose().map_err(reason)
    }

    fn add_growth(&mut self, limits: &Limits, samples: &[Sample], depth: u32) {
        let told = self.settings.told(depth).into();
        self.add(limits, samples, |tally, sample| tally.add_growth(sample, told));
    }

    fn add(&mut self, limits: &Limits, samples: &[Sample], add: impl Fn(&mut Tally, &Sample)) {
        add(&mut self.naive, &limits.naive);
        match (&mut self.perfect, &limits.perfect) {
            (Some(tally), Some(sample)) => add(tally, sample),
            (tally, _) => *tally = None,
        }
        self.runners
            .iter_mut()
            .zip(samples)
            .for_each(|(runner, sample)| add(&mut runner.tally, sample));
    }
}

impl<R: Playable, S: Solver<R>> Runner<'_, R, S> {
    /// Its reply, unless it is wrong here or was before.
    fn ask(
        &mut self,
        question: &Question<R>,
        purpose: Purpose,
    ) -> Result<Option<Reply<R::Move>>, String> {
        if self.wrong.is_some() {
            return Ok(None);
        }
        let why = match self.examiner.reply(question, purpose) {
            Ok(reply) => return Ok(Some(reply)),
            Err(Snag::Wrong(failure)) => {
                self.wrong = Some((question.clone(), failure));
                return Ok(None);
            }
            Err(Snag::Stopped(Stopped::Nodes | Stopped::Depth)) => self.examiner.plan.too_large(1),
            Err(Snag::Stopped(why)) => why.to_string(),
            Err(Snag::Unable(why)) => why,
        };
        Err(self.named(&why))
    }

    fn uncounted(&self) -> String {
        let how = self.examiner.plan.settings.dialect.how_to_count();
        format!("no nodes of \"{}\" were counted. {how}", self.rung.name)
    }

    pub fn named(&self, why: &str) -> String {
        format!("with \"{}\", {why}", self.rung.name)
    }
}

/// Why a walk of a whole tree failed.
fn reason(halt: Halt) -> String {
    match Snag::from(halt) {
        Snag::Wrong(Discrepancy { actual, notes, .. }) => {
            format!("the rules failed where naive minimax goes: {actual}\n{}", notes.join("\n"))
        }
        Snag::Stopped(why) => why.to_string(),
        Snag::Unable(why) => why,
    }
}
