//! Estimates the size of a tree that is too large to walk.

use rand::seq::IndexedRandom;

use super::{Halt, Level, Node, Rules};
use crate::core::{Budget, MAX_PLIES, Meter, stream};

/// This many moves of each level are played. That is good to a few parts in a hundred.
const SAMPLE: usize = 256;

pub struct Size {
    pub nodes: u64,
    /// The moves of the longest line that was seen.
    pub height: u32,
}

/// Plays a sample of each level's moves, and takes the rest of the level to branch as the sample
/// does. The sample is seeded, so the same tree always gets the same estimate.
pub fn estimate<R: Rules>(
    rules: &R,
    root: &Node<R::Position>,
    budget: Budget,
) -> Result<Size, Halt> {
    let (meter, mut random) = (Meter::new(budget), stream(0, 0));
    let (mut sample, mut width, mut nodes, mut height) = (vec![root.clone()], 1.0, 1.0, 0);
    while (height as usize) < MAX_PLIES {
        let turns = Level::of(rules, &sample)?;
        let plays = turns.plays();
        if plays.is_empty() {
            break;
        }
        width *= plays.len() as f64 / sample.len() as f64;
        (nodes, height) = (nodes + width, height + 1);
        let chosen = Vec::from_iter(plays.sample(&mut random, SAMPLE).copied());
        sample = rules.play_in_time(&chosen, &meter)?;
    }
    Ok(Size { nodes: f64::round(nodes) as u64, height })
}
