//! What a program's failing cases have in common, against those that it passes.

use std::collections::BTreeMap;

use crate::game::Score;
use crate::problem::Problem;

/// A pattern is mentioned only if chance would give it less often than this.
const COINCIDENCE: f64 = 1e-4;
const MOST_PATTERNS: usize = 3;

/// A case, with the right answer and the program's.
pub struct Answered<P> {
    pub case: P,
    pub expected: Score,
    pub actual: Score,
}

impl<P> Answered<P> {
    pub fn is_wrong(&self) -> bool {
        self.expected != self.actual
    }
}

/// What stands out, a sentence each. The cases must have been drawn independently.
pub fn patterns<P: Problem>(answered: &[Answered<P>]) -> Vec<String> {
    let (failing, passing): (Vec<&Answered<P>>, Vec<&Answered<P>>) =
        answered.iter().partition(|answered| answered.is_wrong());
    if failing.is_empty() {
        return Vec::new();
    }
    if passing.is_empty() {
        return vec![format!(
            "it is wrong on every one of {} fresh cases; this is the simplest failure found",
            failing.len()
        )];
    }
    let is_striking = |share: f64| share.powi(failing.len() as i32) < COINCIDENCE;
    let mut remarks = vec![format!(
        "it is wrong on {} of {} fresh cases, and matches no known fault",
        failing.len(),
        answered.len()
    )];

    let too_high = failing.iter().filter(|answered| answered.actual > answered.expected).count();
    if is_striking(0.5) && [0, failing.len()].contains(&too_high) {
        remarks.push(format!(
            "its wrong answers always favour the {} player: they are too {}",
            ["second", "first"][too_high.min(1)],
            ["low", "high"][too_high.min(1)]
        ));
    }

    let mut shares: BTreeMap<String, usize> = BTreeMap::new();
    let count = |cases: &[&Answered<P>], test: &dyn Fn(&P) -> bool| {
        cases.iter().filter(|answered| test(&answered.case)).count()
    };
    for feature in failing[0].case.features() {
        let has = |case: &P| case.features().contains(&feature);
        if count(&failing, &has) == failing.len() {
            shares.insert(feature.to_owned(), count(&passing, &has));
        }
    }
    for (place, (name, _)) in failing[0].case.dimensions().into_iter().enumerate() {
        let size = |case: &P| case.dimensions()[place].1;
        let sizes = || failing.iter().map(|answered| size(&answered.case));
        let (least, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        shares.insert(
            format!("{least} or more {name}"),
            count(&passing, &|case| size(case) >= least),
        );
        shares
            .insert(format!("{most} or fewer {name}"), count(&passing, &|case| size(case) <= most));
    }
    let mut shares: Vec<(f64, String)> = shares
        .into_iter()
        .map(|(what, count)| (count as f64 / passing.len() as f64, what))
        .collect();
    shares.retain(|&(share, _)| share < 0.85 && is_striking(share));
    shares.sort_by(|a, b| a.0.total_cmp(&b.0));
    remarks.extend(shares.into_iter().take(MOST_PATTERNS).map(|(share, what)| {
        format!("every failing case has {what}, against {:.0}% of the passing ones", share * 100.0)
    }));
    remarks
}
