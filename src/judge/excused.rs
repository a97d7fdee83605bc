//! The differences that a check has put down to a search's features, and what it tells the user.

use std::sync::Mutex;

use super::{Difference, Excuse};
use crate::core::{Dialect, ExtraDepth, Feature, Model, grouped, locked};
use crate::draw::{Playable, Setup};

/// A search with long lines may need an unlikely excuse or two, but not this many.
const TOO_MANY_UNLIKELY: u32 = 3;

#[derive(Default)]
struct Counts {
    /// The feature that explained each difference.
    features: Vec<Feature>,
    unlikely: u32,
    undecided: u64,
    /// The most that a whole search was deeper.
    deepest: u32,
}

#[derive(Default)]
pub struct Excused(Mutex<Counts>);

impl Excused {
    /// Whether a feature that the search seems to have explains a difference. One that `is_new` is counted.
    pub fn covers<R: Playable>(&self, difference: &Difference<R>, is_new: bool) -> bool {
        let mut is_unlikely = false;
        for &feature in &difference.judge.setup.options.run.leeway.features {
            let excuse = difference.excuse(feature);
            is_unlikely |= excuse == Excuse::Unlikely;
            let mut counts = locked(&self.0);
            match excuse {
                Excuse::Holds(deeper) => counts.deepest = counts.deepest.max(deeper),
                Excuse::Undecided => counts.undecided += u64::from(is_new),
                Excuse::Unlikely | Excuse::Fails => continue,
            }
            counts.features.extend(is_new.then_some(feature));
            return true;
        }
        let mut counts = locked(&self.0);
        counts.unlikely += u32::from(is_unlikely && is_new);
        is_unlikely && is_new && counts.unlikely < TOO_MANY_UNLIKELY
    }

    /// Why a check that found nothing else has no verdict.
    pub fn why_no_pass<R: Playable>(&self, setup: Setup<R>, compared: u64) -> String {
        let (counts, leeway) = (locked(&self.0), &setup.options.run.leeway);
        let needed = leeway.features.iter().enumerate();
        let needed = needed.filter(|(place, it)| *place == 0 || counts.features.contains(it));
        let signs =
            needed.map(|(_, &it)| format!("\n- {}.", looks_like(it, counts.deepest, setup)));
        let differences = counts.features.len().max(1) as u64;
        let but = match counts.undecided {
            0 => "but only as a right search may".to_owned(),
            count => format!(
                "and it may do so on purpose. The reference could not follow it far enough to judge {} of them",
                grouped(count)
            ),
        };
        format!(
            "the search differs from plain minimax in {} of {} positions, {but}.{}\n{} needs none of that, since it asks only whether the search wins and blocks.\nIf the search is not meant to differ, this is a bug, and `{}` shows it",
            grouped(differences),
            grouped(compared + differences),
            String::from_iter(signs),
            as_a_player(setup),
            leeway.replay,
        )
    }
}

/// What the search seems to do, and how to declare that.
pub fn looks_like<R: Playable>(feature: Feature, deepest: u32, setup: Setup<R>) -> String {
    let dialect = setup.dialect();
    let by_dialect = |rust, python, flags| [rust, python, flags][dialect as usize];
    let is_chess = dialect == Dialect::Python && setup.rules.model() == Some(Model::Chess);
    match feature {
        Feature::LateEnd => format!(
            "It seems to see the end of a game only where depth is left, so it misses a win on its last move. If that is meant, {}, and score a finished game like any other where that is 0",
            dialect.how_to_see_depth()
        ),
        Feature::DeeperEntries => "It seems to have a table that trusts deeper entries. Its values then mix depths by the order of its moves, so no reference can give them".into(),
        Feature::KeptEntries => format!(
            "It seems to keep a table between calls, and to trust its deeper entries. Or it ignores the depth that it is given. To check it, {}",
            by_dialect("use `run_fresh`", "give a `reset=` that clears the table", "have the adapter clear the table")
        ),
        Feature::EarlyWin => "It seems to deepen step by step and to stop once it sees a win, whose score then counts a smaller depth. To check it, give the function that searches to one depth".into(),
        Feature::Deeper if deepest > ExtraDepth::MOST.unsigned_abs() => "It seems to look far deeper than it is told in some positions, as where it solves an ending. To check it, give the function that searches to one depth".into(),
        Feature::Deeper => {
            let least = setup.options.extra_depth.least;
            let most = least.saturating_add_unsigned(deepest.max(1));
            let range = match dialect {
                Dialect::Rust => format!("{least}..={most}"),
                Dialect::Python => format!("({least}, {most})"),
                Dialect::Flags => format!("{least}..{most}"),
            };
            format!(
                "It seems to look deeper than it is told in some positions, as where it solves an ending or has kept deeper entries in a table. To check that, add `{}`",
                dialect.setting("extra_depth", range)
            )
        }
        Feature::SomeLines => format!(
            "It seems to follow some lines past its depth, as quiescence and extensions do. To check that, {}",
            match is_chess {
                true => "give `presets.chess` the moves of its quiescence, as in `noisy=presets.captures` with `forced=presets.in_check` if it answers checks, and its extensions, as in `free=presets.gives_check`. Or give it no score, as in `presets.chess(None)`, so that the search scores the leaves itself", false => by_dialect(
                    "give the moves of its quiescence to `.noisy_moves(…)`, and its extensions to `.free_moves(…)`",
                    "give the `Game` the moves of its quiescence as `noisy=`, and its extensions as `free=`. Or leave out `score`, so that the search scores the leaves itself",
                    "give the adapter the trait `noisy` for the moves of its quiescence, and `free` for its extensions",
                ),
            }
        ),
        Feature::Shallower => format!(
            "It seems to run on a clock, which stops it short of its depth. To check it, give it more time, or a lower {}",
            dialect.option("depth")
        ),
        Feature::Clock => "It seems to run on a clock, or to choose its own depth, so nothing says which depth an answer is from".into(),
        Feature::RootsRating(side) => format!(
            "It seems to rate positions for the side that moves at the root, and for {} that is not the score turned round. To check it, {}",
            dialect.side(side),
            match dialect {
                Dialect::Rust => format!("add `{}`", dialect.side_option(!side)),
                _ => format!(
                    "{}, or add `{}`",
                    by_dialect("", "give `score` a parameter `root` and rate for its side", "let the score take the root and rate for its side"),
                    dialect.setting("side", format_args!("{:?}", dialect.side(!side)))
                ),
            }
        ),
        Feature::MoversRating => "It seems to rate each leaf for the side that moves there, and for min that is not the score turned round. If that is meant, let `score` give minus that rating where min moves".into(),
    }
}

fn as_a_player<R: Playable>(Setup { rules, options }: Setup<R>) -> String {
    let model = options.rules.filter(|&model| model != Model::Other).or(rules.model());
    match (options.run.dialect, model.map(Model::name)) {
        (Dialect::Rust, _) => "`Check::player`".into(),
        (Dialect::Python, Some(name)) => format!("`prunecheck.check_player({name:?}, choose)`"),
        (Dialect::Python, None) => {
            "With a `winner` in the `Game`, `prunecheck.check_player(game, choose)`".into()
        }
        (Dialect::Flags, name) => format!("`prunecheck player {}`", name.unwrap_or("GAME")),
    }
}
