//! What a client's game is held to besides its own score: another game's rules, and who wins.

use super::{Move, Position, Remote, Rule};
use crate::core::{Discrepancy, Model, Outcome, Side, Verdict};
use crate::draw::{Playable, Setup, Walk, winner};
use crate::explain::Found;
use crate::judge::{Judge, on_trust};
use crate::players::{Arena, Lawful, Record, TrueGame, replayed_law};
use crate::reference::{Halt, Mover, Rules, Winnable};
use crate::rules::{Held, Lockstep, NotHeld, hold_rules, hold_to_laws, sampled};

/// The winner is told by the sign of the last score.
impl Winnable for Remote {
    fn winner(&self, position: &Position) -> Result<Option<Side>, Halt> {
        let is_over = self.turn(position)?.0 == Mover::Nobody;
        Ok(is_over.then(|| self.score_after(position)).flatten().and_then(winner))
    }
}

impl Arena for Remote {
    fn is_same(&self, one: &Move, other: &Move) -> bool {
        format!("{one:?}") == format!("{other:?}")
    }
}

/// Holds the rules against a model, if one was named. A replay skips this.
pub fn hold_own_rules(setup: Setup<Remote>) -> Result<Held<Remote>, NotHeld<Remote>> {
    let Setup { rules, options } = setup;
    let model = options.rules.or(rules.hello.has_other.then_some(Model::Other));
    let held = match model.filter(|_| options.replay.is_none()) {
        Some(Model::Other) => sampled(&Lockstep::new(rules, &rules.other(), None)?, &[], options),
        Some(model) => hold_rules(setup, model),
        None => {
            let summary = on_trust(setup.dialect());
            return Ok(Held { compared: 0, summary, census: Vec::new() });
        }
    }?;
    hold_to_course(rules).map(|()| held)
}

/// Asks a course's preset whether one of its own laws is broken.
fn hold_to_course(rules: &Remote) -> Result<(), NotHeld<Remote>> {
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

/// Holds a search to the laws of a player, if the winner of its game is known.
pub fn hold_search(judge: &Judge<Remote>) -> Lawful<Remote> {
    let Setup { rules, options } = judge.setup;
    let named = options.rules.or(rules.hello.model);
    match (replayed_law(options).map(|(model, _)| model).or(named), rules.hello.winner) {
        (Some(Model::Other) | None, Some(rule)) => hold_by_winner(judge, Rule(rule)),
        (Some(model), _) => hold_to_laws(judge, model),
        (None, None) => Lawful::Needless,
    }
}

/// Under this rule the client has the same game, and scores it by its winner alone.
fn hold_by_winner(judge: &Judge<Remote>, rule: Rule) -> Lawful<Remote> {
    let (own, rules) = (judge.setup.rules, &judge.setup.rules.scored_by(rule));
    let counterpart = &|walk: &Walk<Remote>| {
        let game = Record::replayed(own, walk)?;
        let places = (0..own.moves(&game.end.position).len()).map(Some).collect();
        Some((game.end, places))
    };
    TrueGame { model: Model::Other, rules, first: Side::First, closing_passes: 0, counterpart }
        .hold(judge, || None)
}
