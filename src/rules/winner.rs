//! Tells from a user's score who has won.
//!
//! A win may score 1 or 1e14, and a draw 0, a half or whatever the evaluation makes of a full board.
//! So the scores at the ends of many games show where a draw lies.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::core::{Discrepancy, Number, Verdict};

/// The scores of a finished game, both for the user's max.
#[derive(Clone, Copy)]
pub struct Scores {
    pub own: Number,
    pub model: Number,
}

impl Scores {
    fn result(self) -> Ordering {
        self.model.cmp(&Number::ZERO)
    }
}

/// The usual score of each result.
pub struct Bands {
    loss: Option<Number>,
    draw: Number,
    win: Option<Number>,
}

impl Bands {
    pub fn of(ends: &[Scores]) -> Self {
        let median = |result| {
            let ends = ends.iter().filter(|end| end.result() == result);
            let mut scores = Vec::from_iter(ends.map(|end| end.own));
            scores.sort_unstable();
            scores.get(scores.len() / 2).copied()
        };
        let (Some(loss), Some(win)) = (median(Less), median(Greater)) else {
            return Self { loss: None, draw: median(Equal).unwrap_or(Number::ZERO), win: None };
        };
        // Where draws score nothing, a win or a loss that does so too is the one at fault.
        let halfway = Some(Number::mean(&[loss, win], &[0.5; 2]));
        let halfway = halfway.filter(|_| median(Equal) != Some(Number::ZERO));
        let candidates = median(Equal).into_iter().chain([Number::ZERO]).chain(halfway);
        match candidates.into_iter().find(|&draw| loss < draw && draw < win) {
            Some(draw) => Self { loss: Some(loss), draw, win: Some(win) },
            // The usual scores are themselves wrong, so only the sign is left.
            None => Self { loss: None, draw: Number::ZERO, win: None },
        }
    }

    pub fn judge(&self, scores: Scores) -> Result<(), Discrepancy> {
        let (own, draw) = (scores.own, self.draw);
        let is_decisive =
            self.win.is_some_and(|win| own >= win) || self.loss.is_some_and(|loss| own <= loss);
        let expected = match scores.result() {
            Greater if own <= draw => format!("a win for max, so a score above {draw}"),
            Less if own >= draw => format!("a win for min, so a score below {draw}"),
            Equal if is_decisive => {
                "a draw, so a score between those of a win and of a loss".into()
            }
            _ => return Ok(()),
        };
        Err(Discrepancy::new(Verdict::RulesDiffer, expected, format!("a score of {own}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The model's results of the games that are judged wrong.
    fn wrong(losses: &[f64], draws: &[f64], wins: &[f64]) -> Vec<i64> {
        let scores = |&own: &f64, model: i32| Scores { own: own.into(), model: model.into() };
        let ends = [(losses, -1), (draws, 0), (wins, 1)]
            .into_iter()
            .flat_map(|(all, model)| all.iter().map(move |own| scores(own, model)));
        let ends = Vec::from_iter(ends);
        let bands = Bands::of(&ends);
        ends.iter()
            .filter(|&&end| bands.judge(end).is_err())
            .filter_map(|end| end.model.to_i64())
            .collect()
    }

    #[test]
    fn any_scale_of_scores_is_right() {
        assert!(wrong(&[0.0], &[0.5], &[1.0]).is_empty());
        assert!(wrong(&[-1e13], &[-4.0, 3.5, 9.0], &[1e14, 1e14 + 3.0]).is_empty());
        assert!(wrong(&[-30.0, -1.0], &[0.0], &[1.0, 20.0, 36.0]).is_empty());
        assert!(wrong(&[f64::NEG_INFINITY], &[], &[f64::INFINITY]).is_empty());
    }

    #[test]
    fn the_result_that_is_misjudged_is_the_one_blamed() {
        assert_eq!(wrong(&[-1.0], &[0.0], &[0.0, 1.0, 1.0]), [1]);
        assert_eq!(wrong(&[-1.0], &[-1.0], &[1.0]), [0]);
        assert_eq!(wrong(&[0.0], &[0.0], &[1.0]), [-1]);
        assert_eq!(wrong(&[-1.0], &[0.0], &[0.0]), [1]);
        assert_eq!(wrong(&[0.0], &[1.0], &[1.0]), [0]);
        assert_eq!(wrong(&[0.0], &[1.0], &[1.0, 2.0, 2.0]), [1]);
        assert_eq!(wrong(&[1.0], &[0.0], &[-1.0]), [-1, 1]);
        assert_eq!(wrong(&[0.0], &[0.0], &[0.0]), [-1, 1]);
    }
}
