//! Chooses the games that are compared, and shrinks a difference.

use std::time::Duration;

use super::{Key, Lockstep, Survey, census, with_artist};
use crate::boards::BuiltIn;
use crate::core::{Model, Options, Outcome, Side, grouped, stream};
use crate::draw::{Playable, Question, Setup, Walk};
use crate::explain::Found;
use crate::judge::{AskError, Judge, Passed};
use crate::players::{Arena, Lawful, TrueGame};
use crate::reference::Rules;
use crate::scene::Known;

/// In a game that is too large to try whole, the openings take up this many positions.
const OPENINGS: usize = 1500;
const RANDOM_GAMES: u64 = 100;
const SHRINK_TIME: Duration = Duration::from_secs(3);
/// The random games take at most this part of the check's time.
const TIME_SHARE: f64 = 0.4;

/// A finding, or why there can be none.
pub type NotHeld<R> = Outcome<Passed, Box<Found<R>>>;

/// What is known once the rules have passed.
pub struct Held<R: Rules> {
    pub compared: u64,
    /// What was compared, in a sentence.
    pub summary: String,
    /// Every position at which the search can be asked, the latest first, if the game is that small.
    pub census: Vec<Question<R>>,
}

/// Holds the rules against a built-in game.
pub fn hold_rules<R: Playable>(
    Setup { rules, options }: Setup<R>,
    model: Model,
) -> Result<Held<R>, NotHeld<R>> {
    let game = BuiltIn::new(model, options)?;
    let lockstep = Lockstep::new(rules, &game, Some(&game))?;
    if game.is_tiny() {
        return whole(&lockstep, options);
    }
    let games = game.rare_games(&mut stream(options.run.seed, 0));
    let scripts = games.iter().map(|moves| moves.iter().map(|mv| lockstep.key(mv)).collect());
    sampled(&lockstep, &Vec::from_iter(scripts), options)
}

/// Holds a search to the laws of a player, in the built-in game that its rules are of.
pub fn hold_to_laws<R: Playable>(judge: &Judge<R>, model: Model) -> Lawful<R> {
    let Setup { rules, options } = judge.setup;
    // Its every leaf is the end of a game, and the scores of those have been compared.
    if options.limit().is_none() && options.rules == Some(model) {
        return Lawful::Needless;
    }
    let held = BuiltIn::new(model, options).and_then(|game| {
        let lockstep = Lockstep::new(rules, &game, Some(&game))?;
        let counterpart = &|walk: &_| lockstep.counterpart(walk);
        let (first, closing_passes) = (lockstep.first, lockstep.closing_passes());
        let board = &|walk: &Walk<BuiltIn>| Some(walk.position.clone());
        let known = || {
            let letters = with_artist(judge.setup, |artist| artist.built_in_letters());
            let is_numbered_alike = lockstep.is_numbered_alike;
            Some(Known { game: &game, first: Side::First, is_numbered_alike, letters, board })
        };
        Ok(TrueGame { model, rules: &game, first, closing_passes, counterpart }.hold(judge, known))
    });
    // A preset's game may have been given other starts.
    let is_named = options.rules == Some(model) || options.replay.is_some();
    held.unwrap_or_else(|why| if is_named { Lawful::Unknown(why.into()) } else { Lawful::Untested })
}

fn whole<R: Playable, M: Arena>(
    lockstep: &Lockstep<R, M>,
    options: &Options,
) -> Result<Held<R>, NotHeld<R>> {
    let &Lockstep { own: rules, name, .. } = lockstep;
    let mut survey = Survey::new(lockstep, options.run.stop);
    let levels = survey.levels(usize::MAX);
    conclude(lockstep, survey, options)?;
    let compared = levels.iter().map(|level| level.len() as u64).sum();
    let positions = grouped(compared);
    let is_plain = rules.is_scored_plainly() && options.limit().is_none();
    Ok(Held {
        compared,
        summary: format!("The rules agree with {name} on all its {positions} positions"),
        census: if is_plain { census(rules, levels) } else { Vec::new() },
    })
}

pub fn sampled<R: Playable, M: Arena>(
    lockstep: &Lockstep<R, M>,
    scripts: &[Vec<Key>],
    options: &Options,
) -> Result<Held<R>, NotHeld<R>> {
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
    let (compared, positions, name) = (survey.compared, grouped(survey.compared), lockstep.name);
    conclude(lockstep, survey, options)?;
    let summary = format!(
        "The rules agree with {name} on {positions} positions, from the openings and {games} whole games"
    );
    Ok(Held { compared, summary, census: Vec::new() })
}

/// Fails with the shortest game at which the two differ.
fn conclude<R: Playable, M: Arena>(
    lockstep: &Lockstep<R, M>,
    survey: Survey<R, M>,
    options: &Options,
) -> Result<(), NotHeld<R>> {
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
