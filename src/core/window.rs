//! What a search is asked about a value, and what it learns.

use std::fmt::{self, Display};
use std::ops::Neg;

use super::{Number, Score, Side};

/// A score as one side sees it. It is wider than [`Score`], so every score can be negated.
pub type Value = i64;

/// Beyond every value, with room to add a score to it.
const INFINITY: Value = 1 << 40;

/// The first player's score as `side` sees it.
pub fn seen_by(side: Side, score: impl Into<Value>) -> Value {
    score.into() * Value::from(side.sign())
}

/// The inverse of [`seen_by`]. Only a wrong hint can put a value outside the scores.
pub fn score_of(side: Side, value: Value) -> Score {
    seen_by(side, value).clamp(Score::MIN.into(), Score::MAX.into()) as Score
}

/// How one state's values look from another: the same if one side moves in both, or else negated.
#[derive(Clone, Copy)]
pub struct SideView {
    is_turned: bool,
}

impl SideView {
    #[inline]
    pub fn between(one: Side, other: Side) -> Self {
        Self { is_turned: one != other }
    }

    #[inline]
    pub fn value(self, value: Value) -> Value {
        if self.is_turned { -value } else { value }
    }

    #[inline]
    pub fn window(self, window: Window) -> Window {
        if self.is_turned { window.flipped() } else { window }
    }
}

/// The open interval in which a search must be exact.
///
/// The contract, for a result `r` and a true value `v`:
///
/// | Result | Meaning |
/// |---|---|
/// | `r <= alpha` | `v <= r` |
/// | `alpha < r < beta` | `v == r` |
/// | `beta <= r` | `r <= v` |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window<V = Value> {
    /// At or below this, an upper bound is enough.
    pub alpha: V,
    /// At or above this, a lower bound is enough.
    pub beta: V,
}

impl Window {
    /// Holds every value, so the result is exact.
    pub const FULL: Self = Self { alpha: -INFINITY, beta: INFINITY };

    /// The null window that asks whether the value is at least `threshold`.
    pub const fn at_least(threshold: Value) -> Self {
        Self { alpha: threshold - 1, beta: threshold }
    }

    /// What a search's result proves, by the contract.
    pub fn proves(self, result: Value) -> Bounds {
        Bounds {
            lower: if result > self.alpha { result } else { -INFINITY },
            upper: if result < self.beta { result } else { INFINITY },
        }
    }

    /// Without the parts where the value cannot lie.
    pub fn within(self, known: Bounds) -> Self {
        Self { alpha: self.alpha.max(known.lower), beta: self.beta.min(known.upper) }
    }
}

impl<V> Window<V> {
    /// With each end changed in the same way.
    pub fn map<W>(self, change: impl Fn(V) -> W) -> Window<W> {
        Window { alpha: change(self.alpha), beta: change(self.beta) }
    }
}

impl<V: Neg<Output = V>> Window<V> {
    /// The same question from the other side of the board.
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// The first player's window as `side` sees it.
    pub fn seen_by(self, side: Side) -> Self {
        if side == Side::First { self } else { self.flipped() }
    }
}

impl Window<Number> {
    pub fn unbounded() -> Self {
        Self { alpha: -Number::INFINITY, beta: Number::INFINITY }
    }

    /// What is left of the first player's window once `side` can have `best`, unless that is a cut-off.
    pub(crate) fn beyond(self, side: Side, best: Option<Number>) -> Option<Self> {
        let Some(best) = best else { return Some(self) };
        let left = match side {
            Side::First => Self { alpha: self.alpha.max(best), ..self },
            Side::Second => Self { beta: self.beta.min(best), ..self },
        };
        (left.alpha < left.beta).then_some(left)
    }
}

impl<V: Display> Display for Window<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.alpha, self.beta)
    }
}

/// A closed interval that holds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The value is at least this.
    pub lower: Value,
    /// The value is at most this.
    pub upper: Value,
}

impl Bounds {
    /// Nothing is known.
    pub const NONE: Self = Self { lower: -INFINITY, upper: INFINITY };

    /// Whether `value` lies inside.
    #[cfg(test)]
    pub fn contains(self, value: Value) -> bool {
        (self.lower..=self.upper).contains(&value)
    }

    /// What the two prove together.
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    pub fn shifted(self, by: Value) -> Self {
        Self { lower: self.lower + by, upper: self.upper + by }
    }

    /// A result that meets the window's contract, if these bounds are enough for one.
    pub fn answer(self, window: Window) -> Option<Value> {
        if self.lower >= window.beta || self.lower >= self.upper {
            Some(self.lower)
        } else {
            (self.upper <= window.alpha).then_some(self.upper)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_on_an_edge_is_only_a_bound() {
        let window = Window { alpha: 2, beta: 4 };
        assert_eq!(window.proves(2), Bounds { upper: 2, ..Bounds::NONE });
        assert_eq!(window.proves(3), Bounds { lower: 3, upper: 3 });
        assert_eq!(window.proves(4), Bounds { lower: 4, ..Bounds::NONE });
        assert!(window.proves(4).contains(9) && !window.proves(4).contains(3));
        assert_eq!(window.to_string(), "(2, 4)");
    }

    #[test]
    fn the_least_score_survives_both_points_of_view() {
        assert_eq!(score_of(Side::Second, seen_by(Side::Second, Score::MIN)), Score::MIN);
    }
}
