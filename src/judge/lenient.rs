//! Bounds all the answers that a search with some freedom can give.
//!
//! Such a search may stop at a node or look further, and nothing says which it did. So the choice
//! is made a move of the game. With all those moves given to one player, the oracle's value is the
//! most that this player can be told.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::Entries;
use crate::core::{Budget, NO_LIMIT, Number, Said, Side, Window};
use crate::draw::Playable;
use crate::reference::{Halt, Leaf, Mover, Node, Oracle, Play, Rules, Values};

/// A win that counts the depth left may be scored with this much more of it.
const MORE_DEPTH: u32 = 100;
/// The oracle is told that this much depth is left everywhere, so that it orders its moves.
const ORDERED: u32 = 2;

/// What a search may do that plain minimax does not.
#[derive(Clone, Copy, Default)]
pub struct Freedom<'a> {
    /// It may follow a line for this many moves past the depth,
    pub further: u32,
    /// but only from the positions that have these texts, if they are known.
    pub seen: Option<&'a FxHashSet<String>>,
    pub entries: Option<&'a Entries>,
    /// It may give any score to a game that ends with no depth left.
    pub is_end_late: bool,
    /// It may come to the end of a game with more depth left.
    pub is_deeper: bool,
}

/// Holds answers to the bounds.
pub struct Lenience<'a, R> {
    rules: &'a R,
    freedom: Freedom<'a>,
    budget: Budget<'a>,
    tolerance: Option<f64>,
    /// Whether a line was cut off that more depth or more freedom would have followed.
    pub was_cut: Cell<bool>,
    /// Whether a deeper entry could have answered any node.
    pub met_entry: Cell<bool>,
}

impl<'a, R: Playable> Lenience<'a, R> {
    pub fn new(oracle: Oracle<'a, R>, freedom: Freedom<'a>, tolerance: Option<f64>) -> Self {
        let (Oracle { rules, budget, .. }, (was_cut, met_entry)) = (oracle, Default::default());
        Self { rules, freedom, budget, tolerance, was_cut, met_entry }
    }

    /// Whether a search of this root could have said that.
    pub fn allows(&self, root: &Node<R::Position>, said: &Said) -> Result<bool, Halt> {
        if let Some((least, most)) = said.range
            && !(self.reaches(root, &said.line, Side::First, least)?
                && self.reaches(root, &said.line, Side::Second, most)?)
        {
            return Ok(false);
        }
        let Some((choice, mover)) = said.choice.zip(self.rules.turn(&root.position)?.0.side())
        else {
            return Ok(true);
        };
        let floor = match said.range {
            Some((least, most)) => [least, most][mover as usize],
            None => self.bound(root, &[], !mover, Window::unbounded())?,
        };
        self.reaches(root, &[choice], mover, floor)
    }

    /// Whether the node at the end of a line can be worth `target` or more to a side.
    fn reaches(
        &self,
        root: &Node<R::Position>,
        line: &[usize],
        side: Side,
        target: Number,
    ) -> Result<bool, Halt> {
        let beta = side.sees(target);
        if beta == Number::MINUS_INFINITY {
            return Ok(true);
        }
        let alpha = beta.min(f64::MAX.into()).stepped(-1);
        let most = self.bound(root, line, side, Window { alpha, beta }.seen_by(side))?;
        Ok(side.sees(most) >= beta || most.is_near(target, self.tolerance))
    }

    /// No value of that node is better than this for the favoured side.
    fn bound(
        &self,
        root: &Node<R::Position>,
        line: &[usize],
        favoured: Side,
        window: Window<Number>,
    ) -> Result<Number, Halt> {
        let game = Lenient { of: self, favoured };
        let mut node = Spot::new(root.clone(), 0).wrapped();
        for &place in line {
            let mv = self.rules.turn_at(&node.position.searched())?.1.into_iter().nth(place);
            let mv = mv.ok_or_else(|| Halt::Misuse("the line is not of this depth".into()))?;
            node = game.play(&node, &Step::Move(mv))?;
        }
        let Values { least, most } = Oracle::new(&game, self.budget).range(&node, window)?;
        Ok([most, least][favoured as usize])
    }
}

/// A node, with the depths that a search may give it.
#[derive(Clone)]
struct Spot<P> {
    node: Node<P>,
    least: u32,
    most: u32,
    /// The moves past the depth that led here.
    further: u32,
    /// What it scores in place of its own score.
    score: Option<Number>,
}

impl<P: Clone> Spot<P> {
    fn new(node: Node<P>, further: u32) -> Self {
        Self { least: node.at.depth, most: node.at.depth, node, further, score: None }
    }

    fn searched(&self) -> Node<P> {
        Node {
            position: self.node.position.clone(),
            at: Leaf { depth: self.least, ..self.node.at },
        }
    }

    fn wrapped(self) -> Node<Self> {
        Node { at: Leaf { depth: ORDERED, ..self.node.at }, position: self }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Step<M> {
    /// The choice of a depth.
    Depth(u32),
    Move(M),
}

struct Lenient<'a, 'b, R> {
    of: &'a Lenience<'b, R>,
    favoured: Side,
}

type Plays<'a, R> = [(Node<<R as Rules>::Position>, &'a <R as Rules>::Move)];

impl<R: Playable> Lenient<'_, '_, R> {
    /// The nodes after some moves, with `more` depth than they have.
    fn after(&self, plays: &Plays<R>, more: u32) -> Result<Vec<Node<R::Position>>, Halt> {
        let mut from = Vec::from_iter(plays.iter().map(|(node, _)| node.clone()));
        for Node { at, .. } in from.iter_mut().filter(|node| node.at.depth != NO_LIMIT) {
            at.depth += more;
        }
        self.of.rules.play_all(&Vec::from_iter(from.iter().zip(plays.iter().map(|play| play.1))))
    }

    /// Gives each spot the depths that it may have.
    fn open(&self, spots: &mut [Spot<R::Position>]) {
        let &Lenience { rules, freedom, .. } = self.of;
        let positions = Vec::from_iter(spots.iter().map(|spot| &spot.node.position));
        let entries = freedom.entries.map(|entries| entries.depths(rules, &positions));
        let texts = freedom.seen.map(|seen| (seen, rules.show_all(&positions)));
        for (place, spot) in spots.iter_mut().enumerate() {
            if let Some(depth) = entries.as_ref().map(|it| it[place]).filter(|&it| it > spot.most) {
                spot.most = depth;
                self.of.met_entry.set(true);
            }
            let is_seen = texts.as_ref().is_none_or(|(seen, texts)| seen.contains(&texts[place]));
            match spot.most == 0 && is_seen {
                true if spot.further < freedom.further => spot.most = 1,
                true => self.of.was_cut.set(true),
                false => {}
            }
        }
    }

    /// Gives each finished game the score that suits the favoured side best.
    fn rescore(&self, spots: &mut [Spot<R::Position>], plays: &Plays<R>) -> Result<(), Halt> {
        let (&Lenience { rules, freedom, .. }, side) = (self.of, self.favoured);
        if freedom.is_deeper && rules.may_score_by_depth() {
            for (spot, deeper) in spots.iter_mut().zip(self.after(plays, MORE_DEPTH)?) {
                if rules.is_over(&deeper.position) {
                    let scores = [rules.score(&spot.node)?, rules.score(&deeper)?];
                    spot.score = scores.into_iter().max_by_key(|&score| side.sees(score));
                }
            }
        }
        let is_late = |spot: &Spot<R::Position>| freedom.is_end_late && spot.least == 0;
        let late = spots.iter().filter(|spot| is_late(spot)).map(|spot| &spot.node.position);
        rules.prepare(&Vec::from_iter(late))?;
        for spot in spots.iter_mut().filter(|it| is_late(it) && rules.is_over(&it.node.position)) {
            spot.score = Some(side.sees(Number::INFINITY));
        }
        Ok(())
    }
}

impl<R: Playable> Rules for Lenient<'_, '_, R> {
    type Position = Spot<R::Position>;
    type Move = Step<R::Move>;

    const PLAYS_IN_BATCHES: bool = R::PLAYS_IN_BATCHES;

    fn at_once(&self) -> usize {
        self.of.rules.at_once()
    }

    fn turn(&self, spot: &Self::Position) -> Result<(Mover, Vec<Self::Move>), Halt> {
        if spot.least < spot.most {
            let depths = (spot.least..=spot.most).map(Step::Depth);
            return Ok((Mover::Player(self.favoured), depths.collect()));
        }
        let (mover, moves) = self.of.rules.turn_at(&spot.searched())?;
        Ok((mover, moves.into_iter().map(Step::Move).collect()))
    }

    fn play(
        &self,
        node: &Node<Self::Position>,
        step: &Self::Move,
    ) -> Result<Node<Self::Position>, Halt> {
        Ok(self.play_all(&[(node, step)])?.remove(0))
    }

    fn play_all(&self, steps: &[Play<Self>]) -> Result<Vec<Node<Self::Position>>, Halt> {
        let (mut plays, mut furthers, mut deepened) = (Vec::new(), Vec::new(), Vec::new());
        for &(Node { position: spot, .. }, step) in steps {
            match step {
                Step::Depth(0) => {}
                Step::Depth(_) => deepened.push(&spot.node.position),
                Step::Move(mv) => {
                    plays.push((spot.searched(), mv));
                    furthers.push(spot.further + u32::from(spot.node.at.depth == 0));
                }
            }
        }
        self.of.rules.prepare(&deepened)?;
        let played = self.after(&plays, 0)?.into_iter().zip(furthers);
        let mut played = Vec::from_iter(played.map(|(node, further)| Spot::new(node, further)));
        self.rescore(&mut played, &plays)?;
        self.open(&mut played);
        let mut played = played.into_iter();
        let next = |&(from, step): &Play<Self>| match *step {
            Step::Depth(depth) => Spot { least: depth, most: depth, ..from.position.clone() },
            Step::Move(_) => played.next().expect("each move was played"),
        };
        Ok(steps.iter().map(next).map(Spot::wrapped).collect())
    }

    fn score(&self, Node { position: spot, .. }: &Node<Self::Position>) -> Result<Number, Halt> {
        spot.score.map_or_else(|| self.of.rules.score(&spot.node), Ok)
    }
}
