//! A client's search, as the solver of a check.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::changed;
use super::client::{Client, Refusal};
use super::game::Remote;
use super::lines;
use super::position::{ENDLESS, Move, Origin, Position};
use super::wire::{self, Chosen};
use crate::campaign::{Discrepancy, Reply, Verdict};
use crate::check::Query;
use crate::check::dialect::Dialect;
use crate::check::settings::Settings;
use crate::check::solver::{Answer, Memory, Solver, too_late};
use crate::check::walk::SourceLine;
use crate::search::Window;

/// A seed fits a signed integer of 32 bits, so a client in any language can use it.
const SEED_BITS: u32 = 31;

pub struct Searcher<'a> {
    pub rules: &'a Remote,
    pub settings: &'a Settings,
}

impl Solver<Remote> for Searcher<'_> {
    fn memory(&self) -> Memory {
        if self.rules.hello.is_fresh { Memory::Fresh } else { Memory::Kept }
    }

    fn engine(&self) -> impl FnMut(&Position, Query, Duration) -> Answer<Move> {
        let mut is_first = true;
        move |position, query, patience| {
            self.search(position, query, patience, std::mem::take(&mut is_first))
        }
    }

    fn start_anew(&self, position: &Position) -> bool {
        let is_adapter = self.settings.dialect == Dialect::Flags;
        if is_adapter {
            position.client().end();
        }
        is_adapter
    }

    fn watching<T>(&self, position: &Position, work: impl FnOnce() -> T) -> (T, Vec<SourceLine>) {
        lines::watch(position.client());
        (work(), lines::watched(position.client()))
    }
}

impl Searcher<'_> {
    fn search(
        &self,
        position: &Position,
        query: Query,
        patience: Duration,
        is_first: bool,
    ) -> Answer<Move> {
        let Ok(view) = position.hold().and_then(|()| position.view()) else {
            return Err(self.give_up("a position could not be reached a second time. The rules must answer alike each time".into()));
        };
        let (client, moves) = (position.client(), view.moves.unwrap_or(0));
        if is_first && let Some(variant) = &self.rules.variant {
            self.choose(client, variant, query)?;
        }
        let is_fresh = is_first && self.rules.variant.is_none();
        let copy = Position::new(Arc::clone(client), Origin::Search);
        let Window { alpha, beta } = query.narrow.unwrap_or_else(Window::unbounded);
        // The seed goes with the position, so that a finding replays alone.
        let seed = position.path() >> (u64::BITS - SEED_BITS);
        let is_traced = self.rules.hello.is_traced;
        let most = if is_traced { format!(" {}", query.traced_nodes) } else { String::new() };
        let request = format!(
            "search {} {} {} {alpha} {beta} {seed} {} {:.3}{most}\n",
            copy.handle(),
            position.handle(),
            self.settings.told(query.depth).min(ENDLESS),
            if is_fresh { "fresh" } else { "-" },
            patience.as_secs_f64()
        );
        let begun = Instant::now();
        let answer = client.ask(&request, patience, |reply| wire::answer(reply, moves));
        let mut reply = Reply::choice(None);
        reply.time = begun.elapsed();
        let answer = answer.map_err(|refusal| self.failure(refusal, patience))?;
        copy.mark_held();
        if is_traced && query.traced_nodes > 0 {
            let read = |reply: &str| wire::trace(reply, query.traced_nodes);
            let trace = client.ask("trace\n", client.patience(0), read);
            reply.trace = trace.map_err(|refusal| self.give_up(refusal.reason()))?;
        }
        changed::compare(self.rules, position, &copy)?;
        (reply.value, reply.nodes) = (answer.value, answer.nodes);
        reply.best = answer.chosen.map(|chosen| match chosen {
            Chosen::Legal(place) => Some(Move::Legal(position.clone(), place)),
            Chosen::Illegal(name) => Some(Move::Illegal(name)),
            Chosen::Nothing => None,
        });
        Ok(reply)
    }

    /// Has the client use a variant. It then also clears what its search keeps, so the search need
    /// not be `fresh`, and the clearing is not timed.
    fn choose(&self, client: &Client, variant: &[usize], query: Query) -> Result<(), Discrepancy> {
        let places = String::from_iter(variant.iter().map(|place| format!(" {place}")));
        let request = format!("use {}{places}\n", if query.wants_nodes { "count" } else { "-" });
        let chosen = client.ask(&request, client.patience(0), |_| Ok(()));
        chosen.map_err(|refusal| self.give_up(refusal.reason()))
    }

    fn failure(&self, refusal: Refusal, patience: Duration) -> Discrepancy {
        let failed = |verdict, actual: String| Discrepancy::new(verdict, "an answer", actual);
        let (mut failure, note) = match refusal {
            Refusal::Unable(why) => return self.give_up(why),
            Refusal::Bad(result) => return failed(Verdict::BadOutput, result),
            Refusal::Raised(error) => match error.split_once('\n') {
                Some((summary, trace)) => {
                    (failed(Verdict::RuntimeError, summary.into()), trace.into())
                }
                None => return failed(Verdict::RuntimeError, error),
            },
            Refusal::Late(place) => (too_late(patience), place),
            Refusal::Lost(fault) => {
                (failed(fault.verdict, format!("the adapter {}", fault.deed)), fault.printed)
            }
        };
        failure.notes.extend(Some(note).filter(|note| !note.is_empty()));
        failure
    }

    /// Ends the check. What is returned is never reported.
    fn give_up(&self, why: String) -> Discrepancy {
        self.rules.clients.fail(why.clone());
        Discrepancy::new(Verdict::OwnFault, "an answer", why)
    }
}
