//! What gains are measured on when the user brings no positions.

use std::ops::Range;

use crate::cases::{Generator, Scale, Tuned, ladder};
use crate::contest::{AnyCase, Format};
use crate::core::{Budget, Window};
use crate::reference::count_tree;
use crate::report::OrderingRecord;
use crate::search::Techniques;

/// The search for positions gives up after this many.
const MOST_TRIED: u64 = 100_000;
/// The nodes that may be spent on counting a naive tree, with a cache.
const COUNTING_NODES: u64 = 600_000;
/// A position suits if its naive tree has at least this many nodes.
const LEAST_NAIVE_NODES: u64 = 10_000_000;
/// Counting is slow, so it is tried only where the estimate of the tree lies in this range.
const LIKELY_COSTS: Range<u64> = 1 << 22..1 << 36;
/// The tuned search must take more nodes than the first of these, and at most the second.
const TOO_FEW_TUNED_NODES: u64 = 700;
const MOST_TUNED_NODES: u64 = 20_000;

/// Up to `count` positions of the statement's full depth, each with its shallower forms.
///
/// Their naive trees are too large to run and small enough to count, so every figure is exact.
/// They come from the game's profile for this, or from `hard` if that allows, or else from the
/// default mix.
pub fn countable_ladders<P: Format>(seed: u64, count: usize) -> Vec<AnyCase> {
    let size = |case: &P| {
        count_tree(&case.position(), Budget::nodes(COUNTING_NODES)).ok().map(|stats| stats.nodes)
    };
    let own = P::COUNTABLE_PROFILE.and_then(|name| Generator::<P>::of_profile(seed, name));
    let (has_own, hard) = (own.is_some(), own.unwrap_or_else(|| Generator::hard(seed)));
    let hardest = hard.case_at(0, Scale::FULL);
    let generator = if has_own || size(&hardest).is_some() { hard } else { Generator::mixed(seed) };
    // A position that the first cut-offs settle would leave the later techniques nothing to show.
    let tuned = |case: &P| {
        Tuned::<P>::default().value(&case.position(), Window::FULL, Budget::nodes(MOST_TUNED_NODES))
    };
    let suits = |case: &P| {
        case.dimensions()[0] >= hardest.dimensions()[0]
            && LIKELY_COSTS.contains(&case.cost())
            && tuned(case).is_ok_and(|searched| searched.stats.nodes > TOO_FEW_TUNED_NODES)
            && size(case) >= Some(LEAST_NAIVE_NODES)
    };
    let drawn = || (0..MOST_TRIED).map(|index| generator.case_at(index, Scale::FULL));
    let mut tops: Vec<P> = drawn().filter(suits).take(count).collect();
    if tops.is_empty() {
        // The whole game is smaller than that.
        tops.extend(drawn().filter(|case| case.depth() == P::LIMITS[0].1).take(count));
    }
    tops.into_iter().flat_map(ladder).map(AnyCase::new).collect()
}

/// What move order is worth on uniform trees, if the game has such.
pub fn ordering<P: Format>(seed: u64) -> Option<OrderingRecord> {
    let study = P::ordering_study(seed)?;
    let (branching, depth) = (study.branching, study.depth);
    let leaves = study.trees.into_iter().filter_map(|(name, tree)| {
        let searched = Tuned::<P>::new(Techniques::NONE)
            .value(&tree.position(), Window::FULL, Budget::UNLIMITED)
            .ok()?;
        Some((name, searched.stats.leaves))
    });
    let fewest = branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1;
    Some(OrderingRecord {
        branching,
        depth,
        fewest,
        most: branching.pow(depth),
        leaves: leaves.collect(),
    })
}
