//! The ratio of two totals over the same positions, and how far other positions might move it.

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Ratio {
    pub value: f64,
    /// Its 95% confidence interval. One position gives none.
    pub interval: Option<[f64; 2]>,
}

/// What a ratio shows of the two totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// They are equal on every position.
    None,
    /// The interval includes 1.
    Noise,
    Gain,
    Loss,
}

impl Ratio {
    /// The first's total over the second's. Each has one sum for each independent set of positions.
    ///
    /// The interval is the jackknife's: it leaves out each set in turn, and sees how far the
    /// ratio's logarithm moves. So one huge position that decides the ratio makes it wide.
    pub fn of(above: &[f64], below: &[f64]) -> Option<Self> {
        let (top, bottom) = (above.iter().sum::<f64>(), below.iter().sum::<f64>());
        let value = Some(top / bottom).filter(|value| value.is_normal())?;
        let without = |(above, below)| f64::ln((top - above) / (bottom - below));
        let logs = Vec::from_iter(above.iter().zip(below).map(without));
        let count = logs.len() as f64;
        let mean = logs.iter().sum::<f64>() / count;
        let squares: f64 = logs.iter().map(|log| (log - mean).powi(2)).sum();
        let error = (squares * (count - 1.0) / count).sqrt();
        let factor = (error * students_t(logs.len() - 1)).exp();
        let interval = [value / factor, value * factor];
        Some(Self {
            value,
            interval: interval.iter().all(|end| end.is_normal()).then_some(interval),
        })
    }

    pub fn inverse(self) -> Self {
        let interval = self.interval.map(|[low, high]| [high.recip(), low.recip()]);
        Self { value: self.value.recip(), interval }
    }

    pub fn difference(self) -> Difference {
        match self.interval.unwrap_or([self.value; 2]) {
            [1.0, 1.0] => Difference::None,
            [low, _] if low > 1.0 => Difference::Gain,
            [_, high] if high < 1.0 => Difference::Loss,
            _ => Difference::Noise,
        }
    }
}

/// The standard errors that hold 95% of Student's distribution, to within 0.01.
fn students_t(freedom: usize) -> f64 {
    let series = |freedom: f64| 1.96 + 2.4 / freedom + 3.0 / freedom.powi(2);
    let small = [f64::NAN, 12.71, 4.30, 3.18, 2.78, 2.57];
    small.get(freedom).copied().unwrap_or_else(|| series(freedom as f64))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::core::stream;

    /// Of 2,000 runs on 20 positions, how many miss the true gain, and how many see a gain.
    /// The positions' sizes span a factor of 100, and each count is off by up to a half.
    fn runs(gain: f64) -> (usize, usize) {
        let ratios = Vec::from_iter((0..2000).map(|run| {
            let mut random = stream(run, 0);
            let sizes = [(); 20].map(|()| 100_f64.powf(random.random()));
            let mut counts =
                |scale: f64| sizes.map(|size| size * scale * random.random_range(0.5..1.5));
            Ratio::of(&counts(gain), &counts(1.0)).unwrap()
        }));
        let misses =
            |ratio: &&Ratio| ratio.interval.is_none_or(|[low, high]| gain < low || high < gain);
        let gains = |ratio: &&Ratio| ratio.difference() == Difference::Gain;
        (ratios.iter().filter(misses).count(), ratios.iter().filter(gains).count())
    }

    #[test]
    fn the_interval_misses_about_one_run_in_twenty_and_a_real_gain_is_seen() {
        let (missed, false_gains) = runs(1.0);
        assert!((60..=160).contains(&missed) && false_gains <= 80, "{missed} {false_gains}");
        assert!(runs(2.0).1 >= 1900);
    }

    #[test]
    fn a_gain_that_rests_on_one_position_is_noise() {
        let difference = |above: &[f64], below| Ratio::of(above, below).unwrap().difference();
        assert_eq!(difference(&[9000.0, 5.0, 5.0], &[1000.0, 5.0, 5.0]), Difference::Noise);
        assert_eq!(difference(&[9000.0, 45.0, 44.0], &[1000.0, 5.0, 5.0]), Difference::Gain);
        assert_eq!(difference(&[7.0, 5.0], &[7.0, 5.0]), Difference::None);
    }

    #[test]
    fn one_position_has_no_interval_and_nothing_has_no_ratio() {
        assert_eq!(Ratio::of(&[6.0], &[3.0]), Some(Ratio { value: 2.0, interval: None }));
        assert_eq!([Ratio::of(&[6.0], &[0.0]), Ratio::of(&[], &[])], [None, None]);
    }
}
