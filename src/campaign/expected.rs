//! From the truth, a question and an answer to a discrepancy.

use std::fmt::Debug;

use rand::RngExt;

use super::Reply;
use crate::core::{Claim, Discrepancy, Game, Number, Random, Score, Verdict, Window};

/// What the reference knows of the move that a solver chose.
#[derive(Clone, Copy)]
pub enum Worth {
    Illegal,
    Unknown,
    Known(Number),
    /// It is worse than the best move, and no better than this.
    Bounded(Number),
}

impl Worth {
    /// `solve` gives the value of the position after the move, if it can.
    pub fn of<G: Game>(position: &G, mv: &G::Move, solve: impl Fn(&G) -> Option<Score>) -> Self {
        if !position.moves().contains(mv) {
            return Self::Illegal;
        }
        solve(&position.play(mv)).map_or(Self::Unknown, |value| Self::Known(value.into()))
    }
}

/// What a reply is held to. Every value is from the solver's own view.
#[derive(Clone, Copy)]
pub struct Expected {
    pub value: Number,
    /// The window that was asked for, if it was narrow.
    pub window: Option<Window<Number>>,
    pub chosen: Worth,
    pub tolerance: Option<f64>,
}

impl Expected {
    /// For the full window, and a reply that has no move.
    pub fn of(value: impl Into<Number>) -> Self {
        Self { value: value.into(), window: None, chosen: Worth::Unknown, tolerance: None }
    }

    /// Holds the value to the contract of its window. Under the full window, a move must achieve it.
    pub fn judge<M: Debug>(self, reply: &Reply<M>) -> Result<(), Discrepancy> {
        if let Some(result) = reply.value {
            self.judge_value(result, reply.greatest)?;
        }
        let actual = match (&reply.best, self.chosen) {
            _ if self.window.is_some() => return Ok(()),
            (Some(None), _) => "no move".into(),
            (Some(Some(mv)), Worth::Illegal) => format!("{mv:?}, which is not legal").into(),
            (Some(Some(mv)), Worth::Known(worth)) if !self.is_near(worth, self.value) => {
                Claim::Move(format!("{mv:?}"), worth)
            }
            (Some(Some(mv)), Worth::Bounded(bound)) => {
                let limit = if bound < self.value { "at most" } else { "at least" };
                format!("{mv:?}, which is worth {limit} {bound}").into()
            }
            _ => return Ok(()),
        };
        Err(Discrepancy::new(Verdict::WrongMove, Claim::BestMove(self.value), actual))
    }

    /// Holds a bare result to the contract of its window.
    pub fn judge_result(self, result: Number) -> Result<(), Discrepancy> {
        self.judge_value(result, Number::INFINITY)
    }

    /// `greatest` is the greatest value of the result's type.
    fn judge_value(self, result: Number, greatest: Number) -> Result<(), Discrepancy> {
        let value = self.value;
        // An `i8` search has the full window (-127, 127). If the value is -128, then -127 is a true
        // bound. The same goes for 128, which negamax sees, and for the other types of integer.
        let is_at_edge =
            [(value, result), (-value, -result)].contains(&(greatest.plus(1), greatest));
        if is_at_edge || self.is_near(result, value) {
            return Ok(());
        }
        let Some(window) = self.window else {
            return Err(Discrepancy::new(Verdict::WrongAnswer, value, result));
        };
        let is_at_most = |a: Number, b: Number| a <= b || self.is_near(a, b);
        let claim = match (is_at_most(result, window.alpha), is_at_most(window.beta, result)) {
            (true, _) if value <= result => return Ok(()),
            (_, true) if value >= result => return Ok(()),
            (true, _) => "at most",
            (_, true) => "at least",
            _ => "exactly",
        };
        Err(Discrepancy::new(Verdict::WrongBound, value, result).detailing(format_args!(
            "under the window {window}, this result claims that the value is {claim} {result}"
        )))
    }

    fn is_near(self, a: Number, b: Number) -> bool {
        a.is_near(b, self.tolerance)
    }
}

/// Judges a result that was found under a window.
pub fn window_holds(window: Window, result: Score, value: Score) -> Result<(), Discrepancy> {
    let window = Some(window.map(Number::from));
    Expected { window, ..Expected::of(value) }.judge(&Reply::<()>::new(result))
}

/// Windows with the value on each edge, inside, and some way outside, as steps from the value.
pub fn windows_around_zero(random: &mut Random) -> [Window; 5] {
    let mut gap = || 1 << random.random_range(0..8);
    let (below, above) = (-gap(), gap());
    [
        Window::at_least(0),
        Window::at_least(1),
        Window { alpha: below, beta: above },
        Window { alpha: below - gap(), beta: below },
        Window { alpha: above, beta: above + gap() },
    ]
}

/// The same, around a score.
pub fn windows_around(value: Score, random: &mut Random) -> [Window; 5] {
    windows_around_zero(random).map(|window| window.map(|end| end + i64::from(value)))
}

/// A principal line must be legal, finish the game, and end at the value.
pub fn line_achieves<G: Game>(
    position: &G,
    line: &[G::Move],
    value: Score,
) -> Result<(), Discrepancy> {
    let end = line.iter().try_fold(position.clone(), |position, mv| {
        position.moves().contains(mv).then(|| position.play(mv))
    });
    let actual = match end {
        None => "has an illegal move".to_owned(),
        Some(end) if !end.moves().is_empty() => "stops before the game does".to_owned(),
        Some(end) if end.score() != value => format!("ends at {}", end.score()),
        Some(_) => return Ok(()),
    };
    Err(Discrepancy::new(
        Verdict::WrongMove,
        format!("a line that ends at {value}"),
        format!("{line:?}, which {actual}"),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Side;
    use crate::core::stream;

    fn verdict(result: Result<(), Discrepancy>) -> Option<Verdict> {
        result.err().map(|failure| failure.verdict)
    }

    #[test]
    fn a_result_passes_just_if_what_it_proves_is_true() {
        for window in [Window { alpha: -1, beta: 2 }, Window::at_least(0)] {
            for (result, value) in (-4..=4).flat_map(|a| (-4..=4).map(move |b| (a, b))) {
                let is_true = window.proves(result.into()).contains(value.into());
                let expected = (!is_true).then_some(Verdict::WrongBound);
                assert_eq!(verdict(window_holds(window, result, value)), expected);
            }
        }
    }

    #[test]
    fn a_wrong_bound_says_what_it_claims() {
        for (result, claim) in [(-1, "at most -1"), (0, "exactly 0"), (2, "at least 2")] {
            let failure = window_holds(Window { alpha: -1, beta: 2 }, result, 1).unwrap_err();
            assert_eq!((failure.expected, failure.actual), (1.into(), result.into()));
            assert!(failure.notes[0].text.ends_with(claim), "{:?}", failure.notes);
        }
    }

    #[test]
    fn a_result_within_the_tolerance_is_the_value_or_the_windows_end() {
        let loose =
            |value, window| Expected { window, tolerance: Some(0.25), ..Expected::of(value) };
        assert_eq!(loose(1.0, None).judge_result(1.25.into()), Ok(()));
        assert_eq!(verdict(loose(1.0, None).judge_result(1.5.into())), Some(Verdict::WrongAnswer));
        let window = Some(Window { alpha: 0, beta: 4 }.map(Number::from));
        let passes = |value, result: f64| loose(value, window).judge_result(result.into()).is_ok();
        assert!(passes(-9.0, 0.25) && passes(9.0, 3.75));
        assert!(!passes(-9.0, 0.5) && !passes(9.0, 3.5) && !passes(9.0, f64::NAN));
    }

    #[test]
    fn the_end_of_the_full_window_passes_only_for_the_value_just_beyond_it() {
        let passes =
            |value: i32, result: i8| Expected::of(value).judge::<()>(&result.into()).is_ok();
        assert!(passes(-128, -127) && passes(128, 127));
        assert!(!passes(-129, -127) && !passes(-128, 127) && !passes(128, -127));
        assert!(!passes(-127, -126) && !passes(127, 126));
    }

    #[test]
    fn under_the_full_window_a_move_must_be_legal_and_achieve_the_value() {
        for (mv, chosen, actual) in [
            (Some('a'), Worth::Known(3.into()), None),
            (Some('a'), Worth::Unknown, None),
            (Some('a'), Worth::Known(2.into()), Some("'a', which is worth 2")),
            (Some('a'), Worth::Illegal, Some("'a', which is not legal")),
            (None, Worth::Unknown, Some("no move")),
        ] {
            let expected = Expected { chosen, ..Expected::of(3) };
            let reply = Reply::<char>::choice(mv);
            let said = expected.judge(&reply).err().map(|failure| {
                format!("{}: {}, not {}", failure.verdict, failure.expected, failure.actual)
            });
            assert_eq!(
                said,
                actual.map(|actual| format!("wrong-move: a move worth 3, not {actual}"))
            );
            let window = Some(Window::at_least(0).map(Number::from));
            assert_eq!(Expected { window, ..expected }.judge(&reply), Ok(()));
        }
    }

    #[test]
    fn the_windows_put_the_value_on_each_edge_inside_and_on_each_side() {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let expected =
            [(Less, Equal), (Equal, Greater), (Less, Greater), (Less, Less), (Greater, Greater)];
        for (seed, value) in (0..40).zip([7, -300, Score::MIN, Score::MAX].into_iter().cycle()) {
            let windows = windows_around(value, &mut stream(seed, 0));
            let sides = |Window { alpha, beta }: Window| {
                (alpha.cmp(&value.into()), beta.cmp(&value.into()))
            };
            assert_eq!(windows.map(sides), expected);
            assert!(windows.iter().all(|window| window.alpha < window.beta));
        }
    }

    /// The first player adds 1 or 2, until the sum is at least 3. The sum is the score.
    #[derive(Clone)]
    struct Sum(Score);

    impl Game for Sum {
        type Move = Score;

        fn side_to_move(&self) -> Side {
            Side::First
        }

        fn moves(&self) -> Vec<Score> {
            if self.0 < 3 { vec![1, 2] } else { Vec::new() }
        }

        fn play(&self, more: &Score) -> Self {
            Self(self.0 + more)
        }

        fn score(&self) -> Score {
            self.0
        }
    }

    #[test]
    fn a_move_is_worth_the_value_after_it_if_that_can_be_found() {
        let worth = |mv| Worth::of(&Sum(1), &mv, |after| (after.0 == 3).then_some(30));
        assert!(matches!(worth(2), Worth::Known(value) if value == 30.into()));
        assert!(matches!([worth(1), worth(3)], [Worth::Unknown, Worth::Illegal]));
    }

    #[test]
    fn a_line_that_misses_the_value_is_told_how() {
        assert_eq!(line_achieves(&Sum(0), &[2, 2], 4), Ok(()));
        for (line, actual) in [
            (&[4][..], "[4], which has an illegal move"),
            (&[2], "[2], which stops before the game does"),
            (&[2, 1], "[2, 1], which ends at 3"),
        ] {
            assert_eq!(line_achieves(&Sum(0), line, 4).unwrap_err().actual, actual.into());
        }
    }
}
