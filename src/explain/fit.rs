//! Short checks of a search by another reading of its options.

use std::time::Duration;

use crate::campaign::{End, Failing, Summary};
use crate::core::{Options, Shard};
use crate::draw::{Call, Draw, Extent, Plan, Playable, Question, Reading, Setup, replay};
use crate::judge::Judge;
use crate::reference::Rules;

/// The limits of the short check that a reading gets.
pub const SHORT_TIME: Duration = Duration::from_secs(2);
pub const SHORT_CASES: u64 = 200;
/// A reading explains the search only if at least this many answers agree with it.
pub const ENOUGH_ANSWERS: u64 = 24;
/// A slow game gets up to this long for one that has not failed yet.
const LONGEST_TIME: Duration = Duration::from_secs(10);
/// Most readings fail within this time, on some cheap position.
const GLANCE_TIME: Duration = Duration::from_millis(100);
/// By another reading a position's tree may be vast. It gets this many times as long as it first took.
const SLOWDOWN: u32 = 10;
/// A reading that agrees must also do so on this many positions of this depth.
const DEEPER_CASES: u64 = 12;
const WITH_A_REPLY: u32 = 2;

/// A position that a reading got wrong.
pub struct Witness<R: Rules> {
    question: Question<R>,
    /// The depth that the search was given.
    told: u32,
    /// How long the reference took on it.
    time: Duration,
}

impl<R: Playable> Witness<R> {
    pub fn new(question: &Question<R>, options: &Options) -> Self {
        let time = question.known_truth().map_or(SHORT_TIME, |truth| truth.time);
        Self { question: question.clone(), told: options.told(question.depth), time }
    }
}

/// How the search's answers compare with a reading. Each number counts the answers compared.
pub enum Fit<R: Rules> {
    Agrees(u64),
    Differs(u64, Box<Witness<R>>),
    /// The time ran out before the first answer.
    TooSlow,
    Unknown,
}

/// A search, and how the user said that it is to be read.
pub struct ReadingTrial<'a, R: Rules> {
    pub judge: &'a Judge<'a, R>,
    pub given: &'a Reading,
}

impl<R: Playable> ReadingTrial<'_, R> {
    /// Tries a reading on the finding, and if it is right there, on `enough` other positions.
    pub fn fit_from(&self, reading: &Reading, finding: &Witness<R>, enough: u64) -> Fit<R> {
        let is_costly = finding.time * SLOWDOWN > GLANCE_TIME;
        if is_costly && let Fit::Differs(_, witness) = self.fit(reading, GLANCE_TIME) {
            return Fit::Differs(0, witness);
        }
        match self.fit_at(reading, finding, SHORT_TIME / 2) {
            Fit::Agrees(_) => {}
            Fit::TooSlow => return Fit::TooSlow,
            _ => return Fit::Unknown,
        }
        match self.fit_fully(reading, enough) {
            Fit::Agrees(answers) => (self.deeper_witness(reading))
                .map_or(Fit::Agrees(answers), |witness| Fit::Differs(answers, Box::new(witness))),
            Fit::TooSlow => Fit::Unknown,
            fit => fit,
        }
    }

    /// Whether the finding shows again. Out of time, a right search would be blamed, so it has plenty.
    pub fn repeats(&self, finding: &Witness<R>) -> bool {
        matches!(self.fit_at(self.given, finding, LONGEST_TIME), Fit::Differs(..))
    }

    pub fn is_right_at(&self, reading: &Reading, witness: &Witness<R>) -> bool {
        matches!(self.fit_at(reading, witness, SHORT_TIME), Fit::Agrees(1..))
    }

    pub fn is_wrong_at(&self, reading: &Reading, witness: &Witness<R>) -> bool {
        matches!(self.fit_at(reading, witness, GLANCE_TIME), Fit::Differs(..))
    }

    /// A reading has nothing against it where the search would not be asked to that depth.
    fn fit_at(&self, reading: &Reading, witness: &Witness<R>, least_time: Duration) -> Fit<R> {
        let reach = reading.options.but(|it| it.depth = it.depth.and(Some(witness.told))).reach();
        if reach < self.judge.setup.rules.read_as(reading).scope().least_depth {
            return Fit::Agrees(0);
        }
        let mut once = reading.clone();
        let mut question = witness.question.with_depth(reach);
        question.calls = if once.options.windows { question.calls } else { vec![Call::Full] };
        once.options.replay = Some(replay::write(&[question]));
        self.fit(&once, least_time + witness.time * SLOWDOWN)
    }

    /// A short check, with nothing shrunk.
    pub fn fit(&self, reading: &Reading, time: Duration) -> Fit<R> {
        let (rules, solver) = (&self.judge.setup.rules.read_as(reading), self.judge.solver);
        let options = &reading.options.but(|Options { run, fastest, .. }| {
            (run.cases, run.time, run.overtime) = (Some(SHORT_CASES), Some(time), Duration::ZERO);
            (run.shard, run.is_bare, *fastest) = (Shard::WHOLE, true, false);
        });
        let judge = Judge::new(Plan::new(Setup { rules, options }, Extent::Whole), solver);
        let mut failing = None;
        solver.call_as(reading.calling.as_ref());
        let Summary { coverage, end } =
            judge.plan.campaign().run(&*judge.plan, &judge, &mut failing);
        solver.call_as(None);
        match (failing, end) {
            (Some(Failing { input, .. }), _) => {
                Fit::Differs(coverage.compared, Box::new(Witness::new(input[0].last(), options)))
            }
            // A reading that makes all moves equal would excuse any search.
            _ if judge.evidence.ties.why_no_pass().is_some() => Fit::Unknown,
            (None, End::Cases | End::Time) if coverage.compared > 0 => {
                Fit::Agrees(coverage.compared)
            }
            (None, End::Time) => Fit::TooSlow,
            _ => Fit::Unknown,
        }
    }

    /// The same, with more time if the game is too slow for `enough` answers.
    pub fn fit_fully(&self, reading: &Reading, enough: u64) -> Fit<R> {
        match self.fit(reading, SHORT_TIME) {
            Fit::Agrees(answers) if answers < enough => {
                // Twice the time that they take at this rate.
                let needed = SHORT_TIME * 2 * enough as u32 / answers as u32;
                self.fit(reading, needed.min(LONGEST_TIME))
            }
            fit => fit,
        }
    }

    /// A slow game's short check may look only one move ahead, where many readings are alike. So
    /// some typical positions are asked with a reply to each move.
    fn deeper_witness(&self, reading: &Reading) -> Option<Witness<R>> {
        let (rules, options) = (&self.judge.setup.rules.read_as(reading), &reading.options);
        let (setup, budget) = (Setup { rules, options }, options.run.stop.ending_in(SHORT_TIME));
        let depth = options.limit()?.min(WITH_A_REPLY).max(rules.scope().least_depth);
        let typical = |number| {
            Draw { budget, ..Draw::seeded(setup, options.run.seed, number) }.typical().ok()?
        };
        let witness = |question: Question<R>| Witness::new(&question.with_depth(depth), options);
        (0..DEEPER_CASES).map_while(typical).map(witness).find(|one| self.is_wrong_at(reading, one))
    }
}
