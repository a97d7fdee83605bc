//! The quick form of `prunecheck faults`.

use std::time::Duration;

use prunecheck::internal::campaign::Campaign;
use prunecheck::internal::contest::AnyCase;
use prunecheck::internal::faults::{Fault, Hunt, Scrutiny};
use prunecheck::internal::games::{GameId, ThreeKingdom};
use rayon::prelude::*;

fn hunt(game: GameId, seed: u64, shrink_time: Duration) -> Hunt<'static> {
    Hunt { game: game.any(), seed, campaign: Campaign { shrink_time, ..Campaign::of(8000) } }
}

fn fault(game: GameId, name: &str) -> Fault {
    game.catalogue().into_iter().find(|fault| fault.name == name).unwrap()
}

fn missed(game: GameId) -> Vec<&'static str> {
    let is_missed = |fault: &Fault| hunt(game, 1, Duration::ZERO).detect(fault).is_none();
    game.catalogue().into_par_iter().filter(is_missed).map(|fault| fault.name).collect()
}

fn shrunk(game: GameId, name: &str, seed: u64) -> AnyCase {
    hunt(game, seed, Duration::from_secs(3600)).detect(&fault(game, name)).unwrap().input.remove(0)
}

#[test]
fn every_three_kingdom_fault_is_caught() {
    assert_eq!(missed(GameId::ThreeKingdom), [""; 0]);
}

#[test]
fn every_triangle_war_fault_is_caught() {
    assert_eq!(missed(GameId::TriangleWar), [""; 0]);
}

#[test]
fn every_connect_four_fault_is_caught() {
    assert_eq!(missed(GameId::ConnectFour), [""; 0]);
}

#[test]
fn a_win_round_the_edge_shrinks_to_the_last_few_cells() {
    for seed in 1..=3 {
        let game = shrunk(GameId::ConnectFour, "win-wraps-round", seed);
        assert!(game.depth() <= 3, "seed {seed}:\n{}", game.draw());
    }
}

#[test]
fn every_tree_fault_is_caught() {
    assert_eq!(missed(GameId::Tree), [""; 0]);
}

#[test]
fn every_tic_tac_toe_fault_is_caught() {
    assert_eq!(missed(GameId::TicTacToe), [""; 0]);
}

#[test]
fn a_trace_catches_a_broken_table_in_fewer_cases() {
    let fault = &fault(GameId::Tree, "cutoff-cached-as-exact");
    let [untraced, traced] = [Scrutiny::Root, Scrutiny::EveryNode].map(|judged| {
        let cases = |seed| {
            hunt(GameId::Tree, seed, Duration::ZERO).detect_traced(fault, judged).unwrap().cases
        };
        (1..=5).map(cases).sum::<u64>()
    });
    assert!(traced < untraced, "{traced} and {untraced}");
}

#[test]
fn a_forced_attack_and_a_cached_cutoff_shrink_to_three_soldiers() {
    for name in ["attack-is-forced", "cutoff-cached-as-exact"] {
        for seed in 1..=6 {
            let case = shrunk(GameId::ThreeKingdom, name, seed);
            assert!(
                case.get::<ThreeKingdom>().soldiers.len() <= 3,
                "{name}, seed {seed}:\n{}",
                case.draw()
            );
        }
    }
}

#[test]
fn a_broken_table_shrinks_to_ten_nodes() {
    for seed in 1..=3 {
        let tree = shrunk(GameId::Tree, "table-ignores-window", seed);
        assert!(tree.dimensions()[1].1 <= 10, "{}", tree.draw());
    }
}
