//! Chooses the model and the positions, and shrinks a difference.

use std::time::Duration;

use super::{Key, Lockstep, Survey, census, winning_games};
use crate::core::{Discrepancy, Model, Options, Outcome, Verdict, grouped};
use crate::draw::{Native, Playable, Question, Setup, Walk};
use crate::explain::Found;
use crate::games::connect_four::Rack;
use crate::games::tic_tac_toe::Grid;
use crate::judge::{AskError, Passed};
use crate::remote::Remote;

/// In a game that is too large to try whole, the openings take up this many positions.
const OPENINGS: usize = 1500;
const RANDOM_GAMES: u64 = 100;
const SHRINK_TIME: Duration = Duration::from_secs(3);
/// The random games take at most this part of the check's time.
const TIME_SHARE: f64 = 0.4;

/// A finding, or why there can be none.
type NotHeld = Outcome<Passed, Box<Found<Remote>>>;

/// What is known once the rules have passed.
pub struct Held {
    /// What was compared, in a sentence.
    pub summary: String,
    /// Every position at which the search can be asked, the latest first, if the game is that small.
    pub census: Vec<Question<Remote>>,
}

/// Holds the rules against a model, if one was named. A replay skips this.
pub fn hold_rules(setup: Setup<Remote>) -> Result<Held, NotHeld> {
    let Setup { rules, options } = setup;
    let held = match options.rules.filter(|_| options.replay.is_none()) {
        Some(Model::TicTacToe) => whole(
            &Lockstep::new(rules, &Native::new(Grid::default()), Some("tic-tac-toe"))?,
            options,
        ),
        Some(Model::ConnectFour) => {
            let (model, scripts) = (Native::new(Rack::default()), winning_games(options.run.seed));
            sampled(&Lockstep::new(rules, &model, Some("Connect Four"))?, &scripts, options)
        }
        Some(Model::Other) => sampled(&Lockstep::new(rules, &rules.other(), None)?, &[], options),
        None => {
            let option = setup.dialect().option("rules");
            let summary = format!(
                "The rules were taken on trust: the reference plays by them too, so a bug in them cannot show. {option} checks them"
            );
            return Ok(Held { summary, census: Vec::new() });
        }
    }?;
    hold_laws(rules).map(|()| held)
}

/// Asks a course's preset whether one of its own laws is broken.
fn hold_laws(rules: &Remote) -> Result<(), NotHeld> {
    let reply =
        if rules.hello.has_extras { rules.clients.mine().texts("laws")? } else { Vec::new() };
    let [places, expected, actual] = &reply[..] else { return Ok(()) };
    let walk = (places.split_whitespace())
        .try_fold(Walk::at_start(rules, 0)?, |walk, place| {
            walk.choosing(rules, place.parse().ok()?)
        })
        .ok_or_else(|| format!("expected {expected}, but {actual}"))?;
    let failure = Discrepancy::new(Verdict::RulesDiffer, &**expected, &**actual);
    Err(Outcome::Failed(Found::at(rules, walk, failure, 0)))
}

fn whole<M: Playable>(lockstep: &Lockstep<M>, options: &Options) -> Result<Held, NotHeld> {
    let &Lockstep { own: rules, name, .. } = lockstep;
    let mut survey = Survey::new(lockstep, options.run.stop);
    let levels = survey.levels(usize::MAX);
    conclude(lockstep, survey, options)?;
    let positions = grouped(levels.iter().map(|level| level.len() as u64).sum());
    let is_plain = rules.is_scored_plainly() && options.limit().is_none();
    Ok(Held {
        summary: format!("The rules agree with {name} on all its {positions} positions"),
        census: if is_plain { census(rules, levels) } else { Vec::new() },
    })
}

fn sampled<M: Playable>(
    lockstep: &Lockstep<M>,
    scripts: &[Vec<Key>],
    options: &Options,
) -> Result<Held, NotHeld> {
    // The scripts and the openings are all needed for a pass. Only the random games can be cut short.
    let mut survey = Survey::new(lockstep, options.run.stop);
    let budget = options
        .run
        .stop
        .ending_in(options.run.time.map_or(Duration::MAX, |time| time.mul_f64(TIME_SHARE)));
    survey.levels(OPENINGS);
    scripts.iter().for_each(|script| survey.scripted_game(script));
    let games = (0..RANDOM_GAMES).take_while(|&game| game == 0 || budget.check().is_ok());
    let games =
        games.inspect(|&game| survey.random_game(options.run.seed, game)).count() + scripts.len();
    let (positions, name) = (grouped(survey.compared), lockstep.name);
    conclude(lockstep, survey, options)?;
    let summary = format!(
        "The rules agree with {name} on {positions} positions, from the openings and {games} whole games"
    );
    Ok(Held { summary, census: Vec::new() })
}

/// Fails with the shortest game at which the two differ.
fn conclude<M: Playable>(
    lockstep: &Lockstep<M>,
    survey: Survey<M>,
    options: &Options,
) -> Result<(), NotHeld> {
    let case = survey.first_seen.unwrap_or(survey.compared).saturating_sub(1);
    let (bands, shortest) = survey.finish()?;
    let Some(mut keys) = shortest else { return Ok(()) };
    let budget = options.run.stop.ending_in(SHRINK_TIME);
    let difference = |keys: &[Key]| match lockstep.follow(keys, &bands) {
        Some((pair, AskError::Wrong(failure))) => Some((pair, failure)),
        _ => None,
    };
    let smaller = |keys: &[Key]| {
        let mut in_time = shortenings(keys).take_while(|_| budget.check().is_ok());
        in_time.find_map(|fewer| Some(difference(&fewer)?.0.keys))
    };
    while let Some(fewer) = smaller(&keys) {
        keys = fewer;
    }
    let unsteady = "the rules differed, but not when the same game was played again. They must answer alike each time";
    let (pair, failure) = difference(&keys).ok_or(unsteady.to_owned())?;
    Err(Outcome::Failed(Found::at(lockstep.own, pair.walk, failure, case)))
}

/// The game without two of its moves, or without one.
fn shortenings(keys: &[Key]) -> impl Iterator<Item = Vec<Key>> {
    let pairs = (0..keys.len()).flat_map(|last| (0..=last).map(move |first| [first, last]));
    pairs.map(|dropped| {
        let kept = keys.iter().enumerate().filter(|(place, _)| !dropped.contains(place));
        kept.map(|(_, key)| key.clone()).collect()
    })
}
