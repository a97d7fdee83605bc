//! A [`Check`] of a game that is one of the built-in ones too.

use std::fmt::Debug;
use std::time::Instant;

use super::{Check, Mismatch, run_here};
use crate::core::{Game, Model, Options, Outcome, Size, listed};
use crate::draw::{Extent, Native, Plan, Setup};
use crate::explain::Checked;
use crate::judge::{Judge, Passed, Solver};
use crate::players::replayed_law;
use crate::rules::{hold_rules, hold_to_laws};

type Run<'a, G> = dyn Fn(Plan<Native<G>>) -> Checked<Native<G>> + 'a;

/// The built-in game that a check was told of.
#[derive(Clone, Debug, Default)]
pub struct Against {
    name: Option<String>,
    size: Option<(usize, usize)>,
}

/// Which built-in game it is.
impl<G: Game + Debug> Check<G> {
    /// Also checks your rules, by playing them beside those of `"tic-tac-toe"`, `"connect-four"`,
    /// `"gomoku"`, `"othello"` or `"chess"`. Chess needs the feature `chess`.
    ///
    /// A move's `Debug` must name its cell or column by numbers, or in chess its squares. With a
    /// depth, the solver must also take a win and stop a loss, which tests [`Game::score`].
    /// A fuzzer, [`gains`](Self::gains), `hints` and `make_undo` leave all this out.
    pub fn rules(mut self, game: &str) -> Self {
        self.against.name = Some(game.to_owned());
        self
    }

    /// The board of the game that [`rules`](Self::rules) names.
    pub fn size(mut self, rows: usize, columns: usize) -> Self {
        self.against.size = Some((rows, columns));
        self
    }

    /// The stones in a row that win it.
    pub fn in_a_row(mut self, stones: u8) -> Self {
        self.options.in_a_row = Some(stones);
        self
    }

    /// The options, with the built-in game if one was named.
    pub(super) fn with_model(&self) -> Result<Options, String> {
        let unknown = |name| {
            let names = Model::BUILT_IN.map(|model| format!("{:?}", model.name()));
            format!("`.rules({name:?})` names no game. Give it {}", listed(&names, "or"))
        };
        let rules =
            self.against.name.as_ref().map(|name| Model::named(name).ok_or_else(|| unknown(name)));
        let size = self.against.size.map(|(rows, columns)| Size::new(rows, columns));
        Ok(Options { rules: rules.transpose()?, size: size.transpose()?, ..self.options.clone() })
    }

    /// Checks the rules, has `run` check the solver, and then holds that to a player's laws.
    pub(super) fn whole(
        &self,
        solver: &dyn Solver<Native<G>>,
        run: &Run<G>,
    ) -> Result<Passed, Mismatch<G>> {
        let (options, begun) =
            (&self.with_model().map_err(|why| self.no_verdict(why))?, Instant::now());
        let setup = Setup { rules: &self.rules, options };
        let (mut checked, model) = match (replayed_law(options), options.rules) {
            (Some((model, _)), _) => (Checked::of_one_position(), model),
            (None, Some(model)) if options.replay.is_none() => match hold_rules(setup, model) {
                Ok(held) => {
                    let mut checked = run(Plan::new(setup, Extent::Whole));
                    if let Outcome::Passed(passed) = &mut checked.outcome {
                        passed.rules_compared = held.compared;
                    }
                    (checked, model)
                }
                Err(outcome) => return self.conclude(Checked::early(outcome, 0, begun)),
            },
            _ => return self.conclude(run(Plan::new(setup, Extent::Whole))),
        };
        if let Outcome::Passed(_) = checked.outcome {
            let options = &options.but(|it| (it.run.time, it.replay) = (None, None));
            let alone =
                |question| Plan::new(Setup { options, ..setup }, Extent::One(vec![question]));
            let judge = Judge::new(Plan::new(setup, Extent::Small), solver);
            hold_to_laws(&judge, model)
                .add_to(setup, &mut checked, &|it| Some(run_here(alone(it), solver)));
        }
        self.conclude(checked)
    }
}
