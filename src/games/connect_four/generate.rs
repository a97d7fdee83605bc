//! Random games. Random play soon leaves a win at once on offer, so most are played with care.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use super::bitboard::column_of;
use super::fast::Rules;
use super::state::State;
use super::{CELLS, COLUMNS, ConnectFour, Rack};
use crate::cases::{Case, HARD, LARGEST, Profile, Scale, Tuned};
use crate::core::{Budget, Random, Window};
use crate::games::bits::members;
use crate::search::FastRules;

/// Before the fourth stone, every position takes most solvers minutes.
pub const MOST_EMPTY: usize = CELLS - 4;
pub const MIDDLE: &str = "middle";
/// Up to this many bits, a cost is the size of the tree.
const TRUE_BITS: u32 = 32;

pub const PROFILES: &[Profile<ConnectFour>] = &[
    Profile {
        name: "random",
        about: "random play, often with a win at once",
        weight: 15,
        draw: careless,
    },
    Profile {
        name: "careful",
        about: "play that blocks threats and hands over no win",
        weight: 25,
        draw: careful,
    },
    Profile {
        name: "close",
        about: "draws, and games that the last stones decide",
        weight: 25,
        draw: close,
    },
    Profile {
        name: "towers",
        about: "columns filled one by one, which leaves a few deep ones",
        weight: 15,
        draw: towers,
    },
    Profile {
        name: "level",
        about: "rows filled one by one, which leaves many columns open",
        weight: 20,
        draw: level,
    },
    Profile {
        name: MIDDLE,
        about: "23 stones, and no quick win",
        weight: 0,
        draw: |random, _| undecided(random, 23..=23),
    },
    Profile {
        name: HARD,
        about: "12 to 14 stones, and no quick win",
        weight: 0,
        draw: |random, _| undecided(random, 12..=14),
    },
    Profile {
        name: LARGEST,
        about: "games of every kind, down to four stones where one side soon wins",
        weight: 0,
        draw: largest,
    },
    Profile {
        name: "opening",
        about: "1 to 8 stones, and no quick win: some seconds each",
        weight: 0,
        draw: |random, _| undecided(random, 1..=8),
    },
];

/// About the nodes of the naive tree, if nobody won: the orders in which the columns can be filled.
///
/// The empty board's would take 105 bits, so those beyond [`TRUE_BITS`] count two fifths each.
pub fn tree_size(room: [usize; COLUMNS]) -> u64 {
    let (mut orders, mut cells) = (1_u128, 0);
    for height in room.into_iter().flat_map(|room| 1..=room as u128) {
        cells += 1;
        orders = orders * cells / height;
    }
    let nodes = 3 * orders + cells;
    let excess = nodes.ilog2().saturating_sub(TRUE_BITS);
    (nodes >> (excess * 3 / 5)) as u64
}

/// How much a move leaves to find out, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Care {
    /// It does not end the game.
    Any,
    /// The other side cannot win at once.
    Safe,
    /// Nor does it lose at once.
    Open,
}

/// One of the moves that come nearest to the `care` wanted, and of those one that `liking` puts first.
fn pick(
    state: &State,
    care: Care,
    liking: impl Fn(usize) -> usize,
    random: &mut Random,
) -> Option<(usize, State)> {
    let rank = |(column, next): &(usize, State)| {
        let shown = match () {
            () if next.winning() != 0 => Care::Any,
            () if next.safe() == 0 => Care::Safe,
            () => Care::Open,
        };
        (shown.min(care), liking(*column))
    };
    let play = |cell: usize| (column_of(cell as u32) as usize, state.after(1 << cell));
    let moves = members(state.playable()).map(play).filter(|(_, next)| !Rules.is_over(next));
    let moves = Vec::from_iter(moves);
    let best = moves.iter().map(rank).max();
    moves.iter().filter(|next| Some(rank(next)) == best).choose(random).copied()
}

pub fn careful_move(rack: &Rack, random: &mut Random) -> Option<usize> {
    Some(pick(&Rules::new(rack).1, Care::Open, |_| 0, random)?.0)
}

/// Plays until `is_enough`, or until every move would end the game. `liking` is told of a column
/// and its empty cells.
fn play_out(
    random: &mut Random,
    care: Care,
    liking: impl Fn(usize, usize) -> usize,
    is_enough: impl Fn(&ConnectFour) -> bool,
) -> ConnectFour {
    let (mut game, mut state) = (ConnectFour::default(), Rules::new(&Rack::default()).1);
    while (game.played.is_empty() || !is_enough(&game))
        && let room = game.room()
        && let Some((column, next)) = pick(&state, care, |at| liking(at, room[at]), random)
    {
        game.played.push(column as u8);
        state = next;
    }
    game
}

/// Wins and transpositions make a tree far smaller than its cost, so the aim lies above the scale's.
fn fits(scale: Scale, random: &mut Random) -> impl Fn(&ConnectFour) -> bool + Copy + use<> {
    let cost = match scale.cost {
        u64::MAX => 1 << random.random_range(24..=38),
        cost => cost.saturating_mul(cost.isqrt()) >> random.random_range(0..4),
    };
    move |game| game.empty_cells() <= MOST_EMPTY && game.cost() <= cost
}

fn careless(random: &mut Random, scale: Scale) -> ConnectFour {
    let fits = fits(scale, random);
    play_out(random, Care::Any, |_, _| 0, fits)
}

fn careful(random: &mut Random, scale: Scale) -> ConnectFour {
    let fits = fits(scale, random);
    play_out(random, Care::Open, |_, _| 0, fits)
}

/// Whether the value lies within `most` of a draw.
fn is_within(game: &ConnectFour, most: i64) -> bool {
    let mut solver = Tuned::<ConnectFour>::default();
    let mut reaches = |value| {
        let searched = solver.value(&game.position(), Window::at_least(value), Budget::UNLIMITED);
        searched.is_ok_and(|searched| i64::from(searched.value) >= value)
    };
    !reaches(most + 1) && reaches(-most)
}

fn close(random: &mut Random, scale: Scale) -> ConnectFour {
    let fits = fits(scale, random);
    let mut draw = || play_out(random, Care::Open, |_, _| 0, fits);
    std::iter::repeat_with(&mut draw).take(4).find(|game| is_within(game, 1)).unwrap_or_else(draw)
}

fn towers(random: &mut Random, scale: Scale) -> ConnectFour {
    let (fits, mut order) = (fits(scale, random), [0, 0, 1, 1, 2, 2, 3]);
    order.shuffle(random);
    play_out(random, Care::Open, |column, _| order[column], fits)
}

fn level(random: &mut Random, scale: Scale) -> ConnectFour {
    let fits = fits(scale, random);
    play_out(random, Care::Open, |_, room| room, fits)
}

/// Whether one side can win within about nine moves of both. That takes little search to tell.
fn is_soon_won(game: &ConnectFour) -> bool {
    !is_within(game, game.empty_cells() as i64 / 2 - 4)
}

fn undecided(random: &mut Random, stones: RangeInclusive<usize>) -> ConnectFour {
    let stones = random.random_range(stones);
    loop {
        let game = play_out(random, Care::Open, |_, _| 0, |game| game.played.len() == stones);
        if !is_soon_won(&game) {
            return game;
        }
    }
}

fn largest(random: &mut Random, scale: Scale) -> ConnectFour {
    if scale.cost < u64::MAX {
        let care = if random.random_ratio(1, 4) { Care::Any } else { Care::Open };
        return play_out(random, care, |_, _| 0, |game| game.cost() <= scale.cost);
    }
    let empty = if random.random() { MOST_EMPTY } else { random.random_range(30..MOST_EMPTY) };
    loop {
        let game = play_out(random, Care::Safe, |_, _| 0, |game| game.empty_cells() == empty);
        if is_soon_won(&game) {
            return game;
        }
    }
}
