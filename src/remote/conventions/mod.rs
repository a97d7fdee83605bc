//! A convention is not a bug. Before a search is blamed, other readings of what it was asked are tried.

mod reading;

use std::time::Duration;

use reading::{Fit, GLANCE_TIME, Reading, SHORT_CASES, SHORT_TIME, SLOWDOWN, Witness};

use super::game::{Remote, Scoring};
use super::options::Options;
use crate::campaign::Verdict::WrongMove;
use crate::check::explain::Story;
use crate::check::walk::Playable;
use crate::number::Number;
use crate::reference::{Mover, Rules};

/// The time for all the readings.
const TIME: Duration = Duration::from_secs(6);
/// A reading explains the search only if at least so many answers agree with it.
const ENOUGH: u64 = 24;
/// A reading that fails too is worth a note if it gets so many times as far.
const FURTHER: u64 = 8;

pub const NOT_AS_SET_UP: &str = "the search disagrees with the check as it is set up";

pub enum Explanation {
    /// Every answer agrees with another reading, so there is no verdict.
    Convention(String),
    /// The finding stands, with this note.
    Note(String),
}

/// Looks for a reading by which a wrong value or move is right. `compared` is how far the check
/// got before the finding.
pub fn explain(
    (rules, options): (&Remote, &Options),
    story: &Story<Remote>,
    compared: u64,
) -> Option<Explanation> {
    let given = Reading { options: options.clone(), scoring: rules.scoring };
    let first = Witness::new(&story.question, options);
    let verdict = story.failure.verdict;
    if !verdict.is_wrong_result() || !given.is_wrong_at(rules, &first) {
        return None;
    }
    let (budget, mut witnesses, mut note) = (options.stop.ending_in(TIME), Vec::new(), None);
    // A check that ends sooner than the one that failed would pass by the given reading too.
    let enough = compared.clamp(ENOUGH, SHORT_CASES / 2);
    let is_costly = first.time * SLOWDOWN > GLANCE_TIME;
    // The ways to count depth by which the finding's tree is too large, whatever else differs.
    let mut too_deep = Vec::new();
    for reading in given.others(win_of(rules, story)) {
        let depth = (reading.options.counts, reading.options.extra_depth);
        if budget.check().is_err()
            || too_deep.contains(&depth)
            || witnesses.iter().any(|seen| reading.is_wrong_at(rules, seen))
        {
            continue;
        } else if is_costly && let Fit::Differs { witness, .. } = reading.fit(rules, GLANCE_TIME) {
            witnesses.push(*witness);
            continue;
        }
        match reading.fit_finding(rules, &first) {
            Fit::Agrees { .. } => {}
            Fit::TooSlow if depth != (options.counts, options.extra_depth) => {
                too_deep.push(depth);
                continue;
            }
            _ => continue,
        }
        let advice = reading.advice(&given).join(", and ");
        let fit = match reading.fit_fully(rules, enough) {
            Fit::Agrees { compared } => match reading.deeper_witness(rules) {
                Some(witness) => Fit::Differs { compared, witness: Box::new(witness) },
                None => Fit::Agrees { compared },
            },
            fit => fit,
        };
        match fit {
            Fit::Agrees { compared } if compared < enough => {
                note = Some(format!(
                    "another convention explains this position, but there was time to try it on only {compared} others: {advice}"
                ));
            }
            // Moves alone cannot tell a score of the wrong sign from a search that plays to lose.
            Fit::Agrees { .. } if verdict == WrongMove && reading.scoring == Scoring::ForMin => {
                let note = "the search always chooses the worst move. Either it has max and min the wrong way round, or `turn` or `score` has";
                return Some(Explanation::Note(note.into()));
            }
            Fit::Agrees { compared } => {
                let why = format!(
                    "{NOT_AS_SET_UP}, but all {compared} answers tried are right by another convention: {advice}"
                );
                return Some(Explanation::Convention(why));
            }
            Fit::Differs { compared: further, witness } => {
                if further >= ENOUGH.max(compared * FURTHER) {
                    note.get_or_insert(format!(
                        "another convention explains this position and {further} more, but not all: {advice}"
                    ));
                }
                witnesses.push(*witness);
            }
            Fit::TooSlow | Fit::Unknown => {}
        }
    }
    note.or_else(|| one_side(rules, &given, story)).map(Explanation::Note)
}

/// The size of a win, if the best line ends in one.
fn win_of(rules: &Remote, story: &Story<Remote>) -> Option<Number> {
    let end = story.best_line.last().filter(|end| rules.is_over(&end.after.position))?;
    let score = rules.score(&end.after).ok().filter(|_| rules.is_scored_plainly())?;
    Some(score.max(-score)).filter(|&win| win > Number::ZERO)
}

/// A search for one side may be meant so, or may have a bug in the other's branch.
fn one_side(rules: &Remote, given: &Reading, story: &Story<Remote>) -> Option<String> {
    let Ok((Mover::Player(wrong), _)) = rules.turn(&story.question.walk.position) else {
        return None;
    };
    let only = |side| {
        let options = Options { side: Some(side), ..given.options.clone() };
        Reading { options, ..given.clone() }
    };
    // One that is seldom wrong for a side is not meant for the other alone.
    let is_often_wrong = || {
        matches!(only(wrong).fit(rules, SHORT_TIME / 2), Fit::Differs { compared: ..ENOUGH, .. })
    };
    if given.options.side.is_some() || !is_often_wrong() {
        return None;
    }
    let Fit::Agrees { compared: compared @ ENOUGH.. } = only(!wrong).fit_fully(rules, ENOUGH)
    else {
        return None;
    };
    let dialect = given.options.dialect;
    let (right, wrong) = (dialect.side(!wrong), dialect.side(wrong));
    Some(format!(
        "it is right on all {compared} positions tried where {right} moves. Look at how it chooses for {wrong}, or add `{}` if it is not meant to",
        dialect.setting("side", format_args!("{right:?}"))
    ))
}
