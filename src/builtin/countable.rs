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
/// The tuned search must take more nodes than this, or the later techniques would have nothing to show.
const TOO_FEW_TUNED_NODES: u64 = 700;
/// The most nodes in stored baselines of any game. Few trees meet it, so they now have more.
const RELEASED_LIMIT: u64 = 20_000;

/// A baseline of these positions. It names them only by a fingerprint.
pub struct Stored<'a> {
    pub budget: u64,
    /// The nodes and the leaves of its row for minimax.
    pub naive: [u64; 2],
    pub is_of: &'a dyn Fn(&[AnyCase]) -> bool,
}

/// Up to `count` positions of the statement's full depth, each with its shallower forms.
///
/// Their naive trees are too large to run and small enough to count, so every figure is exact.
/// They come from the game's profile for this, or from `hard` if that allows, or else from the
/// default mix. With a baseline of the same seed, they are the ones that it was measured on.
pub fn countable_ladders<P: Format>(
    seed: u64,
    count: usize,
    stored: Option<Stored>,
) -> Vec<AnyCase> {
    let size = |case: &P| {
        count_tree(&case.position(), Budget::nodes(COUNTING_NODES)).ok().map(|stats| stats.nodes)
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
    let mut tops = Vec::from_iter(suiting(TOO_FEW_TUNED_NODES, P::MOST_TUNED_NODES).take(count));
    if tops.is_empty() {
        // The whole game is smaller than that.
        tops.extend(drawn().filter(|case| case.depth() == P::LIMITS[0].1).take(count));
    }
    let today = Vec::from_iter(tops.into_iter().flat_map(ladder).map(AnyCase::new));
    let Some(stored) = stored.filter(|stored| !(stored.is_of)(&today)) else { return today };
    // An earlier version's search took other numbers of nodes, so its choice is sought within looser
    // limits. Each comes with the most positions to try.
    let (few, most) = (TOO_FEW_TUNED_NODES, P::MOST_TUNED_NODES);
    let mut looser = vec![(few - few / 8, most + most / 8, 20), (few / 2, 2 * most, 40)];
    looser.extend((most > RELEASED_LIMIT).then_some((
        few,
        RELEASED_LIMIT + RELEASED_LIMIT / 5,
        400,
    )));
    let sought = |(too_few, most, tried)| stored.among(suiting(too_few, most).take(tried), count);
    looser.into_iter().find_map(sought).unwrap_or(today)
}

impl Stored<'_> {
    /// Its positions, if they are among these. Their naive trees add up to its row for minimax.
    fn among<P: Format>(
        &self,
        candidates: impl Iterator<Item = P>,
        count: usize,
    ) -> Option<Vec<AnyCase>> {
        let (mut ladders, mut sizes) = (Vec::new(), Vec::new());
        for cases in candidates.map(ladder) {
            let counted = |case: &P| count_tree(&case.position(), Budget::nodes(self.budget));
            let each = cases.iter().map(counted).map(|size| size.unwrap_or_else(|bound| bound));
            sizes.push(each.fold([0, 0], |sum, size| [sum[0] + size.nodes, sum[1] + size.leaves]));
            ladders.push(Vec::from_iter(cases.into_iter().map(AnyCase::new)));
            let chosen = |places: &[usize]| {
                let cases =
                    Vec::from_iter(places.iter().rev().flat_map(|&place| ladders[place].clone()));
                (self.is_of)(&cases).then_some(cases)
            };
            if let found @ Some(_) = adding_up(&sizes, self.naive, count, &mut Vec::new(), &chosen)
            {
                return found;
            }
        }
        None
    }
}

/// Tries each way in which `count` of the sizes, the last among them, make up the total.
fn adding_up<T>(
    sizes: &[[u64; 2]],
    total: [u64; 2],
    count: usize,
    places: &mut Vec<usize>,
    try_them: &dyn Fn(&[usize]) -> Option<T>,
) -> Option<T> {
    let last = sizes.last()?;
    let rest = [total[0].checked_sub(last[0])?, total[1].checked_sub(last[1])?];
    places.push(sizes.len() - 1);
    let found = match count {
        1 => (rest == [0, 0]).then(|| try_them(places)).flatten(),
        _ => (1..sizes.len())
            .filter(|&next| count > 2 || sizes[next - 1] == rest)
            .find_map(|next| adding_up(&sizes[..next], rest, count - 1, places, try_them)),
    };
    places.pop();
    found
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
