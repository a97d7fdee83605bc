//! The case of a check: questions that are put to one engine in turn.

use super::{Call, Playable, Question, Role};
use crate::campaign::Shrink;
use crate::core::{MAX_PLIES, NO_LIMIT};
use crate::reference::Rules;

/// A step of shrinking plays at most this many moves to reach the solver's turn.
const LONGEST_STEP: usize = 6;
/// At a fixed depth nothing else would end the shrinking of a game that goes on.
const LONGEST_WALK: usize = 64;

#[derive(Clone)]
pub struct Series<'a, R: Rules> {
    pub rules: &'a R,
    pub questions: Vec<Question<R>>,
    /// Why it could not be drawn, if it could not.
    pub error: Option<String>,
    /// Whether it is to be reported as it stands, and not shrunk: it is a replay, or it hangs.
    pub is_frozen: bool,
}

/// A call within a series.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CallPlace {
    pub question: usize,
    pub call: usize,
}

impl<'a, R: Playable> Series<'a, R> {
    pub fn new(rules: &'a R, questions: Result<Vec<Question<R>>, String>) -> Self {
        let error = questions.as_ref().err().cloned();
        Self { rules, questions: questions.unwrap_or_default(), error, is_frozen: false }
    }

    fn of(&self, questions: Vec<Question<R>>) -> Self {
        Self { rules: self.rules, questions, error: None, is_frozen: self.is_frozen }
    }

    pub fn last(&self) -> &Question<R> {
        self.questions.last().expect("a series that failed has a question")
    }

    pub fn last_place(&self) -> CallPlace {
        CallPlace { question: self.questions.len() - 1, call: self.last().calls.len() - 1 }
    }

    /// Whether a question gets a new engine. It does if it has a depth and does not follow on from
    /// the one before, since the old engine may rightly remember a deeper search of its position.
    pub fn restarts_at(&self, place: usize) -> bool {
        let question = &self.questions[place];
        place == 0 || (question.role != Role::FollowUp && question.depth != NO_LIMIT)
    }

    /// The first question of the engine that gets this one.
    pub fn restart_before(&self, place: usize) -> usize {
        (0..=place).rfind(|&question| self.restarts_at(question)).unwrap_or(0)
    }

    /// All that the engine had been asked at this call, the call included. None of it is watched.
    pub fn until(&self, place: CallPlace) -> Self {
        let first = self.restart_before(place.question);
        let mut questions = self.questions[first..=place.question].to_vec();
        questions[place.question - first].calls.truncate(place.call + 1);
        questions.iter_mut().for_each(|question| question.is_watched = false);
        self.of(questions)
    }

    /// Its last question, with one call.
    pub fn alone(&self, call: Call) -> Self {
        self.of(vec![self.last().with_calls(vec![call])])
    }

    pub fn last_call(&self) -> Call {
        self.last().calls[self.last_place().call]
    }

    pub fn has_earlier_calls(&self) -> bool {
        self.questions.len() > 1 || self.last().calls.len() > 1
    }

    fn replacing(&self, place: usize, with: Option<Question<R>>) -> Self {
        let mut questions = self.questions.clone();
        questions.splice(place..=place, with);
        self.of(questions)
    }

    fn with_fewer_calls(&self) -> Vec<Self> {
        let end = self.last_place();
        let mut fewer = Vec::new();
        if self.has_earlier_calls() {
            fewer.push(self.alone(self.last_call()));
        }
        fewer
            .extend((2..end.question).rev().map(|first| self.of(self.questions[first..].to_vec())));
        fewer.extend((0..end.question).map(|question| self.replacing(question, None)));
        for (place, question) in self.questions.iter().enumerate() {
            let kept = usize::from(place == end.question);
            for call in (0..question.calls.len() - kept).filter(|_| question.calls.len() > 1) {
                let mut calls = question.calls.clone();
                calls.remove(call);
                fewer.push(self.replacing(place, Some(question.with_calls(calls))));
            }
        }
        fewer
    }

    /// No step lets an earlier question look further than a later one, as the series never did.
    fn shallower(&self) -> Vec<Self> {
        let least = self.questions.iter().map(|question| question.depth).min().unwrap_or(0);
        if least == NO_LIMIT {
            return Vec::new();
        }
        let floor = self.rules.scope().least_depth;
        let all = (floor..least.min(MAX_PLIES as u32)).map(|depth| {
            let less = |question: &Question<R>| question.with_depth(question.depth - least + depth);
            self.of(self.questions.iter().map(less).collect())
        });
        let first = self.questions.first().filter(|first| first.depth > floor);
        let first = first.map(|first| self.replacing(0, Some(first.with_depth(first.depth - 1))));
        all.chain(first.filter(|_| self.questions.len() > 1)).collect()
    }

    /// The same series with one question moved on by a move or two. Two are tried since the same
    /// player is then usually to move. More are played only to reach a turn of the solver.
    fn further(&self, place: usize) -> impl Iterator<Item = Self> {
        let mut level = vec![self.questions[place].clone()];
        let steps = (0..LONGEST_STEP).flat_map(move |moves| {
            level.retain(|question| moves < 2 || !question.can_be_asked(self.rules));
            level = level.iter().flat_map(|question| self.successors(question)).collect();
            level.clone()
        });
        let steps = steps.filter(move |step| self.is_simpler(step, &self.questions[place]));
        steps.map(move |step| self.replacing(place, Some(step)))
    }

    fn successors(&self, question: &Question<R>) -> Vec<Question<R>> {
        let is_depth_fixed = self.rules.scope().is_depth_fixed;
        let after = |(choice, mv)| {
            let next = question.after(self.rules, choice, mv)?;
            Some(if is_depth_fixed { next.with_depth(question.depth) } else { next })
        };
        self.rules.moves_at(&question.root()).iter().enumerate().filter_map(after).collect()
    }

    /// Whether a later position is a step down. At a fixed depth it must not have more moves.
    fn is_simpler(&self, later: &Question<R>, question: &Question<R>) -> bool {
        let width = |question: &Question<R>| self.rules.moves(&question.walk.position).len();
        let is_narrower =
            || later.walk.moves.len() <= LONGEST_WALK && width(later) <= width(question);
        later.can_be_asked(self.rules) && (!self.rules.scope().is_depth_fixed || is_narrower())
    }
}

impl<R: Playable> Shrink for Series<'_, R> {
    fn size(&self) -> Vec<u64> {
        let total = |measure: fn(&Question<R>) -> usize| -> u64 {
            self.questions.iter().map(|question| measure(question) as u64).sum()
        };
        vec![
            total(|question| question.calls.len()),
            total(|question| question.depth as usize),
            u64::MAX - total(|question| question.walk.moves.len()),
        ]
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        let steps = (!self.is_frozen).then(|| {
            let further = (0..self.questions.len()).rev().flat_map(|place| self.further(place));
            self.with_fewer_calls().into_iter().chain(self.shallower()).chain(further)
        });
        steps.into_iter().flatten()
    }

    /// A series has no steps sideways, so random detours would find nothing.
    fn is_large(&self) -> bool {
        true
    }
}
