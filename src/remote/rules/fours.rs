//! Short games of Connect Four that end in each line of four, for each side.
//!
//! Random games seldom end high on the board, which is where a loop stops one short.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Key;
use crate::core::{Game, Random, Side, stream};
use crate::games::connect_four::{Cell, Rack, lines};

/// Each game is the shortest of this many.
const ATTEMPTS: usize = 24;
/// Some moves are made anywhere, since a cell may have to be left to the other player.
const WAIT_ONE_IN: u32 = 8;

/// The shortest first.
pub fn winning_games(seed: u64) -> Vec<Vec<Key>> {
    let mut random = stream(seed, 0);
    let aims = lines().flat_map(|line| [(line, Side::First), (line, Side::Second)]);
    let shortest = |(line, winner)| {
        let games = (0..ATTEMPTS * ATTEMPTS).filter_map(|_| game(line, winner, &mut random));
        games.take(ATTEMPTS).min_by_key(Vec::len)
    };
    let mut games = Vec::from_iter(aims.filter_map(shortest));
    games.sort_by_cached_key(Vec::len);
    games
}

/// Both players build up to the line, and only the winner plays in it. No other line may be made.
fn game(line: [Cell; 4], winner: Side, random: &mut Random) -> Option<Vec<Key>> {
    let is_needed = |(column, row): Cell| line.iter().any(|cell| cell.0 == column && cell.1 >= row);
    let (mut rack, mut keys) = (Rack::default(), Vec::new());
    while !rack.holds(winner, line) {
        let mut cells =
            Vec::from_iter(rack.moves().into_iter().filter_map(|column| rack.landing(column)));
        cells.retain(|cell| rack.side_to_move() == winner || !line.contains(cell));
        cells.shuffle(random);
        if !random.random_ratio(1, WAIT_ONE_IN) {
            cells.sort_by_cached_key(|&cell| !is_needed(cell));
        }
        let (column, next) = (cells.into_iter())
            .map(|(column, _)| (column, rack.play(&column)))
            .find(|(_, next)| next.score() == 0 || next.holds(winner, line))?;
        keys.push(Key::Opening(column));
        rack = next;
    }
    (lines().filter(|&any| rack.holds(winner, any)).count() == 1).then_some(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_wins_by_every_line() {
        for seed in 0..4 {
            let games = winning_games(seed);
            assert_eq!((games.len(), games[0].len()), (2 * 69, 7));
        }
    }
}
