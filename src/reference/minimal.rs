//! The nodes that alpha-beta takes if its moves are in perfect order.
//!
//! It then visits just a proof of the root's value, which has two halves: that each player secures
//! the value. A player secures it by one move of theirs, and against every move of the other's.
//! The two halves share the best line.

use super::{Halt, Mover, Node, Oracle, Rules, by_levels};
use crate::core::{Budget, Meter, NO_LIMIT, Number, Side};

/// The most and the fewest nodes that alpha-beta can take, over all orders of the moves.
pub struct Extremes {
    pub most: u64,
    /// `None` if every proof passes through a move by chance.
    pub fewest: Option<u64>,
}

/// The sizes of a node's tree and of its smallest proofs. `None` means that there is no such proof.
struct Proofs {
    whole: u64,
    /// For each side, the proof that it gets at least the root's value from here.
    secures: [Option<u64>; 2],
    /// The two together, which prove that the node has exactly that value.
    both: Option<u64>,
}

impl Proofs {
    /// To take the score is like a move to a leaf, but takes no node.
    fn standing(score: Number, value: Number) -> Self {
        let secures = [Side::First, Side::Second].map(|side| leaf(side, score, value).and(Some(0)));
        Self { whole: 0, secures, both: secures[0].and(secures[1]) }
    }
}

/// Walks the whole tree of a root that is worth `value`.
pub fn extremes<R: Rules>(
    rules: &R,
    root: &Node<R::Position>,
    value: Number,
    budget: Budget,
) -> Result<Extremes, Halt> {
    let back_up = |node: &Node<R::Position>, mover: &Mover, below: &[Proofs]| {
        let whole = 1 + below.iter().map(|proofs| proofs.whole).sum::<u64>();
        let (mut secures, mut both) = ([None; 2], None);
        match *mover {
            Mover::Chance(_) => {}
            Mover::Nobody => {
                let score = rules.score(node)?;
                secures = [Side::First, Side::Second].map(|side| leaf(side, score, value));
                both = secures[0].and(secures[1]);
            }
            Mover::Player(side) | Mover::Unforced(side) => {
                let standing = rules.standing(node, mover)?.map(|it| Proofs::standing(it, value));
                let below = Vec::from_iter(standing.iter().chain(below));
                let (own, other) = (side as usize, !side as usize);
                let all: Option<u64> = below.iter().map(|proofs| proofs.secures[other]).sum();
                let one = below.iter().filter_map(|proofs| proofs.secures[own]).min();
                let with_first = |first: &&Proofs| Some(all? - first.secures[other]? + first.both?);
                let best = below.iter().filter_map(with_first).min();
                [secures[own], secures[other], both] = [one, all, best].map(|size| Some(size? + 1));
            }
        }
        Ok(Proofs { whole, secures, both })
    };
    let Proofs { whole, both, .. } = by_levels(rules, root, &mut Meter::new(budget), &back_up)?;
    Ok(Extremes { most: whole, fewest: both })
}

/// A leaf is a proof of one node, if its score is good enough for `side`.
fn leaf(side: Side, score: Number, value: Number) -> Option<u64> {
    (side.sees(score) >= side.sees(value)).then_some(1)
}

/// The size of the first proof that is found, where the tree is too large to find the smallest.
/// Every cut-off still comes from the first move, but another move might give it in fewer nodes.
pub fn first_proof<R: Rules>(
    rules: &R,
    node: &Node<R::Position>,
    value: Number,
    budget: Budget,
) -> Result<Option<u64>, Halt> {
    let (side, moves) = match rules.turn_at(node)? {
        (Mover::Player(side) | Mover::Unforced(side), moves) => (side, moves),
        (Mover::Nobody, _) => return Ok(Some(1)),
        (Mover::Chance(_), _) => return Ok(None),
    };
    let best = Oracle::new(rules, budget).best(node)?.choice;
    let meter = &mut Meter::new(budget);
    let size = |(choice, mv)| {
        let next = rules.play(node, mv)?;
        match best == Some(choice) {
            true => first_proof(rules, &next, value, budget),
            false => first_half(rules, &next, value, !side, meter),
        }
    };
    let below: Result<Option<u64>, Halt> = moves.iter().enumerate().map(size).sum();
    Ok(below?.map(|size| size + 1))
}

/// The size of the first proof found that `side` secures the value.
fn first_half<R: Rules>(
    rules: &R,
    node: &Node<R::Position>,
    value: Number,
    side: Side,
    meter: &mut Meter,
) -> Result<Option<u64>, Halt> {
    meter.visit(node.at.ply as usize)?;
    let (mover, moves) = match rules.turn_at(node)? {
        (Mover::Player(mover), moves) => (mover, moves),
        (Mover::Unforced(mover), moves) => match leaf(side, rules.score(node)?, value) {
            proof if proof.is_some() == (mover == side) => return Ok(proof),
            _ => (mover, moves),
        },
        (Mover::Nobody, _) => return Ok(leaf(side, rules.score(node)?, value)),
        (Mover::Chance(_), _) => return Ok(None),
    };
    let mut after = rules.play_all(&Vec::from_iter(moves.iter().map(|mv| (node, mv))))?;
    if node.at.depth != NO_LIMIT {
        after.sort_by_cached_key(|next| rules.score(next).ok().map(|score| -mover.sees(score)));
    }
    let mut sizes = after.iter().map(|next| first_half(rules, next, value, side, meter));
    let below =
        if mover == side { sizes.find_map(Result::transpose).transpose() } else { sizes.sum() };
    Ok(below?.map(|size: u64| size + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{combine, mix};
    use crate::reference::Method;

    /// The sides alternate, and have this many moves. With 0, a hash decides both.
    struct Hashed(u64);

    impl Rules for Hashed {
        type Position = (u64, Side);
        type Move = u64;

        fn turn(&self, &(hash, side): &(u64, Side)) -> Result<(Mover, Vec<u64>), Halt> {
            let width = if self.0 == 0 { hash % 4 } else { self.0 };
            Ok((if width == 0 { Mover::Nobody } else { Mover::Player(side) }, (0..width).collect()))
        }

        fn play(&self, node: &Node<(u64, Side)>, &mv: &u64) -> Result<Node<(u64, Side)>, Halt> {
            let (hash, side) = (mix(combine(node.position.0, mv)), node.position.1);
            let side = if self.0 == 0 && hash >> 8 & 3 == 0 { side } else { !side };
            Ok(Node { position: (hash, side), at: node.at.next(false) })
        }

        fn score(&self, node: &Node<(u64, Side)>) -> Result<Number, Halt> {
            Ok(Number::from((node.position.0 >> 32) % 7))
        }
    }

    /// The most, the fewest and the first proof's.
    fn sizes(rules: &Hashed, root: &Node<(u64, Side)>) -> [u64; 3] {
        let value =
            Oracle::new(rules, Budget::UNLIMITED).by(Method::Naive).best(root).unwrap().value;
        let Extremes { most, fewest } = extremes(rules, root, value, Budget::UNLIMITED).unwrap();
        [
            most,
            fewest.unwrap(),
            first_proof(rules, root, value, Budget::UNLIMITED).unwrap().unwrap(),
        ]
    }

    #[test]
    fn a_uniform_tree_takes_the_nodes_of_knuth_and_moores_formula() {
        for (width, depth) in [(1, 5), (2, 9), (3, 6), (5, 5), (7, 4), (9, 1)] {
            let most: u64 = (0..=depth).map(|level| u64::pow(width, level)).sum();
            let critical = |level: u32| width.pow(level.div_ceil(2)) + width.pow(level / 2) - 1;
            let fewest: u64 = (0..=depth).map(critical).sum();
            let root = Node::root((mix(width), Side::First), depth);
            assert_eq!(sizes(&Hashed(width), &root), [most, fewest, fewest]);
        }
    }

    /// Alpha-beta in an order that `seed` chooses. It gives the value for max, and the nodes.
    fn shuffled(node: &Node<(u64, Side)>, seed: u64, mut window: [i64; 2]) -> (i64, u64) {
        let (rules, side) = (Hashed(0), node.position.1);
        let mut moves = rules.turn_at(node).unwrap().1;
        if moves.is_empty() {
            return (rules.score(node).unwrap().to_i64().unwrap(), 1);
        }
        moves.sort_by_cached_key(|&mv| mix(combine(combine(seed, node.position.0), mv)));
        let mut nodes = 1;
        for mv in moves {
            let (value, more) = shuffled(&rules.play(node, &mv).unwrap(), seed, window);
            nodes += more;
            window[side as usize] = value.clamp(window[0], window[1]);
            if window[0] >= window[1] {
                break;
            }
        }
        (window[side as usize], nodes)
    }

    #[test]
    fn the_fewest_is_what_the_best_of_many_orders_takes_in_an_uneven_tree() {
        let mut is_first_proof_larger = false;
        for number in 0..60 {
            let root = Node::root((mix(number), Side::Second), 4);
            let best = (0..1500).map(|seed| shuffled(&root, seed, [-9, 9]).1).min().unwrap();
            let [_, fewest, first] = sizes(&Hashed(0), &root);
            assert!(fewest == best && fewest <= first, "tree {number}: {fewest} {best} {first}");
            is_first_proof_larger |= fewest < first;
        }
        assert!(is_first_proof_larger);
    }
}
