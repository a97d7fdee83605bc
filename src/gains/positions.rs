//! The positions on which variants are measured.
//!
//! A stored baseline names them by their seed, so what is drawn must never change, and the clock
//! has no say in it.

use rustc_hash::FxHashSet;

use crate::core::{MAX_PLIES, Stopped, combine, digest};
use crate::draw::{
    Draw, Drawn, Extent, PRUNED, Plan, Playable, Question, Setup, SizeLimits, replay,
};
use crate::judge::NOTHING_COMPARED;
use crate::reference::{Halt, Method, Rules};

const POSITIONS: u64 = 20;
/// A small game may not have enough positions, so drawing ends after this many tries for each.
const TRIES: u64 = 4;
/// If more than one in this many is too large, the others are not typical.
const SKIP_ONE_IN: u64 = 5;

pub struct Positions<R: Rules> {
    pub questions: Vec<Question<R>>,
    /// How many more were too large for the reference.
    pub skipped: u64,
}

/// The starts, and then typical positions. No two are reached by the same moves.
pub fn measured_positions<R: Playable>(setup: Setup<R>) -> Result<Positions<R>, String> {
    let Setup { rules, options } = setup;
    let listed = rules.listed_starts();
    let wanted = options.run.positions.unwrap_or(POSITIONS.max(listed));
    // The whole tree from the one start of a game would outweigh all the others.
    let starts = if options.limit().is_some() || listed > 1 || wanted == 1 { listed } else { 0 };
    let mut drawn = Positions { questions: Vec::new(), skipped: 0 };
    let mut seen = FxHashSet::default();
    let mut skipped_starts = 0;
    for number in 0..wanted.saturating_mul(TRIES).saturating_add(starts) {
        if drawn.questions.len() as u64 == wanted {
            break;
        }
        let draw = &mut Draw::seeded(setup, options.run.seed, number);
        let first = if number < starts { draw.start(number)? } else { typical(draw)? };
        let is_new = |question: &Question<R>| {
            seen.insert((question.walk.start, question.walk.choices.clone()))
        };
        let Some(question) = std::iter::successors(first, |last| draw.later(last)).find(is_new)
        else {
            continue;
        };
        match question.truth(setup, setup.stop()) {
            Err(Halt::Stopped(Stopped::Nodes | Stopped::Depth)) => {
                drawn.skipped += 1;
                skipped_starts += u64::from(number < starts);
            }
            // Where the rules fail, asking is how that gets reported.
            _ => drawn.questions.push(question),
        }
        if drawn.skipped - skipped_starts > wanted / SKIP_ONE_IN {
            return Err(Plan::new(setup, Extent::Small).too_large(drawn.skipped));
        }
    }
    if drawn.questions.is_empty() { Err(NOTHING_COMPARED.into()) } else { Ok(drawn) }
}

/// Without a depth, even a variant that prunes nothing must be able to solve it.
fn typical<R: Playable>(draw: &mut Draw<R>) -> Drawn<R> {
    let setup @ Setup { rules, options } = draw.setup;
    if options.limit().is_some() {
        return draw.typical();
    }
    let nodes = SizeLimits::nodes(options.budget.unwrap_or(rules.cost().endgame_nodes));
    let whole_tree = Some(setup.most_nodes(Method::Naive) as f64);
    draw.endgame(SizeLimits { whole_tree, longest: MAX_PLIES, ..nodes }, PRUNED)
}

impl<R: Playable> Positions<R> {
    /// The values are part of it: other scores make other cut-offs, and a move is known only by
    /// its place, which another order of the moves gives to another.
    pub fn fingerprint(&self, setup: Setup<R>) -> String {
        let truths = self.questions.iter().filter_map(|one| one.truth(setup, setup.stop()).ok());
        let values = truths.map(|truth| (truth.value.to_f64() as f32).to_bits().into());
        format!("{:016x}", values.fold(digest(&replay::write(&self.questions)), combine))
    }
}
