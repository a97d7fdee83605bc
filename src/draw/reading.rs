//! The ways to read what a user said of their search.

use std::ops::RangeInclusive;

use super::Playable;
use crate::core::{Counts, Dialect, ExtraDepth, Number, Options, Side};
use crate::reference::Leaf;

/// How a game's score is read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Scoring {
    #[default]
    ForMax,
    ForMin,
    ForMover,
    /// This score is lessened by its distance from the root.
    WinsFromRoot(Number),
    /// This score is raised by the depth that is left.
    WinsWithDepth(Number),
}

/// The depth that a client is told where there is no limit. It counts down like any other, so a
/// score that adds the depth left still prefers a sooner win.
pub const ENDLESS: u32 = 1000;

/// The limits that a quiescence search may have.
const NOISY_DEPTHS: RangeInclusive<u32> = 1..=8;

impl Scoring {
    /// The ways to prefer a sooner win.
    pub fn by_distance(win: Number) -> [Self; 2] {
        [Self::WinsFromRoot(win), Self::WinsWithDepth(win)]
    }

    /// What a score means for the first player, at this place in a search.
    pub fn read(self, score: Number, at: Leaf, mover: impl Fn() -> Option<Side>) -> Number {
        let (win, bonus) = match self {
            Self::ForMax => return score,
            Self::ForMin => return -score,
            Self::ForMover => return mover().unwrap_or_default().sees(score),
            Self::WinsFromRoot(win) => (win, -i64::from(at.ply)),
            Self::WinsWithDepth(win) => (win, at.depth.min(ENDLESS - at.ply).into()),
        };
        match score {
            _ if score >= win => score.plus(bonus),
            _ if score <= -win => score.plus(-bonus),
            _ => score,
        }
    }
}

/// Another way to call a search or to read its result, which its own language offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calling {
    /// Its number among those, from 1.
    pub number: usize,
    pub has_windows: bool,
    pub is_depth_fixed: bool,
    /// What the user should change to get it.
    pub advice: String,
}

/// What the user may have meant.
#[derive(Clone)]
pub struct Reading {
    pub options: Options,
    pub scoring: Scoring,
    pub calling: Option<Calling>,
}

impl Reading {
    /// What the user did say, with these options.
    pub fn given<R: Playable>(rules: &R, options: Options) -> Self {
        Self { options, scoring: rules.scoring(), calling: None }
    }

    /// The other readings, with those that differ least first. A `win` has this score.
    pub fn others(
        &self,
        win: Option<Number>,
        rules: &impl Playable,
        callings: Vec<Calling>,
    ) -> Vec<Self> {
        let given = &self.options;
        let wins = win.map(Scoring::by_distance);
        let mut scorings = vec![self.scoring];
        scorings.extend(wins.into_iter().flatten().chain([Scoring::ForMover, Scoring::ForMin]));
        // A search's own leaves are in the view of its values.
        scorings.retain(|it| {
            !rules.has_own_leaves() || ![Scoring::ForMover, Scoring::ForMin].contains(it)
        });
        let mut depths = vec![(given.counts, given.extra_depth)];
        // Rust counts depth by `free_moves`. Where an answer may be from several depths anyway,
        // one more would explain too much.
        let is_exact = given.extra_depth.spread() == 0 && given.run.leeway.is_empty();
        if given.depth.is_some() && given.run.dialect != Dialect::Rust && is_exact {
            let all =
                Counts::ALL.map(|counts| [0, 1, -1].map(|extra| (counts, ExtraDepth::just(extra))));
            depths.extend(
                all.into_iter().flatten().filter(|&it| it != (given.counts, given.extra_depth)),
            );
        }
        let mut readings = Vec::new();
        for calling in callings.into_iter().map(Some).chain([None]) {
            let windows = given.windows && calling.as_ref().is_none_or(|it| it.has_windows);
            for (&scoring, &(counts, extra_depth)) in
                scorings.iter().flat_map(|one| depths.iter().map(move |it| (one, it)))
            {
                readings.extend([given.negamax, !given.negamax].map(|negamax| {
                    let options =
                        Options { counts, extra_depth, negamax, windows, ..given.clone() };
                    Self { options, scoring, calling: calling.clone() }
                }));
            }
        }
        let is_unlimited = rules.has_quiescence()
            && given.noisy_depth.is_none()
            && given.run.dialect != Dialect::Rust;
        let limited =
            |most| Self { options: given.but(|it| it.noisy_depth = Some(most)), ..self.clone() };
        readings.splice(0..0, NOISY_DEPTHS.filter(|_| is_unlimited).map(limited));
        readings.retain(|other| other.options.reach() > 0 && !other.advice(self).is_empty());
        readings.sort_by_cached_key(|other| other.advice(self).len());
        readings
    }

    /// What to change in the `given` reading to get this one.
    pub fn advice(&self, given: &Self) -> Vec<String> {
        let (Options { counts, extra_depth, negamax, .. }, was) = (&self.options, &given.options);
        let (dialect, is_rust) = (was.run.dialect, was.run.dialect == Dialect::Rust);
        let max = dialect.side(Side::First);
        let score = if is_rust { "Game::score" } else { "score" };
        let mut advice = Vec::from_iter(self.calling.iter().map(|calling| calling.advice.clone()));
        if *counts != was.counts {
            advice.push(format!(
                "use `{}`",
                dialect.setting("counts", format_args!("{:?}", counts.name()))
            ));
        }
        if *extra_depth != was.extra_depth {
            let reach = ["one less deep than", "as deep as", "one deeper than"]
                [(extra_depth.least.signum() + 1) as usize];
            let option = dialect.setting("extra_depth", extra_depth.least);
            advice.push(format!("use `{option}`, since it looks {reach} it is told"));
        }
        if let Some(most) = self.options.noisy_depth.filter(|_| was.noisy_depth.is_none()) {
            advice.push(format!(
                "add `{}`, since its quiescence stops there",
                dialect.setting("noisy_depth", most)
            ));
        }
        if *negamax != was.negamax {
            let (change, whose) = if *negamax { ("add", "the mover") } else { ("drop", &*max) };
            advice.push(format!(
                "{change} {}, since its values are {whose}'s",
                dialect.switch("negamax")
            ));
        }
        advice.extend(match self.scoring {
            _ if self.scoring == given.scoring => None,
            Scoring::ForMax => None,
            Scoring::ForMin => {
                Some(format!("make `{score}` high for {max}, and not for the other side"))
            }
            Scoring::ForMover => {
                Some(format!("make `{score}` high for {max}, and not for the side to move"))
            }
            Scoring::WinsFromRoot(win) => Some(format!(
                "add `{}`, since it takes a win's distance off its score",
                dialect.setting("wins_from_root", win)
            )),
            Scoring::WinsWithDepth(_) => Some(format!(
                "{}, and add that to a win as the search does",
                dialect.how_to_see_depth()
            )),
        });
        advice
    }
}
