//! Draws a user's game as the built-in one that it is said to be.

use super::Lockstep;
use crate::boards::BuiltIn;
use crate::draw::{Playable, Setup};
use crate::explain::Found;
use crate::scene::{Artist, Known, stage_search};

/// Does some work with the best artist that a game has.
pub fn with_artist<R: Playable, T>(setup: Setup<R>, work: impl FnOnce(&Artist<R>) -> T) -> T {
    let Setup { rules, options } = setup;
    let named = options.rules.and_then(|model| BuiltIn::new(model, options).ok());
    let game = named.or_else(|| BuiltIn::new(rules.model()?, options).ok());
    let lockstep = game.as_ref().and_then(|game| Lockstep::new(rules, game, Some(game)).ok());
    let board = &|walk: &_| lockstep.as_ref()?.model_after(walk);
    let known = lockstep.as_ref().map(|it| Known {
        game: it.model,
        first: it.first,
        is_numbered_alike: it.is_numbered_alike,
        letters: None,
        board,
    });
    work(&Artist::new(setup, known))
}

/// Gives a search's finding its scene.
pub fn stage<R: Playable>(setup: Setup<R>, found: &mut Found<R>) {
    if found.finding.scene.is_none() && !setup.options.run.is_bare {
        with_artist(setup, |artist| stage_search(setup, found, artist));
    }
}
