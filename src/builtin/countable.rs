//! What gains are measured on when the user brings no positions.

use std::ops::Range;

use rustc_hash::FxHashSet;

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
/// The tuned search must take more nodes than the first of these, and at most the second. A position
/// that the first cut-offs settle would leave the later techniques nothing to show.
const TOO_FEW_TUNED_NODES: u64 = 700;
const MOST_TUNED_NODES: u64 = 20_000;
/// An earlier version's nodes may differ by this factor, and so for this many positions the verdict.
const SLACK: u64 = 2;
const MOST_DOUBTFUL: usize = 14;
/// Of today's positions, it may have passed over this many.
const MOST_NEWCOMERS: usize = 4;

/// Says whether a stored baseline was measured on these cases.
pub type IsStored<'a> = &'a dyn Fn(&[AnyCase]) -> bool;

/// Up to `count` positions of the statement's full depth, each with its shallower forms.
///
/// Their naive trees are too large to run and small enough to count, so every figure is exact.
/// They come from the game's profile for this, or from `hard` if that allows, or else from the
/// default mix. With a baseline of the same seed, they are the ones that it was measured on.
pub fn countable_ladders<P: Format>(
    seed: u64,
    count: usize,
    is_stored: Option<IsStored>,
) -> Vec<AnyCase> {
    let size = |case: &P| {
        count_tree(&case.position(), Budget::nodes(COUNTING_NODES)).ok().map(|stats| stats.nodes)
    };
    let own = P::COUNTABLE_PROFILE.and_then(|name| Generator::<P>::of_profile(seed, name));
    let (has_own, hard) = (own.is_some(), own.unwrap_or_else(|| Generator::hard(seed)));
    let hardest = hard.case_at(0, Scale::FULL);
    let generator = if has_own || size(&hardest).is_some() { hard } else { Generator::mixed(seed) };
    let drawn = || (0..MOST_TRIED).map(|index| generator.case_at(index, Scale::FULL));
    // Those that suit, if the limits on the tuned search's nodes are this many times as loose.
    let candidates = |slack: u64| {
        let (hardest, size) = (&hardest, &size);
        drawn().filter_map(move |case| {
            let is_likely = case.dimensions()[0] >= hardest.dimensions()[0]
                && LIKELY_COSTS.contains(&case.cost());
            let budget = Budget::nodes(MOST_TUNED_NODES * slack);
            let searched = is_likely
                .then(|| Tuned::<P>::default().value(&case.position(), Window::FULL, budget))?;
            let nodes = searched.ok()?.stats.nodes;
            (nodes > TOO_FEW_TUNED_NODES / slack && size(&case) >= Some(LEAST_NAIVE_NODES))
                .then_some((case, nodes))
        })
    };
    let mut tops = Vec::from_iter(candidates(1).take(count).map(|(case, _)| case));
    if tops.is_empty() {
        // The whole game is smaller than that.
        tops.extend(drawn().filter(|case| case.depth() == P::LIMITS[0].1).take(count));
    }
    let ladders = Vec::from_iter(tops.into_iter().flat_map(rungs));
    match is_stored {
        Some(is_stored) if !is_stored(&ladders) => {
            chosen_earlier(candidates(SLACK), count, is_stored).unwrap_or(ladders)
        }
        _ => ladders,
    }
}

fn rungs<P: Format>(top: P) -> Vec<AnyCase> {
    ladder(top).into_iter().map(AnyCase::new).collect()
}

/// The positions of a baseline that an earlier version stored. Its search took other numbers of
/// nodes, so positions near a limit may have fallen on the other side. Each way is tried.
fn chosen_earlier<P: Format>(
    candidates: impl Iterator<Item = (P, u64)>,
    count: usize,
    is_stored: IsStored,
) -> Option<Vec<AnyCase>> {
    let suits = |nodes: u64| (TOO_FEW_TUNED_NODES + 1..=MOST_TUNED_NODES).contains(&nodes);
    let margin = |nodes: u64| {
        let off = |limit: u64| 1000 * nodes.max(limit) / nodes.min(limit);
        off(TOO_FEW_TUNED_NODES).min(off(MOST_TUNED_NODES))
    };
    let (mut near, mut suiting) = (Vec::new(), 0);
    for candidate in candidates {
        suiting += usize::from(suits(candidate.1));
        near.push(candidate);
        let unsuited = (0..near.len()).filter(|&place| !suits(near[place].1));
        let furthest = unsuited.max_by_key(|&place| margin(near[place].1));
        furthest.filter(|_| near.len() - suiting > MOST_DOUBTFUL).map(|place| near.remove(place));
        if suiting == count + MOST_NEWCOMERS {
            break;
        }
    }
    let near = Vec::from_iter(near.into_iter().map(|(top, nodes)| (rungs(top), nodes)));
    let mut doubtful = Vec::from_iter(0..near.len());
    doubtful.sort_by_key(|&place| margin(near[place].1));
    doubtful.truncate(MOST_DOUBTFUL);
    let chosen = |flipped: u64| {
        let is_flipped = |place| {
            doubtful.iter().zip(0..).any(|(&it, bit)| it == place && flipped >> bit & 1 == 1)
        };
        let places = (0..near.len()).filter(|&place| suits(near[place].1) != is_flipped(place));
        Vec::from_iter(places.take(count))
    };
    let mut tried = FxHashSet::default();
    let ways = (0..1 << doubtful.len()).map(chosen).filter(|places| tried.insert(places.clone()));
    let ladders =
        |places: Vec<usize>| Vec::from_iter(places.iter().flat_map(|&place| near[place].0.clone()));
    ways.map(ladders).find(|ladders| is_stored(ladders))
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
