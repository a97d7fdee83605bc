//! Puts the variants of a user's search on the bench. Every answer is judged.

use super::{Basis, Bench, Measured, Place, Rung, Sample, Section, Tally, VariantRunner};
use crate::draw::{Playable, Question, Setup};
use crate::judge::{AskError, Purpose, Solver};
use crate::reference::{Extremes, Halt, Rules, Size, estimate, extremes, first_proof};

/// This many positions are counted twice, to see that the counts repeat.
pub const RECOUNTED: usize = 3;
/// For the chart, this many are also searched to each smaller depth, if the full one is at most this.
const CHARTED: usize = 5;
const CHARTED_DEPTH: u32 = 12;

pub struct VariantBench<'a, R: Rules> {
    setup: Setup<'a, R>,
    pub runners: Vec<VariantRunner<'a, R>>,
    /// A row for each runner, and then the most and the fewest nodes that plain alpha-beta could take.
    pub bench: Bench,
    /// A game with chance has no fewest.
    pub has_perfect: bool,
}

impl<'a, R: Playable> VariantBench<'a, R> {
    /// Each rung has its solver.
    pub fn new(setup: Setup<'a, R>, rungs: &'a [Rung], solvers: &[&'a dyn Solver<R>]) -> Self {
        let mut runners = Vec::<VariantRunner<R>>::new();
        for (number, (rung, &solver)) in rungs.iter().zip(solvers).enumerate() {
            if runners.iter().all(|runner| runner.rung.on != rung.on) {
                runners.push(VariantRunner::new(setup, number, rung, solver));
            }
        }
        let own = runners.iter().map(|runner| Tally::new(&runner.rung.name, runner.rung.section));
        let limits =
            [Measured::NAIVE, Measured::PERFECT].map(|name| Tally::new(name, Section::Limit));
        Self { setup, bench: Bench::new(own.chain(limits).collect()), runners, has_perfect: true }
    }

    /// The error says why the variants cannot be measured.
    pub fn run(&mut self, questions: &[Question<R>]) -> Result<(), String> {
        let sizes: Vec<Size> =
            questions.iter().map(|one| self.size(one)).collect::<Result<_, _>>()?;
        // If all the trees are too much to walk, each may have an equal share.
        let shared = self.setup.rules.cost().counted_nodes;
        let fit = sizes.iter().map(|size| size.nodes).fold(0, u64::saturating_add) <= shared;
        let most_nodes = if fit { shared } else { shared / questions.len() as u64 };
        let told = |depth| self.setup.options.told(depth).into();
        let least_depth = self.setup.rules.scope().least_depth;
        for (draw, (question, size)) in questions.iter().zip(sizes).enumerate() {
            // The small depths go first, so that a slow search is known as such before a large one.
            let is_charted = draw < CHARTED && question.depth <= CHARTED_DEPTH;
            for depth in (least_depth..question.depth).take_while(|_| is_charted) {
                let shallower = question.with_depth(depth);
                let samples = self.count(&shallower, &self.size(&shallower)?, most_nodes)?;
                self.bench.chart(&samples, told(depth));
            }
            let samples = self.count(question, &size, most_nodes)?;
            for (runner, first) in self.runners.iter_mut().zip(&samples) {
                if draw < RECOUNTED && !runner.is_random {
                    runner.recount(question, first.stats.nodes)?;
                }
            }
            if draw + 1 == CHARTED.min(questions.len()) {
                self.runners.iter().try_for_each(VariantRunner::has_counted)?;
            }
            let depth = size.height.min(question.depth).into();
            let charted = is_charted.then(|| told(question.depth));
            self.bench.add(Place { depth, draw, charted }, samples, |row| {
                Ok::<_, String>(
                    self.runners[row].ask(question, Purpose::Timing)?.map(|reply| reply.time),
                )
            })?;
        }
        Ok(())
    }

    /// A sample for each row. The limits are exact if the tree seems to have at most `most_nodes`.
    /// The sample of a wrong runner is never used, nor any once all are wrong.
    fn count(
        &mut self,
        question: &Question<R>,
        size: &Size,
        most_nodes: u64,
    ) -> Result<Vec<Sample>, String> {
        let count = |runner: &mut VariantRunner<R>| {
            Ok(runner
                .count(question)?
                .map_or(Sample::of(0, Basis::Bound), |nodes| Sample::of(nodes, Basis::Run)))
        };
        let mut samples: Vec<Sample> =
            self.runners.iter_mut().map(count).collect::<Result<_, String>>()?;
        if self.runners.iter().any(|runner| runner.wrong.is_none()) {
            let basis = if size.nodes <= most_nodes { Basis::Counted } else { Basis::Estimated };
            let Extremes { most, fewest } = self.limits(question, size, basis).map_err(reason)?;
            self.has_perfect &= fewest.is_some() && !self.setup.rules.has_chance();
            samples.extend([most, fewest.unwrap_or(0)].map(|nodes| Sample::of(nodes, basis)));
        }
        Ok(samples)
    }

    fn limits(&self, question: &Question<R>, size: &Size, basis: Basis) -> Result<Extremes, Halt> {
        let (rules, root, stop) = (self.setup.rules, &question.root(), self.setup.stop());
        let value = question.truth(self.setup, stop)?.value;
        if basis == Basis::Counted {
            return extremes(rules, root, value, stop);
        }
        let fewest = if rules.has_chance() { None } else { first_proof(rules, root, value, stop)? };
        Ok(Extremes { most: size.nodes, fewest })
    }

    fn size(&self, question: &Question<R>) -> Result<Size, String> {
        estimate(self.setup.rules, &question.root(), self.setup.stop()).map_err(reason)
    }
}

fn reason(halt: Halt) -> String {
    AskError::from(halt).reason()
}
