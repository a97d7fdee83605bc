//! Which smaller turns still fail. The player is asked only where it could.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::{Arena, Choice, Duty, Effort, Exam, Turn, identity, is_miss, path};
use crate::campaign::{Coverage, Probe, Sought, Subject};
use crate::core::{Discrepancy, Verdict, combine, stream};

/// Shrinking starts from another puzzle, if one of this many smallest fails too.
const OTHERS: usize = 24;

pub struct Shrinking<'a, 'b, R: Arena> {
    pub exam: &'b Exam<'a, R>,
    pub sought: Sought<'b>,
    /// The positions that did not fail. Many steps lead to the same one.
    pub passed: RefCell<FxHashSet<u64>>,
}

impl<R: Arena> Shrinking<'_, '_, R> {
    fn has_duty(&self, Turn { rules, walk, .. }: &Turn<R>) -> bool {
        let referee = self.exam.referee;
        let mut prover = referee.prover(Effort::None);
        let choice = Choice::at(*rules, &mut prover, &walk.position, referee.depth).ok().flatten();
        let puzzle = choice.map(|mut it| it.puzzle(walk.clone(), 0, &mut stream(path(walk), 0)));
        matches!(puzzle, Some(Ok(puzzle)) if puzzle.duty != Duty::Move)
    }
}

impl<'a, R: Arena> Probe<Turn<'a, R>> for Shrinking<'a, '_, R> {
    type Failure = Discrepancy;

    fn failure(&self, input: &[Turn<'a, R>]) -> Option<Discrepancy> {
        let (Sought { verdict, budget, .. }, seen) = (self.sought, self.exam.seen.borrow());
        // A player that cannot be made to forget still knows the turn before, if that is left out.
        let is_sound = input[0].follows || !seen.has_followed || self.exam.referee.can_forget();
        let could_fail =
            || !seen.has_missed || verdict == Verdict::SlowWin || self.has_duty(&input[0]);
        let Turn { rules, walk, follows } = &input[0];
        let key = combine(identity(*rules, walk), (*follows).into());
        // Each further hang would take as long as the first.
        if verdict == Verdict::TimeLimit
            || budget.check().is_err()
            || !is_sound
            || !self.passed.borrow_mut().insert(key)
        {
            return None;
        }
        let failure =
            could_fail().then(|| self.exam.check(input, &mut Coverage::default(), budget).err())?;
        let failure = failure.filter(|it| (it.verdict, is_miss(it)) == (verdict, seen.has_missed));
        failure.inspect(|_| _ = self.passed.borrow_mut().remove(&key))
    }

    fn unrelated(&self) -> Vec<Turn<'a, R>> {
        let (rules, supply) = (self.exam.referee.setup.rules, self.exam.supply.borrow());
        let mut walks = Vec::from_iter(supply.shelves.sharp().map(|puzzle| &puzzle.walk));
        walks.sort_by_key(|walk| rules.pieces(walk));
        walks
            .into_iter()
            .take(OTHERS)
            .map(|walk| Turn { rules, walk: walk.clone(), follows: false })
            .collect()
    }
}
