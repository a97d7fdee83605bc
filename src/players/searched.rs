//! Holds a search to the laws too. A search that agrees with minimax can still lose a won game, if
//! its score does not put a win above all else.

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Arena, Exam, Player, Referee, Request, Turn, UNSTEADY, illegal, path};
use crate::campaign::End;
use crate::core::{
    Budget, Model, NO_LIMIT, Options, Outcome, Reason, Side, Stopped, Topic, Verdict,
};
use crate::draw::{Call, PRUNED, Playable, Question, Setup, Walk};
use crate::explain::{Checked, Found};
use crate::judge::{AskError, Culprit, Judge, Marker, Memory, Mending, Purpose, Tally};
use crate::scene::{Artist, Known};

/// A wrong score shows at a win in one, or at a loss in two. The search's own check covers the rest.
const DEPTH: u32 = 2;
const CASES: u64 = 48;
/// For a search that cannot be told a depth, and so takes its full time over each.
const FIXED_DEPTH_CASES: u64 = 24;
/// A search to the end of the game is asked only where the reference takes at most so many nodes.
const ENDGAME_NODES: u64 = 2000;
/// However short a check's time is, these few positions get this long.
const LEAST_TIME: Duration = Duration::from_secs(20);

const UNPROVED: &str = "the search agrees with the score, but it passed up a win or allowed a loss, and that could not be proved to matter. See that the score puts a win above every other position, and a loss below. The position is";
const WRONG_ONCE: &str = "the search gave one wrong answer, and a right one when it was asked again. Look at what it keeps between calls. The position is";
const OTHER_OPTIONS: &str = "the replay line is of a check with other options. Give it the depth and the game that it was found with";
const CAUSE: &str = "by the score, no move is better than this one. So the search is right, and the score is the cause: it must put a win above every other position, and a loss below";
const ONLY_A_VALUE: &str =
    "the search gives no move, so this is one that has the value that it gives";

/// A position of the user's game, and the place in the true game of each of its moves.
pub type Counterpart<R> = (Walk<R>, Vec<Option<usize>>);

/// The same game as the user's, with its winner known.
pub struct TrueGame<'a, W: Arena, R: Playable> {
    pub model: Model,
    pub rules: &'a W,
    /// The side that the user's game calls its first player.
    pub first: Side,
    /// The passes that the user's game may need to end, where the true one ends at once.
    pub closing_passes: u32,
    pub counterpart: &'a dyn Fn(&Walk<W>) -> Option<Counterpart<R>>,
}

pub enum Lawful<R: Playable> {
    /// The laws do not apply.
    Needless,
    /// They do, but too few wins were in reach.
    Untested,
    Kept(Tally),
    Broken(Box<Found<R>>),
    /// The search is wrong by its own score here.
    WrongAt(Question<R>),
    Unknown(Reason),
}

/// The true game that a replay line is of, and the rest of the line, if it is about the laws.
pub fn replayed_law(options: &Options) -> Option<(Model, &str)> {
    let (name, line) = options.replay.as_deref()?.split_once(':')?;
    Some((Model::named(name).unwrap_or(Model::Other), line))
}

struct Searcher<'a, 'b, W: Arena, R: Playable> {
    game: &'a TrueGame<'a, W, R>,
    judge: &'a Judge<'b, R>,
    depth: u32,
    /// What the exam will ask, by the path of its position in the true game.
    foreseen: RefCell<FxHashMap<u64, Asked<R>>>,
    wrong_at: RefCell<Option<Question<R>>>,
    gives_move: Cell<bool>,
    /// Whether its score may have been edited, so that it need not agree with the reference.
    is_edited: Cell<bool>,
}

/// A question, and the place in the true game of each of its moves.
type Asked<R> = (Question<R>, Vec<Option<usize>>);

impl<W: Arena, R: Playable> Searcher<'_, '_, W, R> {
    /// There is none if the search cannot be asked there.
    fn question(&self, walk: &Walk<W>) -> Option<Asked<R>> {
        let (rules, (own, places)) = (self.judge.setup.rules, (self.game.counterpart)(walk)?);
        let question = Question::new(own, self.depth, PRUNED);
        let is_fit = question.can_be_asked(rules) && !rules.may_have_ended(&question.walk.position);
        is_fit.then_some((question, places))
    }

    fn budget(&self) -> Budget<'static> {
        let nodes = if self.depth == NO_LIMIT { ENDGAME_NODES } else { u64::MAX };
        self.judge.setup.stop().with_nodes(nodes)
    }

    /// Runs an exam of this player, with the truths found ahead where that is safe.
    fn sit<'e>(&self, exam: &Exam<'e, W>) -> (Checked<W>, Option<Turn<'e, W>>) {
        let Judge { setup, solver, plan, .. } = self.judge;
        let is_wanted = setup.options.replay.is_none() && plan.trusts_scouts.load(Relaxed);
        let walks = if is_wanted { exam.foresee() } else { Vec::new() };
        let asked = Vec::from_iter(
            walks.iter().filter_map(|walk| Some((path(walk), self.question(walk)?))),
        );
        let (questions, mut sat) =
            (asked.iter().map(|(_, (question, _))| question).collect(), None);
        self.foreseen.replace(asked.iter().cloned().collect());
        solver.solving_ahead(*setup, questions, self.budget(), &mut || sat = Some(exam.run()));
        self.foreseen.take();
        sat.expect("the work is done")
    }
}

impl<W: Arena, R: Playable> Player<W> for Searcher<'_, '_, W, R> {
    fn choose(&self, walk: &Walk<W>, _: Request) -> Result<usize, AskError> {
        let (setup, skipped) = (self.judge.setup, || AskError::Stopped(Stopped::Nodes));
        let foreseen = self.foreseen.borrow_mut().remove(&path(walk));
        let (question, places) = foreseen.or_else(|| self.question(walk)).ok_or_else(skipped)?;
        let truth = question.truth(setup, self.budget())?;
        if self.is_edited.get() {
            let query = question.query(setup, Call::Full, truth);
            let best = self.judge.solver.engine()(&question.walk.position, query)?.best.flatten();
            let chosen = truth.moves.iter().position(|legal| Some(legal) == best.as_ref());
            return places[chosen.ok_or_else(|| illegal("another".into()))?].ok_or_else(skipped);
        }
        let reply =
            self.judge.reply(&question, Purpose::Repeating).map_err(|error| match error {
                AskError::Wrong(failure) => {
                    self.wrong_at.borrow_mut().get_or_insert_with(|| question.with_methods(PRUNED));
                    // Each further hang would take as long as the first.
                    let hangs = failure.verdict == Verdict::TimeLimit;
                    if hangs { AskError::Unable(failure.actual.into()) } else { skipped() }
                }
                error => error,
            })?;
        let chosen =
            reply.best.flatten().and_then(|mv| truth.moves.iter().position(|legal| *legal == mv));
        self.gives_move.set(chosen.is_some());
        places[chosen.unwrap_or(truth.choice)].ok_or_else(skipped)
    }

    fn memory(&self) -> Memory {
        self.judge.solver.memory()
    }

    fn name(&self, walk: &Walk<W>, choice: usize) -> Option<String> {
        let is_pass = self.game.rules.is_pass(self.game.rules.moves(&walk.position).get(choice)?);
        let (own, places) = (self.game.counterpart)(walk).filter(|_| !is_pass)?;
        let place = places.iter().position(|&place| place == Some(choice))?;
        Some(format!("{:?}", self.judge.setup.rules.moves(&own.position)[place]))
    }
}

impl<W: Arena, R: Playable> TrueGame<'_, W, R> {
    /// `known` is how to draw it, if it is a built-in game. Only a finding asks for that.
    pub fn hold<'k>(
        &self,
        judge: &Judge<R>,
        known: impl FnOnce() -> Option<Known<'k, W>>,
    ) -> Lawful<R>
    where
        W: 'k,
    {
        let (Setup { rules, options }, scope) = (judge.setup, judge.setup.rules.scope());
        // To stake a sure win on a larger one is no fault.
        if rules.has_chance() {
            return Lawful::Needless;
        } else if options.reach() <= self.closing_passes {
            return Lawful::Untested;
        }
        // A score that knows the depth left may rightly see no end at the horizon.
        let spare = self.closing_passes + u32::from(!rules.is_scored_plainly());
        let depth = options.reach().saturating_sub(spare).clamp(1, DEPTH);
        let told = options
            .limit()
            .map_or(NO_LIMIT, |reach| (depth + spare).clamp(scope.least_depth, reach));
        let cases = if scope.is_depth_fixed { FIXED_DEPTH_CASES } else { CASES };
        let own_options = options.but(|it| {
            (it.budget, it.timeout, it.fastest) = (None, None, false);
            it.run.cases = Some(cases.min(options.cases()));
            it.run.time = it.run.time.map(|time| time.max(LEAST_TIME));
            it.side = it.side.map(|side| self.first.calls(side));
            it.replay = replayed_law(options).map(|(_, line)| line.to_owned());
        });
        let (foreseen, wrong_at, gives_move, is_edited) = Default::default();
        let searcher =
            Searcher { game: self, judge, depth: told, foreseen, wrong_at, gives_move, is_edited };
        let referee =
            Referee::new(Setup { rules: self.rules, options: &own_options }, &searcher, depth);
        let exam = Exam::new(&referee, &|_| {});
        let (Checked { outcome, summary, .. }, failed) = searcher.sit(&exam);
        let unproved = &exam.seen.borrow().unproved;
        match (outcome, searcher.wrong_at.take()) {
            (Outcome::Failed(mut found), _) => {
                referee.stage(&mut found, &Artist::new(referee.setup, known()), "search");
                let gives_move = searcher.gives_move.take();
                let mut lawful = self.own_finding(judge.setup, *found, gives_move, told);
                if let (Lawful::Broken(found), Some(failed), true) =
                    (&mut lawful, failed, gives_move)
                {
                    let (finding, progress) = (&found.finding, judge.plan.progress);
                    let mending = Mending { finding, culprit: Culprit::Score, options, progress };
                    let mend = |mending: Mending, marker: &mut dyn Marker| {
                        judge.solver.mend(mending, marker)
                    };
                    searcher.is_edited.set(true);
                    found.finding.fix = referee.mend(&failed, mending, mend);
                }
                lawful
            }
            (Outcome::NoVerdict(Reason::Interrupted), _) => Lawful::Unknown(Reason::Interrupted),
            (_, Some(question)) => Lawful::WrongAt(question),
            (Outcome::Passed(passed), _) => passed.laws.map_or(Lawful::Untested, Lawful::Kept),
            _ if unproved.count > 0 => {
                Lawful::Unknown(format!("{UNPROVED}\n{}", unproved.example).into())
            }
            (Outcome::NoVerdict(Reason::TooLittle(_)), _)
                if options.replay.is_none() && summary.end != End::Time =>
            {
                Lawful::Untested
            }
            (Outcome::NoVerdict(reason), _) => Lawful::Unknown(reason),
        }
    }

    /// The same finding, at the user's own position.
    fn own_finding(
        &self,
        setup: Setup<R>,
        found: Found<W>,
        gives_move: bool,
        depth: u32,
    ) -> Lawful<R> {
        let Some((walk, _)) = (self.counterpart)(&found.question().walk) else {
            return Lawful::Unknown(UNSTEADY.to_owned().into());
        };
        let mut failure = found.finding.failure;
        failure.notes.retain(|note| !note.topic.is_of_the_question());
        let mut own = Found::at(setup.rules, walk, failure, found.finding.case);
        (own.finding.lead, own.finding.scene) = (found.finding.lead, found.finding.scene);
        own.series[0] = own.question().with_depth(depth);
        if depth != NO_LIMIT {
            own.finding.tell(Topic::Depth, setup.options.told(depth));
        }
        own.finding.tell(Topic::Cause, CAUSE);
        own.finding.tell(Topic::Remark, if gives_move { "" } else { ONLY_A_VALUE });
        if let Some(line) = found.replay {
            own.replay_by(format!("{}:{line}", self.model.name()), setup.dialect());
        }
        Lawful::Broken(own)
    }
}

impl<R: Playable> Lawful<R> {
    /// Adds this to a check that has passed so far. `check` runs that check on one question,
    /// unless something that is no fault explains the answer there.
    pub fn add_to(
        self,
        Setup { rules, options }: Setup<R>,
        checked: &mut Checked<R>,
        check: &dyn Fn(Question<R>) -> Option<Checked<R>>,
    ) {
        match (self, &mut checked.outcome) {
            // A replay that has asked nothing is no pass.
            (Self::Needless | Self::Untested, outcome) if options.replay.is_some() => {
                *outcome = OTHER_OPTIONS.to_owned().into()
            }
            (Self::Untested, Outcome::Passed(passed)) => passed.laws = Some(Tally::default()),
            (Self::Kept(tally), Outcome::Passed(passed)) => {
                passed.laws = Some(Tally { is_of_player: false, ..tally });
            }
            (Self::Needless | Self::Untested | Self::Kept(_), _) => {}
            (Self::Broken(found), outcome) => *outcome = Outcome::Failed(found),
            (Self::Unknown(reason), outcome) => *outcome = Outcome::NoVerdict(reason),
            (Self::WrongAt(question), outcome) => {
                let position = rules.show(&question.walk.position);
                match check(question).map(|again| again.outcome) {
                    Some(Outcome::Passed(_)) => {
                        *outcome = format!("{WRONG_ONCE}\n{position}").into()
                    }
                    Some(other) => *outcome = other,
                    None => {}
                }
            }
        }
    }
}
