//! A client's search, as the solver of a check.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::wire::Chosen;
use super::{
    Ancestry, Client, Move, Position, Refusal, Remote, follow_client, left_unchanged, spaced, wire,
};
use crate::campaign::Reply;
use crate::core::{Budget, Dialect, Discrepancy, Fix, Verdict, Window};
use crate::draw::{Calling, ENDLESS, Query, Question, Setup, SourceLine, scout_among};
use crate::judge::{Answer, Engine, Marker, Memory, Mending, Sight, Solver, too_late};

/// A seed fits a signed integer of 32 bits, so a client in any language can use it.
const SEED_BITS: u32 = 31;

pub fn seed(luck: u64) -> u64 {
    luck >> (u64::BITS - SEED_BITS)
}

impl Refusal {
    /// How a search failed, or else why there can be no verdict.
    pub fn failure(self, patience: Duration) -> Result<Discrepancy, String> {
        let failed = |verdict, actual: &str| Discrepancy::new(verdict, "an answer", actual);
        Ok(match self {
            Self::Unable(why) => return Err(why),
            Self::Bad(result) => failed(Verdict::BadOutput, &result),
            Self::Raised(error) => {
                let (summary, trace) = error.split_once('\n').unwrap_or((&error, ""));
                failed(Verdict::RuntimeError, summary).noting(trace)
            }
            Self::Late(place) => too_late(patience).noting(place),
            Self::Lost(fault) => {
                failed(fault.verdict, &format!("the adapter {}", fault.deed)).noting(fault.printed)
            }
        })
    }
}

impl Solver<Self> for Remote {
    fn memory(&self) -> Memory {
        if self.hello.is_fresh { Memory::Fresh } else { Memory::Kept }
    }

    fn engine(&self) -> Engine<'_, Self> {
        let mut is_first = true;
        Box::new(move |position, query| self.search(position, query, std::mem::take(&mut is_first)))
    }

    fn is_traced(&self) -> bool {
        self.hello.is_traced
    }

    fn start_anew(&self, position: &Position) -> bool {
        let is_adapter = self.dialect == Dialect::Flags;
        if is_adapter {
            position.client().end();
        }
        is_adapter
    }

    fn watching(&self, position: &Position, work: &mut dyn FnMut()) -> Vec<SourceLine> {
        position.client().extra(true, "watch");
        work();
        position.client().source_lines("lines").concat()
    }

    fn solving_ahead(
        &self,
        setup: Setup<Self>,
        questions: Vec<&Question<Self>>,
        budget: Budget,
        work: &mut dyn FnMut(),
    ) {
        if !self.may_have_twins() || questions.is_empty() {
            return work();
        }
        let questions = &Mutex::new(questions);
        self.with_twins(|is_sound| _ = scout_among(setup, questions, budget, is_sound), work);
    }

    fn sight(&self, position: &Position, query: Query) -> Option<Sight<Move>> {
        let client = self.hello.sees_lines.then(|| position.client())?;
        client.extra(true, "sight");
        let (reply, mut texts) =
            (self.engine()(position, query), client.extra(true, "seen").into_iter());
        let signs = texts.next()?;
        let [is_whole, reads_clock, deepens, rates_otherwise] =
            ["whole", "clock", "deepens", "rating"].map(|it| signs.contains(it));
        Some(Sight {
            reply: reply.ok(),
            seen: texts.collect(),
            is_whole,
            reads_clock,
            deepens,
            rates_otherwise,
        })
    }

    fn mend(&self, mending: Mending, marker: &mut dyn Marker) -> Option<Fix> {
        follow_client(&self.clients, mending, marker)
    }

    fn callings(&self) -> Vec<Calling> {
        self.clients.mine().callings(self.hello)
    }

    fn call_as(&self, calling: Option<&Calling>) {
        let request = format!("call {}", calling.map_or(0, |calling| calling.number));
        self.clients.mine().extra(self.hello.has_callings, &request);
    }
}

impl Remote {
    fn search(&self, position: &Position, query: Query, is_first: bool) -> Answer<Move> {
        let patience = query.patience;
        let Ok(view) = position.hold().and_then(|()| position.view()) else {
            return Err(self.give_up("a position could not be reached a second time. The rules must answer alike each time".into()));
        };
        let (client, moves) = (position.client(), view.moves.unwrap_or(0));
        if is_first && let Some(variant) = &self.variant {
            self.choose(client, variant, query)?;
        }
        let is_fresh = is_first && self.variant.is_none();
        let copy = Position::new(Arc::clone(client), Ancestry::Search);
        let Window { alpha, beta } = query.narrow.unwrap_or_else(Window::unbounded);
        // The seed goes with the position, so that a finding replays alone.
        let seed = seed(position.path() ^ query.attempt.reverse_bits());
        let is_traced = self.hello.is_traced;
        let most = if is_traced { format!(" {}", query.traced_nodes) } else { String::new() };
        let request = format!(
            "search {} {} {} {alpha} {beta} {seed} {} {:.3}{most}\n",
            copy.handle(),
            position.handle(),
            query.depth.min(ENDLESS),
            if is_fresh { "fresh" } else { "-" },
            patience.as_secs_f64()
        );
        let begun = Instant::now();
        let answer = client.ask(&request, patience, |reply| wire::answer(reply, moves));
        let mut reply = Reply::choice(None);
        reply.time = begun.elapsed();
        let answer = answer
            .map_err(|refusal| refusal.failure(patience).unwrap_or_else(|why| self.give_up(why)))?;
        copy.mark_held();
        if is_traced && query.traced_nodes > 0 {
            let read = |reply: &str| wire::trace(reply, query.traced_nodes);
            let trace = client.ask("trace\n", client.patience(0), read);
            reply.trace = trace.map_err(|refusal| self.give_up(refusal.reason()))?;
        }
        if !self.may_change {
            left_unchanged(self, position, &copy)?;
        }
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
        let places = spaced(variant);
        let request = format!("use {}{places}\n", if query.wants_nodes { "count" } else { "-" });
        let chosen = client.ask(&request, client.patience(0), |_| Ok(()));
        chosen.map_err(|refusal| self.give_up(refusal.reason()))
    }

    /// Ends the check. What is returned is never reported.
    fn give_up(&self, why: String) -> Discrepancy {
        self.clients.fail(why.clone());
        Discrepancy::new(Verdict::OwnFault, "an answer", why)
    }
}
