//! What all of a search's wrong answers are, if they are something simple.

use std::collections::BTreeSet;

use super::COINCIDENCE;
use crate::number::Number;

/// The fewest wrong answers of which anything is said.
const ENOUGH: usize = 5;
/// A stand-in for infinity does not always reach the root. It must be this share of the answers.
const MOSTLY: f64 = 0.75;
/// A smaller number is a score, and a larger one stands for infinity whatever its digits.
const SMALLEST_INFINITY: f64 = 9.0;
const SURELY_LARGE: f64 = 1e4;
/// The other depths that are tried, as steps from the one asked.
const DEPTH_STEPS: [i32; 4] = [-1, 1, -2, 2];

/// A wrong answer. Its values are all from the search's own view.
pub struct Miss {
    pub expected: Number,
    /// The value given, or what the move chosen is worth.
    pub actual: Number,
    /// What each move is worth, in order.
    pub worths: Vec<Number>,
    /// The place of the move chosen, if the value was right or there was none.
    pub choice: Option<usize>,
}

impl Miss {
    /// The worths of the moves that are not the best.
    fn mistakes(&self) -> impl Iterator<Item = Number> {
        self.worths.iter().copied().filter(|&worth| !worth.is_near(self.expected, None))
    }

    fn worst(&self) -> Option<Number> {
        let gap = |worth: &Number| (worth.to_f64() - self.expected.to_f64()).abs();
        self.mistakes().max_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// How often some other bug would give this very answer. It might give the worth of any bad
    /// move, or any of the `answers` that the search gives elsewhere.
    fn chance(&self, answers: &[Number]) -> f64 {
        let share = |values: &mut dyn Iterator<Item = Number>| {
            let (same, all) = values.fold((0_u32, 0_u32), |(same, all), value| {
                (same + u32::from(value.is_near(self.actual, None)), all + 1)
            });
            f64::from(same) / f64::from(all.max(1))
        };
        let mut wrong = answers.iter().copied().filter(|one| !one.is_near(self.expected, None));
        share(&mut self.mistakes()).max(share(&mut wrong))
    }
}

/// The misses must be of different positions, the one that is shown first. `answers` are all that
/// the search gave, right or wrong, and `truths` the right ones. `at_depth` gives the value of a
/// miss's position, by its place, when the depth is changed by a step.
pub fn near_miss(
    misses: &[Miss],
    (answers, truths): (&[Number], &[Number]),
    mut at_depth: impl FnMut(usize, i32) -> Option<Number>,
) -> Option<String> {
    let count = misses.len();
    if count < ENOUGH {
        return None;
    } else if misses.iter().all(|miss| miss.choice.is_some()) {
        let what = wrong_move(misses)?;
        return Some(format!(
            "in all {count} positions tried where it is wrong, it chooses {what}"
        ));
    }
    if let Some(remark) = infinity(misses, truths) {
        return Some(remark);
    }
    let chance: f64 = misses.iter().map(|miss| miss.chance(answers)).product();
    let all_are = |guess: &mut dyn FnMut(usize, &Miss) -> Option<Number>| {
        let fits = |(place, miss)| guess(place, miss).is_some_and(|x| x.is_near(miss.actual, None));
        chance < COINCIDENCE && misses.iter().enumerate().all(fits)
    };
    let what = if all_are(&mut |_, miss| Some(-miss.expected)) {
        "the right value with the other sign".to_owned()
    } else if all_are(&mut |_, miss| miss.worst()) {
        "the value of the worst move".to_owned()
    } else if all_are(&mut |_, miss| miss.worths.first().copied()) {
        "the value of the first move".to_owned()
    } else if all_are(&mut |_, miss| miss.worths.last().copied()) {
        "the value of the last move".to_owned()
    } else {
        let mut steps = DEPTH_STEPS.into_iter();
        let step = steps.find(|&step| all_are(&mut |place, _| at_depth(place, step)))?;
        let more = if step > 0 { "more" } else { "less" };
        format!("the right value at a depth of {} {more}", step.abs())
    };
    Some(format!("all {count} wrong answers looked at are {what}"))
}

fn wrong_move(misses: &[Miss]) -> Option<&'static str> {
    let is_striking = |chance: &dyn Fn(&Miss) -> Option<f64>| {
        misses.iter().map(chance).product::<Option<f64>>().is_some_and(|all| all < COINCIDENCE)
    };
    let one_move = |miss: &Miss, place: usize| {
        (miss.choice == Some(place)).then(|| 1.0 / miss.mistakes().count() as f64)
    };
    if is_striking(&|miss| one_move(miss, 0)) {
        Some("the first move")
    } else if is_striking(&|miss| one_move(miss, miss.worths.len().checked_sub(1)?)) {
        Some("the last move")
    } else {
        let worst = |miss: &Miss| (miss.worst()? == miss.actual).then(|| miss.chance(&[]));
        is_striking(&worst).then_some("the worst move")
    }
}

/// A constant that cuts off the values beyond it, or that is no value of the game at all.
fn infinity(misses: &[Miss], truths: &[Number]) -> Option<String> {
    let size = |value: Number| value.max(-value);
    let constant = size(misses[0].actual);
    let same = Vec::from_iter(misses.iter().filter(|miss| size(miss.actual) == constant));
    let is_common = same.len() >= ENOUGH && same.len() as f64 >= MOSTLY * misses.len() as f64;
    let hidden = BTreeSet::from_iter(same.iter().map(|miss| size(miss.expected)));
    let is_telling = hidden.len() >= ENOUGH && constant.to_f64() >= SMALLEST_INFINITY;
    if !is_common || !(is_telling || looks_infinite(constant.to_f64())) {
        return None;
    }
    let is_cut_off = |miss: &&Miss| {
        size(miss.expected) > constant
            && (miss.expected > Number::ZERO) == (miss.actual > Number::ZERO)
    };
    let why = if same.iter().all(is_cut_off) {
        "and the right ones lie beyond that. It looks like a stand-in for infinity that is too small"
    } else if truths.iter().all(|&truth| size(truth) < constant) {
        "which no position tried is worth. It looks like the infinity that a best value starts at, and that nothing replaced"
    } else {
        return None;
    };
    let is_signed = |sign: Number| same.iter().all(|miss| miss.actual == sign);
    let value = [constant, -constant].into_iter().find(|&value| is_signed(value));
    let value = value.map_or(format!("±{constant}"), |value| value.to_string());
    let part = if same.len() == misses.len() { "all".into() } else { format!("{} of", same.len()) };
    Some(format!("{part} {} wrong answers looked at are {value}, {why}", misses.len()))
}

/// Such as 999, 1000, 30000 or 127.
fn looks_infinite(size: f64) -> bool {
    let is_round =
        |whole: u64| whole.is_power_of_two() || whole.to_string().trim_end_matches('0').len() == 1;
    let is_whole = size.fract() == 0.0 && size >= SMALLEST_INFINITY;
    size >= SURELY_LARGE || (is_whole && (is_round(size as u64) || is_round(size as u64 + 1)))
}
