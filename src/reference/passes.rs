//! Plain alpha-beta for a game in another process, where moves must be played many at once.
//!
//! It searches the part of the tree that it has, over and over. Where it meets a move that has not
//! been played, it guesses the value and goes on. Then all the moves that it met are played in one
//! call. The pass that needs no guess is an ordinary alpha-beta search, so its value is exact.
//! Guesses and ordering decide only how many moves get played on the way.

use std::cell::Cell;
use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{BATCH, Best, Halt, Mover, Node, Rules};
use crate::core::{Meter, NO_LIMIT, Number, Side, Window};

pub fn in_passes<R: Rules>(
    rules: &R,
    root: &Node<R::Position>,
    window: Window<Number>,
    meter: &mut Meter,
) -> Result<Best, Halt> {
    meter.visit(root.at.ply as usize)?;
    let mut search = Search { rules, meter, wanted: Vec::new(), merit: FxHashMap::default() };
    let mut tree = search.branch(root.clone(), Number::ZERO)?;
    loop {
        let value = search.value(&mut tree, window)?;
        if search.wanted.is_empty() {
            return Ok(Best { value, choice: tree.choice });
        }
        search.play_wanted()?;
    }
}

/// A node, with what is known below it.
struct Branch<R: Rules> {
    node: Node<R::Position>,
    mover: Mover,
    /// In the order to search them.
    edges: Vec<Edge<R>>,
    /// Whether they are still to be sorted by the scores that they lead to.
    is_unsorted: bool,
    /// What each move is taken to be worth until it is played.
    guess: Number,
    /// The bounds on the value that were found with no guess.
    least: Number,
    most: Number,
    choice: Option<usize>,
}

struct Edge<R: Rules> {
    choice: usize,
    mv: R::Move,
    child: Child<R>,
}

enum Child<R: Rules> {
    Unplayed,
    Wanted(Slot<R>),
    Played(Box<Branch<R>>),
}

struct Wanted<R: Rules> {
    from: Node<R::Position>,
    mv: R::Move,
    slot: Slot<R>,
}

/// Receives the position after a wanted move, when that is played between two passes.
type Slot<R> = Rc<Cell<Option<Node<<R as Rules>::Position>>>>;

/// Moves of different positions count as alike if they have the same side, the same place, and the
/// same number of moves beside them.
type Kind = (Side, usize, usize);

struct Search<'a, 'b, R: Rules> {
    rules: &'a R,
    meter: &'a mut Meter<'b>,
    wanted: Vec<Wanted<R>>,
    /// Orders the moves of a new node. A kind of move gains 1 when it beats the move that was
    /// tried first, and loses 1 when it was tried first and is beaten.
    merit: FxHashMap<Kind, i64>,
}

impl<R: Rules> Search<'_, '_, R> {
    fn value(&mut self, branch: &mut Branch<R>, window: Window<Number>) -> Result<Number, Halt> {
        if branch.least >= window.beta || branch.least == branch.most {
            return Ok(branch.least);
        } else if branch.most <= window.alpha {
            return Ok(branch.most);
        } else if self.wanted.len() >= BATCH {
            return Ok(branch.guess);
        }
        let guesses = self.wanted.len();
        let (value, window) = match branch.mover {
            Mover::Player(side) | Mover::Unforced(side) => {
                (self.best(branch, side, window)?, window)
            }
            _ => (self.mean(branch)?, Window::unbounded()),
        };
        // If no move below was guessed, the result is a true bound, and later passes can use it.
        if self.wanted.len() == guesses {
            if value > window.alpha {
                branch.least = value;
            }
            if value < window.beta {
                branch.most = value;
            }
            if branch.least == branch.most {
                branch.edges = Vec::new();
            }
        }
        Ok(value)
    }

    fn best(
        &mut self,
        branch: &mut Branch<R>,
        side: Side,
        window: Window<Number>,
    ) -> Result<Number, Halt> {
        if branch.is_unsorted && !self.sort(branch, side)? {
            return Ok(branch.guess);
        }
        let (mut best, mut chosen) = (self.rules.standing(&branch.node, &branch.mover)?, None);
        for edge in 0..branch.edges.len() {
            let Some(window) = window.beyond(side, best) else { break };
            let value = self.after(branch, edge, window)?;
            if best.is_none_or(|best| side.sees(value) > side.sees(best)) {
                (best, chosen) = (Some(value), Some(edge));
            }
            if self.wanted.len() >= BATCH {
                break;
            }
        }
        let edges = &mut branch.edges;
        branch.choice = chosen.map(|edge| edges[edge].choice);
        if let Some(edge @ 1..) = chosen {
            *self.merit.entry((side, edges[edge].choice, edges.len())).or_default() += 1;
            *self.merit.entry((side, edges[0].choice, edges.len())).or_default() -= 1;
            edges[..=edge].rotate_right(1);
        }
        Ok(best.expect("a player has a move"))
    }

    /// Puts the move to the best score first, and says whether all had been played for that.
    fn sort(&mut self, branch: &mut Branch<R>, side: Side) -> Result<bool, Halt> {
        let guesses = self.wanted.len();
        (0..branch.edges.len()).try_for_each(|edge| self.child(branch, edge).map(drop))?;
        branch.is_unsorted = self.wanted.len() > guesses;
        branch.edges.sort_by_key(|edge| match &edge.child {
            Child::Played(child) => Some(-side.sees(child.guess)),
            _ => None,
        });
        Ok(!branch.is_unsorted)
    }

    fn mean(&mut self, branch: &mut Branch<R>) -> Result<Number, Halt> {
        let values: Vec<Number> = (0..branch.edges.len())
            .map(|edge| self.after(branch, edge, Window::unbounded()))
            .collect::<Result<_, _>>()?;
        let Mover::Chance(odds) = &branch.mover else { unreachable!("a leaf's value is known") };
        Ok(Number::mean(&values, odds))
    }

    /// The value after a move, or a guess if it has yet to be played.
    fn after(
        &mut self,
        branch: &mut Branch<R>,
        edge: usize,
        window: Window<Number>,
    ) -> Result<Number, Halt> {
        match self.child(branch, edge)? {
            Some(child) => self.value(child, window),
            None => Ok(branch.guess),
        }
    }

    /// Where a move leads. If it has yet to be played, it will be before the next pass.
    fn child<'c>(
        &mut self,
        branch: &'c mut Branch<R>,
        edge: usize,
    ) -> Result<Option<&'c mut Branch<R>>, Halt> {
        let Edge { mv, child, .. } = &mut branch.edges[edge];
        if let Child::Wanted(slot) = child {
            let node = slot.take().expect("the last pass's moves were played");
            *child = Child::Played(Box::new(self.branch(node, branch.guess)?));
        } else if let Child::Unplayed = child {
            self.meter.visit(branch.node.at.ply as usize + 1)?;
            let (from, slot) = (branch.node.clone(), Slot::<R>::default());
            self.wanted.push(Wanted { from, mv: mv.clone(), slot: Rc::clone(&slot) });
            *child = Child::Wanted(slot);
        }
        Ok(if let Child::Played(child) = child { Some(child) } else { None })
    }

    fn branch(&self, node: Node<R::Position>, mut guess: Number) -> Result<Branch<R>, Halt> {
        let (mover, moves) = self.rules.turn_at(&node)?;
        let (mut least, mut most) = (-Number::INFINITY, Number::INFINITY);
        if mover == Mover::Nobody {
            guess = self.rules.score(&node)?;
            (least, most) = (guess, guess);
        } else if node.at.depth != NO_LIMIT {
            guess = self.rules.score(&node).unwrap_or(guess);
        }
        let edge = |(choice, mv)| Edge { choice, mv, child: Child::Unplayed };
        let mut edges = Vec::from_iter(moves.into_iter().enumerate().map(edge));
        // Noisy moves stay in the user's order, which is likely to be a good one.
        if let (Mover::Player(side), count) = (&mover, edges.len()) {
            let merit = |edge: &Edge<R>| self.merit.get(&(*side, edge.choice, count)).copied();
            edges.sort_by_cached_key(|edge| Reverse(merit(edge).unwrap_or(0)));
        }
        // Next to the leaves, sorting would cost as much as searching.
        let is_unsorted = (2..NO_LIMIT).contains(&node.at.depth);
        Ok(Branch { node, mover, edges, is_unsorted, guess, least, most, choice: None })
    }

    fn play_wanted(&mut self) -> Result<(), Halt> {
        let plays = Vec::from_iter(self.wanted.iter().map(|wanted| (&wanted.from, &wanted.mv)));
        let played = self.rules.play_in_time(&plays, self.meter)?;
        self.wanted.drain(..).zip(played).for_each(|(wanted, node)| wanted.slot.set(Some(node)));
        Ok(())
    }
}
