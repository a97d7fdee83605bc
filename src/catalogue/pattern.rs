//! What a program's failing cases have in common, against those that it passes.

use std::collections::BTreeMap;

use crate::cases::{Case, Dimension};
use crate::diagnose::COINCIDENCE;
use crate::game::Score;

const MOST_PATTERNS: usize = 3;
/// A feature that this share of the passing cases have too says little about the failing ones.
const TOO_COMMON: f64 = 0.85;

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

/// What stands out, a sentence each. The `fresh` cases must have been drawn independently.
/// Whatever is said of the failing cases holds for the `related` ones too, the first of which is shown.
pub fn patterns<P: Case>(fresh: &[Answered<P>], related: &[Answered<P>]) -> Vec<String> {
    let (mut failing, passing): (Vec<&Answered<P>>, Vec<&Answered<P>>) =
        fresh.iter().partition(|answered| answered.is_wrong());
    let independent = failing.len();
    if failing.is_empty() {
        return related
            .iter()
            .find(|shown| shown.is_wrong())
            .and_then(|shown| too_large(&shown.case, fresh))
            .into_iter()
            .collect();
    }
    if passing.is_empty() {
        return vec![format!(
            "it is wrong on every one of {independent} fresh cases; this is the simplest failure found"
        )];
    }
    failing.extend(related.iter().filter(|answered| answered.is_wrong()));
    let is_striking = |share: f64| share.powi(independent as i32) < COINCIDENCE;
    let mut remarks = vec![format!("it is wrong on {independent} of {} fresh cases", fresh.len())];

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
    shares.retain(|&(share, _)| share < TOO_COMMON && is_striking(share));
    shares.sort_by(|a, b| a.0.total_cmp(&b.0));
    remarks.extend(shares.into_iter().take(MOST_PATTERNS).map(|(share, what)| {
        format!("every failing case has {what}, against {:.0}% of the passing ones", share * 100.0)
    }));
    remarks
}

/// How a failing case is larger than all the fresh ones, on which the program is right.
fn too_large<P: Case>(case: &P, fresh: &[Answered<P>]) -> Option<String> {
    let beyond = |(place, (name, size)): (usize, Dimension)| {
        let most = fresh.iter().map(|answered| answered.case.dimensions()[place].1).max()?;
        (size > most).then(|| format!("at most {most} {name}, where this one has {size}"))
    };
    let sizes: Vec<String> = case.dimensions().into_iter().enumerate().filter_map(beyond).collect();
    (!sizes.is_empty()).then(|| {
        format!(
            "it is right on all {} fresh cases, which have {}",
            fresh.len(),
            sizes.join(", and ")
        )
    })
}
