//! One way to read the user's options, and short checks of the search by it.

use std::time::Duration;

use crate::campaign::{Campaign, End, Finding, Shard};
use crate::check::checked::campaign;
use crate::check::examiner::Examiner;
use crate::check::plan::Plan;
use crate::check::question::Question;
use crate::check::replay;
use crate::check::walk::Playable;
use crate::mix::stream;
use crate::number::Number;
use crate::remote::game::{Remote, Scoring};
use crate::remote::options::{Counts, Options};
use crate::remote::searcher::Searcher;

/// The limits of the short check that a reading gets.
pub const SHORT_TIME: Duration = Duration::from_secs(2);
pub const SHORT_CASES: u64 = 200;
/// A slow game gets up to this long for one that has not failed yet.
const LONGEST_TIME: Duration = Duration::from_secs(10);
/// Most readings fail within this time, on some cheap position.
pub const GLANCE_TIME: Duration = Duration::from_millis(100);
/// By another reading a position's tree may be vast. It gets so many times as long as it first took.
pub const SLOWDOWN: u32 = 10;
/// A reading that agrees must also do so on so many positions of this depth.
const DEEPER_CASES: u64 = 12;
const WITH_A_REPLY: u32 = 2;

/// What the user may have meant.
#[derive(Clone)]
pub struct Reading {
    pub options: Options,
    pub scoring: Scoring,
}

/// A position that a reading got wrong.
pub struct Witness {
    question: Question<Remote>,
    /// That reading's, which tells what depth the search was given.
    extra_depth: i32,
    /// How long the reference took on it.
    pub time: Duration,
}

impl Witness {
    pub fn new(question: &Question<Remote>, options: &Options) -> Self {
        let time = question.known_truth().map_or(SHORT_TIME, |truth| truth.time);
        Self { question: question.clone(), extra_depth: options.extra_depth, time }
    }
}

/// How the search's answers compare with a reading.
pub enum Fit {
    Agrees {
        compared: u64,
    },
    Differs {
        compared: u64,
        witness: Box<Witness>,
    },
    /// The time ran out before the first answer.
    TooSlow,
    Unknown,
}

impl Reading {
    /// Those that differ least go first.
    pub fn others(&self, win: Option<Number>) -> Vec<Self> {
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
    pub fn advice(&self, given: &Self) -> Vec<String> {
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

    /// A search is not asked to look no move ahead.
    pub fn fit_finding(&self, rules: &Remote, witness: &Witness) -> Fit {
        if self.depth_at(witness) == 0 {
            return Fit::Agrees { compared: 0 };
        }
        self.fit_at(rules, witness, SHORT_TIME / 2)
    }

    pub fn is_wrong_at(&self, rules: &Remote, witness: &Witness) -> bool {
        matches!(self.fit_at(rules, witness, GLANCE_TIME), Fit::Differs { .. })
    }

    fn fit_at(&self, rules: &Remote, witness: &Witness, least_time: Duration) -> Fit {
        let replay = Some(replay::write(&[witness.question.with_depth(self.depth_at(witness))]));
        let once = Self { options: Options { replay, ..self.options.clone() }, ..self.clone() };
        once.fit(rules, least_time + witness.time * SLOWDOWN)
    }

    /// How far the search looked there, by this reading.
    fn depth_at(&self, witness: &Witness) -> u32 {
        witness.question.depth.saturating_add_signed(self.options.extra_depth - witness.extra_depth)
    }

    /// A short check, with nothing shrunk.
    pub fn fit(&self, rules: &Remote, time: Duration) -> Fit {
        let rules = self.rules(rules);
        let mut settings = self.options.settings();
        (settings.cases, settings.time, settings.overtime) =
            (SHORT_CASES, Some(time), Duration::ZERO);
        (settings.shard, settings.fastest) = (Shard::WHOLE, false);

        let searcher = Searcher { rules: &rules, settings: &settings };
        let examiner = Examiner::new(Plan::new(&rules, &settings), &searcher);
        let campaign = Campaign { shrink_time: Duration::ZERO, ..campaign(&examiner.plan) };
        let mut found: Option<Finding<_>> = None;
        let summary = campaign.run(&examiner.plan, &examiner, &mut found);
        let compared = summary.coverage.compared;
        match (found, summary.end) {
            (Some(finding), _) => {
                let witness = Box::new(Witness::new(finding.input[0].last(), &self.options));
                Fit::Differs { compared, witness }
            }
            // A reading that makes all moves equal would excuse any search.
            _ if examiner.ties.why_no_pass().is_some() => Fit::Unknown,
            (None, End::Cases | End::Time) if compared > 0 => Fit::Agrees { compared },
            (None, End::Time) => Fit::TooSlow,
            _ => Fit::Unknown,
        }
    }

    /// A slow game's short check may look only one move ahead, where many readings are alike. So
    /// some typical positions are asked with a reply to each move.
    pub fn deeper_witness(&self, rules: &Remote) -> Option<Witness> {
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
        (rules.scoring, rules.rule) = (self.scoring, given.rule);
        rules.variant = given.variant.clone();
        rules
    }

    /// A short check, with more time if the game is too slow for enough answers.
    pub fn fit_fully(&self, rules: &Remote, enough: u64) -> Fit {
        match self.fit(rules, SHORT_TIME) {
            Fit::Agrees { compared } if compared < enough => {
                // Twice the time that so many answers take at this rate.
                let needed = SHORT_TIME * 2 * enough as u32 / compared as u32;
                self.fit(rules, needed.min(LONGEST_TIME))
            }
            fit => fit,
        }
    }
}
