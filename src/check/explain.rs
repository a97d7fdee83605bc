//! Works out all that a reader needs to debug a finding, in the solver's own view.

use std::fmt::Debug;
use std::time::Duration;

use super::dialect::Dialect;
use super::examiner::Examiner;
use super::plan::Plan;
use super::question::{NAIVE, Question, Truth};
use super::series::Series;
use super::solver::Solver;
use super::walk::Playable;
use super::{fastest, inquiry, replay};
use crate::campaign::{Discrepancy, Finding, Verdict};
use crate::columns::counted;
use crate::gains::rungs::Rung;
use crate::game::Side;
use crate::reference::{LineMove, Method, NO_LIMIT, Rules};
use crate::search::Budget;

/// The time for each part of the explanation that needs a search.
const TIME: Duration = Duration::from_secs(5);
/// A longer history is cut down to its last so many moves.
const HISTORY: usize = 12;
const LINE_WIDTH: usize = 80;

/// A finding, ready to be shown.
pub struct Story<R: Rules> {
    pub question: Question<R>,
    /// All that the engine must be asked to fail. The last is `question`.
    pub series: Vec<Question<R>>,
    pub failure: Discrepancy,
    /// The variant of the search that it is about, if there are several.
    pub variant: Option<Rung>,
    /// What was asked, by label.
    pub asked: Vec<(&'static str, String)>,
    /// What each move is worth.
    pub moves: Option<String>,
    pub best_line: Vec<LineMove<R::Position, R::Move>>,
    /// What is known of the bug itself, by label.
    pub causes: Vec<(&'static str, String)>,
    /// The questions, as [`replay`] writes them.
    pub replay: Option<String>,
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub case: u64,
}

impl<R: Playable> Story<R> {
    /// The position, with no more than the rules can say of it.
    pub fn bare(rules: &R, question: Question<R>, failure: Discrepancy, case: u64) -> Self {
        let walk = &question.walk;
        let mut asked = vec![("position", rules.show(&walk.position))];
        if walk.start > 0 && !walk.moves.is_empty() {
            let start = rules.start(walk.start).map_or_else(|why| why, |start| rules.show(&start));
            asked.push(("start", start));
        }
        asked
            .push(("after", if R::IS_REMOTE { listed(&walk.moves) } else { history(&walk.moves) }));
        let (variant, moves, best_line, causes, replay) = Default::default();
        let series = vec![question.clone()];
        Self { question, series, failure, variant, asked, moves, best_line, causes, replay, case }
    }

    /// A finding with its window, its earlier calls, each move's worth and the best line.
    pub fn of(plan: &Plan<R>, finding: &Finding<Series<R>>) -> Self {
        let (rules, settings, series) = (plan.rules, plan.settings, &finding.input[0]);
        let question = series.last();
        let mut story = Self::bare(rules, question.clone(), finding.failure.clone(), finding.index);
        story.series.clone_from(&series.questions);
        // These two verdicts rest on other positions as well, so one series cannot replay them.
        if ![Verdict::LostPruning, Verdict::KeyLaw].contains(&story.failure.verdict) {
            story.replay = Some(replay::write(&series.questions));
        }
        let depth = settings.told(question.depth);
        story.asked.extend((depth != NO_LIMIT).then(|| ("depth", depth.to_string())));
        let Ok(truth) = question.truth(rules, settings, Budget::UNLIMITED) else { return story };
        let view = settings.view(truth.mover);
        let whose = if view == Side::Second { ", for whom the values are given" } else { "" };
        story.asked.push(("to move", format!("{}{whose}", settings.dialect.side(truth.mover))));
        let window = question.query(series.last_call(), view.sees(truth.value)).narrow;
        story.asked.extend(window.map(|window| ("window", window.to_string())));
        story.asked.extend(earlier_calls(plan, series).into_iter().map(|call| ("earlier", call)));

        let budget =
            || question.budget(settings, Method::Pruned, Budget::UNLIMITED.ending_in(TIME));
        story.best_line = match story.failure.verdict {
            Verdict::SlowWin => fastest::soonest_line(rules, question, truth, budget()),
            _ => Method::Pruned.line(rules, question.root(), budget()),
        };
        story.moves = Some(worth_of_moves(rules, (question, truth), view, budget()));
        if truth.method == Method::Pruned {
            story.confirm(plan, truth);
        }
        story
    }

    /// The option that replays it.
    pub fn replay_in(&self, dialect: Dialect) -> Option<String> {
        self.replay.as_ref().map(|line| dialect.setting("replay", format_args!("{line:?}")))
    }

    /// Has naive minimax vouch for plain alpha-beta, if it can.
    fn confirm(&mut self, plan: &Plan<R>, truth: &Truth<R::Move>) {
        match self.question.with_methods(NAIVE).truth(plan.rules, plan.settings, Budget::UNLIMITED)
        {
            Ok(naive) if naive.value.is_near(truth.value, None) => {}
            Ok(naive) => {
                self.failure = Discrepancy::new(Verdict::OwnFault, naive.value, truth.value).noting(
                    "naive minimax and plain alpha-beta differ, so the solver was not judged. Do the rules answer alike each time?",
                );
            }
            Err(_) => self.failure.notes.push(
                "the true values are plain alpha-beta's, since this position is too large for naive minimax".into(),
            ),
        }
    }

    /// Whether the search gave a wrong value or move, and did not fail in some other way.
    pub fn is_of_wrong_result(&self) -> bool {
        use Verdict::{WrongAnswer, WrongBound, WrongMove, WrongNode};
        matches!(self.failure.verdict, WrongAnswer | WrongBound | WrongMove | WrongNode)
    }

    /// Adds where the bug is, as far as the solver's trace and its other answers show that.
    pub fn locate<S: Solver<R>>(&mut self, examiner: &Examiner<R, S>) {
        let Examiner { plan, solver, .. } = examiner;
        if !self.is_of_wrong_result() {
            return;
        }
        if self.failure.verdict == Verdict::WrongNode {
            self.causes.append(&mut self.failure.node);
        } else if let Some(node) = examiner.traces.first_wrong_node(plan, *solver, &self.series) {
            self.causes.extend(node);
        }
        if plan.settings.replay.is_none() {
            let remarks = inquiry::remarks(examiner, self);
            self.causes.extend(remarks.into_iter().map(|remark| ("pattern", remark)));
        }
    }
}

/// All the moves, on as many lines as they need.
pub fn listed<M: Debug>(moves: &[M]) -> String {
    format!("[{}]", wrapped(moves.iter().map(|mv| format!("{mv:?}"))))
}

fn wrapped(entries: impl Iterator<Item = String>) -> String {
    let mut lines = vec![String::new()];
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = entry,
            Some(line) if line.len() + entry.len() < LINE_WIDTH => *line += &format!(", {entry}"),
            _ => lines.push(entry),
        }
    }
    lines.join(",\n")
}

fn history<M: Debug>(moves: &[M]) -> String {
    match moves.len().checked_sub(HISTORY) {
        None | Some(0) => format!("{moves:?}"),
        Some(cut) => format!("{} moves, ending {:?}", moves.len(), &moves[cut..]),
    }
}

/// The calls before the last, each with its position as seen from the last one's.
fn earlier_calls<R: Playable>(plan: &Plan<R>, series: &Series<R>) -> Vec<String> {
    let (last, mut calls) = (&series.last().walk, Vec::new());
    for question in &series.questions {
        let Ok(truth) = question.truth(plan.rules, plan.settings, Budget::UNLIMITED) else {
            continue;
        };
        let walk = &question.walk;
        let place =
            match last.moves.strip_prefix(&walk.moves[..]).filter(|_| walk.start == last.start) {
                Some([]) => "the same position".to_owned(),
                Some(since) => format!(
                    "{} back, before {}",
                    counted(since.len(), "move", "moves"),
                    history(since)
                ),
                None => format!("at\n{}", plan.rules.show(&walk.position)),
            };
        for &call in &question.calls {
            let query = question.query(call, plan.settings.view(truth.mover).sees(truth.value));
            let depth = (query.depth != NO_LIMIT)
                .then(|| format!("depth {}", plan.settings.told(query.depth)));
            let window = query.narrow.map(|window| format!("window {window}"));
            calls.push(
                Vec::from_iter(depth.into_iter().chain(window).chain([place.clone()])).join(", "),
            );
        }
    }
    calls.pop();
    calls
}

/// Every move with its true value, the best first.
fn worth_of_moves<R: Playable>(
    rules: &R,
    (question, truth): (&Question<R>, &Truth<R::Move>),
    view: Side,
    budget: Budget,
) -> String {
    let worth = |mv| question.worth(rules, mv, Method::Pruned, budget).ok();
    let mut moves = Vec::from_iter(truth.moves.iter().map(|mv| (mv, worth(mv))));
    moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value.map(|value| truth.mover.sees(value))));
    wrapped(moves.into_iter().map(|(mv, value)| {
        let value = value.map_or("unknown".to_owned(), |value| view.sees(value).to_string());
        format!("{mv:?} → {value}")
    }))
}
