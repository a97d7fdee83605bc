//! Results that were found elsewhere.

use prunecheck::internal::cases::{Case, Tuned};
use prunecheck::internal::contest::Format;
use prunecheck::internal::core::{Budget, Stopped, Window};
use prunecheck::internal::games::tree::Order;
use prunecheck::internal::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};
use prunecheck::internal::reference::count_tree;
use prunecheck::internal::search::Techniques;
use prunecheck::minimax;

fn plain_alphabeta_leaves(tree: &Tree) -> u64 {
    Tuned::<Tree>::new(Techniques::NONE)
        .value(tree, Window::FULL, Budget::UNLIMITED)
        .unwrap()
        .stats
        .leaves
}

#[test]
fn leaf_counts_meet_both_limits_of_knuth_and_moore() {
    for (branching, depth) in [(2, 1), (2, 9), (3, 4), (3, 7), (5, 4), (7, 3)] {
        let power = |depth: u32| u64::from(branching).pow(depth);
        let leaves = |order| plain_alphabeta_leaves(&Tree::uniform(branching, depth, order, 0));
        assert_eq!(leaves(Order::BestFirst(100)), power(depth.div_ceil(2)) + power(depth / 2) - 1);
        assert_eq!(leaves(Order::Worst), power(depth));
    }
}

#[test]
fn the_ring_has_208_462_nodes() {
    let ring = &crate::read::<ThreeKingdom>(include_str!("../../corpus/three-kingdom/ring.in"))[0];
    let naive = minimax(ring, Budget::nodes(208_462)).unwrap();
    assert_eq!((naive.value, naive.stats.nodes), (-179, 208_462));
    assert_eq!(count_tree(ring, Budget::nodes(208_462)), Ok(naive.stats));
    assert_eq!(minimax(ring, Budget::nodes(208_461)), Err(Stopped::Nodes));
    assert!(
        count_tree(ring, Budget::nodes(2000))
            .is_err_and(|bound| (2000..208_462).contains(&bound.nodes))
    );
}

#[test]
fn a_tree_too_large_to_count_gives_only_a_bound() {
    let count = |depth: u32| {
        let forks: String = (1..=depth).map(|next| format!("max 2 {next} {next} ")).collect();
        let tree = &crate::read::<Tree>(&format!("1 {} {forks} leaf 0", depth + 1))[0];
        count_tree(tree, Budget::UNLIMITED).map(|stats| stats.leaves)
    };
    assert_eq!(count(62), Ok(1 << 62));
    assert!(count(64).is_err());
}

#[test]
fn the_empty_triangle_is_lost_by_three() {
    let solution = Tuned::<TriangleWar>::default()
        .solve(&TriangleWar::default().position(), Budget::nodes(5_000_000))
        .unwrap();
    assert_eq!((solution.value, solution.line.len()), (-3, 18));
}

/// The positions are generated. Their scores are those that Pascal Pons's solver gives.
#[test]
fn every_connect_four_score_comes_out() {
    let (cases, mut solver) = (
        crate::read::<ConnectFour>(include_str!("every_score.txt")),
        Tuned::<ConnectFour>::default(),
    );
    assert_eq!(cases.len(), 37);
    for case in cases {
        let searched = solver.value(&case.position(), Window::FULL, Budget::nodes(1_000_000));
        assert_eq!(Some(searched.unwrap().value), case.stated(), "{case:?}");
    }
}
