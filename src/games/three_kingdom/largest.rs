//! Cases at and near the statement's limits, where fixed arrays and small integers break.

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use super::plain::{Cell, Kind, Terrain, ThreeKingdom};
use super::recipe::{Recipe, Strengths, USUAL_PACE, USUAL_STRENGTH, pick, scattered};
use crate::cases::{Case, Scale, lightened};
use crate::core::{Game, Random, Side};

pub const SIDE: u32 = 5;
pub const SOLDIERS: u32 = 6;
pub const TURNS: u32 = 10;

/// Soldiers that reach the whole board make a search so much harder than the statement's worst
/// case that they are held to this cost.
const MOBILE_COST: u64 = 1 << 40;
/// From this cost on there is room for most of the turns on a full board, so that is drawn most.
const AMPLE_COST: u64 = 1 << 30;
/// The tries at a better place for a soldier, in the search for the most moves.
const TRIES: u32 = 40;

pub fn draw(random: &mut Random, scale: Scale) -> ThreeKingdom {
    match random.random_range(0..if scale.cost < AMPLE_COST { 4 } else { 12 }) {
        0 | 1 => most_turns(random, scale.cost),
        2 => most_moves(random, scale.cost.min(MOBILE_COST)),
        _ => full(random).draw(random, scale.cost),
    }
}

/// Every limit at once, or at times one short of one of them.
fn full(random: &mut Random) -> Recipe {
    let (rows, columns, soldiers, turns) = match random.random_range(0..12) {
        0 => (SIDE - 1, SIDE, SOLDIERS, TURNS),
        1 => (SIDE, SIDE - 1, SOLDIERS, TURNS),
        2 => (SIDE, SIDE, SOLDIERS - 1, TURNS),
        3 | 4 => (SIDE, SIDE, SOLDIERS, TURNS - 1),
        _ => (SIDE, SIDE, SOLDIERS, TURNS),
    };
    let (mountains, lakes) = pick(random, &[(0, 0), (0, 0), (20, 0), (12, 12)]);
    let weakest = pick(random, &[1, 1, 100, USUAL_STRENGTH - 100, USUAL_STRENGTH]);
    Recipe {
        board: scattered(random, rows, columns, mountains, lakes),
        soldiers,
        first_army: pick(random, &[Some(3), Some(3), None]),
        common_kind: None,
        strengths: Strengths::Between(weakest, USUAL_STRENGTH),
        paces: 1..=3,
        turns: turns as u8,
    }
}

/// All the turns, with any of the other limits. Lakes take away moves until the cost is met.
fn most_turns(random: &mut Random, cost: u64) -> ThreeKingdom {
    let [rows, columns, soldiers] = [SIDE, SIDE, SOLDIERS]
        .map(|limit| if random.random_ratio(2, 3) { limit } else { random.random_range(1..limit) });
    let recipe = Recipe {
        board: scattered(random, rows, columns, 10, 0),
        soldiers,
        first_army: (soldiers > 1).then(|| random.random_range(1..soldiers)).or(Some(1)),
        paces: 1..=pick(random, &[1, 1, 2, USUAL_PACE]),
        ..full(random)
    };
    let (turns, cost) = (recipe.turns, cost.min(MOBILE_COST));
    let mut case = ThreeKingdom { turns, ..recipe.draw(random, 0) };
    let mut free: Vec<Cell> =
        case.board.cells().filter(|&cell| case.soldier_on(cell).is_none()).collect();
    free.shuffle(random);
    while case.cost() > cost
        && let Some(cell) = free.pop()
    {
        case.board.set(cell, Terrain::Lake);
    }
    lightened(case, cost)
}

/// As many moves for one side as a short search for good places can give it.
fn most_moves(random: &mut Random, cost: u64) -> ThreeKingdom {
    let recipe = Recipe {
        board: scattered(random, SIDE, SIDE, 0, 0),
        soldiers: SOLDIERS,
        first_army: Some(random.random_range(1..SOLDIERS)),
        common_kind: pick(random, &[None, Some(Kind::Archer), Some(Kind::Archer)]),
        paces: USUAL_PACE..=USUAL_PACE,
        ..full(random)
    };
    let mut case = recipe.draw(random, u64::MAX);
    let side = pick(random, &[Side::First, Side::First, Side::Second]);
    let mut most = case.moves_of(side);
    for _ in 0..TRIES {
        let (mut other, place) = (case.clone(), random.random_range(0..case.soldiers.len()));
        let free = case.board.cells().filter(|&cell| case.soldier_on(cell).is_none());
        other.soldiers[place].cell = free.choose(random).expect("the board is not full");
        let moves = other.moves_of(side);
        if moves > most {
            (case, most) = (other, moves);
        }
    }
    lightened(case, cost)
}

impl ThreeKingdom {
    /// How many moves a side would have if it were to move now.
    pub(super) fn moves_of(&self, side: Side) -> u64 {
        Self { side, turns: 1, ..self.clone() }.moves().len() as u64
    }
}
