//! The catalogue for `tree`.

use crate::explain::mistakes::{EXTRA_TURN_NEGATED, ROOT_ALWAYS_MAX, WITH_SCORES};
use crate::explain::textbook::{Slip, TableSlip, Textbook};
use crate::faults::{Fault, Plant};
use crate::games::Tree;

pub fn catalogue() -> Vec<Fault> {
    let key = |tree: &Tree| tree.at as u64;
    let own = [
        Fault::of::<Tree>(EXTRA_TURN_NEGATED),
        Fault {
            name: "key-zero-matches-empty-slot",
            wrong: "An empty slot holds key zero, so the position with that key is found there, worth nothing.",
            fix: "Mark empty slots apart from the key.",
            plant: Plant::searches::<Tree>(vec![Textbook {
                slip: Slip::Table(TableSlip::EmptySlotMatches),
                key,
            }]),
        },
        Fault::undo_forgets_key::<Tree>(key),
        Fault::of::<Tree>(ROOT_ALWAYS_MAX),
    ];
    Fault::in_any_game::<Tree>()
        .chain(own)
        .chain(WITH_SCORES.iter().copied().map(Fault::of::<Tree>))
        .collect()
}
