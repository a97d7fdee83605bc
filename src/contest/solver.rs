//! Solves one case with the search that the user chose, and explains its value.

use super::{AnyCase, Format};
use crate::cases::Tuned;
use crate::core::{Budget, Columns, Game, Score, Side, Stopped, Window};
use crate::reference::{Memo, minimax};
use crate::search::SpareCores;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum SolverKind {
    /// The built-in search, with every technique
    Alphabeta,
    /// Minimax with a cache and no pruning
    Memo,
    /// Minimax with no cache and no pruning
    Minimax,
}

/// Gives what the judge expects for a case.
pub type AnySolver = Box<dyn FnMut(&AnyCase, Budget) -> Result<Score, Stopped>>;

/// The search of some kind. It keeps what it learns from one case to the next.
pub struct CaseSolver<P: Format> {
    kind: SolverKind,
    tuned: Tuned<P>,
    memo: Memo<P::Position>,
    /// A long alpha-beta search uses these too.
    spare: SpareCores,
}

impl<P: Format> CaseSolver<P> {
    pub fn new(kind: SolverKind, spare: SpareCores) -> Self {
        Self { kind, tuned: Tuned::<P>::default(), memo: Memo::default(), spare }
    }

    /// The case's value, as far as the judge's output tells values apart.
    pub fn printed(&mut self, case: &P, budget: Budget) -> Result<Score, Stopped> {
        Ok(case.printed(self.search(&case.position(), case.told_apart(), budget)?))
    }

    fn search(
        &mut self,
        position: &P::Position,
        window: Window,
        budget: Budget,
    ) -> Result<Score, Stopped> {
        let searched = match self.kind {
            SolverKind::Alphabeta => self.tuned.value_on(&self.spare, position, window, budget),
            SolverKind::Memo => self.memo.solve(position, budget),
            SolverKind::Minimax => minimax(position, budget),
        };
        Ok(searched?.value)
    }

    pub fn explain(&mut self, case: &P, number: usize, budget: Budget) -> Result<String, Stopped> {
        let position = case.position();
        let value = self.search(&position, Window::FULL, budget)?;
        let view = match position.side_to_move() {
            Side::First => "",
            Side::Second => ", where the side to move wants it low",
        };
        let answer = AnyCase::new(case.clone()).line(value, number);
        let mut text = format!("{}\n\nValue: {value}{view}\nAnswer: {answer}\n", case.draw());
        let mut worths = Vec::new();
        for mv in position.moves() {
            worths.push((
                self.search(&position.play(&mv), Window::FULL, budget)?,
                case.describe(&mv),
            ));
        }
        if !worths.is_empty() {
            worths.sort_by_cached_key(|&(worth, _)| {
                -i64::from(worth) * i64::from(position.side_to_move().sign())
            });
            let mut table = Columns::new(["value", "first move"]);
            worths.into_iter().for_each(|(worth, mv)| table.push([worth.to_string(), mv]));
            let line = case.steps(&self.tuned.solve_on(&self.spare, &position, budget)?.line);
            text += &format!("\n{table}\nBest line:\n");
            text.extend((1..).zip(line).map(|(ply, step)| format!("{ply:>3}. {}\n", step.text)));
        }
        Ok(text)
    }
}
