//! The quick form of `prunecheck faults`.

use std::time::Duration;

use prunecheck::campaign::Campaign;
use prunecheck::cases::{Case, Drawing};
use prunecheck::catalogue::{self, Fault, Judged, detect, detect_traced};
use prunecheck::contest::Problem;
use rayon::prelude::*;

fn missed<P: Problem>(catalogue: &[Fault<P>]) -> Vec<&'static str> {
    let campaign = Campaign { shrink_time: Duration::ZERO, ..Campaign::of(8000) };
    let missed = catalogue.par_iter().filter(|fault| detect(fault, 1, campaign).is_none());
    missed.map(|fault| fault.name).collect()
}

fn shrunk<P: Problem>(catalogue: &[Fault<P>], name: &str, seed: u64) -> P {
    let fault = catalogue.iter().find(|fault| fault.name == name).unwrap();
    let campaign = Campaign { shrink_time: Duration::from_secs(3600), ..Campaign::of(8000) };
    detect(fault, seed, campaign).unwrap().input.remove(0)
}

#[test]
fn every_three_kingdom_fault_is_caught() {
    assert_eq!(missed(&catalogue::three_kingdom::catalogue()), [""; 0]);
}

#[test]
fn every_triangle_war_fault_is_caught() {
    assert_eq!(missed(&catalogue::triangle_war::catalogue()), [""; 0]);
}

#[test]
fn every_connect_four_fault_is_caught() {
    assert_eq!(missed(&catalogue::connect_four::catalogue()), [""; 0]);
}

#[test]
fn a_win_round_the_edge_shrinks_to_the_last_few_cells() {
    for seed in 1..=3 {
        let game = shrunk(&catalogue::connect_four::catalogue(), "win-wraps-round", seed);
        assert!(game.depth() <= 3, "seed {seed}:\n{}", game.draw());
    }
}

#[test]
fn every_tree_fault_is_caught() {
    assert_eq!(missed(&catalogue::tree::catalogue()), [""; 0]);
}

#[test]
fn every_tic_tac_toe_fault_is_caught() {
    assert_eq!(missed(&catalogue::tic_tac_toe::catalogue()), [""; 0]);
}

#[test]
fn a_trace_catches_a_broken_table_in_fewer_cases() {
    let catalogue = catalogue::tree::catalogue();
    let fault = catalogue.iter().find(|fault| fault.name == "cutoff-cached-as-exact").unwrap();
    let [untraced, traced] = [Judged::Root, Judged::EveryNode].map(|judged| {
        let cases = |seed| detect_traced((fault, judged), seed, Campaign::of(8000)).unwrap().cases;
        (1..=5).map(cases).sum::<u64>()
    });
    assert!(traced < untraced, "{traced} and {untraced}");
}

#[test]
fn a_forced_attack_and_a_cached_cutoff_shrink_to_three_soldiers() {
    for name in ["attack-is-forced", "cutoff-cached-as-exact"] {
        for seed in 1..=6 {
            let case = shrunk(&catalogue::three_kingdom::catalogue(), name, seed);
            assert!(case.soldiers.len() <= 3, "{name}, seed {seed}:\n{}", case.draw());
        }
    }
}

#[test]
fn a_broken_table_shrinks_to_ten_nodes() {
    for seed in 1..=3 {
        let tree = shrunk(&catalogue::tree::catalogue(), "table-ignores-window", seed);
        assert!(tree.dimensions()[1].1 <= 10, "{}", tree.draw());
    }
}
