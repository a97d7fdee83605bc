//! The puzzles on which edits to a wrong player are tried.

use rustc_hash::FxHashMap;

use super::{Arena, Effort, Harm, Record, Referee, Supply, Turn};
use crate::core::{Fix, Stopped};
use crate::draw::Setup;
use crate::judge::{AskError, CASE_LENGTH, CaseName, Marker, Mending, Sort};

impl<R: Arena> Referee<'_, R> {
    /// Has `mend` look for a fix of the turn that failed.
    pub fn mend(
        &self,
        failed: &Turn<R>,
        mending: Mending,
        mend: impl FnOnce(Mending, &mut dyn Marker) -> Option<Fix>,
    ) -> Option<Fix> {
        let options = &Mending { options: self.setup.options, ..mending }.trial_options();
        let referee = Referee::new(Setup { options, ..self.setup }, self.player, self.depth);
        let (supply, cases) = (Supply::new(referee.setup, referee.depth), FxHashMap::default());
        mend(mending, &mut Puzzles { referee: &referee, failed, supply, cases })
    }
}

struct Puzzles<'a, R: Arena> {
    referee: &'a Referee<'a, R>,
    failed: &'a Turn<'a, R>,
    supply: Supply<'a, R>,
    cases: FxHashMap<CaseName, Vec<Turn<'a, R>>>,
}

impl<R: Arena> Marker for Puzzles<'_, R> {
    /// All puzzles are near the end of a game, and of the full size.
    fn draw(&mut self, case: CaseName) -> usize {
        let rules = self.referee.setup.rules;
        let turns = if case == (CaseName { sort: Sort::Found, number: 0 }) {
            let game = Record::replayed(rules, &self.failed.walk);
            Vec::from_iter(game.map(|game| Turn { walk: game.end, ..*self.failed }))
        } else {
            let dealt = std::iter::from_fn(|| self.supply.deal().ok()?).take(CASE_LENGTH);
            dealt.map(|it| Turn { rules, walk: it.puzzle.walk, follows: false }).collect()
        };

        self.cases.entry(case).or_insert(turns).len()
    }

    fn mark(&mut self, case: CaseName) -> usize {
        let (fastest, mut right) = (self.referee.setup.options.fastest, 0);
        for turn in self.cases.get(&case).into_iter().flatten() {
            match self.referee.put(turn, 0, Effort::Quick) {
                Ok(Some(miss)) if miss.harm != Harm::Harmless || fastest => {}
                // It is not asked where it could not have been in the check.
                Ok(_) | Err(AskError::Stopped(Stopped::Nodes)) => right += 1,
                Err(error @ AskError::Wrong(_)) if !error.is_stall() => {}
                Err(_) => break,
            }
        }
        right
    }
}
