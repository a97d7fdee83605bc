//! A question whose truth is known.

use crate::campaign::{Reply, Worth};
use crate::core::{Budget, Number, Options, Said, Side, Stopped, Window};
use crate::draw::{Playable, Query, Question, Setup, Truth};
use crate::reference::{Halt, Method, Node, Oracle, Rules, Values, Win};

pub struct Solved<'a, R: Rules> {
    pub question: &'a Question<R>,
    pub truth: &'a Truth<R::Move>,
    /// For what else there is to know of it.
    pub oracle: Oracle<'a, R>,
}

impl<'a, R: Playable> Solved<'a, R> {
    /// `budget` is for what is asked later.
    pub fn of(setup: Setup<'a, R>, question: &'a Question<R>, budget: Budget<'a>) -> Option<Self> {
        let truth = question.truth(setup, Budget::UNLIMITED).ok()?;
        Some(Self { question, truth, oracle: question.oracle(setup, Method::Pruned, budget) })
    }

    /// What a reply says of the position, unless it has no legal move where it must.
    pub fn said(&self, options: &Options, query: Query, reply: &Reply<R::Move>) -> Option<Said> {
        let (view, moves) = (options.view(self.truth.mover), &self.truth.moves);
        let range = reply.value.map(|value| match query.narrow {
            Some(window) => Values::proved(view.sees(value), window.seen_by(view)),
            None => Values::just(view.sees(value)),
        });
        let choice = match reply.best.as_ref().filter(|_| query.narrow.is_none()) {
            Some(best) => Some(moves.iter().position(|legal| Some(legal) == best.as_ref())?),
            None => None,
        };
        let range = range.map(|Values { least, most }| (least, most));
        Some(Said { line: Vec::new(), range, choice, time: reply.time })
    }

    /// The mover's soonest win of the position's value, within the depth of `root`.
    pub fn soonest_win(
        &self,
        root: &Node<R::Position>,
        budget: Budget,
    ) -> Result<Option<Win>, Halt> {
        let (oracle, victory) = (Oracle { budget, ..self.oracle }, self.truth.victory());
        let may_win = victory.prize > Number::ZERO && !oracle.rules.has_chance();
        if may_win { oracle.win(root, victory) } else { Ok(None) }
    }

    /// The true value of the move in this place, for the first player.
    pub fn worth(&self, choice: usize) -> Result<Number, Halt> {
        let Truth { value, moves, worths, .. } = self.truth;
        match worths {
            _ if choice == self.truth.choice => Ok(*value),
            Some(worths) => Ok(worths[choice]),
            None if self.bound(&moves[choice])? == Some(*value) => Ok(*value),
            None => self.oracle.worth(&self.question.root(), &moves[choice]),
        }
    }

    /// The same, as the solver sees it. A move that is proved to be worse stays so, even if it
    /// would take too long to find by how much.
    pub fn chosen(&self, choice: usize, options: &Options) -> Result<Worth, Halt> {
        let (Truth { mover, value, moves, .. }, tolerance) = (self.truth, options.tolerance);
        let view = options.view(*mover);
        match self.worth(choice) {
            Err(halt @ Halt::Stopped(Stopped::Nodes | Stopped::Depth)) => {
                let bound = self.bound(&moves[choice])?.filter(|it| !it.is_near(*value, tolerance));
                Ok(Worth::Bounded(view.sees(bound.ok_or(halt)?)))
            }
            worth => Ok(Worth::Known(view.sees(worth?))),
        }
    }

    /// No move is worth more than the position, so one narrow window shows a move to be as good,
    /// or else gives the best that the mover can hope for from it.
    fn bound(&self, mv: &R::Move) -> Result<Option<Number>, Halt> {
        let &Truth { mover, value, .. } = self.truth;
        let beta = mover.sees(value);
        let near = Window { alpha: beta.stepped(-1), beta };
        if near.alpha >= beta || !beta.to_f64().is_finite() {
            return Ok(None);
        }
        let after = self.oracle.rules.play(&self.question.root(), mv)?;
        let Values { least, most } = self.oracle.range(&after, near.seen_by(mover))?;
        let (worst, best) = if mover == Side::First { (least, most) } else { (most, least) };
        Ok(if worst == value { Some(value) } else { (mover.sees(best) < beta).then_some(best) })
    }
}
