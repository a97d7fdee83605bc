//! Tells whether a move that wins passes up a sooner win.

use super::question::{Question, Truth};
use super::walk::Playable;
use crate::campaign::{Discrepancy, Verdict};
use crate::columns::counted;
use crate::game::Side;
use crate::number::Number;
use crate::reference::{Halt, LineMove, Method, Mover, Node, Play, Rules};
use crate::search::{Budget, MAX_PLIES};

/// What a win at the root would be worth in [`SoonestWin`]. Each move takes 1 off, and no win is 0.
const WIN: i64 = MAX_PLIES as i64 + 1;

/// The same game, in which all that counts is how soon the winner ends it with their prize.
struct SoonestWin<'a, R> {
    rules: &'a R,
    winner: Side,
    /// In the winner's view.
    prize: Number,
}

impl<'a, R: Playable> SoonestWin<'a, R> {
    fn new(rules: &'a R, truth: &Truth<R::Move>) -> Self {
        Self { rules, winner: truth.mover, prize: truth.mover.sees(truth.value) }
    }

    fn has_prize(&self, node: &Node<R::Position>) -> Result<bool, Halt> {
        Ok(self.winner.sees(self.rules.score(node)?) >= self.prize)
    }
}

impl<R: Playable> Rules for SoonestWin<'_, R> {
    type Position = R::Position;
    type Move = R::Move;
    const IS_REMOTE: bool = R::IS_REMOTE;

    fn turn(&self, position: &R::Position) -> Result<(Mover, Vec<R::Move>), Halt> {
        self.rules.turn(position)
    }

    fn play(&self, node: &Node<R::Position>, mv: &R::Move) -> Result<Node<R::Position>, Halt> {
        self.rules.play(node, mv)
    }

    fn play_all(&self, plays: &[Play<Self>]) -> Result<Vec<Node<R::Position>>, Halt> {
        let nodes = self.rules.play_all(plays)?;
        let hopeful = nodes.iter().filter(|node| self.has_prize(node).unwrap_or(false));
        self.rules.prepare(&Vec::from_iter(hopeful.map(|node| &node.position)))?;
        Ok(nodes)
    }

    fn score(&self, node: &Node<R::Position>) -> Result<Number, Halt> {
        let is_won = self.has_prize(node)? && self.rules.is_over(&node.position);
        let worth = if is_won { WIN - i64::from(node.at.ply) } else { 0 };
        Ok(self.winner.sees(worth.into()))
    }
}

/// The line that wins soonest against the longest defence.
pub fn soonest_line<R: Playable>(
    rules: &R,
    question: &Question<R>,
    truth: &Truth<R::Move>,
    budget: Budget,
) -> Vec<LineMove<R::Position, R::Move>> {
    Method::Pruned.line(&SoonestWin::new(rules, truth), question.root(), budget)
}

/// How the chosen move is slow, if it is. It is known to achieve the value.
pub fn slow_win<R: Playable>(
    rules: &R,
    question: &Question<R>,
    truth: &Truth<R::Move>,
    chosen: &R::Move,
    budget: Budget,
) -> Result<Option<Discrepancy>, Halt> {
    let soonest_win = SoonestWin::new(rules, truth);
    if soonest_win.prize <= Number::ZERO || rules.has_chance() {
        return Ok(None);
    }
    let moves_to_win = |value: Number| {
        let worth = soonest_win.winner.sees(value).to_i64().filter(|&worth| worth > 0)?;
        Some(counted((WIN - worth) as usize, "move", "moves"))
    };
    let root = question.root();
    let best = Method::Pruned.solve(&soonest_win, &root, budget)?;
    let Some((soonest, choice)) = moves_to_win(best.value).zip(best.choice) else {
        return Ok(None);
    };
    let after = Method::Pruned.solve(&soonest_win, &rules.play(&root, chosen)?, budget)?.value;
    let actual = match moves_to_win(after) {
        _ if after == best.value => return Ok(None),
        Some(later) => format!("{chosen:?}, which wins in {later}"),
        None => format!("{chosen:?}, which does not end the game within the depth"),
    };
    let expected = format!("a win in {soonest}, as by {:?}", truth.moves[choice]);
    Ok(Some(Discrepancy::new(Verdict::SlowWin, expected, actual)))
}
