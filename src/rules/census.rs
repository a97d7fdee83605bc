//! Questions about every position of a small game.
//!
//! To search each would take longer than a check has. But the model has shown which positions are
//! the same, so one sweep from the last level to the first gives all their values.

use std::time::Duration;

use super::LevelPosition;
use crate::core::{NO_LIMIT, Number};
use crate::draw::{PRUNED, Playable, Question, Role, Truth};
use crate::reference::Mover;

/// The latest first. The rules have agreed with the model at every one of these positions.
pub fn census<R: Playable>(rules: &R, levels: Vec<Vec<LevelPosition<R>>>) -> Vec<Question<R>> {
    let (mut questions, mut below) = (Vec::new(), Vec::<Number>::new());
    for level in levels.into_iter().rev() {
        let mut values = Vec::new();
        for LevelPosition { walk, score, next } in level {
            let Ok((Mover::Player(mover), moves)) = rules.turn(&walk.position) else {
                values.push(score.expect("a game that is over has a score"));
                continue;
            };
            let worths = Vec::from_iter(next.iter().map(|&place| below[place]));
            let best = (0..worths.len()).min_by_key(|&choice| -mover.sees(worths[choice]));
            let choice = best.expect("a player has a move");
            let (value, time) = (worths[choice], Duration::ZERO);
            values.push(value);
            if rules.scope().covers(&Mover::Player(mover)) {
                let truth = Truth {
                    mover,
                    moves,
                    value,
                    choice,
                    worths: Some(worths),
                    time,
                    is_hearsay: false,
                };
                questions.push(
                    Question::new(walk, NO_LIMIT, PRUNED).with_role(Role::Census).knowing(truth),
                );
            }
        }
        below = values;
    }
    // Each text is needed to see that the search left its position alone, and they come cheaper together.
    rules.show_all(&Vec::from_iter(questions.iter().map(|it: &Question<R>| &it.walk.position)));
    questions
}
