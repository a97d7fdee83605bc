//! Holds each node of a trace to the contract of its window, and finds the first that breaks it.
//!
//! The trace is followed down the true tree, and a node is known by its position's text. What its
//! children prove nearly always bears a node out, so the reference is asked only about a node that
//! a table answered, or that is wrong.

use std::time::Duration;

use super::{Child, ReachedBy, WrongNode};
use crate::campaign::{Expected, Traced, Visit};
use crate::core::{Discrepancy, NO_LIMIT, Number, Said, Side};
use crate::reference::{Halt, Mover, Node, Oracle, Rules, Values};

/// Whose the values and windows of a search's nodes are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum TraceView {
    #[default]
    Mover,
    Of(Side),
}

impl TraceView {
    /// Whose they are where this side moves.
    pub fn at(self, mover: Side) -> Side {
        match self {
            Self::Mover => mover,
            Self::Of(one) => one,
        }
    }
}

type ShowAll<'a, P> = dyn Fn(&[&P]) -> Vec<String> + 'a;

/// How a search's trace is to be read.
pub struct TraceReader<'a, R: Rules> {
    pub oracle: Oracle<'a, R>,
    /// The texts of some positions, as the trace has them.
    pub show: &'a ShowAll<'a, R::Position>,
    pub view: TraceView,
    /// How much further the search looks than the depth that it reports.
    pub extra_depth: i32,
    pub tolerance: Option<f64>,
}

/// What a trace shows.
#[derive(Default)]
pub struct TraceReading {
    /// The view that it was read in.
    pub view: TraceView,
    /// The inner nodes that kept their contract.
    pub kept: u64,
    pub wrong: Option<WrongNode>,
    /// Why a right search, too, might have nodes that seem wrong.
    pub misfit: Option<Misfit>,
    /// Whether any call was seen to follow a legal move.
    pub has_moves: bool,
    /// A position that no legal move leads to. Its text may only hold something that varies.
    pub stray: Option<String>,
}

#[derive(Clone)]
pub enum Misfit {
    /// A leaf's result is not its score.
    Leaf { result: Number, score: Number, text: String },
    /// It stops at a depth, and the check has none.
    Horizon,
}

/// The walk ends here, since a node is wrong or the reference can go no further.
struct Stop(Option<Box<WrongNode>>);

impl From<Halt> for Stop {
    fn from(_: Halt) -> Self {
        Self(None)
    }
}

struct TraceWalk<'a, R: Rules> {
    reader: &'a TraceReader<'a, R>,
    trace: &'a Traced,
    /// The moves to the node that is being read, each with its place.
    line: Vec<(usize, R::Move)>,
    reading: TraceReading,
}

impl<R: Rules> TraceReader<'_, R> {
    pub fn read(&self, root: &Node<R::Position>, trace: &Traced) -> TraceReading {
        let mut walk =
            TraceWalk { reader: self, trace, line: Vec::new(), reading: TraceReading::default() };
        // A search may report its root, or only the nodes below it.
        let Stop(wrong) = walk.inner(root, None).err().unwrap_or(Stop(None));
        TraceReading { view: self.view, wrong: wrong.map(|wrong| *wrong), ..walk.reading }
    }

    /// Holds a result that is in some player's view to the first player's value.
    fn judge(&self, visit: &Visit, view: Side, value: Number) -> Result<(), Discrepancy> {
        let (window, tolerance) = (Some(visit.window), self.tolerance);
        let expected = Expected { window, tolerance, ..Expected::of(view.sees(value)) };
        visit.result.map_or(Ok(()), |result| expected.judge_result(result))
    }

    /// An earlier round of iterative deepening is passed over: a deeper entry may rightly answer it.
    fn is_at_depth(&self, visit: &Visit, node: &Node<R::Position>) -> bool {
        // A quiescence search may count on below 0.
        let depth = visit.depth.plus(self.extra_depth.into()).max(Number::ZERO);
        node.at.depth == NO_LIMIT || depth == node.at.depth.into()
    }
}

impl<R: Rules> TraceWalk<'_, R> {
    /// Judges a node that has moves, after all below it. The asked root has no place in the trace.
    fn inner(&mut self, node: &Node<R::Position>, place: Option<usize>) -> Result<Values, Stop> {
        let oracle @ Oracle { rules, budget, .. } = self.reader.oracle;
        budget.check().map_err(Halt::Stopped)?;
        let (mover, moves) = rules.turn_at(node)?;
        let side = mover.side();
        let mut ranges = vec![Values::ALL; moves.len()];
        let children = self.children(node, place, side, &moves, &mut ranges)?;
        ranges.extend(rules.standing(node, &mover)?.map(Values::just));
        let end = |end: fn(&Values) -> Number, side: Side| {
            ranges.iter().map(end).max_by_key(|&value| side.sees(value)).expect("there are moves")
        };
        let range = side.map_or(Values::ALL, |side| Values {
            least: end(|range| range.least, side),
            most: end(|range| range.most, side),
        });

        // Under negamax, nothing says whose the value of a roll of the dice is.
        let is_known = side.is_some() || self.reader.view != TraceView::Mover;
        let Some(visit) = place.and_then(|place| self.trace.whole(place)).filter(|_| is_known)
        else {
            return Ok(range);
        };
        if node.at.depth == NO_LIMIT && children.is_empty() && self.is_at_horizon(visit) {
            self.reading.misfit = Some(Misfit::Horizon);
            return Err(Stop(None));
        }
        let view = self.reader.view.at(side.unwrap_or_default());
        if [range.least, range.most].iter().all(|&end| self.reader.judge(visit, view, end).is_ok())
        {
            self.reading.kept += 1;
            return Ok(range);
        }
        let value = oracle.best(node)?.value;
        let Err(failure) = self.reader.judge(visit, view, value) else {
            self.reading.kept += 1;
            return Ok(Values::just(value));
        };
        let range =
            visit.result.map(|it| Values::proved(view.sees(it), visit.window.seen_by(view)));
        let said = Said {
            line: self.line.iter().map(|&(place, _)| place).collect(),
            range: range.map(|Values { least, most }| (least, most)),
            choice: None,
            time: Duration::ZERO,
        };
        let worth = |mv| Ok((format!("{mv:?}"), view.sees(oracle.worth(node, mv)?)));
        Err(Stop(Some(Box::new(WrongNode {
            line: self.line.iter().map(|(_, mv)| format!("{mv:?}")).collect(),
            visit: visit.clone(),
            has_depth: node.at.depth != NO_LIMIT,
            side,
            view,
            moves: moves.iter().map(worth).collect::<Result<_, Halt>>()?,
            children,
            failure: Discrepancy { said: Some(Box::new(said)), ..failure },
        }))))
    }

    fn is_at_horizon(&self, visit: &Visit) -> bool {
        visit.depth <= Number::ZERO && self.trace.visits.iter().any(|any| any.depth > Number::ZERO)
    }

    /// Judges what a node called, and narrows the range of each move that it tried.
    fn children(
        &mut self,
        node: &Node<R::Position>,
        place: Option<usize>,
        side: Option<Side>,
        moves: &[R::Move],
        ranges: &mut [Values],
    ) -> Result<Vec<Child>, Stop> {
        let (reader, trace) = (self.reader, self.trace);
        let mut below = trace.below(place).peekable();
        if below.peek().is_none() {
            return Ok(Vec::new());
        }
        let nodes =
            reader.oracle.rules.play_all(&Vec::from_iter(moves.iter().map(|mv| (node, mv))))?;
        let texts = (reader.show)(&Vec::from_iter(nodes.iter().map(|next| &next.position)));
        let mut children = Vec::new();
        for (at, visit) in below {
            let fitting = Vec::from_iter((0..moves.len()).filter(|&mv| texts[mv] == visit.text));
            let (mut view, mut leaf_score) = (reader.view.at(side.unwrap_or_default()), None);
            let reached = if fitting.is_empty() && visit.text == (reader.show)(&[&node.position])[0]
            {
                if !reader.is_at_depth(visit, node) {
                    continue;
                }
                self.inner(node, Some(at))?;
                ReachedBy::Itself
            } else if fitting.is_empty() {
                self.reading.stray.get_or_insert_with(|| visit.text.clone());
                ReachedBy::Illegally
            } else {
                self.reading.has_moves = true;
                // Where several moves give one text, the node is wrong only if it is for each.
                let mut results = fitting.iter().map(|&mv| {
                    let next = &nodes[mv];
                    let mover = reader.oracle.rules.side(&next.position).or(side.map(|side| !side));
                    view = reader.view.at(mover.unwrap_or_default());
                    if !reader.is_at_depth(visit, next) {
                        return Ok(Some(next.at.depth));
                    }
                    self.line.push((mv, moves[mv].clone()));
                    let range = self.child(next, at, view, &mut leaf_score);
                    self.line.pop();
                    ranges[mv] = ranges[mv].and(range?);
                    Ok(None)
                });
                let first: Result<_, Stop> = results.next().expect("a move fits");
                let due_depth = first.or_else(|stop| results.find_map(Result::ok).ok_or(stop))?;
                ReachedBy::By { moves: fitting, due_depth }
            };
            children.push(Child { visit: visit.clone(), reached, view, leaf_score });
        }
        Ok(children)
    }

    /// A leaf is never the wrong node by itself. If its result is not its score, that is noted.
    fn child(
        &mut self,
        node: &Node<R::Position>,
        place: usize,
        view: Side,
        odd_score: &mut Option<Number>,
    ) -> Result<Values, Stop> {
        let reader = self.reader;
        if reader.oracle.rules.turn_at(node)?.0 != Mover::Nobody {
            return self.inner(node, Some(place));
        }
        let (visit, score) = (&self.trace.visits[place], reader.oracle.rules.score(node)?);
        if reader.judge(visit, view, score).is_err() {
            *odd_score = Some(view.sees(score));
            // Where nobody moves, a right negamax may take either side's view.
            if reader.view != TraceView::Mover || reader.judge(visit, !view, score).is_err() {
                let result = visit.result.expect("only a result can be wrong");
                let (score, text) = (view.sees(score), visit.text.clone());
                self.reading.misfit.get_or_insert(Misfit::Leaf { result, score, text });
            }
        }
        Ok(Values::just(score))
    }
}
