//! A Rust function as a subject.

use std::cell::{Cell, RefCell};

use super::{Coverage, Discrepancy, Lane, Subject, Verdict, catching, laws};
use crate::game::{Game, Score};
use crate::mix::stream;
use crate::reference::minimax;
use crate::search::{AlphaBeta, Bare, Budget, Hinted, Technique, Techniques, Window};

/// What a solver says of a position. A bare [`Score`] converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply<M> {
    pub(crate) value: Score,
    /// Whether a move was given, and if so whether the solver had one.
    best: Option<Option<M>>,
    nodes: Option<u64>,
}

impl<M> Reply<M> {
    /// The value alone.
    pub fn new(value: Score) -> Self {
        Self { value, best: None, nodes: None }
    }

    /// With the move chosen. Any move that achieves the value passes. `None` fails, since a
    /// solver is only asked where there is a move.
    #[must_use]
    pub fn best(self, mv: impl Into<Option<M>>) -> Self {
        Self { best: Some(mv.into()), ..self }
    }

    /// With the number of positions entered, the root included, to expose lost pruning.
    ///
    /// It is held against plain alpha-beta in the order of [`Game::moves`]. Another order wins on
    /// some positions and loses on others, so the solver fails only if it loses far more often
    /// than it wins. With iterative deepening, count the last iteration alone.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }
}

impl<M> From<Score> for Reply<M> {
    fn from(value: Score) -> Self {
        Self::new(value)
    }
}

/// The evidence of lost pruning that makes a verdict. Each position that needs more nodes than
/// the yardstick adds 1, and each that needs fewer takes away [`WIN`]. A solver that wins as often
/// as it loses gets this far about twice in a million runs.
const ENOUGH_EVIDENCE: i64 = 20;
const WIN: i64 = 4;

/// A position's key in a table, if it has one.
pub type Key<G> = fn(&G) -> Option<u64>;

/// Holds a solver against naive minimax. Values and windows are from the first player's view.
pub struct Closure<C, G, F> {
    position: fn(&C) -> G,
    solver: RefCell<F>,
    evidence: Cell<i64>,
    /// What the reference may spend on a position.
    pub budget: Budget<'static>,
    /// Whether the solver is asked under narrow windows too.
    pub windows: bool,
    /// Gives the yardstick for node counts a table. The solver must then count its nodes.
    pub key: Option<Key<G>>,
}

impl<C, G: Game, F: FnMut(&G, Window) -> Reply<G::Move>> Closure<C, G, F> {
    pub fn new(position: fn(&C) -> G, solver: F, budget: Budget<'static>) -> Self {
        Self {
            position,
            solver: solver.into(),
            evidence: Cell::new(0),
            budget,
            windows: false,
            key: None,
        }
    }

    /// Reports every position that takes too many nodes, without waiting for evidence.
    #[cfg(feature = "harness")]
    #[must_use]
    pub fn convinced(self) -> Self {
        Self { evidence: Cell::new(ENOUGH_EVIDENCE), ..self }
    }

    fn ask(&self, position: &G, window: Window) -> Result<Reply<G::Move>, Discrepancy> {
        catching(|| self.solver.borrow_mut()(position, window))
    }

    fn check_nodes(&self, position: &G, nodes: u64) -> Result<(), Discrepancy> {
        let mut yardstick = AlphaBeta::<Hinted<Bare<G>>>::new(Techniques::of(&[Technique::Table]));
        let key = self.key.unwrap_or(|_| None);
        let Ok(plain) = yardstick.value(&Bare(position.clone(), key), Window::FULL, self.budget)
        else {
            return Ok(());
        };
        let clearly_more = |a: u64, b: u64| a > b.saturating_add(b / 16 + 1);
        if clearly_more(plain.stats.nodes, nodes) && self.evidence.get() < ENOUGH_EVIDENCE {
            self.evidence.update(|evidence| evidence - WIN);
        }
        if !clearly_more(nodes, plain.stats.nodes) {
            return Ok(());
        }
        self.evidence.update(|evidence| evidence + 1);
        if self.evidence.get() < ENOUGH_EVIDENCE {
            return Ok(());
        }
        let table = if key(position).is_some() { " with a table" } else { "" };
        let expected = format!("about {} nodes, as alpha-beta{table} takes", plain.stats.nodes);
        let note = "it takes more nodes on most of the positions where the two differ";
        Err(Discrepancy::new(Verdict::LostPruning, expected, format_args!("{nodes} nodes"))
            .noting(note))
    }
}

impl<C, G: Game, F: FnMut(&G, Window) -> Reply<G::Move>> Subject<C> for Closure<C, G, F> {
    fn check(&self, input: &[C], coverage: &mut Coverage, _: Budget) -> Result<(), Discrepancy> {
        let position = (self.position)(&input[0]);
        // Many solvers rightly assume that there is a move to choose.
        if position.moves().is_empty() {
            return Ok(());
        }
        let reference = |position: &G| minimax(position, self.budget).ok();
        let Some(truth) = reference(&position) else {
            coverage.skipped += 1;
            return Ok(());
        };
        coverage.compared += 1;
        let value = truth.value;
        let reply = self
            .ask(&position, Window::FULL)
            .map_err(|panic| Discrepancy { expected: value.to_string(), ..panic })?;
        if reply.value != value {
            return Err(Discrepancy::new(Verdict::WrongAnswer, value, reply.value));
        }
        if let Some(best) = &reply.best {
            let none =
                || Discrepancy::new(Verdict::WrongMove, format!("a move worth {value}"), "no move");
            let best = best.as_ref().ok_or_else(none)?;
            laws::move_achieves(&position, best, value, |next| Some(reference(next)?.value))?;
        }
        let windows = laws::windows_around(value.into(), &mut stream(truth.stats.nodes, 0));
        // A solver may negate the ends of its window.
        let negatable =
            |window: &Window| window.alpha > Score::MIN.into() && window.beta <= Score::MAX.into();
        for window in windows.into_iter().filter(|window| self.windows && negatable(window)) {
            laws::window_holds(window, self.ask(&position, window)?.value.into(), value.into())?;
        }
        match (reply.nodes, self.key) {
            (Some(nodes), _) => self.check_nodes(&position, nodes),
            (None, Some(_)) => Err(Discrepancy::new(Verdict::LostPruning, "a node count", "none")
                .noting("`.expect_table()` needs the solver to return `Reply::nodes`")),
            (None, None) => Ok(()),
        }
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        1
    }
}
