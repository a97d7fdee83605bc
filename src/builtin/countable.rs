//! What gains are measured on when the user brings no positions.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::cases::{Generator, Scale, Tuned, ladder};
use crate::contest::{AnyCase, Format};
use crate::core::{Budget, Window};
use crate::reference::count_tree;
use crate::report::OrderingRecord;
use crate::search::Techniques;

const LADDERS: usize = 5;
/// The search for positions gives up after this many.
const MOST_TRIED: u64 = 100_000;
/// The nodes that may be spent on counting a naive tree, with a cache.
const COUNTING_NODES: u64 = 600_000;
/// A position suits if its naive tree has at least this many nodes.
const LEAST_NAIVE_NODES: u64 = 10_000_000;
/// Counting is slow, so it is tried only where the estimate of the tree lies in this range.
const LIKELY_COSTS: Range<u64> = 1 << 22..1 << 36;
/// The upper limit by which the positions of old stored baselines were chosen. `tree`'s own is higher.
const RELEASED_LIMIT: u64 = 20_000;

/// The nodes and the leaves of some naive trees.
type Size = [u64; 2];

/// A baseline of these positions. It names them only by a fingerprint.
pub struct Stored<'a> {
    pub budget: u64,
    /// By its row for minimax.
    pub naive: Size,
    pub is_of: &'a dyn Fn(&[AnyCase]) -> bool,
}

/// Up to five positions of the statement's full depth, each with its shallower forms.
///
/// Their naive trees are too large to run and small enough to count, so every figure is exact.
/// They come from the game's profile for this, or from `hard` if that allows, or else from the
/// default mix. With a baseline of the same seed, they are the ones that it was measured on.
pub fn countable_ladders<P: Format>(seed: u64, stored: Option<Stored>) -> Vec<AnyCase> {
    let sizes = RefCell::new(FxHashMap::default());
    let size = |case: &P| {
        let count = || count_tree(&case.position(), Budget::nodes(COUNTING_NODES)).ok();
        *sizes.borrow_mut().entry(case.clone()).or_insert_with(|| count().map(|stats| stats.nodes))
    };
    let own = P::COUNTABLE_PROFILE.and_then(|name| Generator::<P>::of_profile(seed, name));
    let (has_own, hard) = (own.is_some(), own.unwrap_or_else(|| Generator::hard(seed)));
    let hardest = hard.case_at(0, Scale::FULL);
    let generator = if has_own || size(&hardest).is_some() { hard } else { Generator::mixed(seed) };
    let drawn = || (0..MOST_TRIED).map(|index| generator.case_at(index, Scale::FULL));
    let suits = |case: &P, too_few: u64, most: u64| {
        let tuned =
            || Tuned::<P>::default().value(&case.position(), Window::FULL, Budget::nodes(most));
        case.dimensions()[0] >= hardest.dimensions()[0]
            && LIKELY_COSTS.contains(&case.cost())
            && tuned().is_ok_and(|searched| searched.stats.nodes > too_few)
            && size(case) >= Some(LEAST_NAIVE_NODES)
    };
    let suiting = |too_few, most| drawn().filter(move |case| suits(case, too_few, most));
    let Range { start: few, end: most } = P::TUNED_NODES;
    let mut tops = Vec::from_iter(suiting(few, most).take(LADDERS));
    if tops.is_empty() {
        // The whole game is smaller than that.
        tops.extend(drawn().filter(|case| case.depth() == P::LIMITS[0].1).take(LADDERS));
    }
    let today = Vec::from_iter(tops.into_iter().flat_map(ladder).map(AnyCase::new));
    let Some(stored) = stored.filter(|stored| !(stored.is_of)(&today)) else { return today };
    // An earlier version's search took other numbers of nodes, so its choice is sought within looser
    // limits, and at last with no lower one. Each comes with the most positions to try.
    let mut looser = vec![(few - few / 8, most + most / 8, 20), (few / 2, 2 * most, 40)];
    if most > RELEASED_LIMIT {
        looser.push((few, RELEASED_LIMIT + RELEASED_LIMIT / 5, 400));
    }
    looser.push((0, 3 * most, 2000));
    let sought = |(too_few, most, tried)| stored.among(suiting(too_few, most).take(tried));
    looser.into_iter().find_map(sought).unwrap_or(today)
}

impl Stored<'_> {
    /// Its five positions, if they are among these. Their naive trees add up to its row for
    /// minimax, so each new candidate is tried with every two pairs that make up the rest.
    fn among<P: Format>(&self, candidates: impl Iterator<Item = P>) -> Option<Vec<AnyCase>> {
        let plus = |one: Size, other: Size| [one[0] + other[0], one[1] + other[1]];
        let mut seen = Vec::<(Size, Vec<AnyCase>)>::new();
        let mut pairs = FxHashMap::<Size, Vec<[usize; 2]>>::default();
        for (last, cases) in candidates.map(ladder).enumerate() {
            let counted = |case: &P| count_tree(&case.position(), Budget::nodes(self.budget));
            let each = cases.iter().map(counted).map(|size| size.unwrap_or_else(|bound| bound));
            let size = each.map(|size| [size.nodes, size.leaves]).fold([0, 0], plus);
            seen.push((size, cases.into_iter().map(AnyCase::new).collect()));
            for (&sum, firsts) in &pairs {
                let rest = [0, 1].map(|part| self.naive[part].wrapping_sub(plus(size, sum)[part]));
                for &[third, fourth] in pairs.get(&rest).into_iter().flatten() {
                    for &[first, second] in firsts.iter().filter(|pair| pair[1] < third) {
                        let places: [usize; LADDERS] = [first, second, third, fourth, last];
                        let cases = places.map(|place| seen[place].1.clone()).concat();
                        if (self.is_of)(&cases) {
                            return Some(cases);
                        }
                    }
                }
            }
            for (place, (earlier, _)) in seen[..last].iter().enumerate() {
                pairs.entry(plus(*earlier, size)).or_default().push([place, last]);
            }
        }
        None
    }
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
