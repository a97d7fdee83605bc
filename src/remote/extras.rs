//! What the Python package's presets add to a check. It is no part of the published protocol.
//!
//! A client with the trait `extras` answers these requests, and those of [`draws`](super::draws).
//! An empty reply says it has none.
//!
//! | Request | Reply |
//! |---|---|
//! | `notes` | What the reader of any outcome must be told |
//! | `laws` | `PLACES`, `EXPECTED` and `ACTUAL` with tabs between: a law of the course that is broken after the moves in those places |
//!
//! With the trait `puzzles COUNT`, that many [puzzles](crate::check::walk::Playable::puzzles) follow the starts.

use super::game::Remote;
use super::wire::{self, Nonsense};
use crate::campaign::{Discrepancy, Verdict};
use crate::check::checked::Conclusion;
use crate::check::explain::Story;
use crate::check::question::{NAIVE, Question};
use crate::check::walk::Walk;
use crate::reference::NO_LIMIT;

/// The texts of a reply.
pub fn ask(rules: &Remote, request: &str) -> Result<Vec<String>, String> {
    if !rules.hello.has_extras {
        return Ok(Vec::new());
    }
    let client = rules.clients.mine();
    let read =
        |reply: &str| Ok::<_, Nonsense>(reply.split_terminator('\t').map(wire::text).collect());
    client
        .ask(&format!("{request}\n"), client.patience(0), read)
        .map_err(|refusal| refusal.reason())
}

pub fn notes(rules: &Remote) -> Result<Vec<String>, String> {
    ask(rules, "notes")
}

/// The error is a finding, or why there can be none.
pub fn hold_laws(rules: &Remote) -> Result<(), Conclusion<Remote>> {
    let (places, expected, actual) = match &ask(rules, "laws").map_err(Conclusion::NoVerdict)?[..] {
        [] => return Ok(()),
        [places, expected, actual] => (places.clone(), expected.clone(), actual.clone()),
        _ => return Err(Conclusion::NoVerdict("the reply to `laws` breaks the protocol".into())),
    };
    let start = Walk::at_start(rules, 0).map_err(Conclusion::NoVerdict)?;
    let walk = (places.split_whitespace())
        .try_fold(start, |walk, place| walk.choosing(rules, place.parse().ok()?))
        .ok_or_else(|| Conclusion::NoVerdict(format!("expected {expected}, but {actual}")))?;
    let failure = Discrepancy::new(Verdict::RulesDiffer, expected, actual);
    let question = Question::new(walk, NO_LIMIT, NAIVE);
    Err(Conclusion::Found(Box::new(Story::bare(rules, question, failure, 0))))
}
