//! The catalogue for `tree`.

use super::fault::Fault;
use super::search::{in_any_game, negates_extra_turn, wrong_values};
use super::textbook::{Slip, Textbook};
use crate::games::Tree;

pub fn catalogue() -> Vec<Fault<Tree>> {
    let own = [
        negates_extra_turn(),
        Fault {
            name: "key-zero-matches-empty-slot",
            wrong: "An empty slot holds key zero, so the position with that key is found there, worth nothing.",
            fix: "Mark empty slots apart from the key.",
            plant: wrong_values(Textbook {
                slip: Slip::EmptySlotMatches,
                key: Some(|tree: &Tree| tree.at as u64),
            }),
        },
    ];
    in_any_game().into_iter().chain(own).collect()
}
