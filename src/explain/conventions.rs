//! A convention is not a bug. Before a search is blamed, other readings of what it was asked are tried.

use std::time::Duration;

use super::{ENOUGH_ANSWERS, Fit, Found, ReadingTrial, SHORT_CASES, SHORT_TIME, Witness};
use crate::core::{Dialect, Discrepancy, Number, Side, Verdict};
use crate::draw::{Playable, Reading, Scoring, Setup};
use crate::judge::Judge;

/// The time for all the readings.
const TIME: Duration = Duration::from_secs(6);
/// A reading that fails too is worth a note if it gets this many times as far.
const FURTHER: u64 = 8;
/// Floats that differ by less than this share of their size may only be rounded differently.
const ROUNDING: f64 = 1e-3;
/// A bug may well change a smaller score than this by just the moves that lead to it.
const LARGE_WIN: f64 = 100.0;
/// A search that is always off by one can be right by a win's distance, but not so many times.
const SOME_ANSWERS: u64 = 3;

/// What another convention has to do with a finding, in a sentence.
pub enum Convention {
    /// The finding is right by it, and that is no accident.
    Explains(String),
    /// Some answers are, but the finding stands.
    Helps(String),
}

/// Looks for a reading by which a failure is right. `compared` is how far the check got before it.
pub fn convention<R: Playable>(
    judge: &Judge<R>,
    found: &Found<R>,
    compared: u64,
) -> Option<Convention> {
    let (Setup { rules, options }, verdict) = (judge.setup, found.verdict());
    let given = Reading::given(rules, options.clone());
    let trial = ReadingTrial { judge, given: &given };
    let first = Witness::new(found.question(), options);
    // One replayed position is no evidence of a convention.
    let may_be_one =
        options.replay.is_none() && (verdict.is_wrong_result() || verdict == Verdict::BadOutput);
    if !may_be_one || !trial.repeats(&first) {
        return None;
    }
    let (budget, mut witnesses, mut note) = (judge.setup.stop().ending_in(TIME), Vec::new(), None);
    // A check that ends sooner than the one that failed would pass by the given reading too.
    let enough = compared.clamp(ENOUGH_ANSWERS, SHORT_CASES / 2);
    // The ways to count depth by which the finding's tree is too large, whatever else differs.
    let mut too_deep = Vec::new();
    for reading in given.others(win_of(rules, found), rules, judge.solver.callings()) {
        let depth = (reading.options.counts, reading.options.extra_depth);
        if budget.check().is_err()
            || (verdict == Verdict::BadOutput && reading.calling.is_none())
            || too_deep.contains(&depth)
            || witnesses.iter().any(|seen| trial.is_wrong_at(&reading, seen))
        {
            continue;
        }
        let advice = reading.advice(&given).join(", and ");
        match trial.fit_from(&reading, &first, enough) {
            Fit::Agrees(answers) if answers < enough => {
                note = Some(format!(
                    "another convention explains this position, but there was time to try it on only {answers} others: {advice}"
                ));
            }
            // Moves alone cannot tell a score of the wrong sign from a search that plays to lose.
            Fit::Agrees(_)
                if verdict == Verdict::WrongMove && reading.scoring == Scoring::ForMin =>
            {
                let note = "the search always chooses the worst move. Either it has max and min the wrong way round, or `turn` or `score` has";
                return Some(Convention::Helps(note.into()));
            }
            Fit::Agrees(answers) => {
                return Some(Convention::Explains(format!(
                    "the search disagrees with the check as it is set up, but all {answers} answers tried are right by another convention: {advice}"
                )));
            }
            Fit::Differs(further, witness) => {
                if further >= ENOUGH_ANSWERS.max(compared * FURTHER) {
                    note.get_or_insert(format!("another convention explains this position and {further} more, but not all: {advice}"));
                }
                witnesses.push(*witness);
            }
            Fit::TooSlow if depth != (options.counts, options.extra_depth) => too_deep.push(depth),
            Fit::TooSlow | Fit::Unknown => {}
        }
    }
    if let Some(reading) = win_distance(&trial, found, &first) {
        return Some(Convention::Explains(format!(
            "the search disagrees with the check as it is set up. One cause is a convention, so change that and check again: {}",
            reading.advice(&given).join(", and ")
        )));
    }
    let only_rounded = || rounding(&found.finding.failure, judge.setup.dialect());
    note.or_else(only_rounded).or_else(|| one_side(&trial, found)).map(Convention::Helps)
}

/// The size of a win, if the best line ends in one.
fn win_of<R: Playable>(rules: &R, found: &Found<R>) -> Option<Number> {
    let end = found.end.as_ref().filter(|end| rules.is_over(&end.position))?;
    let score = rules.score(end).ok().filter(|_| rules.is_scored_plainly())?;
    Some(score.max(-score)).filter(|&win| win > Number::ZERO)
}

/// A large win that is off by just its distance is no accident, even if something else differs too.
/// That must not be every position, nor one that the reading itself makes wrong.
fn win_distance<R: Playable>(
    trial: &ReadingTrial<R>,
    found: &Found<R>,
    finding: &Witness<R>,
) -> Option<Reading> {
    let win = win_of(trial.judge.setup.rules, found)
        .filter(|win| win.to_f64() >= LARGE_WIN && found.verdict() == Verdict::WrongAnswer)?;
    let spoils_nothing = |reading: &Reading| match trial.fit(reading, SHORT_TIME) {
        Fit::Differs(right, witness) => right >= SOME_ANSWERS && trial.repeats(&witness),
        _ => true,
    };
    let readings =
        Scoring::by_distance(win).map(|scoring| Reading { scoring, ..trial.given.clone() });
    readings
        .into_iter()
        .find(|reading| trial.is_right_at(reading, finding) && spoils_nothing(reading))
}

fn rounding(failure: &Discrepancy, dialect: Dialect) -> Option<String> {
    let (expected, actual) = (failure.expected.number()?, failure.actual.number()?);
    let most = ROUNDING * expected.to_f64().abs().max(1.0);
    let is_close = (actual.to_f64() - expected.to_f64()).abs() < most;
    let option = dialect.option("tolerance");
    (is_close && (expected.is_float() || actual.is_float()))
        .then(|| format!("if the difference is only rounding, allow it with {option}"))
}

/// A search for one side may be meant so, or may have a bug in the other's branch.
fn one_side<R: Playable>(trial: &ReadingTrial<R>, found: &Found<R>) -> Option<String> {
    let dialect = Some(trial.judge.setup.dialect()).filter(|&it| it != Dialect::Rust)?;
    let (side, answers) = right_side(trial, found)?;
    let (right, wrong) = (dialect.side(side), dialect.side(!side));
    Some(format!(
        "it is right on all {answers} positions tried where {right} moves. Look at how it chooses for {wrong}, or add `{}` if it is not meant to",
        dialect.setting("side", format_args!("{right:?}"))
    ))
}

/// The side for which a search is always right, if it is often wrong for the other. With that
/// come the answers that show it.
pub fn right_side<R: Playable>(trial: &ReadingTrial<R>, found: &Found<R>) -> Option<(Side, u64)> {
    let (given, wrong) = (trial.given, found.question().known_truth()?.mover);
    let only =
        |side| Reading { options: given.options.but(|it| it.side = Some(side)), ..given.clone() };
    let is_often_wrong =
        || matches!(trial.fit(&only(wrong), SHORT_TIME / 2), Fit::Differs(..ENOUGH_ANSWERS, _));
    if given.options.side.is_some() || !is_often_wrong() {
        return None;
    }
    match trial.fit_fully(&only(!wrong), ENOUGH_ANSWERS) {
        Fit::Agrees(answers @ ENOUGH_ANSWERS..) => Some((!wrong, answers)),
        _ => None,
    }
}
