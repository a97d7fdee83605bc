//! Works out all that a reader needs to debug a finding, in the solver's own view.

use std::fmt::Debug;
use std::time::Duration;

use crate::campaign::Failing;
use crate::core::{
    Budget, Dialect, Discrepancy, Finding, Frame, NO_LIMIT, Number, Options, Outcome, Side, Step,
    Told, Topic, Verdict, counted, plain, wrapped,
};
use crate::draw::{NAIVE, Playable, Question, Series, Setup, Truth, Walk, replay};
use crate::judge::{Calls, Solved};
use crate::reference::{LineMove, Node, Rules};

/// The time for each part of the explanation that needs a search.
const TIME: Duration = Duration::from_secs(5);
/// No more of the best moves are listed.
const BEST_MOVES: usize = 3;

/// A finding in a user's game, with the questions that show it.
pub struct Found<R: Rules> {
    pub finding: Finding,
    /// All that the engine must be asked to fail.
    pub series: Vec<Question<R>>,
    /// The same, as a replay line, if that is enough to show the failure.
    pub replay: Option<String>,
    /// Where the best line ends.
    pub end: Option<Node<R::Position>>,
    /// What each move is worth to the first player, as far as that was found.
    pub worths: Vec<Option<Number>>,
    pub calls: Option<Calls>,
}

impl<R: Playable> Found<R> {
    /// A position, with no more than the rules can say of it.
    pub fn at(rules: &R, walk: Walk<R>, failure: Discrepancy, case: u64) -> Box<Self> {
        let mut finding = Finding::new(failure, case);
        finding.drawing = rules.show(&walk.position);
        finding.frames.push(Frame::Text(finding.drawing.clone()));
        if walk.start > 0 && !walk.moves.is_empty() {
            let start = rules.start(walk.start).map_or_else(|why| why, |start| rules.show(&start));
            finding.tell(Topic::Start, start);
        }
        finding.tell(Topic::After, bracketed(&walk.moves));
        let series = vec![Question::new(walk, NO_LIMIT, NAIVE)];
        Box::new(Self { finding, series, replay: None, end: None, worths: Vec::new(), calls: None })
    }

    /// A finding with its window, its earlier calls, each move's worth and the best line.
    pub fn of(setup: Setup<R>, failing: Failing<Series<R>>) -> Box<Self> {
        let (Setup { rules, options }, series) = (setup, &failing.input[0]);
        let (question, verdict) = (series.last(), failing.failure.verdict);
        let mut found = Self::at(rules, question.walk.clone(), failing.failure, failing.index);
        found.series.clone_from(&series.questions);
        // These two verdicts rest on other positions as well, so one series cannot replay them.
        if ![Verdict::LostPruning, Verdict::KeyLaw].contains(&verdict) {
            found.replay_by(replay::write(&series.questions), setup.dialect());
        }
        if question.depth != NO_LIMIT {
            found.finding.tell(Topic::Depth, options.told(question.depth));
        }
        let solved = || Solved::of(setup, question, Budget::UNLIMITED.ending_in(TIME));
        let Some(Solved { truth, oracle, .. }) = solved() else { return found };
        let (finding, view) = (&mut found.finding, options.view(truth.mover));
        let whose = if view == Side::Second { ", for whom the values are given" } else { "" };
        finding.tell(Topic::ToMove, format!("{}{whose}", setup.dialect().side(truth.mover)));
        question
            .query(setup, series.last_call(), truth)
            .narrow
            .inspect(|it| finding.tell(Topic::Window, it));
        earlier_calls(setup, series).iter().for_each(|call| finding.tell(Topic::Earlier, call));
        let line = match verdict {
            Verdict::SlowWin => oracle.winning_line(&question.root(), truth.victory()),
            _ => oracle.line(&question.root()),
        };
        found.show_line(rules, &line);
        if let Some(solved) = solved() {
            let finding = &mut found.finding;
            let played = finding.failure.played.map(|choice| choice as usize);
            found.worths = (0..truth.moves.len()).map(|choice| solved.worth(choice).ok()).collect();
            finding.tell(Topic::Moves, telling_moves(truth, &found.worths, played, view));
        }
        found
    }

    /// Says which line asks its questions again.
    pub fn replay_by(&mut self, code: String, dialect: Dialect) {
        self.finding.replay = Some(dialect.setting("replay", format_args!("{code:?}")));
        self.replay = Some(code);
    }

    /// Gives it the best line from its position.
    pub fn show_line(&mut self, rules: &R, line: &[LineMove<R::Position, R::Move>]) {
        self.end = line.last().map(|step| step.after.clone());
        let Finding { best_line, frames, .. } = &mut self.finding;
        for LineMove { choice, mv, after } in line {
            best_line.push(Step { choice: *choice, text: format!("{mv:?}") });
            let has_room = frames.len() < Frame::MOST;
            frames.extend(has_room.then(|| Frame::Text(rules.show(&after.position))));
        }
    }

    pub fn told(&self, options: &Options) -> Told {
        let (finding, seed) = (&self.finding, options.run.seed);
        let (message, details) = (finding.message(seed, &plain), finding.details(seed));
        Told { outcome: Outcome::Failed(()), message, details }
    }

    /// The question that it is about.
    pub fn question(&self) -> &Question<R> {
        self.series.last().expect("a finding has a question")
    }

    pub fn verdict(&self) -> Verdict {
        self.finding.failure.verdict
    }
}

fn bracketed<M: Debug>(moves: &[M]) -> String {
    format!("[{}]", wrapped(moves.iter().map(|mv| format!("{mv:?}"))))
}

/// The calls before the last, each with its position as seen from the last one's.
fn earlier_calls<R: Playable>(setup: Setup<R>, series: &Series<R>) -> Vec<String> {
    let (last, mut calls) = (&series.last().walk, Vec::new());
    for question @ Question { walk, .. } in &series.questions {
        let Ok(truth) = question.truth(setup, Budget::UNLIMITED) else { continue };
        let since = last.moves.strip_prefix(&walk.moves[..]).filter(|_| walk.start == last.start);
        let place = match since {
            Some([]) => "the same position".to_owned(),
            Some(since) => format!(
                "{} back, before {}",
                counted(since.len(), "move", "moves"),
                bracketed(since)
            ),
            None => format!("at\n{}", setup.rules.show(&walk.position)),
        };
        for &call in &question.calls {
            let query = question.query(setup, call, truth);
            let depth = (query.depth != NO_LIMIT).then(|| format!("depth {}, ", query.depth));
            let window = query.narrow.map(|window| format!("window {window}, "));
            calls.push(String::from_iter(depth.into_iter().chain(window)) + &place);
        }
    }
    calls.pop();
    calls
}

/// The move played and the best ones, each with its true value, and a count of the rest.
fn telling_moves<M: Debug>(
    truth: &Truth<M>,
    worths: &[Option<Number>],
    played: Option<usize>,
    view: Side,
) -> String {
    let entry = |choice: usize, remark: &str| {
        Some(format!("{:?} → {}{remark}", truth.moves[choice], view.sees(worths[choice]?)))
    };
    let is_best = |&choice: &usize| worths[choice] == Some(truth.value) && Some(choice) != played;
    let best = (0..worths.len()).filter(is_best).take(BEST_MOVES);
    let mut entries = Vec::from_iter(played.and_then(|choice| entry(choice, " (played)")));
    entries.extend(best.filter_map(|choice| entry(choice, " (best)")));
    let rest = worths.len() - entries.len();
    entries.extend((rest > 0).then(|| format!("and {}", counted(rest, "other", "others"))));
    wrapped(entries.into_iter())
}
