//! A case of any shipped game. All that runs programs works on these, and so is compiled only once.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use super::{AnyGame, CaseSolver, Format, SolverKind, any_game};
use crate::campaign::Shrink;
use crate::cases::{Dimension, Form, Tuned, ladder, lightened};
use crate::core::{Budget, Frame, Game, Random, Score, Step, Stopped};
use crate::reference::{Oracle, Plain, Reference, minimax};
use crate::search::SpareCores;
use crate::text::{ReadError, Reader};

#[derive(Clone, Debug)]
pub struct AnyCase(Arc<dyn CaseOfAnyGame>);

/// The methods of [`Shrink`], `Case`, [`Format`] and `Drawing` that are needed without the type.
pub trait CaseOfAnyGame: Any + Debug + Send + Sync {
    fn game(&self) -> &'static dyn AnyGame;
    fn equals(&self, other: &AnyCase) -> bool;
    fn measures(&self) -> Vec<u64>;
    fn steps_down(&self) -> Box<dyn Iterator<Item = AnyCase> + '_>;
    fn step_sideways(&self, random: &mut Random) -> AnyCase;
    fn has_many_parts(&self) -> bool;
    fn cost(&self) -> u64;
    fn lighter(&self) -> Option<AnyCase>;
    fn lightened(&self, cost: u64) -> AnyCase;
    fn ladder(&self) -> Vec<AnyCase>;
    fn successors(&self) -> Vec<AnyCase>;
    /// How many moves it has.
    fn width(&self) -> usize;
    fn dimensions(&self) -> Vec<Dimension>;
    fn is_full(&self) -> bool;
    fn within(&self, form: Form) -> AnyCase;
    fn write(&self, text: &mut String);
    fn stated(&self) -> Option<Score>;
    fn printed(&self, value: Score) -> Score;
    fn outcome(&self, value: Score) -> String;
    fn read_answer(&self, reader: &mut Reader, number: usize) -> Result<Score, ReadError>;

    fn draw(&self) -> String;
    fn frames(&self, line: &[Step]) -> Vec<Frame>;
    /// The board, the value of every first move, and the best line. The judge's output calls it case `number`.
    fn explain(
        &self,
        kind: SolverKind,
        spare: SpareCores,
        number: usize,
        budget: Budget,
    ) -> Result<String, Stopped>;
    /// By the tuned solver.
    fn best_line(&self, budget: Budget) -> Result<Vec<Step>, Stopped>;
    /// The value by a reference that prunes nothing.
    fn unpruned(&self, budget: Budget) -> Result<(Score, Reference), Stopped>;
    /// Whether its whole tree has at most `nodes`. Its cost is only an estimate of that.
    fn is_within(&self, nodes: u64) -> bool;
}

#[derive(Debug)]
struct Typed<P>(P);

impl AnyCase {
    pub fn new<P: Format>(case: P) -> Self {
        Self(Arc::new(Typed(case)))
    }

    /// The case itself, for code that knows its game.
    pub fn get<P: Format>(&self) -> &P {
        &(&*self.0 as &dyn Any).downcast_ref::<Typed<P>>().expect("one run has one game").0
    }

    /// The judge's line, if it is case `number`, from 1.
    pub fn line(&self, value: Score, number: usize) -> String {
        self.game().label(number) + &self.outcome(value)
    }

    pub fn answer(&self, value: Score) -> String {
        self.line(value, 1)
    }

    pub fn depth(&self) -> u64 {
        self.dimensions()[0].1
    }
}

impl Deref for AnyCase {
    type Target = dyn CaseOfAnyGame;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for AnyCase {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Shrink for AnyCase {
    fn size(&self) -> Vec<u64> {
        self.measures()
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        self.steps_down()
    }

    fn is_large(&self) -> bool {
        self.has_many_parts()
    }

    fn varied(&self, random: &mut Random) -> Self {
        self.step_sideways(random)
    }
}

impl<P: Format> CaseOfAnyGame for Typed<P> {
    fn game(&self) -> &'static dyn AnyGame {
        any_game::<P>()
    }

    fn equals(&self, other: &AnyCase) -> bool {
        self.0 == *other.get()
    }

    fn measures(&self) -> Vec<u64> {
        self.0.size()
    }

    fn steps_down(&self) -> Box<dyn Iterator<Item = AnyCase> + '_> {
        Box::new(self.0.smaller().map(AnyCase::new))
    }

    fn step_sideways(&self, random: &mut Random) -> AnyCase {
        AnyCase::new(self.0.varied(random))
    }

    fn has_many_parts(&self) -> bool {
        self.0.is_large()
    }

    fn cost(&self) -> u64 {
        self.0.cost()
    }

    fn lighter(&self) -> Option<AnyCase> {
        self.0.lighter().map(AnyCase::new)
    }

    fn lightened(&self, cost: u64) -> AnyCase {
        AnyCase::new(lightened(self.0.clone(), cost))
    }

    fn ladder(&self) -> Vec<AnyCase> {
        ladder(self.0.clone()).into_iter().map(AnyCase::new).collect()
    }

    fn successors(&self) -> Vec<AnyCase> {
        self.0.successors().into_iter().map(AnyCase::new).collect()
    }

    fn width(&self) -> usize {
        self.0.position().moves().len()
    }

    fn dimensions(&self) -> Vec<Dimension> {
        self.0.dimensions()
    }

    fn is_full(&self) -> bool {
        self.0.is_full()
    }

    fn within(&self, form: Form) -> AnyCase {
        AnyCase::new(self.0.clone().within(form))
    }

    fn write(&self, text: &mut String) {
        self.0.write(text);
    }

    fn stated(&self) -> Option<Score> {
        self.0.stated()
    }

    fn outcome(&self, value: Score) -> String {
        self.0.outcome(value)
    }

    fn read_answer(&self, reader: &mut Reader, number: usize) -> Result<Score, ReadError> {
        self.0.read_answer(reader, number)
    }

    fn explain(
        &self,
        kind: SolverKind,
        spare: SpareCores,
        number: usize,
        budget: Budget,
    ) -> Result<String, Stopped> {
        CaseSolver::new(kind, spare).explain(&self.0, number, budget)
    }

    fn printed(&self, value: Score) -> Score {
        self.0.printed(value)
    }

    fn draw(&self) -> String {
        self.0.draw()
    }

    fn frames(&self, line: &[Step]) -> Vec<Frame> {
        self.0.frames(line)
    }

    fn best_line(&self, budget: Budget) -> Result<Vec<Step>, Stopped> {
        Ok(self.0.steps(&Tuned::<P>::default().solve(&self.0.position(), budget)?.line))
    }

    fn unpruned(&self, budget: Budget) -> Result<(Score, Reference), Stopped> {
        Oracle::new(&Plain::RULES, budget).unpruned(&self.0.position(), self.0.cost())
    }

    fn is_within(&self, nodes: u64) -> bool {
        minimax(&self.0.position(), Budget::nodes(nodes)).is_ok()
    }
}
