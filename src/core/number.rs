//! A value of any type that a search may use.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display};
use std::ops::Neg;

/// An integer or a float, exactly as it was given. Numbers of different types compare by value.
///
/// ```
/// use prunecheck::Number;
///
/// assert_eq!(Number::from(3_u8), Number::from(3.0));
/// assert_eq!(Number::from(-7).to_i64(), Some(-7));
/// ```
#[derive(Clone, Copy)]
pub struct Number(Kind);

#[derive(Clone, Copy)]
enum Kind {
    /// Wide enough to negate any `i64` or `u64`.
    Integer(i128),
    Single(f32),
    Double(f64),
}

/// By default, floats that differ by this share of their size are taken as equal, up to a point.
const SINGLE_TOLERANCE: f64 = 1e-5;
const DOUBLE_TOLERANCE: f64 = 1e-9;
const MOST_TOLERANCE: f64 = 1e-3;
/// Larger floats may differ only in this many of their last bits.
const ROUNDED_BITS: i32 = 6;
/// A step away from a float is this share of its size.
const FLOAT_STEP: f64 = 1.0 / 128.0;

impl Number {
    pub(crate) const ZERO: Self = Self(Kind::Integer(0));
    pub(crate) const INFINITY: Self = Self(Kind::Double(f64::INFINITY));
    pub(crate) const MINUS_INFINITY: Self = Self(Kind::Double(f64::NEG_INFINITY));

    /// An integer is kept exactly, unless it is so large that arithmetic on it could overflow.
    /// A final `f` marks a float of single precision.
    #[doc(hidden)]
    pub fn parse(word: &str) -> Option<Self> {
        let integer = word.parse().ok().filter(|integer: &i128| integer.unsigned_abs() < 1 << 126);
        (integer.map(Kind::Integer))
            .or_else(|| word.parse().ok().map(Kind::Double))
            .or_else(|| word.strip_suffix('f')?.parse().ok().map(Kind::Single))
            .map(Self)
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Kind::Integer(integer) => integer as f64,
            Kind::Single(float) => float.into(),
            Kind::Double(float) => float,
        }
    }

    /// The number, if it is whole and fits.
    pub fn to_i64(self) -> Option<i64> {
        let floor = self.floor();
        i64::try_from(floor).ok().filter(|_| Self(Kind::Integer(floor)) == self)
    }

    fn floor(self) -> i128 {
        match self.0 {
            Kind::Integer(integer) => integer,
            _ => self.to_f64().floor() as i128,
        }
    }

    pub(crate) fn is_float(self) -> bool {
        !matches!(self.0, Kind::Integer(_))
    }

    /// A float that is no more precise than this number.
    fn alike(self, float: f64) -> Self {
        Self(match self.0 {
            Kind::Single(_) => Kind::Single(float as f32),
            _ => Kind::Double(float),
        })
    }

    pub(crate) fn plus(self, more: i64) -> Self {
        match self.0 {
            Kind::Integer(integer) => Self(Kind::Integer(integer + i128::from(more))),
            _ => self.alike(self.to_f64() + more as f64),
        }
    }

    /// It goes up by `steps` small steps. A step from an integer is 1.
    pub(crate) fn stepped(self, steps: i64) -> Self {
        if !self.is_float() {
            return self.plus(steps);
        }
        let step = self.to_f64().abs().max(1.0) * FLOAT_STEP;
        self.alike(self.to_f64() + step * steps as f64)
    }

    /// The mean of some values, by odds that add up to 1.
    pub(crate) fn mean(values: &[Self], odds: &[f64]) -> Self {
        values[0].alike(values.iter().zip(odds).map(|(value, odds)| value.to_f64() * odds).sum())
    }

    /// Whether the two differ by at most the `tolerance`, or without one by rounding alone.
    pub(crate) fn is_near(self, other: Self, tolerance: Option<f64>) -> bool {
        let (a, b) = (self.to_f64(), other.to_f64());
        let (gap, size) = ((a - b).abs(), a.abs().max(b.abs()).max(1.0));
        let (share, digits) = match (self.0, other.0, tolerance) {
            _ if self == other => return true,
            (Kind::Integer(a), Kind::Integer(b), _) => {
                return a.abs_diff(b) as f64 <= tolerance.unwrap_or(0.0);
            }
            (_, _, Some(tolerance)) => return gap <= tolerance,
            (Kind::Single(_), ..) | (_, Kind::Single(_), _) => {
                (SINGLE_TOLERANCE, f32::MANTISSA_DIGITS)
            }
            _ => (DOUBLE_TOLERANCE, f64::MANTISSA_DIGITS),
        };
        let last_bit = size / (1_u64 << digits) as f64;
        let rounding = (share * size).min(MOST_TOLERANCE).max(last_bit * 2_f64.powi(ROUNDED_BITS));
        // A win scored as 1e15 less its distance is not rounded, so 1 is a real difference.
        let counts_in_ones = last_bit <= 1.0;
        gap.is_finite() && gap <= rounding && !(counts_in_ones && gap >= 1.0)
    }
}

/// Not-a-number equals itself, and lies above all the others.
impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Kind::Integer(a), Kind::Integer(b)) = (self.0, other.0) {
            return a.cmp(&b);
        }
        let (a, b) = (self.to_f64(), other.to_f64());
        let order = a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()));
        // Many large integers round to one float.
        order.then_with(|| self.floor().cmp(&other.floor()))
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        match self.0 {
            Kind::Integer(integer) => Self(Kind::Integer(-integer)),
            // Unlike a minus sign, this never makes a zero print as -0.
            _ => self.alike(0.0 - self.to_f64()),
        }
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Integer(integer) => Display::fmt(&integer, f),
            Kind::Single(float) => Debug::fmt(&float, f),
            Kind::Double(float) => Debug::fmt(&float, f),
        }
    }
}

impl Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// A type for a search's values: `f32`, `f64`, or an integer of up to 64 bits.
pub trait Scalar: Into<Number> + Ends {}

/// What a type can hold of a window. Other crates cannot name this, so they cannot add a `Scalar`.
pub trait Ends: Sized {
    /// The widest window whose ends can be negated.
    const FULL: (Self, Self);

    /// A window that holds this one, if the type has such ends.
    fn around(alpha: Number, beta: Number) -> Option<(Self, Self)>;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Scalar for $type {}

        impl From<$type> for Number {
            fn from(integer: $type) -> Self {
                Self(Kind::Integer(integer as i128))
            }
        }

        impl Ends for $type {
            const FULL: (Self, Self) = (<$type>::saturating_sub(0, Self::MAX), Self::MAX);

            fn around(alpha: Number, beta: Number) -> Option<(Self, Self)> {
                let ends = (alpha.floor().try_into().ok()?, (-beta).floor().checked_neg()?.try_into().ok()?);
                (ends.0 >= Self::FULL.0).then_some(ends)
            }
        }
    )*};
}

macro_rules! floats {
    ($($type:ty => $kind:path),*) => {$(
        impl Scalar for $type {}

        impl From<$type> for Number {
            fn from(float: $type) -> Self {
                Self($kind(float))
            }
        }

        impl Ends for $type {
            const FULL: (Self, Self) = (Self::NEG_INFINITY, Self::INFINITY);

            fn around(alpha: Number, beta: Number) -> Option<(Self, Self)> {
                let ends = (alpha.to_f64() as Self, beta.to_f64() as Self);
                (ends.0 < ends.1).then_some(ends)
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
floats!(f32 => Kind::Single, f64 => Kind::Double);

#[cfg(test)]
mod tests {
    use super::*;

    fn are_near(a: impl Scalar, b: impl Scalar) -> bool {
        a.into().is_near(b.into(), None)
    }

    #[test]
    fn only_rounding_is_tolerated() {
        assert!(are_near(0.1 + 0.2, 0.3) && are_near(0.1_f32, 0.1) && are_near(1e-12, 0));
        assert!(are_near(f64::INFINITY, f32::INFINITY) && are_near(1e9_f32, 999_999_997));
        assert!(!are_near(1e14 - 3.0, 1e14 - 5.0) && !are_near(0.3001, 0.3));
        assert!(!are_near(i64::MAX, i64::MAX - 1) && !are_near(f64::INFINITY, f64::MAX));
        assert!(!are_near(f64::NAN, 0));
    }

    #[test]
    fn a_large_win_hides_no_point_that_its_type_can_count() {
        for win in [1e6, 1e9, 1e12, 1e15] {
            assert!(
                !are_near(win + 0.5, win + 1.5) && are_near(win + 0.5, (win + 0.5_f64).next_up())
            );
        }
        assert!(!are_near(1e9 + 0.1, 1e9 + 0.2) && !are_near(1e12 + 0.1, 1e12 + 0.2));
        assert!(!are_near(1e6_f32 + 0.5, 1e6_f32 + 1.5) && !are_near(1e18, 1e18 - 1e5));
        assert!(are_near(f64::MAX, f64::MAX.next_down()) && !are_near(f64::MAX, f64::MIN));
    }

    #[test]
    fn a_window_is_widened_to_a_type_or_does_not_fit_it() {
        assert_eq!(i8::around((-0.5).into(), 1.25.into()), Some((-1, 2)));
        assert_eq!(i8::around((-128).into(), 0.into()), None);
        assert_eq!(i32::around(0.into(), f64::MAX.into()), None);
        assert_eq!(u8::around((-1).into(), 0.into()), None);
        assert_eq!((i8::FULL, u8::FULL), ((-127, 127), (0, 255)));
    }
}
