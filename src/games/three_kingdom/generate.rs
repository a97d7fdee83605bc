//! The profiles of random cases, each a variation on the usual recipe.

use rand::RngExt;

use super::format::{MAX_STRENGTH, MAX_TURNS};
use super::plain::{Board, Cell, Kind, Terrain, ThreeKingdom};
use super::recipe::{Recipe, Strengths, USUAL_PACE, USUAL_STRENGTH, pick, scattered};
use crate::cases::{HARD, LARGEST, Profile, Scale};
use crate::core::{Random, Side};

pub const PROFILES: &[Profile<ThreeKingdom>] = &[
    Profile { name: "skirmish", about: "any board, any armies", weight: 19, draw: skirmish },
    Profile { name: "open", about: "boards without obstacles", weight: 8, draw: open },
    Profile {
        name: "corridors",
        about: "narrow passages, where weak soldiers shut strong ones in",
        weight: 16,
        draw: corridors,
    },
    Profile {
        name: "crowds",
        about: "five or six soldiers, mostly on the largest boards",
        weight: 12,
        draw: crowds,
    },
    Profile {
        name: "mobile",
        about: "long paces on the largest board, for the most legal moves",
        weight: 8,
        draw: mobile,
    },
    Profile {
        name: "tiny",
        about: "tiny and equal strengths, for rounding and ties",
        weight: 10,
        draw: tiny,
    },
    Profile {
        name: "lopsided",
        about: "one side far stronger or far more numerous",
        weight: 9,
        draw: lopsided,
    },
    Profile { name: "one-sided", about: "one side has no soldier", weight: 2, draw: one_sided },
    Profile {
        name: "long",
        about: "many turns on small boards, full of transpositions",
        weight: 13,
        draw: long,
    },
    Profile {
        name: "limits",
        about: "the most turns on the largest boards, with few legal moves",
        weight: 3,
        draw: limits,
    },
    Profile {
        name: HARD,
        about: "three against three on 5×5 for ten turns: the statement's worst case",
        weight: 0,
        draw: hard,
    },
    Profile {
        name: LARGEST,
        about: "the most turns, soldiers, cells and moves, alone and together",
        weight: 0,
        draw: super::largest::draw,
    },
    Profile {
        name: "oversize",
        about: "past the statement's limits, up to all that prunecheck accepts",
        weight: 0,
        draw: oversize,
    },
];

/// The same soldiers on the same cells, with other ground, other paces or other kinds.
pub fn sibling(case: &ThreeKingdom, random: &mut Random) -> ThreeKingdom {
    let mut case = case.clone();
    match random.random_range(0..5) {
        0 | 1 => {
            let lakes = pick(random, &[0, 40, 80]);
            case.board =
                scattered(random, case.board.rows.into(), case.board.columns.into(), 15, lakes);
        }
        2 | 3 => {
            case.paces = case.paces.map(|pace| if pace > 1 { 1 } else { pick(random, &[2, 4]) })
        }
        _ => case.soldiers.iter_mut().for_each(|soldier| soldier.kind = pick(random, &Kind::ALL)),
    }
    for soldier in &case.soldiers {
        if !soldier.kind.may_enter(case.board.at(soldier.cell)) {
            case.board.set(soldier.cell, Terrain::Plain);
        }
    }
    case
}

fn skirmish(random: &mut Random, scale: Scale) -> ThreeKingdom {
    Recipe::usual(random, scale).draw(random, scale.cost)
}

fn open(random: &mut Random, scale: Scale) -> ThreeKingdom {
    let usual = Recipe::usual(random, scale);
    let board = Board::from_fn(usual.board.rows, usual.board.columns, |_| Terrain::Plain);
    Recipe { board, ..usual }.draw(random, scale.cost)
}

/// A winding passage dug through a lake.
fn corridors(random: &mut Random, scale: Scale) -> ThreeKingdom {
    let (long, wide) = (random.random_range(3..=scale.top(3, 5)), pick(random, &[1, 1, 2, 3, 5]));
    let (rows, columns) =
        if random.random() { (long, wide.min(long)) } else { (wide.min(long), long) };
    let mut board = scattered(random, rows, columns, 0, 100);
    let mut cell = Cell {
        row: pick(random, &[0, board.rows - 1]),
        column: pick(random, &[0, board.columns - 1]),
    };
    for _ in 0..random.random_range(long..=2 * long) {
        board.set(cell, if random.random_ratio(1, 8) { Terrain::Mountain } else { Terrain::Plain });
        let undug: Vec<Cell> =
            board.neighbours(cell).filter(|&next| board.at(next) == Terrain::Lake).collect();
        if !undug.is_empty() {
            cell = pick(random, &undug);
        }
    }
    let usual = Recipe::usual(random, scale);
    let strengths = if random.random() { Strengths::Extremes } else { usual.strengths };
    let (soldiers, turns) = (random.random_range(3..=scale.top(3, 5)), random.random_range(2..=7));
    Recipe { board, soldiers, strengths, turns, ..usual }.draw(random, scale.cost)
}

fn crowds(random: &mut Random, scale: Scale) -> ThreeKingdom {
    let [rows, columns] = [(); 2].map(|()| pick(random, &[3, 4, 5, 5, 5, 5]).min(scale.top(3, 6)));
    let (mountains, lakes) = (pick(random, &[0, 10, 25]), pick(random, &[0, 10, 25]));
    let board = scattered(random, rows, columns, mountains, lakes);
    Recipe { board, soldiers: pick(random, &[5, 6, 6]), ..Recipe::usual(random, scale) }
        .draw(random, scale.cost.saturating_mul(2))
}

fn mobile(random: &mut Random, scale: Scale) -> ThreeKingdom {
    let side = scale.top(3, 7).min(5);
    // All these moves leave the usual cost room for one turn, where programs often take a short cut.
    let cost = scale.cost.saturating_mul(pick(random, &[2, 2, 2, 128]));
    let mut case = Recipe {
        board: scattered(random, side, side, 0, 0),
        soldiers: 6,
        first_army: Some(pick(random, &[1, 2, 3, 3, 4, 4, 4, 4, 5, 5])),
        common_kind: pick(random, &[None, Some(Kind::Archer), Some(Kind::Archer)]),
        paces: pick(random, &[4, 6, USUAL_PACE])..=USUAL_PACE,
        ..Recipe::usual(random, scale)
    }
    .draw(random, cost);
    // Where no blow kills, few moves tie, so the loss of any one move can show.
    if random.random() {
        for soldier in &mut case.soldiers {
            let range = if soldier.side == Side::First { 1..=400 } else { 801..=USUAL_STRENGTH };
            soldier.strength = random.random_range(range);
        }
    }
    case
}

fn tiny(random: &mut Random, scale: Scale) -> ThreeKingdom {
    let equal = pick(random, &[1, 2, 3, 100, USUAL_STRENGTH]);
    let strengths = pick(
        random,
        &[Strengths::Between(1, 3), Strengths::Between(1, 5), Strengths::Between(equal, equal)],
    );
    Recipe { strengths, ..Recipe::usual(random, scale) }.draw(random, scale.cost)
}

fn lopsided(random: &mut Random, scale: Scale) -> ThreeKingdom {
    let usual = Recipe::usual(random, scale);
    let first_army = Some(pick(random, &[1, usual.soldiers - 1]));
    let mut case = Recipe { first_army, ..usual }.draw(random, scale.cost);
    let weak = pick(random, &[Side::First, Side::Second]);
    let divisor = pick(random, &[2, 3, 5, 20]);
    for soldier in case.soldiers.iter_mut().filter(|soldier| soldier.side == weak) {
        soldier.strength = (soldier.strength / divisor).max(1);
    }
    case
}

fn one_sided(random: &mut Random, scale: Scale) -> ThreeKingdom {
    let mut recipe = Recipe::usual(random, scale);
    if random.random_ratio(1, 5) {
        recipe.board = scattered(random, 1, 1, 30, 0);
    }
    let soldiers = random.random_range(1..=recipe.soldiers);
    Recipe { soldiers, first_army: Some(pick(random, &[0, soldiers])), ..recipe }
        .draw(random, scale.cost)
}

fn long(random: &mut Random, scale: Scale) -> ThreeKingdom {
    let (rows, columns) =
        pick(random, &[(1, 3), (1, 4), (5, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]);
    Recipe {
        board: scattered(random, rows, columns, 12, 12),
        soldiers: random.random_range(2..=scale.top(2, 4)),
        paces: 1..=pick(random, &[1, 1, 2]),
        turns: random.random_range(4..=10),
        ..Recipe::usual(random, scale)
    }
    .draw(random, scale.cost.saturating_mul(u64::from(scale.percent) + 1))
}

/// An array one too short shows only at several limits at once, which most cases cannot afford.
fn limits(random: &mut Random, scale: Scale) -> ThreeKingdom {
    const TURNS: u8 = 10;
    let side = scale.top(2, 8).min(5);
    let (lakes, soldiers, moves): (u32, u32, u64) =
        pick(random, &[(100, 6, 2), (100, 6, 2), (100, 2, 2), (60, 3, 3), (20, 2, 5)]);
    Recipe {
        board: scattered(random, side, side, 0, lakes),
        soldiers,
        paces: 1..=if lakes == 100 { USUAL_PACE } else { 1 },
        turns: TURNS,
        ..Recipe::usual(random, scale)
    }
    .draw(random, scale.cost.max(moves.pow(TURNS.into())))
}

fn hard(random: &mut Random, _: Scale) -> ThreeKingdom {
    let (mountains, lakes) = pick(random, &[(0, 0), (0, 0), (20, 0), (12, 12)]);
    Recipe {
        board: scattered(random, 5, 5, mountains, lakes),
        soldiers: 6,
        first_army: Some(3),
        common_kind: None,
        strengths: pick(
            random,
            &[
                Strengths::Between(100, 100),
                Strengths::Between(100, 200),
                Strengths::Between(1, 200),
                Strengths::Between(1, USUAL_STRENGTH),
            ],
        ),
        paces: 1..=3,
        turns: 10,
    }
    .draw(random, u64::MAX)
}

fn oversize(random: &mut Random, scale: Scale) -> ThreeKingdom {
    let [rows, columns] = [(); 2].map(|()| pick(random, &[1, 2, 6, 7, 8, 8]));
    let usual = Recipe::usual(random, scale);
    Recipe {
        board: scattered(random, rows, columns, 15, 15),
        soldiers: random.random_range(2..=8),
        strengths: pick(
            random,
            &[
                usual.strengths,
                Strengths::Between(1, MAX_STRENGTH),
                Strengths::Between(MAX_STRENGTH, MAX_STRENGTH),
            ],
        ),
        paces: 0..=pick(random, &[0, 1, 3, 70]),
        turns: random.random_range(0..=MAX_TURNS),
        ..usual
    }
    .draw(random, scale.cost.min(1 << 24))
}
