//! A node that broke the contract of its window, and what that looks like.

use crate::campaign::Visit;
use crate::core::{Dialect, Discrepancy, Note, Number, Side, Topic, Verdict, Window};

/// No more children, or moves that were not tried, are listed.
const LISTED: usize = 12;

/// How a node came to a call below it.
pub enum ReachedBy {
    /// By one of these moves. It has the depth that was due, if the call was given another.
    By {
        moves: Vec<usize>,
        due_depth: Option<u32>,
    },
    /// It is the same position again, as under a wider window.
    Itself,
    Illegally,
}

pub struct Child {
    pub visit: Visit,
    pub reached: ReachedBy,
    /// Whose its result is.
    pub view: Side,
    /// Its score, if it is a leaf and returned something else.
    pub leaf_score: Option<Number>,
}

pub struct WrongNode {
    /// The moves from the position that was asked about.
    pub(super) line: Vec<String>,
    pub(super) visit: Visit,
    pub(super) has_depth: bool,
    /// Who moves, unless chance does.
    pub(super) side: Option<Side>,
    pub(super) view: Side,
    /// Each with its true worth, in that view.
    pub(super) moves: Vec<(String, Number)>,
    pub(super) children: Vec<Child>,
    pub(super) failure: Discrepancy,
}

/// What went wrong at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    NoSearch,
    /// These three hold the place of a child.
    IllegalMove(usize),
    WrongLeaf(usize),
    WrongDepth(usize, u32),
    /// It holds the place of a better move.
    EarlyCutOff(usize),
    BoundTakenForValue,
    WrongCombination,
}

impl WrongNode {
    /// The finding that it is by itself, where the root's answer is right.
    pub fn discrepancy(&self, dialect: Dialect) -> Discrepancy {
        let (verdict, notes) = (Verdict::WrongNode, self.notes(dialect));
        let detail = "the answer for this position is right. The values above are those of a node in its search";
        Discrepancy { verdict, notes, ..self.failure.clone() }.detailing(detail)
    }

    /// The places of the moves that lead to it.
    pub fn places(&self) -> Option<Vec<usize>> {
        Some(self.failure.said.as_ref()?.line.clone())
    }

    pub fn blames_a_leaf(&self) -> bool {
        matches!(self.cause(), Cause::WrongLeaf(_))
    }

    pub fn notes(&self, dialect: Dialect) -> Vec<Note> {
        let Discrepancy { expected, actual, .. } = &self.failure;
        let place = match &self.line[..] {
            [] => "the root".to_owned(),
            line => format!("after [{}]:\n{}", line.join(", "), self.visit.text),
        };
        let depth = self.has_depth.then(|| format!("depth {}, ", self.visit.depth));
        let mover = self.side.map_or("chance".to_owned(), |side| dialect.side(side));
        let node = format!(
            "the first that breaks its window's contract is {place}\n{}window {}, {mover} to move. It returned {actual}, and is worth {expected}",
            depth.unwrap_or_default(),
            self.visit.window,
        );
        let children = self.children.iter().map(|child| {
            let Visit { window, result, .. } = &child.visit;
            let result = result.map_or("nothing".to_owned(), |result| result.to_string());
            format!("{}, under {window}, returned {result}", self.name(child))
        });
        let mut untried = Vec::from_iter(self.untried().map(|mv| &self.moves[mv]));
        untried.sort_by_cached_key(|(_, worth)| {
            -self.side.unwrap_or_default().sees(self.view.sees(*worth))
        });
        let untried = untried.iter().map(|(name, worth)| format!("{name} → {worth}"));
        let notes = [
            Note::new(Topic::Node, node),
            Note::new(Topic::Children, some_of(children.collect(), "\n")),
            Note::new(Topic::NotTried, some_of(untried.collect(), ", ")),
            Note::new(Topic::Cause, self.explain(self.cause())),
        ];
        notes.into_iter().filter(|note| !note.text.is_empty()).collect()
    }

    fn name(&self, child: &Child) -> &str {
        match &child.reached {
            ReachedBy::By { moves, .. } => &self.moves[moves[0]].0,
            ReachedBy::Itself => "the same position",
            ReachedBy::Illegally => "an illegal move",
        }
    }

    fn untried(&self) -> impl Iterator<Item = usize> {
        let is_by = |child: &Child, mv| matches!(&child.reached, ReachedBy::By { moves, .. } if moves.contains(&mv));
        (0..self.moves.len()).filter(move |&mv| !self.children.iter().any(|child| is_by(child, mv)))
    }

    /// The places of the children, less those that were searched again.
    fn last_searches(&self) -> impl Iterator<Item = usize> {
        let text = |place: usize| &self.children[place].visit.text;
        let count = self.children.len();
        (0..count).filter(move |&place| (place + 1..count).all(|later| text(later) != text(place)))
    }

    fn cause(&self) -> Cause {
        let odd_child = |place: usize| match &self.children[place] {
            Child { reached: ReachedBy::Illegally, .. } => Some(Cause::IllegalMove(place)),
            Child { reached: ReachedBy::By { due_depth: Some(due), .. }, .. } => {
                Some(Cause::WrongDepth(place, *due))
            }
            Child { leaf_score, .. } => leaf_score.map(|_| Cause::WrongLeaf(place)),
        };
        if self.children.is_empty() {
            return Cause::NoSearch;
        } else if let Some(cause) = self.last_searches().find_map(odd_child) {
            return cause;
        }
        let (Some(side), Some(result)) = (self.side, self.visit.result) else {
            return Cause::WrongCombination;
        };
        // From here on, all is in the view of the side to move.
        let seen = |view: Side, value: Number| side.sees(view.sees(value));
        let turned = |view: Side, window: Window<Number>| window.seen_by(view).seen_by(side);
        let result = seen(self.view, result);
        let children = || self.last_searches().map(|place| &self.children[place]);
        let best = children().filter_map(|child| Some(seen(child.view, child.visit.result?))).max();
        let best = best.unwrap_or(-Number::INFINITY);
        // A fail-hard search returns an end of the window, which its table may have narrowed.
        let windows = children().map(|child| turned(child.view, child.visit.window));
        let is_an_end = |Window { alpha, beta }| {
            (result == alpha && best <= alpha) || (result == beta && best >= beta)
        };
        let own = turned(self.view, self.visit.window);
        if !result.is_near(best, None) && !windows.chain([own]).any(is_an_end) {
            return Cause::WrongCombination;
        }
        let worth = |&mv: &usize| seen(self.view, self.moves[mv].1);
        let better = self.untried().max_by_key(worth).filter(|mv| worth(mv) > result);
        // With a result at beta it was right to stop, and only the result is wrong.
        better.filter(|_| result < own.beta).map_or(Cause::BoundTakenForValue, Cause::EarlyCutOff)
    }

    fn explain(&self, cause: Cause) -> String {
        let name = |place: usize| self.name(&self.children[place]);
        match cause {
            Cause::NoSearch => "it returned without searching. Look at what answered: a table, a bound, or the test for the end".into(),
            Cause::IllegalMove(place) => format!(
                "it searched an illegal move. No legal one leads to\n{}",
                self.children[place].visit.text
            ),
            Cause::WrongLeaf(place) => format!(
                "the leaf after {} did not return its score, which is {}",
                name(place),
                self.children[place].leaf_score.unwrap_or(Number::ZERO)
            ),
            Cause::WrongDepth(place, due) => format!(
                "it searched {} to depth {}, where {due} is left",
                name(place),
                self.children[place].visit.depth
            ),
            Cause::EarlyCutOff(mv) => format!(
                "it cut off too early, or left a move out: it never tried {}, which is better",
                self.moves[mv].0
            ),
            Cause::BoundTakenForValue => "it took a child's bound for a value. Look at the windows that it passes down, and at when it searches again".into(),
            Cause::WrongCombination => "it combined its children wrongly: its result does not follow from theirs".into(),
        }
    }
}

fn some_of(mut entries: Vec<String>, between: &str) -> String {
    if let Some(more @ 1..) = entries.len().checked_sub(LISTED) {
        entries.splice(LISTED.., [format!("and {more} more")]);
    }
    entries.join(between)
}
