//! How alike a known fault's answers and a search's are.

use crate::columns::grouped;
use crate::number::Number;

/// The fewest answers, and wrong answers, on which a fault is named.
pub const ENOUGH_CASES: usize = 200;
pub const ENOUGH_WRONG: usize = 8;
/// A fault is given up once it differs from the search on so many answers for each wrong answer
/// that the two share.
const HOPELESS: usize = 6;
/// The closest fault gives at least so many of the wrong answers,
const CLOSE_WRONG: usize = 12;
/// and this share of them. Where it is wrong itself, the search agrees this often.
const CLOSE_SHARE: f64 = 1.0 / 3.0;
const CLOSE_AGREEMENT: f64 = 0.75;
/// Another fault that gives the same wrong answers must differ from the search so much more often,
/// and on so many more cases.
const CLEAR_LEAD: f64 = 1.5;
const CLEAR_GAP: usize = 8;

/// A case's right answer, and the search's.
#[derive(Clone, Copy)]
pub struct Seen {
    pub expected: Number,
    pub actual: Number,
}

/// How a fault did on the cases that it could answer.
#[derive(Clone, Debug, Default)]
pub struct Likeness {
    pub name: &'static str,
    tried: usize,
    /// The search's wrong answers, and the places of those that the fault gives too.
    wrong: usize,
    shared: Vec<usize>,
    /// The fault's own wrong answers.
    errors: usize,
    differences: usize,
}

impl Likeness {
    /// Has a fault answer the cases by their places, the wrong ones first, unless it is far off.
    pub fn of(
        name: &'static str,
        (seen, tolerance): (&[Seen], Option<f64>),
        mut answer: impl FnMut(usize) -> Option<Number>,
    ) -> Option<Self> {
        let is_right = |place: usize, value: Number| value.is_near(seen[place].expected, tolerance);
        let mut places = Vec::from_iter(0..seen.len());
        places.sort_by_key(|&place| is_right(place, seen[place].actual));
        let mut likeness = Self { name, ..Self::default() };
        for place in places {
            let Some(value) = answer(place) else { continue };
            let is_wrong = !is_right(place, seen[place].actual);
            let agrees = value.is_near(seen[place].actual, tolerance);
            likeness.tried += 1;
            likeness.wrong += usize::from(is_wrong);
            likeness.shared.extend((is_wrong && agrees).then_some(place));
            likeness.errors += usize::from(!is_right(place, value));
            likeness.differences += usize::from(!agrees);
            if likeness.differences > HOPELESS * (likeness.shared.len() + 1) {
                return None;
            }
        }
        Some(likeness)
    }

    /// Whether it gives every answer, the first case's among them, on enough cases.
    pub fn is_exact(&self) -> bool {
        let is_enough = self.tried >= ENOUGH_CASES && self.wrong >= ENOUGH_WRONG;
        is_enough && self.differences == 0 && self.shared.contains(&0)
    }

    /// Names the faults that are exact, of which this is one.
    pub fn matching(&self, names: &[&str]) -> String {
        matching(names, self.tried, self.wrong)
    }

    fn is_close(&self) -> bool {
        let shared = self.shared.len() as f64;
        self.shared.len() >= CLOSE_WRONG
            && shared >= CLOSE_SHARE * self.wrong as f64
            && shared >= CLOSE_AGREEMENT * self.errors as f64
    }

    /// Whether it gives most of the wrong answers that the other does.
    fn overlaps(&self, other: &Self) -> bool {
        let both = other.shared.iter().filter(|place| self.shared.contains(place));
        2 * both.count() > other.shared.len()
    }

    fn distance(&self) -> f64 {
        self.differences as f64 / self.tried as f64
    }

    /// The first of the cases must be the one that is shown.
    pub fn remark(&self) -> String {
        let shown = if self.shared.contains(&0) { "this one" } else { "not this one" };
        format!(
            "no known fault is sure to be the cause, but the closest is `{}`. In {} cases, it gives the same answer for {} of the {} that are wrong ({shown}), and is wrong itself on {} others",
            self.name,
            grouped(self.tried as u64),
            self.shared.len(),
            self.wrong,
            self.errors - self.shared.len(),
        )
    }
}

pub fn matching(names: &[&str], tried: usize, wrong: usize) -> String {
    let (each, names) = (if names.len() > 1 { "each of " } else { "" }, names.join("`, `"));
    format!("matches {each}`{names}` on all {tried} cases tried, {wrong} of which it gets wrong")
}

/// The fault that is close, if no other explains the same answers nearly as well.
pub fn closest(all: &[Likeness]) -> Option<&Likeness> {
    let close = all.iter().filter(|one| one.is_close());
    let best = close.min_by(|a, b| a.distance().total_cmp(&b.distance()))?;
    let is_rival = |other: &Likeness| {
        other.name != best.name
            && other.overlaps(best)
            && (other.distance() <= best.distance() * CLEAR_LEAD
                || other.differences < best.differences + CLEAR_GAP)
    };
    (!all.iter().any(is_rival)).then_some(best)
}
