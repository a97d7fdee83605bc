//! The references on trees whose size and value are known, in this process and as if in another.

use std::cell::Cell;

use super::*;
use crate::core::{Budget, Game, MAX_PLIES, NO_LIMIT, Number, Score, Side, Stopped};

/// The first player has this many moves, and each ends the game.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fan(pub u64);

impl Game for Fan {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        Side::First
    }

    fn moves(&self) -> Vec<u64> {
        (0..self.0).collect()
    }

    fn play(&self, _: &u64) -> Self {
        Self(0)
    }

    fn score(&self) -> Score {
        7
    }
}

/// The sides alternate for ever, and each has `width` moves. A move adds its place to the score.
struct Uniform<const BATCHES: bool> {
    width: i32,
    /// The calls that played moves.
    calls: Cell<u64>,
}

fn near(width: i32) -> Uniform<false> {
    Uniform { width, calls: Cell::new(0) }
}

fn far(width: i32) -> Uniform<true> {
    Uniform { width, calls: Cell::new(0) }
}

fn root(depth: u32) -> Node<(i32, Side)> {
    Node::root((0, Side::First), depth)
}

impl<const BATCHES: bool> Rules for Uniform<BATCHES> {
    type Position = (i32, Side);
    type Move = i32;

    const PLAYS_IN_BATCHES: bool = BATCHES;

    fn turn(&self, &(_, side): &(i32, Side)) -> Result<(Mover, Vec<i32>), Halt> {
        Ok((Mover::Player(side), (0..self.width).collect()))
    }

    fn play(&self, node: &Node<(i32, Side)>, mv: &i32) -> Result<Node<(i32, Side)>, Halt> {
        Ok(self.play_all(&[(node, mv)])?.remove(0))
    }

    fn play_all(&self, plays: &[Play<Self>]) -> Result<Vec<Node<(i32, Side)>>, Halt> {
        assert!(plays.len() <= BATCH);
        self.calls.update(|calls| calls + 1);
        let play = |&(&Node { position: (score, side), at }, mv): &Play<Self>| Node {
            position: (score + mv, !side),
            at: at.next(false),
        };
        Ok(plays.iter().map(play).collect())
    }

    fn score(&self, node: &Node<(i32, Side)>) -> Result<Number, Halt> {
        Ok(node.position.0.into())
    }
}

/// The value of a uniform tree, first in this process and then as if in another.
fn values(method: Method, width: i32, depth: u32, budget: Budget) -> [Result<Number, Stopped>; 2] {
    let near = Oracle::new(&near(width), budget).by(method).best(&root(depth));
    let far = Oracle::new(&far(width), budget).by(method).best(&root(depth));
    [near, far].map(|best| match best {
        Ok(best) => Ok(best.value),
        Err(Halt::Stopped(why)) => Err(why),
        Err(halt) => panic!("{halt:?}"),
    })
}

#[test]
fn naive_minimax_visits_every_node_and_alpha_beta_far_fewer() {
    let nodes = (0..=7).map(|level| 4_u64.pow(level)).sum();
    let (solved, stopped) = ([Ok(12.into()); 2], [Err(Stopped::Nodes); 2]);
    assert_eq!(values(Method::Naive, 4, 7, Budget::nodes(nodes)), solved);
    assert_eq!(values(Method::Naive, 4, 7, Budget::nodes(nodes - 1)), stopped);
    assert_eq!(values(Method::Pruned, 4, 7, Budget::nodes(nodes / 8)), solved);
}

#[test]
fn every_method_follows_a_line_to_the_same_length() {
    let follow = || {
        for method in [Method::Naive, Method::Pruned] {
            let of = |plies: usize| values(method, 1, plies as u32, Budget::UNLIMITED);
            assert_eq!(of(MAX_PLIES), [Ok(0.into()); 2]);
            assert_eq!(of(MAX_PLIES + 1), [Err(Stopped::Depth); 2]);
        }
    };
    // Without optimisation, these calls outgrow the stack that a test is given.
    std::thread::Builder::new().stack_size(64 << 20).spawn(follow).unwrap().join().unwrap();
}

#[test]
fn a_game_in_another_process_is_asked_for_many_moves_in_a_call() {
    for method in [Method::Naive, Method::Pruned] {
        let (near, far) = (near(12), far(12));
        Oracle::new(&near, Budget::UNLIMITED).by(method).best(&root(4)).unwrap();
        Oracle::new(&far, Budget::UNLIMITED).by(method).best(&root(4)).unwrap();
        assert!(far.calls.get() * 10 < near.calls.get(), "{:?} {:?}", far.calls, near.calls);
    }
}

#[test]
fn a_line_has_the_best_move_of_each_side_in_turn() {
    for method in [Method::Naive, Method::Pruned] {
        let line = Oracle::new(&near(3), Budget::UNLIMITED).by(method).line(&root(3));
        let moves = line.iter().map(|played| (played.choice, played.mv, played.after.position.0));
        assert_eq!(Vec::from_iter(moves), [(2, 2, 2), (0, 0, 2), (2, 2, 4)]);
    }
}

#[test]
fn the_estimate_of_a_uniform_tree_is_exact() {
    let size = |width, depth| {
        let size = estimate(&near(width), &root(depth), Budget::UNLIMITED).unwrap();
        (size.nodes, size.height)
    };
    assert_eq!([size(3, 0), size(3, 2), size(10, 6)], [(1, 0), (13, 2), (1_111_111, 6)]);
    assert_eq!(size(1, NO_LIMIT), (MAX_PLIES as u64 + 1, MAX_PLIES as u32));
}

#[test]
fn a_move_uses_up_depth_unless_it_is_free_or_there_is_no_limit() {
    let next = |depth, is_free| Leaf { ply: 3, depth, past: 0 }.next(is_free);
    let expected = [4, 5, NO_LIMIT].map(|depth| Leaf { ply: 4, depth, past: 0 });
    assert_eq!([next(5, false), next(5, true), next(NO_LIMIT, false)], expected);
}

#[test]
fn a_search_for_a_win_plays_many_moves_in_a_call_too() {
    let (near, far, victory) =
        (near(12), far(12), Victory { winner: Side::First, prize: 99.into() });
    assert!(Oracle::new(&near, Budget::UNLIMITED).win(&root(4), victory).unwrap().is_none());
    assert!(Oracle::new(&far, Budget::UNLIMITED).win(&root(4), victory).unwrap().is_none());
    assert!(far.calls.get() * 10 < near.calls.get(), "{:?} {:?}", far.calls, near.calls);
}
