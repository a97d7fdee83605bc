//! A convention is not a bug. Before a search is blamed, other readings of what it was asked are tried.

use std::time::Duration;

use super::game::{Remote, Scoring};
use super::options::{Counts, Options};
use super::searcher::Searcher;
use crate::campaign::{Campaign, End, Finding, Shard, Verdict};
use crate::check::checked::campaign;
use crate::check::examiner::Examiner;
use crate::check::explain::Story;
use crate::check::plan::Plan;
use crate::check::question::Question;
use crate::check::replay;
use crate::check::walk::Playable;
use crate::mix::stream;
use crate::number::Number;
use crate::reference::{Mover, Rules};

/// The time for all the readings, and the limits of the short check that each may get.
const TIME: Duration = Duration::from_secs(6);
const SHORT_TIME: Duration = Duration::from_secs(2);
const SHORT_CASES: u64 = 200;
/// A slow game gets up to this long for one that has not failed yet.
const LONGEST_TIME: Duration = Duration::from_secs(10);
/// Most readings fail within this time, on some cheap position.
const GLANCE_TIME: Duration = Duration::from_millis(100);
/// By another reading a position's tree may be vast. It gets so many times as long as it first took.
const SLOWDOWN: u32 = 10;
/// A reading explains the search only if at least so many answers agree with it.
const ENOUGH: u64 = 24;
/// A reading that fails too is worth a note if it gets so many times as far.
const FURTHER: u64 = 8;
/// One that agrees must also do so on so many positions of this depth.
const DEEPER_CASES: u64 = 12;
const WITH_A_REPLY: u32 = 2;

pub const NOT_AS_SET_UP: &str = "the search disagrees with the check as it is set up";

pub enum Explanation {
    /// Every answer agrees with another reading, so there is no verdict.
    Convention(String),
    /// The finding stands, with this note.
    Note(String),
}

/// What the user may have meant.
#[derive(Clone)]
struct Reading {
    options: Options,
    scoring: Scoring,
}

/// A position that a reading got wrong.
struct Witness {
    question: Question<Remote>,
    /// That reading's, which tells what depth the search was given.
    extra_depth: i32,
    /// How long the reference took on it.
    time: Duration,
}

impl Witness {
    fn new(question: &Question<Remote>, options: &Options) -> Self {
        let time = question.known_truth().map_or(SHORT_TIME, |truth| truth.time);
        Self { question: question.clone(), extra_depth: options.extra_depth, time }
    }
}

enum Fit {
    Agrees { compared: u64 },
    Differs { compared: u64, witness: Box<Witness> },
    Unknown,
}

/// `compared` is how far the check got before the finding.
pub fn explain(
    (rules, options): (&Remote, &Options),
    story: &Story<Remote>,
    compared: u64,
) -> Option<Explanation> {
    use Verdict::{WrongAnswer, WrongBound, WrongMove};
    let given = Reading { options: options.clone(), scoring: rules.scoring };
    let first = Witness::new(&story.question, options);
    let verdict = story.failure.verdict;
    if ![WrongAnswer, WrongBound, WrongMove].contains(&verdict) || !given.is_wrong_at(rules, &first)
    {
        return None;
    }
    let (budget, mut witnesses, mut note) = (options.stop.ending_in(TIME), Vec::new(), None);
    // A check that ends sooner than the one that failed would pass by the given reading too.
    let enough = compared.clamp(ENOUGH, SHORT_CASES / 2);
    let is_costly = first.time * SLOWDOWN > GLANCE_TIME;
    for reading in given.others(win_of(rules, story)) {
        if budget.check().is_err() || witnesses.iter().any(|seen| reading.is_wrong_at(rules, seen))
        {
            continue;
        } else if is_costly && let Fit::Differs { witness, .. } = reading.fit(rules, GLANCE_TIME) {
            witnesses.push(*witness);
            continue;
        } else if !reading.is_right_at(rules, &first) {
            continue;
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
                return Some(Explanation::Convention(format!(
                    "{NOT_AS_SET_UP}, but all {compared} answers tried are right by another convention: {advice}"
                )));
            }
            Fit::Differs { compared: further, witness } => {
                if further >= ENOUGH.max(compared * FURTHER) {
                    note.get_or_insert(format!(
                        "another convention explains this position and {further} more, but not all: {advice}"
                    ));
                }
                witnesses.push(*witness);
            }
            Fit::Unknown => {}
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
        Reading { options, ..*given }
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

impl Reading {
    /// Those that differ least go first.
    fn others(&self, win: Option<Number>) -> Vec<Self> {
        let mut scorings = vec![self.scoring];
        scorings.extend(
            win.into_iter()
                .flat_map(|win| [Scoring::WinsFromRoot(win), Scoring::WinsWithDepth(win)]),
        );
        scorings.extend([Scoring::ForMover, Scoring::ForMin]);
        let mut depths = vec![(self.options.counts, self.options.extra_depth)];
        if self.options.depth.is_some() {
            let given = depths[0];
            let all = Counts::ALL.map(|counts| [0, 1, -1].map(|extra| (counts, extra)));
            depths.extend(all.into_iter().flatten().filter(|&depth| depth != given));
        }
        let mut readings = Vec::new();
        for scoring in scorings {
            for &(counts, extra_depth) in &depths {
                for negamax in [self.options.negamax, !self.options.negamax] {
                    let options = Options { counts, extra_depth, negamax, ..self.options.clone() };
                    readings.push(Self { options, scoring });
                }
            }
        }
        readings.retain(|other| other.options.has_depth_left() && !other.advice(self).is_empty());
        readings.sort_by_key(|other| other.advice(self).len());
        readings
    }

    /// What to change in the given reading to get this one.
    fn advice(&self, given: &Self) -> Vec<String> {
        let (Options { counts, extra_depth, negamax, dialect, .. }, was) =
            (&self.options, &given.options);
        let mut advice = Vec::new();
        if *counts != was.counts {
            advice.push(format!(
                "use `{}`",
                dialect.setting("counts", format_args!("{:?}", counts.name()))
            ));
        }
        if *extra_depth != was.extra_depth {
            let reach = match extra_depth {
                0 => "as deep as",
                1.. => "one deeper than",
                _ => "one less deep than",
            };
            let option = dialect.setting("extra_depth", extra_depth);
            advice.push(format!("use `{option}`, since it looks {reach} it is told"));
        }
        if *negamax != was.negamax {
            let (change, whose) = if *negamax { ("add", "the mover's") } else { ("drop", "max's") };
            advice.push(format!(
                "{change} {}, since its values are {whose}",
                dialect.switch("negamax")
            ));
        }
        advice.extend(match self.scoring {
            _ if self.scoring == given.scoring => None,
            Scoring::ForMax => None,
            Scoring::ForMin => Some("make `score` high for the side that `turn` calls max".into()),
            Scoring::ForMover => {
                Some("make `score` high for max, and not for the side to move".into())
            }
            Scoring::WinsFromRoot(win) => Some(format!(
                "add `{}`, since it takes a win's distance off its score",
                dialect.setting("wins_from_root", win)
            )),
            Scoring::WinsWithDepth(_) => Some(
                "give `score` a parameter `depth`, and add that to a win as the search does".into(),
            ),
        });
        advice
    }

    /// A search that looks less deep than it is told is never asked to look no move ahead.
    fn is_right_at(&self, rules: &Remote, witness: &Witness) -> bool {
        self.depth_at(witness) == 0
            || matches!(self.fit_at(rules, witness, SHORT_TIME / 2), Fit::Agrees { .. })
    }

    fn is_wrong_at(&self, rules: &Remote, witness: &Witness) -> bool {
        matches!(self.fit_at(rules, witness, GLANCE_TIME), Fit::Differs { .. })
    }

    fn fit_at(&self, rules: &Remote, witness: &Witness, least_time: Duration) -> Fit {
        let replay = Some(replay::write(&[witness.question.with_depth(self.depth_at(witness))]));
        let once = Self { options: Options { replay, ..self.options.clone() }, ..*self };
        once.fit(rules, least_time + witness.time * SLOWDOWN)
    }

    /// How far the search looked there, by this reading.
    fn depth_at(&self, witness: &Witness) -> u32 {
        witness.question.depth.saturating_add_signed(self.options.extra_depth - witness.extra_depth)
    }

    /// A short check, with nothing shrunk.
    fn fit(&self, rules: &Remote, time: Duration) -> Fit {
        let rules = self.rules(rules);
        let mut settings = self.options.settings();
        (settings.cases, settings.time) = (SHORT_CASES, Some(time));
        (settings.shard, settings.fastest) = (Shard::WHOLE, false);

        let searcher = Searcher { rules: &rules, settings: &settings };
        let mut plan = Plan::new(&rules, &settings);
        plan.cheap_time_share = 1.0;
        let examiner = Examiner::new(plan, &searcher);
        let campaign = Campaign { shrink_time: Duration::ZERO, ..campaign(&examiner.plan) };
        let mut found: Option<Finding<_>> = None;
        let summary = campaign.run(&examiner.plan, &examiner, &mut found);
        let compared = summary.coverage.compared;
        match (found, summary.end) {
            (Some(finding), _) => {
                let witness = Box::new(Witness::new(finding.input[0].last(), &self.options));
                Fit::Differs { compared, witness }
            }
            (None, End::Cases | End::Time) if compared > 0 => Fit::Agrees { compared },
            _ => Fit::Unknown,
        }
    }

    /// A slow game's short check may look only one move ahead, where many readings are alike. So
    /// some typical positions are asked with a reply to each move.
    fn deeper_witness(&self, rules: &Remote) -> Option<Witness> {
        let (rules, mut settings) = (&self.rules(rules), self.options.settings());
        settings.time = Some(SHORT_TIME);
        let plan = Plan::new(rules, &settings);
        let depth = settings.limit()?.min(WITH_A_REPLY).max(rules.scope().least_depth);
        let typical = |number| plan.draw(stream(settings.seed, number)).typical().ok()?;
        let witness =
            |question: Question<Remote>| Witness::new(&question.with_depth(depth), &self.options);
        (0..DEEPER_CASES).map_while(typical).map(witness).find(|one| self.is_wrong_at(rules, one))
    }

    fn rules(&self, given: &Remote) -> Remote {
        let mut rules = Remote::new(given.clients.clone(), given.hello, &self.options);
        (rules.scoring, rules.variant) = (self.scoring, given.variant.clone());
        rules
    }

    /// A short check, with more time if the game is too slow for enough answers.
    fn fit_fully(&self, rules: &Remote, enough: u64) -> Fit {
        match self.fit(rules, SHORT_TIME) {
            Fit::Agrees { compared } if compared < enough => {
                let needed = SHORT_TIME * 2 * enough as u32 / compared as u32;
                self.fit(rules, needed.min(LONGEST_TIME))
            }
            fit => fit,
        }
    }
}
