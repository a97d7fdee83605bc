//! Alpha-beta with a maximiser and a minimiser, as a beginner writes it.

use std::hash::Hash;

use super::enter;
use crate::core::{Meter, Number, Side, Window};
use crate::reference::{Best, Halt, Mover, Node, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MinimaxSlip {
    Sound,
    MinKeepsFirst,
    ReturnsInLoop,
    /// The moves are numbered from this.
    MoveAsScore(u8),
    SharedWindow,
    WindowSwapped,
    SmallInfinity(i32, StandsFor),
    /// It scores this much below zero.
    DrawIsLoss(i32),
    RootWrongSide,
    RootAlwaysMax,
    SwappedBelowRoot,
    SideNeverChanges,
    AlwaysMax,
    RootNeverRaisesAlpha,
    ChanceDividesAgain,
    ChanceIgnoresOdds,
}

/// Where a small number is used for infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandsFor {
    /// The value that each side's best starts at.
    Best,
    /// The same, for the maximiser alone.
    MaxBest,
    /// The ends of the first window.
    Window,
    BestAndWindow,
}

struct Search<'a, 'b, R> {
    rules: &'a R,
    slip: MinimaxSlip,
    meter: &'a mut Meter<'b>,
    root_side: Side,
}

pub fn minimax_search<R: Rules<Position: Hash>>(
    rules: &R,
    slip: MinimaxSlip,
    root: &Node<R::Position>,
    meter: &mut Meter,
) -> Result<Best, Halt> {
    let mut window = match slip {
        MinimaxSlip::SmallInfinity(size, StandsFor::Window | StandsFor::BestAndWindow) => {
            Window { alpha: -size, beta: size }.map(Number::from)
        }
        _ => Window::unbounded(),
    };
    let root_side = rules.side(&root.position).unwrap_or_default();
    Search { rules, slip, meter, root_side }.minimax(root, &mut window)
}

impl<R: Rules<Position: Hash>> Search<'_, '_, R> {
    fn minimax(
        &mut self,
        node: &Node<R::Position>,
        window: &mut Window<Number>,
    ) -> Result<Best, Halt> {
        self.meter.visit(node.at.ply as usize)?;
        let trace = enter(node, *window);
        let best = match self.rules.turn_at(node)? {
            (Mover::Nobody, _) => Best { value: self.score(node)?, choice: None },
            (Mover::Chance(odds), moves) => {
                Best { value: self.expectation(node, &moves, odds)?, choice: None }
            }
            (Mover::Player(side), moves) => self.choose(node, side, &moves, window)?,
            (Mover::Unforced(_), _) => return Err(Halt::Misuse("this has no quiescence".into())),
        };
        Ok(Best { value: trace.leave(best.value), ..best })
    }

    fn score(&self, node: &Node<R::Position>) -> Result<Number, Halt> {
        Ok(match (self.slip, self.rules.score(node)?) {
            (MinimaxSlip::DrawIsLoss(loss), score)
                if score == Number::ZERO && self.rules.turn(&node.position)?.0 == Mover::Nobody =>
            {
                (-loss).into()
            }
            (_, score) => score,
        })
    }

    fn expectation(
        &mut self,
        node: &Node<R::Position>,
        moves: &[R::Move],
        mut odds: Vec<f64>,
    ) -> Result<Number, Halt> {
        let share = 1.0 / moves.len() as f64;
        match self.slip {
            MinimaxSlip::ChanceDividesAgain => odds.iter_mut().for_each(|odds| *odds *= share),
            MinimaxSlip::ChanceIgnoresOdds => odds.fill(share),
            _ => {}
        }
        let mut values = Vec::new();
        for mv in moves {
            values.push(self.minimax(&self.rules.play(node, mv)?, &mut Window::unbounded())?.value);
        }
        Ok(Number::mean(&values, &odds))
    }

    fn choose(
        &mut self,
        node: &Node<R::Position>,
        side: Side,
        moves: &[R::Move],
        window: &mut Window<Number>,
    ) -> Result<Best, Halt> {
        use MinimaxSlip::*;
        let (slip, is_root) = (self.slip, node.at.ply == 0);
        let side = match (slip, is_root) {
            (RootWrongSide, true) | (SwappedBelowRoot, false) => !side,
            (RootAlwaysMax, true) | (AlwaysMax, _) => Side::First,
            (SideNeverChanges, _) => self.root_side,
            _ => side,
        };
        let infinity = match (slip, side) {
            (SmallInfinity(size, StandsFor::Best | StandsFor::BestAndWindow), _)
            | (SmallInfinity(size, StandsFor::MaxBest), Side::First) => size.into(),
            _ => Number::INFINITY,
        };
        let (mut best, mut choice) = (side.sees(-infinity), 0);
        for (place, mv) in moves.iter().enumerate() {
            let Window { alpha, beta } = *window;
            let mut copy =
                if slip == WindowSwapped { Window { alpha: beta, beta: alpha } } else { *window };
            let below = if slip == SharedWindow { &mut *window } else { &mut copy };
            let value = self.minimax(&self.rules.play(node, mv)?, below)?.value;
            let is_stuck = slip == MinKeepsFirst && side == Side::Second && place > 0;
            if side.sees(value) > side.sees(best) && !is_stuck {
                (best, choice) = (value, place);
            }
            match side {
                _ if slip == RootNeverRaisesAlpha && is_root => {}
                Side::First => window.alpha = window.alpha.max(best),
                Side::Second => window.beta = window.beta.min(best),
            }
            if window.alpha >= window.beta || slip == ReturnsInLoop {
                break;
            }
        }
        let value = match slip {
            MoveAsScore(first) if !is_root => (choice + usize::from(first)).into(),
            _ => best,
        };
        Ok(Best { value, choice: Some(choice) })
    }
}
