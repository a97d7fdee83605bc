//! Holds a user's rules against a model of the game: the moves, the turn, the end and the winner.

mod census;
mod fours;
mod lockstep;
mod notation;
mod survey;
mod winner;

use std::time::Duration;

use lockstep::Lockstep;
use notation::Key;
use survey::Survey;

use super::game::Remote;
use super::options::Model;
use crate::check::checked::Conclusion;
use crate::check::examiner::Snag;
use crate::check::explain::Story;
use crate::check::native::Native;
use crate::check::question::{NAIVE, Question};
use crate::check::settings::Settings;
use crate::check::walk::Playable;
use crate::columns::grouped;
use crate::games::connect_four::Rack;
use crate::games::tic_tac_toe::Grid;
use crate::reference::NO_LIMIT;

/// In a game that is too large to try whole, the openings take up so many positions.
const OPENINGS: usize = 1500;
const RANDOM_GAMES: u64 = 100;
const SHRINK_TIME: Duration = Duration::from_secs(3);

/// What is known once the rules have passed.
#[derive(Default)]
pub struct Held {
    /// What was compared, in a sentence.
    pub summary: Option<String>,
    /// Every position at which the search can be asked, the latest first, if the game is that small.
    pub census: Vec<Question<Remote>>,
}

/// The error is a finding, or why there can be none.
pub fn hold(rules: &Remote, model: Model, settings: &Settings) -> Result<Held, Conclusion<Remote>> {
    match model {
        Model::TicTacToe => whole(rules, &Native::new(Grid::default()), "tic-tac-toe", settings),
        Model::ConnectFour => {
            let scripts = fours::winning_games(settings.seed);
            sampled(rules, &Native::new(Rack::default()), "Connect Four", &scripts, settings)
        }
        Model::Other => sampled(rules, &rules.other(), "the other game", &[], settings),
    }
}

fn whole<M: Playable>(
    rules: &Remote,
    model: &M,
    name: &'static str,
    settings: &Settings,
) -> Result<Held, Conclusion<Remote>> {
    let lockstep = Lockstep::new(rules, model, name).map_err(Conclusion::NoVerdict)?;
    let mut survey = Survey::new(&lockstep, settings.stop);
    let levels = survey.levels(usize::MAX);
    conclude(&lockstep, survey, settings)?;
    let positions = grouped(levels.iter().map(|level| level.len() as u64).sum());
    let is_plain = rules.is_scored_plainly() && settings.limit().is_none();
    Ok(Held {
        summary: Some(format!("The rules agree with {name} on all its {positions} positions")),
        census: if is_plain { census::questions(rules, levels) } else { Vec::new() },
    })
}

fn sampled<M: Playable>(
    rules: &Remote,
    model: &M,
    name: &'static str,
    scripts: &[Vec<Key>],
    settings: &Settings,
) -> Result<Held, Conclusion<Remote>> {
    let lockstep = Lockstep::new(rules, model, name).map_err(Conclusion::NoVerdict)?;
    // The scripts and the openings are all needed for a pass. Only the random games can be cut short.
    let mut survey = Survey::new(&lockstep, settings.stop);
    let budget = settings.stop.ending_in(settings.time.unwrap_or(Duration::MAX));
    survey.levels(OPENINGS);
    scripts.iter().for_each(|script| survey.scripted_game(script));
    let games = (0..RANDOM_GAMES).take_while(|&game| game == 0 || budget.check().is_ok());
    let games =
        games.inspect(|&game| survey.random_game(settings.seed, game)).count() + scripts.len();
    let positions = grouped(survey.compared);
    conclude(&lockstep, survey, settings)?;
    let summary = format!(
        "The rules agree with {name} on {positions} positions, from the openings and {games} whole games"
    );
    Ok(Held { summary: Some(summary), census: Vec::new() })
}

/// Fails with the shortest game at which the two differ.
fn conclude<M: Playable>(
    lockstep: &Lockstep<M>,
    survey: Survey<M>,
    settings: &Settings,
) -> Result<(), Conclusion<Remote>> {
    let case = survey.first_seen.unwrap_or(survey.compared).saturating_sub(1);
    let (bands, shortest) = survey.finish().map_err(Conclusion::NoVerdict)?;
    let Some(mut keys) = shortest else { return Ok(()) };
    let budget = settings.stop.ending_in(SHRINK_TIME);
    let difference = |keys: &[Key]| match lockstep.follow(keys, &bands) {
        Some((pair, Snag::Wrong(failure))) => Some((pair, failure)),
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
    let (pair, failure) =
        difference(&keys).ok_or_else(|| Conclusion::NoVerdict(unsteady.into()))?;
    let question = Question::new(pair.walk, NO_LIMIT, NAIVE);
    Err(Conclusion::Found(Box::new(Story::bare(lockstep.own, question, failure, case))))
}

/// The game without two of its moves, or without one.
fn shortenings(keys: &[Key]) -> impl Iterator<Item = Vec<Key>> {
    let pairs = (0..keys.len()).flat_map(|last| (0..=last).map(move |first| [first, last]));
    pairs.map(|dropped| {
        let kept = keys.iter().enumerate().filter(|(place, _)| !dropped.contains(place));
        kept.map(|(_, key)| key.clone()).collect()
    })
}
