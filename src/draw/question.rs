//! One position to ask about, and the truth of it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::{GameEnd, Playable, Query, Setup, Walk};
use crate::campaign::windows_around_zero;
use crate::core::{Budget, Number, Side, Stopped, combine, stream};
use crate::reference::{Best, Halt, Method, Mover, Node, Oracle, Rules, Victory};

/// The references to try, in turn.
pub type Methods = &'static [Method];
pub const NAIVE: Methods = &[Method::Naive];
pub const PRUNED: Methods = &[Method::Pruned];
pub const EITHER: Methods = &[Method::Naive, Method::Pruned];

/// One call of the solver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Call {
    Full,
    /// Under one of the windows around the true value.
    Narrow(usize),
}

impl Call {
    pub const ALL: [Self; 6] = {
        use Call::{Full, Narrow};
        [Full, Narrow(0), Narrow(1), Narrow(2), Narrow(3), Narrow(4)]
    };
}

/// Why a question is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It finds most faults soon, and shrinks well.
    Cheap,
    /// It is of the size that the user runs. With a depth, a pass needs enough of these.
    Large,
    /// It comes after the question before as in a game, so a kept table has something to say.
    FollowUp,
    /// It is one of all the positions of a small game.
    Census,
}

#[derive(Clone)]
pub struct Question<R: Rules> {
    pub walk: Walk<R>,
    pub depth: u32,
    pub methods: Methods,
    pub role: Role,
    pub calls: Vec<Call>,
    /// The end of a game that it was chosen to have within its depth.
    pub end: Option<GameEnd>,
    /// Whether the lines that the solver runs are noted.
    pub is_watched: bool,
    known: Arc<Known<R::Move>>,
}

/// Shrinking, and the search for a fix, ask the same question many times.
struct Known<M> {
    truth: OnceLock<Truth<M>>,
    plain_nodes: OnceLock<u64>,
    /// The reference's budget, if it was raised to keep up with the solver.
    most_nodes: OnceLock<u64>,
    /// The most nodes that the reference has tried in vain.
    too_few_nodes: AtomicU64,
}

impl<M> Default for Known<M> {
    fn default() -> Self {
        let (truth, plain_nodes, most_nodes, too_few_nodes) = Default::default();
        Self { truth, plain_nodes, most_nodes, too_few_nodes }
    }
}

pub struct Truth<M> {
    pub mover: Side,
    pub moves: Vec<M>,
    /// For the first player.
    pub value: Number,
    /// The place of a move that achieves it.
    pub choice: usize,
    /// What each move is worth, if that came with the value.
    pub worths: Option<Vec<Number>>,
    pub time: Duration,
    /// Whether it was found in another copy of the game.
    pub is_hearsay: bool,
}

impl<M> Truth<M> {
    /// What the side to move achieves, as a way to win.
    pub fn victory(&self) -> Victory {
        Victory { winner: self.mover, prize: self.mover.sees(self.value) }
    }
}

impl<R: Playable> Question<R> {
    pub fn raise_budget(&self, nodes: u64) {
        let _ = self.known.most_nodes.set(nodes);
    }

    /// The oracle for it and for its moves, within an `outer` budget.
    pub fn oracle<'a>(
        &self,
        setup: Setup<'a, R>,
        method: Method,
        outer: Budget<'a>,
    ) -> Oracle<'a, R> {
        let raised = self.known.most_nodes.get().copied().filter(|_| method == Method::Pruned);
        let nodes = raised.unwrap_or_else(|| setup.most_nodes(method)).min(outer.node_limit());
        Oracle::new(setup.rules, outer.with_nodes(nodes)).by(method)
    }

    pub fn new(walk: Walk<R>, depth: u32, methods: Methods) -> Self {
        let (role, calls) = (Role::Cheap, vec![Call::Full]);
        Self {
            walk,
            depth,
            methods,
            role,
            calls,
            end: None,
            is_watched: false,
            known: Arc::default(),
        }
    }

    /// With a truth that was found in another way.
    pub fn knowing(self, truth: Truth<R::Move>) -> Self {
        Self { known: Arc::new(Known { truth: truth.into(), ..Known::default() }), ..self }
    }

    /// The same question in another copy of the game, where nothing is known of it yet.
    pub fn moved_to(&self, walk: Walk<R>) -> Self {
        Self { walk, known: Arc::default(), ..self.clone() }
    }

    /// Takes over what is known of it in another copy of the game, unless the two plainly differ.
    pub fn learn_from(&self, rules: &R, other: &Self) -> Option<()> {
        self.known.too_few_nodes.fetch_max(other.known.too_few_nodes.load(Relaxed), Relaxed);
        let Some(heard) = other.known_truth() else { return Some(()) };
        let (mover, moves) = rules.turn(&self.walk.position).ok()?;
        let is_alike = (mover, moves.len()) == (Mover::Player(heard.mover), heard.moves.len());
        let truth = Truth { moves, worths: None, is_hearsay: true, ..*heard };
        is_alike.then(|| _ = self.known.truth.set(truth))
    }

    /// Whether its truth is from another copy of the game, and this one does not bear it out.
    pub fn is_false_hearsay(&self, setup: Setup<R>) -> bool {
        self.known_truth().filter(|truth| truth.is_hearsay).is_some_and(|heard| {
            let again = self.with_methods(self.methods);
            !again.truth(setup, setup.stop()).is_ok_and(|own| own.value.is_near(heard.value, None))
        })
    }

    pub fn known_truth(&self) -> Option<&Truth<R::Move>> {
        self.known.truth.get()
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn before(self, end: Option<GameEnd>) -> Self {
        Self { end, ..self }
    }

    pub fn watched(self) -> Self {
        Self { is_watched: true, ..self }
    }

    pub fn with_calls(&self, calls: Vec<Call>) -> Self {
        Self { calls, ..self.clone() }
    }

    pub fn with_depth(&self, depth: u32) -> Self {
        Self { depth, known: Arc::default(), ..self.clone() }
    }

    pub fn with_methods(&self, methods: Methods) -> Self {
        Self { methods, known: Arc::default(), ..self.clone() }
    }

    pub fn root(&self) -> Node<R::Position> {
        Node::root(self.walk.position.clone(), self.depth)
    }

    /// One move on, with the horizon where it was. The depth may be 0.
    pub fn after(&self, rules: &R, choice: usize, mv: &R::Move) -> Option<Self> {
        let next = rules.play(&self.root(), mv).ok()?;
        let (walk, depth) = (self.walk.then(choice, mv, next.position), next.at.depth);
        Some(Self {
            role: self.role,
            calls: self.calls.clone(),
            ..Self::new(walk, depth, self.methods)
        })
    }

    /// Whether it is one for a solver: many rightly assume that they have a move to choose.
    /// A position at which the rules fail is asked about, since that is how it gets reported.
    pub fn can_be_asked(&self, rules: &R) -> bool {
        let scope = rules.scope();
        self.depth >= scope.least_depth
            && rules.turn(&self.walk.position).map_or(true, |(mover, _)| scope.covers(&mover))
    }

    pub fn truth(&self, setup: Setup<R>, budget: Budget) -> Result<&Truth<R::Move>, Halt> {
        if let Some(known) = self.known.truth.get() {
            return Ok(known);
        }
        let nodes = |&method: &Method| self.oracle(setup, method, budget).budget.node_limit();
        let most_nodes = self.methods.iter().map(nodes).max().unwrap_or(0);
        if (1..=self.known.too_few_nodes.load(Relaxed)).contains(&most_nodes) {
            return Err(Stopped::Nodes.into());
        }
        let (rules, root) = (setup.rules, self.root());
        let (Mover::Player(mover), moves) = rules.turn(&root.position)? else {
            let position = rules.show(&root.position);
            return Err(Halt::Misuse(format!(
                "a player had a move here, and now has none. The rules must answer alike each time, at\n{position}"
            )));
        };
        // A move that panics must show, even if the search would run out of nodes before it.
        rules.play_all(&Vec::from_iter(moves.iter().map(|mv| (&root, mv))))?;
        // With no pruning, a line of captures branches as widely as the game does.
        let skipped = usize::from(rules.has_quiescence() && self.methods == EITHER);
        for &method in &self.methods[skipped..] {
            let begun = Instant::now();
            match self.oracle(setup, method, budget).best(&root) {
                Ok(Best { value, choice }) => {
                    let choice = choice.unwrap_or(0).min(moves.len() - 1);
                    let time = begun.elapsed();
                    let truth = Truth {
                        mover,
                        moves,
                        value,
                        choice,
                        worths: None,
                        time,
                        is_hearsay: false,
                    };
                    return Ok(self.known.truth.get_or_init(|| truth));
                }
                Err(Halt::Stopped(Stopped::Nodes)) => {}
                Err(halt) => return Err(halt),
            }
        }
        self.known.too_few_nodes.fetch_max(most_nodes, Relaxed);
        Err(Stopped::Nodes.into())
    }

    /// The nodes that plain alpha-beta takes here. `count` is called until it has once given them.
    pub fn plain_nodes(&self, count: impl FnOnce() -> Result<u64, Halt>) -> Result<u64, Halt> {
        let Some(&nodes) = self.known.plain_nodes.get() else {
            return count().inspect(|&nodes| _ = self.known.plain_nodes.set(nodes));
        };
        Ok(nodes)
    }

    /// What a call asks.
    pub fn query(&self, setup: Setup<R>, call: Call, truth: &Truth<R::Move>) -> Query {
        let value = setup.options.view(truth.mover).sees(truth.value);
        let narrow = match call {
            Call::Narrow(kind) => {
                let path = self.walk.choices.iter().map(|&choice| choice as u64);
                let mut random = stream(path.fold(self.walk.start, combine), 0);
                Some(windows_around_zero(&mut random)[kind].map(|steps| value.stepped(steps)))
            }
            Call::Full => None,
        };
        // A step up from the largest float is infinite.
        let is_finite = |end: Number| end.to_f64().is_finite();
        let narrow = narrow.filter(|it| is_finite(it.alpha) && is_finite(it.beta));
        Query::new(setup.options.told(self.depth), narrow, setup.patience(truth.time))
    }
}
