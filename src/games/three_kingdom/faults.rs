//! The catalogue for Three Kingdom Chess.

use rustc_hash::FxHashMap;

use super::misread::Quirk;
use crate::core::{Game, Meter, Score, Side, Stopped};
use crate::explain::mistakes::UNDO_FORGETS_SCORE;
use crate::explain::textbook::hashed;
use crate::faults::{Fault, Plant, WrongSolver};
use crate::games::ThreeKingdom;
use crate::games::three_kingdom::Kind;

pub fn catalogue() -> Vec<Fault> {
    Fault::in_any_game::<ThreeKingdom>().chain(in_the_search()).chain(misreadings()).collect()
}

fn in_the_search() -> [Fault; 4] {
    [
        Fault::of::<ThreeKingdom>(UNDO_FORGETS_SCORE),
        Fault {
            name: "key-omits-turns-left",
            wrong: "The key leaves out the turns left, so a position met again later takes a value from another depth.",
            fix: "Put the turns left in the key.",
            plant: Plant::keyed_by::<ThreeKingdom>(|position: &ThreeKingdom| {
                hashed(&(&position.soldiers, position.side))
            }),
        },
        Fault {
            name: "key-omits-a-piece",
            wrong: "The key leaves out the last soldier.",
            fix: "Check the bounds of the loop that builds the key.",
            plant: Plant::keyed_by::<ThreeKingdom>(|position: &ThreeKingdom| {
                hashed(&(position.soldiers.split_last().map(|(_, others)| others), position.turns))
            }),
        },
        Fault {
            name: "bounds-use-wrong-side",
            wrong: "The worst and best outcome that a node starts from are each computed from the other side's strength.",
            fix: "A side can lose at most its own strength: start the maximiser at score minus side 0's, and the minimiser at score plus side 1's.",
            plant: Plant::values::<ThreeKingdom>(vec![Box::new(|case, meter| {
                from_swapped_bounds(case, &mut FxHashMap::default(), meter)
            })]),
        },
    ]
}

/// Minimax in which each side starts from a worst case that is the other side's to lose.
fn from_swapped_bounds(
    position: &ThreeKingdom,
    cache: &mut FxHashMap<u64, Score>,
    meter: &mut Meter,
) -> Result<Score, Stopped> {
    meter.visit(0)?;
    if position.is_over() {
        return Ok(position.score());
    }
    let key = hashed(position);
    if let Some(&value) = cache.get(&key) {
        return Ok(value);
    }
    let mut best = position.score() - position.side.sign() * position.strength(!position.side);
    for mv in position.moves() {
        let value = from_swapped_bounds(&position.play(&mv), cache, meter)?;
        best = if position.side == Side::First { best.max(value) } else { best.min(value) };
    }
    cache.insert(key, best);
    Ok(best)
}

fn misread(quirks: impl IntoIterator<Item = Quirk>) -> Plant {
    let reading = |quirk: Quirk| -> WrongSolver<ThreeKingdom> {
        Box::new(move |case, meter| quirk.solve(case, meter))
    };
    Plant::values::<ThreeKingdom>(quirks.into_iter().map(reading).collect())
}

fn misreadings() -> [Fault; 14] {
    let sight = |choice: u8| Quirk::LineOfSight {
        mountains: choice & 1 == 0,
        soldiers: choice & 2 == 0,
        diagonals: choice & 4 != 0,
    };
    [
        Fault {
            name: "archer-needs-line-of-sight",
            wrong: "An archer cannot shoot over terrain or soldiers.",
            fix: "Nothing obstructs an attack: test the distance alone.",
            plant: misread((0..8).map(sight)),
        },
        Fault {
            name: "archer-only-at-two",
            wrong: "An archer cannot attack a neighbour.",
            fix: "An archer attacks at Manhattan distance 1 as well as 2.",
            plant: misread([Quirk::ArcherOnlyAtTwo]),
        },
        Fault {
            name: "attack-is-forced",
            wrong: "A soldier that can attack must.",
            fix: "Keep the moves without an attack: a weak enemy may be all that shuts a strong one in.",
            plant: misread([
                Quirk::AttackAfterWalking { may_pass: false },
                Quirk::AttackAfterWalking { may_pass: true },
                Quirk::AttackWheneverPossible,
            ]),
        },
        Fault {
            name: "comrades-block",
            wrong: "A soldier cannot walk through a comrade's cell.",
            fix: "Let the walk pass through comrades, and forbid only stopping on them.",
            plant: misread([Quirk::ComradesBlock]),
        },
        Fault {
            name: "damage-rounds-up",
            wrong: "Half of an odd strength is rounded up.",
            fix: "Round the damage down.",
            plant: misread([Quirk::RoundsUp]),
        },
        Fault {
            name: "enemies-do-not-block",
            wrong: "A soldier can walk through an enemy's cell.",
            fix: "Treat a living enemy's cell as a wall.",
            plant: misread([Quirk::EnemiesDoNotBlock]),
        },
        Fault {
            name: "footman-four-cells",
            wrong: "A footman cannot attack diagonally.",
            fix: "A footman attacks all eight cells around it.",
            plant: misread([Quirk::FootmanFourCells]),
        },
        Fault {
            name: "kinds-swapped",
            wrong: "Rider and archer are mixed up, in their codes or in who beats whom.",
            fix: "Kind 1 is the rider and kind 2 the archer; footman beats archer, archer beats rider, rider beats footman.",
            plant: misread([
                Quirk::KindCodesSwapped { paces_too: true },
                Quirk::KindCodesSwapped { paces_too: false },
                Quirk::AdvantageReversed,
            ]),
        },
        Fault {
            name: "no-pass",
            wrong: "A player must walk or attack if they can.",
            fix: "Add the move in which nobody walks or attacks.",
            plant: misread([Quirk::NoPass]),
        },
        Fault {
            name: "overkill-counts",
            wrong: "Damage beyond the target's strength still counts in the score.",
            fix: "Cap the damage at the target's strength.",
            plant: misread([Quirk::OverkillCounts]),
        },
        Fault {
            name: "paces-swapped",
            wrong: "Two kinds have each other's pace.",
            fix: "The paces come in the order footman, rider, archer.",
            plant: misread(
                [
                    (Kind::Rider, Kind::Archer),
                    (Kind::Footman, Kind::Rider),
                    (Kind::Footman, Kind::Archer),
                ]
                .map(|(a, b)| Quirk::PacesSwapped(a, b)),
            ),
        },
        Fault {
            name: "rider-climbs",
            wrong: "A rider can enter mountains.",
            fix: "Keep riders to the plains.",
            plant: misread([Quirk::RiderClimbs]),
        },
        Fault {
            name: "step-is-forced",
            wrong: "A soldier must walk before it can attack.",
            fix: "Count the soldier's own cell among its destinations.",
            plant: misread([true, false].map(|may_pass| Quirk::StepIsForced { may_pass })),
        },
        Fault {
            name: "turns-count-rounds",
            wrong: "The game lasts K turns for each player.",
            fix: "K counts single turns, of both players together.",
            plant: misread([Quirk::TurnsCountRounds]),
        },
    ]
}
