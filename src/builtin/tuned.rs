//! The tuned alpha-beta as a subject, held to more than its value.
//!
//! Its value must be that of `minimax`, or of `memo` where that is too slow. Its best line must
//! achieve the value, and its fast rules must reach the same positions as the plain ones. Narrow
//! windows must give true bounds, and random techniques and a tiny table must change nothing.
//!
//! A position that is too large for both references counts as skipped, unless an answer came with it.
//! Its value must still agree with its mirrored and reordered copies, and with the best of its successors.

use std::marker::PhantomData;

use rand::RngExt;

use super::rules_agree;
use crate::campaign::{
    Coverage, Expected, Lane, Reply, Subject, Worth, catching, line_achieves, window_holds,
    windows_around,
};
use crate::cases::Tuned;
use crate::contest::{AnyCase, Format, Stated};
use crate::core::{Budget, Discrepancy, Game, Random, Score, Verdict, Window, digest, stream};
use crate::reference::{Oracle, PATIENT_NODES, Plain, QUICK_NODES};
use crate::search::{FastRules, Techniques};

/// The tuned solver's budget, as a multiple of naive minimax's.
const TUNED: u64 = 200;
/// With random techniques off it may be as slow as minimax, so it gets only the same budget.
const UNTUNED: u64 = 1;

/// Checks the built-in solver against the references.
pub struct TunedCheck<P> {
    /// The answers that came with the user's own cases. On such cases the references try harder.
    given: Option<Stated>,
    game: PhantomData<P>,
}

impl<P> TunedCheck<P> {
    pub fn new(given: Option<Stated>) -> Self {
        Self { given, game: PhantomData }
    }
}

impl<P: Format> Subject<AnyCase> for TunedCheck<P> {
    fn check(
        &self,
        input: &[AnyCase],
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        // Every choice comes from the case itself, so a saved case replays without its seed.
        let mut text = String::new();
        input[0].write(&mut text);
        let (case, random) = (input[0].get::<P>(), stream(digest(&text), 0));
        let stated = self.given.as_ref();
        let budget = budget.with_nodes(if stated.is_some() { PATIENT_NODES } else { QUICK_NODES });
        catching(|| {
            CaseCheck { budget, stated, case, position: case.position(), random, coverage }.run()
        })?
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        8
    }
}

/// The checks of one case.
struct CaseCheck<'a, P: Format> {
    /// Naive minimax's.
    budget: Budget<'a>,
    stated: Option<&'a Stated>,
    case: &'a P,
    position: P::Position,
    random: Random,
    coverage: &'a mut Coverage,
}

impl<P: Format> CaseCheck<'_, P> {
    fn run(mut self) -> Result<(), Discrepancy> {
        let oracle = Oracle::new(&Plain::RULES, self.budget);
        self.coverage.note("plain and fast rules");
        rules_agree::<P::Fast>(&self.position, |moves| self.random.random_range(0..moves))?;

        let mut solver = Tuned::<P>::default();
        let solution = match solver
            .solve(&self.position, self.budget.with_nodes(self.budget.node_limit() * TUNED))
        {
            Ok(solution) => solution,
            Err(stopped) => {
                self.coverage.skip(stopped);
                return Ok(());
            }
        };
        let (value, cost) = (solution.value, self.case.cost());
        let truth = oracle.unpruned(&self.position, cost);
        if let Ok((truth, reference)) = truth {
            self.coverage.compare(&self.case.dimensions(), self.case.is_full());
            self.coverage.note(reference.name());
            let note = format!("the exact values, by {} and by alpha-beta", reference.name());
            let judged = Expected::of(truth).judge_result(value.into());
            judged.map_err(|failure| failure.noting(note))?;
            if let Some(best) = solution.best_move() {
                self.coverage.note("best move");
                let cost = cost / self.position.moves().len() as u64;
                let solve = |next: &P::Position| Some(oracle.unpruned(next, cost).ok()?.0);
                let chosen = Worth::of(&self.position, best, solve);
                Expected { chosen, ..Expected::of(truth) }.judge(&Reply::<&_>::choice(best))?;
            }
        }
        let check =
            |stated: &Stated| stated.check(&AnyCase::new(self.case.clone()), value, self.coverage);
        let stated = self.stated.map_or(Ok(false), check);
        if let Err(stopped) = truth {
            if stated == Ok(false) {
                self.coverage.skip(stopped);
            } else {
                self.coverage.compare(&self.case.dimensions(), self.case.is_full());
            }
            self.consistency(&mut solver, value)?;
        }
        stated?;
        self.coverage.note("principal line");
        line_achieves(&self.position, &solution.line, value)?;
        self.windows(value)?;
        self.techniques(value)
    }

    fn value(
        &self,
        solver: &mut Tuned<P>,
        position: &P::Position,
        window: Window,
        times: u64,
    ) -> Option<Score> {
        let budget = self.budget.with_nodes(self.budget.node_limit() * times);
        Some(solver.value(position, window, budget).ok()?.value)
    }

    /// Narrow windows give true bounds, from a table that the earlier ones have filled.
    fn windows(&mut self, value: Score) -> Result<(), Discrepancy> {
        let mut solver = Tuned::<P>::default();
        for window in windows_around(value, &mut self.random) {
            let Some(result) = self.value(&mut solver, &self.position, window, TUNED) else {
                return Ok(());
            };
            window_holds(window, result, value)?;
        }
        self.coverage.note("narrow windows");
        Ok(())
    }

    /// Random techniques and a tiny table change nothing, and nor does what a similar case left in it.
    fn techniques(&mut self, value: Score) -> Result<(), Discrepancy> {
        let techniques: Techniques =
            P::Fast::TECHNIQUES.iter().filter(|_| self.random.random()).collect();
        let bytes = 64 << self.random.random_range(0..8);
        let mut solver = Tuned::<P>::with_table(techniques, bytes);
        let similar = self.case.varied(&mut self.random.clone()).position();
        self.value(&mut solver, &similar, Window::FULL, UNTUNED);
        let Some(result) = self.value(&mut solver, &self.position, Window::FULL, UNTUNED) else {
            return Ok(());
        };
        self.coverage.note("random techniques, tiny table");
        if result == value {
            return Ok(());
        }
        Err(Discrepancy::new(Verdict::UnsoundTechnique, value, result)
            .noting(format_args!("with {techniques}, and a table of {bytes} bytes")))
    }

    /// With no reference to ask, the value must still agree with its twins' and its successors'.
    fn consistency(&mut self, solver: &mut Tuned<P>, value: Score) -> Result<(), Discrepancy> {
        let agrees = |other: Score, whose: &str| {
            if other == value {
                Ok(())
            } else {
                Err(Discrepancy::new(Verdict::Inconsistent, other, value)
                    .noting(format_args!("the expected value is {whose}")))
            }
        };
        let mut exact = |position: P::Position| self.value(solver, &position, Window::FULL, TUNED);
        let twins: Option<Vec<Score>> =
            self.case.twins().iter().map(|twin| exact(twin.position())).collect();
        // A successor that is no better than the value need not be solved exactly.
        let window = Window { alpha: i64::from(value) - 1, beta: i64::from(value) + 1 };
        let after = |mv| self.value(solver, &self.position.play(mv), window, TUNED);
        let moves = self.position.moves();
        let successors: Option<Vec<Score>> = moves.iter().map(after).collect();
        if let Some(twins) = twins {
            self.coverage.note("mirrored and reordered copies");
            twins
                .into_iter()
                .try_for_each(|twin| agrees(twin, "that of a mirrored or reordered copy"))?;
        }
        if let Some(best) = successors.and_then(|values| self.position.side_to_move().best(values))
        {
            self.coverage.note("best of the successors");
            agrees(best, "a bound on the best of the successors")?;
        }
        Ok(())
    }
}
