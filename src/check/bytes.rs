//! Reads a fuzzer's bytes as a series, so that a small change in them is a small change in it.
//!
//! | Bytes | Choose |
//! |---|---|
//! | 1 | The start. With a generator, 4 more are its number |
//! | 1 | The depth, from the full one down |
//! | 1 | How many questions follow the first, as in a game |
//! | 2 for each of 4 questions | The step to it, and its windows |
//! | The rest | A move each, or two for a move among over 256. One that outlasts the game picks one of its turns |
//!
//! A byte that is missing is 0.

use rand::RngExt;

use super::enough::NOTHING_COMPARED;
use super::plan::Plan;
use super::question::{Call, PRUNED, Question};
use super::walk::{Playable, Walk};
use crate::mix::stream;
use crate::reference::Halt;
use crate::search::{Budget, MAX_PLIES};

const QUESTIONS: usize = 4;
/// With a generator, the bytes below this choose a listed start.
const LISTED_BELOW: u8 = 32;

#[derive(Clone, Copy)]
struct Bytes<'a>(&'a [u8]);

impl Bytes<'_> {
    fn take<const N: usize>(&mut self) -> [u8; N] {
        [(); N].map(|()| self.0.split_off_first().map_or(0, |&byte| byte))
    }

    /// A place below `count`, if any bytes are left.
    fn choose(&mut self, count: usize) -> Option<usize> {
        self.0.first()?;
        let number =
            if count > 256 { u16::from_le_bytes(self.take()) } else { self.take::<1>()[0].into() };
        Some(usize::from(number) % count)
    }
}

/// When a game may end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MayEnd {
    Freely,
    /// A move that would end it gives way to the next that does not.
    Late,
}

/// Any bytes give at least one question, unless the check itself has none to ask.
pub fn read<R: Playable>(plan: &Plan<R>, bytes: &[u8]) -> Result<Vec<Question<R>>, String> {
    let (&Plan { rules, settings, .. }, mut bytes) = (plan, Bytes(bytes));
    let (listed, [start]) = (rules.listed_starts(), bytes.take());
    let made = rules.has_generator().then(|| listed + u64::from(u32::from_le_bytes(bytes.take())));
    let start = made.filter(|_| start >= LISTED_BELOW).unwrap_or(u64::from(start) % listed);
    let [less, more] = bytes.take();
    let steps = [(); QUESTIONS].map(|()| bytes.take::<2>());
    let depth =
        settings.limit().map_or(settings.depth, |full| full - u32::from(less) % full.max(1));

    let budget = settings.stop.with_nodes(settings.nodes.unwrap_or(plan.most_cheap_nodes()));
    let (reader, mut why) = (Reader { plan, depth, budget }, NOTHING_COMPARED.to_owned());
    // A game may end while too much is left to search, or a start may leave nothing. That must not
    // stop a fuzzer, so the last tries do not depend on the bytes.
    let own = [(start, MayEnd::Freely, bytes), (start, MayEnd::Late, bytes)];
    let others = (0..listed).map(|start| (start, MayEnd::Late, Bytes(&[])));
    for (start, may_end, bytes) in own.into_iter().chain(others) {
        let (line, chosen) = reader.line(Walk::at_start(rules, start)?, bytes, may_end);
        match reader.fitting(&line, chosen) {
            Some(first) => {
                return Ok(reader.series(first, &steps[..=usize::from(more) % QUESTIONS]));
            }
            None if line.is_empty() => {}
            None => why = plan.too_large_for(1, budget.node_limit()),
        }
    }
    Err(why)
}

struct Reader<'a, 'b, R: Playable> {
    plan: &'a Plan<'b, R>,
    depth: u32,
    budget: Budget<'a>,
}

impl<R: Playable> Reader<'_, '_, R> {
    /// The solver's turns in a game, and the place of the last that the bytes reach.
    /// Without a depth, the game then goes on to its end, where there is less to search.
    fn line(
        &self,
        mut walk: Walk<R>,
        mut bytes: Bytes,
        may_end: MayEnd,
    ) -> (Vec<Question<R>>, usize) {
        let (Plan { rules, settings, .. }, mut random) = (self.plan, stream(0, 0));
        let (mut line, mut chosen) = (Vec::new(), 0);
        for _ in 0..MAX_PLIES {
            let question = Question::new(walk.clone(), self.depth, PRUNED);
            line.extend(Some(question).filter(|question| question.can_be_asked(rules)));
            let moves = rules.moves(&walk.position);
            if moves.is_empty()
                || (bytes.0.is_empty() && line.len() > chosen && settings.limit().is_some())
            {
                break;
            }
            let choice = bytes.choose(moves.len()).inspect(|_| chosen = line.len());
            let choice = choice.unwrap_or_else(|| random.random_range(0..moves.len()));
            let ends = |&choice: &usize| {
                rules.after(&walk.position, &moves[choice]).is_ok_and(|next| rules.is_over(&next))
            };
            let mut round = (choice..moves.len()).chain(0..choice);
            let choice =
                round.find(|choice| may_end == MayEnd::Freely || !ends(choice)).unwrap_or(choice);
            // A move that fails is reported by asking about the position before it.
            let Ok(next) = rules.after(&walk.position, &moves[choice]) else { break };
            walk = walk.then(choice, &moves[choice], next);
        }
        // If the game ended with bytes to spare, the next one picks a turn. Otherwise most long
        // inputs would ask about the game's last move.
        let chosen =
            bytes.choose(line.len().max(1)).unwrap_or(chosen.min(line.len().saturating_sub(1)));
        (line, chosen)
    }

    /// The chosen question, or else the nearest to it that the reference can afford: a shallower
    /// one if there is a depth, and a later one if not.
    fn fitting(&self, line: &[Question<R>], chosen: usize) -> Option<Question<R>> {
        let (wanted, fits) = (line.get(chosen)?, |question: &Question<R>| self.fits(question));
        if fits(wanted) {
            Some(wanted.clone())
        } else if self.plan.settings.limit().is_some() {
            (1..wanted.depth).map(|depth| wanted.with_depth(depth)).take_while(fits).last()
        } else {
            line[chosen + 1..].iter().rev().cloned().take_while(fits).last()
        }
    }

    /// A question at which the rules fail is asked, since that is how it gets reported.
    fn fits(&self, question: &Question<R>) -> bool {
        !matches!(
            question.truth(self.plan.rules, self.plan.settings, self.budget),
            Err(Halt::Stopped(_))
        )
    }

    fn series(&self, first: Question<R>, steps: &[[u8; 2]]) -> Vec<Question<R>> {
        let mut questions = vec![first];
        for &[step, _] in &steps[1..] {
            let last = &questions[questions.len() - 1];
            let next = self.plan.draw(stream(step.into(), 0)).follow_up(last, self.depth);
            let Some(next) = next.filter(|next| self.fits(next)) else { break };
            questions.push(next);
        }
        for (question, &[_, windows]) in questions.iter_mut().zip(steps) {
            if self.plan.settings.windows {
                question.calls = calls(windows.into());
            }
        }
        questions
    }
}

/// One call or two, under any of the windows.
fn calls(number: usize) -> Vec<Call> {
    let kinds = Call::ALL.len();
    let second = (number / kinds % (kinds + 1)).checked_sub(1);
    [number % kinds].into_iter().chain(second).map(|kind| Call::ALL[kind]).collect()
}
