//! What a campaign tells its caller as it goes.

use std::ops::ControlFlow;
use std::time::Duration;

use super::{Coverage, Suspect};
use crate::core::{Discrepancy, Verdict};

/// An input that has been confirmed to fail.
#[derive(Clone, Debug)]
pub struct Failing<C> {
    /// The index of the case that first showed it.
    pub index: u64,
    /// The input before it was shrunk.
    pub original: Vec<C>,
    /// The input as small as it would go.
    pub input: Vec<C>,
    pub failure: Discrepancy,
    /// How long the campaign had run when the case failed.
    pub after: Duration,
}

impl<C: Clone> Failing<C> {
    /// A finding that is not shrunk, and not yet placed in its campaign.
    pub fn as_seen(input: Vec<C>, failure: Discrepancy) -> Self {
        Self { index: 0, original: input.clone(), input, failure, after: Duration::ZERO }
    }
}

/// Something that the user should hear of, other than a finding.
#[derive(Debug)]
pub enum Event<'a, C> {
    /// A failure with this verdict is confirmed, and is shrunk for at most this long.
    Shrinking(Verdict, Duration),
    /// Shrinking ended before it was done.
    ShrinkingCutShort,
    /// A failure vanished when nothing ran beside it, so the campaign goes on with one job.
    OneJob(Verdict),
    /// The campaign was stopped before this could be confirmed. It is neither a finding nor a pass.
    Unconfirmed(&'a Suspect<C>),
}

/// Is told of findings as they come, so that none is lost if the run dies.
pub trait Observer<C> {
    /// Takes a finding, and says whether to look for more.
    fn found(&mut self, finding: Failing<C>, so_far: &Coverage) -> ControlFlow<()>;

    /// Is called between batches.
    fn progress(&mut self, _so_far: &Coverage) {}

    fn notice(&mut self, _event: Event<C>) {}
}

/// Keeps the first finding, and stops.
impl<C> Observer<C> for Option<Failing<C>> {
    fn found(&mut self, finding: Failing<C>, _: &Coverage) -> ControlFlow<()> {
        *self = Some(finding);
        ControlFlow::Break(())
    }
}
