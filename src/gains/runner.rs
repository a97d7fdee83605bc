//! One variant on the bench: its judged replies, and whether its node counts can be trusted.

use std::fmt::Display;

use super::Rung;
use crate::campaign::Reply;
use crate::core::{Discrepancy, Stopped, grouped};
use crate::draw::{Extent, Plan, Playable, Question, Setup};
use crate::judge::{AskError, Judge, Purpose, Solver};
use crate::reference::Rules;

/// A count that does not repeat is taken this many times to let it settle, and as many again to see if it has.
const SETTLING: usize = 6;
/// Luck alone seldom makes one count this many times as large as all of those.
const MOST_LUCK: u64 = 4;

/// A way to run the search. Rungs with the same switches on share one.
pub struct VariantRunner<'a, R: Rules> {
    /// The first of those rungs, and its place among all.
    pub number: usize,
    pub rung: &'a Rung,
    pub judge: Judge<'a, R>,
    /// The first question that it got wrong. It is asked no more after that.
    pub wrong: Option<(Question<R>, Discrepancy)>,

    /// Whether its counts vary, as they do if it shuffles its moves.
    pub is_random: bool,
    /// On any one question.
    most_nodes: u64,
}

impl<'a, R: Playable> VariantRunner<'a, R> {
    pub fn new(
        setup: Setup<'a, R>,
        number: usize,
        rung: &'a Rung,
        solver: &'a dyn Solver<R>,
    ) -> Self {
        let judge = Judge::new(Plan::new(setup, Extent::Small), solver);
        Self { number, rung, judge, wrong: None, is_random: false, most_nodes: 0 }
    }

    /// Its reply, unless it is wrong here or was before.
    pub fn ask(
        &mut self,
        question: &Question<R>,
        purpose: Purpose,
    ) -> Result<Option<Reply<R::Move>>, String> {
        if self.wrong.is_some() {
            return Ok(None);
        }
        let why = match self.judge.reply(question, purpose) {
            Ok(reply) => return Ok(Some(reply)),
            Err(AskError::Wrong(failure)) => {
                self.wrong = Some((question.clone(), failure));
                return Ok(None);
            }
            Err(AskError::Stopped(Stopped::Nodes | Stopped::Depth)) => self.judge.plan.too_large(1),
            Err(error) => error.reason(),
        };
        Err(self.named(why))
    }

    pub fn count(&mut self, question: &Question<R>) -> Result<Option<u64>, String> {
        let Some(reply) = self.ask(question, Purpose::Counting)? else { return Ok(None) };
        let nodes = reply.nodes.ok_or_else(|| self.uncounted())?;
        self.most_nodes = self.most_nodes.max(nodes);
        Ok(Some(nodes))
    }

    /// A table that is kept would answer at the root, and seem to gain everything. Its counts fall
    /// or settle, and those of a random search do neither.
    pub fn recount(&mut self, question: &Question<R>, first: u64) -> Result<(), String> {
        let Some(second) = self.count(question)?.filter(|&again| again != first) else {
            return Ok(());
        };
        let later: Option<Vec<u64>> =
            (0..2 * SETTLING).map(|_| self.count(question)).collect::<Result<_, _>>()?;
        let Some(last) = later.as_ref().map(|later| &later[SETTLING..]) else { return Ok(()) };
        self.is_random = last.iter().any(|&count| count != last[0])
            && last.iter().any(|&count| count >= first / MOST_LUCK);
        if self.is_random {
            return Ok(());
        }
        let ([first, second], name) = ([first, second].map(grouped), &self.rung.name);
        Err(format!(
            "\"{name}\" took {first} nodes, and {second} when it was asked the same again, so its nodes cannot be measured. If it keeps a table between calls, {}",
            self.judge.setup.dialect().how_to_clear()
        ))
    }

    /// Fails if no more than a root was ever counted.
    pub fn has_counted(&self) -> Result<(), String> {
        if self.wrong.is_none() && self.most_nodes <= 1 { Err(self.uncounted()) } else { Ok(()) }
    }

    fn uncounted(&self) -> String {
        let how = self.judge.setup.dialect().how_to_count();
        format!("no nodes of \"{}\" were counted. {how}", self.rung.name)
    }

    pub fn named(&self, why: impl Display) -> String {
        format!("with \"{}\", {why}", self.rung.name)
    }
}
