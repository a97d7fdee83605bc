//! The most and the fewest nodes that plain alpha-beta could take on a position.

use crate::check::question::Question;
use crate::check::settings::Settings;
use crate::check::walk::Playable;
use crate::gains::Basis;
use crate::gains::tally::Sample;
use crate::reference::{Extremes, Halt, Size, extremes, first_proof};

pub struct Limits {
    pub naive: Sample,
    /// A game with chance has none.
    pub perfect: Option<Sample>,
    /// The depth that the search can reach before the game ends.
    pub depth: u32,
}

impl Limits {
    /// They are exact if the estimate of the size is at most `most_nodes`.
    pub fn of<R: Playable>(
        (rules, settings): (&R, &Settings),
        (question, size): (&Question<R>, Size),
        most_nodes: u64,
    ) -> Result<Self, Halt> {
        let (root, stop) = (question.root(), settings.stop);
        let solved = (&root, question.truth(rules, settings, stop)?.value);
        let (Extremes { most, fewest }, basis) = if size.nodes <= most_nodes {
            (extremes(rules, solved, stop)?, Basis::Counted)
        } else {
            let fewest = if rules.has_chance() { None } else { first_proof(rules, solved, stop)? };
            (Extremes { most: size.nodes, fewest }, Basis::Estimated)
        };
        let perfect = fewest.filter(|_| !rules.has_chance()).map(|nodes| Sample::of(nodes, basis));
        Ok(Self { naive: Sample::of(most, basis), perfect, depth: size.height.min(question.depth) })
    }
}
