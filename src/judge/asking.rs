//! Puts a series to a solver, one question after another.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::{
    AskError, CENSUS, Difference, Engine, Evidence, FOLLOW_UP, FULL_DEPTH, LARGE, NodeEvidence,
    Outlook, Solver,
};
use crate::campaign::{Coverage, Reply};
use crate::core::{Budget, Discrepancy, Stopped};
use crate::draw::{CallPlace, Plan, Playable, Question, Role, Series, Setup};
use crate::reference::Rules;

/// What is wanted of a call, besides a right answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It is part of a campaign, and brings that nearer to a pass.
    Checking,
    /// It repeats or shrinks a failure.
    Repeating,
    Counting,
    Timing,
}

/// A solver, with the means to judge it. Each thread has one, and they share the rest.
pub struct Judge<'a, R: Rules> {
    pub setup: Setup<'a, R>,
    pub solver: &'a dyn Solver<R>,
    pub plan: Arc<Plan<'a, R>>,
    pub evidence: Arc<Evidence>,
    pub outlook: Arc<Outlook>,
}

/// One pass through a series.
pub struct Asking<'a, R: Rules> {
    pub purpose: Purpose,
    pub budget: Budget<'a>,
    pub coverage: Coverage,
    /// It is made once the first truth is known.
    pub engine: Option<Engine<'a, R>>,
    /// The latest that was right.
    pub reply: Option<Reply<R::Move>>,
}

impl<'a, R: Rules> Asking<'a, R> {
    pub fn new(purpose: Purpose, budget: Budget<'a>) -> Self {
        Self { purpose, budget, coverage: Coverage::default(), engine: None, reply: None }
    }
}

/// The first call of a series that did not pass.
pub struct Miss {
    pub place: CallPlace,
    pub error: AskError,
}

impl<'a, R: Playable> Judge<'a, R> {
    pub fn new(plan: Plan<'a, R>, solver: &'a dyn Solver<R>) -> Self {
        // Only a whole check judges node counts. One series is too little evidence, and a variant
        // in a table of gains may be meant to prune less.
        // Nor can the nodes be counted of lines that the reference does not follow.
        let is_selective =
            plan.setup.rules.has_own_leaves() || !plan.setup.options.run.leeway.is_empty();
        let nodes = (plan.is_whole() && !is_selective).then(|| NodeEvidence::new(false));
        let evidence =
            Arc::new(Evidence { nodes, earliest: u64::MAX.into(), ..Evidence::default() });
        let outlook =
            Arc::new(Outlook::new(plan.layout.questions_before_large(), plan.large_needed()));
        Self { setup: plan.setup, solver, plan: Arc::new(plan), evidence, outlook }
    }

    /// Goes through a series, up to the first call that is wrong.
    pub fn put<'b>(&'b self, series: &Series<R>, asking: &mut Asking<'b, R>) -> Result<(), Miss> {
        let is_of_a_check = [Purpose::Checking, Purpose::Repeating].contains(&asking.purpose);
        for (number, question) in series.questions.iter().enumerate() {
            let Err(miss) = self.put_watched(series, number, asking) else {
                self.count(question, &mut asking.coverage);
                if asking.purpose == Purpose::Checking {
                    let place = CallPlace { question: number, call: 0 };
                    self.go_on(question).map_err(|error| Miss { place, error })?;
                }
                continue;
            };
            match &miss.error {
                AskError::Stopped(Stopped::Nodes | Stopped::Depth) if is_of_a_check => {
                    asking.coverage.skipped += 1;
                    self.evidence.missed.fetch_add((question.role == Role::Large).into(), Relaxed);
                }
                AskError::Wrong(failure)
                    if is_of_a_check && self.may_have_ended(question, failure) => {}
                AskError::Wrong(Discrepancy { said: Some(said), .. }) if is_of_a_check => {
                    let asked = &series.questions[series.restart_before(number)..=number];
                    let (call, budget) = (question.calls[miss.place.call], asking.budget);
                    let difference = Difference { judge: self, asked, call, said, budget };
                    let is_new =
                        asking.purpose == Purpose::Checking && !self.setup.options.run.is_bare;
                    if !self.evidence.excused.covers(&difference, is_new) {
                        return Err(miss);
                    }
                }
                _ => return Err(miss),
            }
        }
        Ok(())
    }

    /// The same, but it believes a late call only if that is late again. One stall may be the
    /// machine's, and then holds up every thread at once. A later one is not forgiven, since a
    /// search that hangs on every hundredth call looks the same.
    pub fn put_patiently<'b>(
        &'b self,
        series: &Series<R>,
        asking: &mut Asking<'b, R>,
    ) -> Result<(), Miss> {
        loop {
            let had_stalled = self.evidence.has_stalled.load(Relaxed);
            let place = match self.put(series, asking) {
                Err(Miss { place, error }) if error.is_stall() => place,
                result => return result,
            };
            *asking = Asking::new(asking.purpose, asking.budget);
            let so_far = series.until(place);
            if let Err(mut again) =
                self.put(&so_far, &mut Asking::new(Purpose::Repeating, self.setup.stop()))
            {
                again.place.question += place.question + 1 - so_far.questions.len();
                return Err(again);
            }
            self.evidence.has_stalled.store(true, Relaxed);
            if had_stalled {
                let dialect = self.setup.dialect();
                return Err(Miss { place, error: AskError::late_twice(dialect.solver(), dialect) });
            }
        }
    }

    /// A fresh engine's reply to one question, if it is right.
    pub fn reply(
        &self,
        question: &Question<R>,
        purpose: Purpose,
    ) -> Result<Reply<R::Move>, AskError> {
        let series = Series::new(self.setup.rules, Ok(vec![question.clone()]));
        let mut asking = Asking::new(purpose, self.setup.stop());
        self.put_patiently(&series, &mut asking).map_err(|miss| miss.error)?;
        asking.reply.ok_or(AskError::Stopped(Stopped::Nodes))
    }

    /// How a series first goes wrong, and where.
    pub fn failure_of(
        &self,
        series: &Series<R>,
        budget: Budget,
    ) -> Option<(CallPlace, Discrepancy)> {
        match self.put(series, &mut Asking::new(Purpose::Repeating, budget)) {
            Err(Miss { place, error: AskError::Wrong(failure) }) => Some((place, failure)),
            _ => None,
        }
    }

    /// A solver may stop where its own rule has ended the game. A replay is judged as it is given.
    pub fn may_have_ended(&self, question: &Question<R>, failure: &Discrepancy) -> bool {
        failure.verdict.is_wrong_result()
            && self.setup.options.replay.is_none()
            && self.setup.rules.may_have_ended(&question.walk.position)
    }

    /// Puts a question, and follows up the lines that the solver runs if it is watched.
    fn put_watched<'b>(
        &'b self,
        series: &Series<R>,
        number: usize,
        asking: &mut Asking<'b, R>,
    ) -> Result<(), Miss> {
        let (question, mut result) = (&series.questions[number], Ok(()));
        let mut put = || result = self.put_question(series, number, asking);
        if question.is_watched {
            let lines = self.solver.watching(&question.walk.position, &mut put);
            self.plan.leads.note(self.setup.rules, question, &lines, self.setup.options.reach());
        } else {
            put();
        }
        result
    }

    /// Makes the calls of the question that has this number.
    pub fn put_question<'b>(
        &'b self,
        series: &Series<R>,
        number: usize,
        asking: &mut Asking<'b, R>,
    ) -> Result<(), Miss> {
        let question = &series.questions[number];
        if series.restarts_at(number) {
            asking.engine = None;
        }
        question.calls.iter().enumerate().try_for_each(|(place, &call)| {
            let place = CallPlace { question: number, call: place };
            self.make_call(question, call, asking).map_err(|error| Miss { place, error })
        })
    }

    fn count(&self, question: &Question<R>, coverage: &mut Coverage) {
        let options = self.setup.options;
        match options.limit() {
            Some(_) => coverage.compare(&[("depth", options.told(question.depth).into())], false),
            None => coverage.compared += 1,
        }
        if options.limit() == Some(question.depth) {
            coverage.note(FULL_DEPTH);
        }
        match question.role {
            Role::Large => coverage.note(LARGE),
            Role::FollowUp => coverage.note(FOLLOW_UP),
            Role::Census => coverage.note(CENSUS),
            Role::Cheap => {}
        }
        self.evidence.earliest.fetch_min(question.walk.moves.len() as u64, Relaxed);
    }
}
