//! Several threads on one question, which share nothing but the table and a set of busy nodes.
//!
//! Each thread searches the same tree, and three rules keep them from doing the same work:
//!
//! 1. Every so often, a thread marks the nodes of its current line as busy.
//! 2. A move that leads to a busy node is put off until the others have been tried.
//! 3. A thread abandons a node of its line once the table has the answer to it.
//!
//! This is a form of Jean-Christophe Weill's ABDADA. A mark only changes the order of moves, so a
//! lost or stale one cannot change a value.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::{Apart, FastRules, Halt, MoveCode, Search, SearchNode, spread};
use crate::core::{Stopped, Value, Window};

/// How many nodes a thread searches between two looks at the others.
const NODES_BETWEEN_LOOKS: u64 = 512;
/// A shorter search is over before another thread could help it.
const NODES_ALONE: u64 = 4000;
const MARKS: usize = 4096;

/// Counts the cores that have nothing to do. A long search starts a thread on each.
/// Its clones share the count.
#[derive(Clone, Debug)]
pub struct SpareCores {
    count: Arc<AtomicUsize>,
    /// A search is long once it has so many nodes.
    pub nodes_alone: u64,
}

impl SpareCores {
    pub fn new(cores: usize) -> Self {
        Self { count: Arc::new(cores.into()), nodes_alone: NODES_ALONE }
    }

    pub fn add(&self, cores: usize) {
        self.count.fetch_add(cores, Relaxed);
    }
}

/// What the threads share while they work on one question.
struct Shared {
    busy: [AtomicU64; MARKS],
    is_over: AtomicBool,
}

/// A node of a thread's current line, with its window as the table sees it.
#[derive(Clone, Copy)]
pub struct Step {
    pub key: Option<u64>,
    pub window: Window,
}

/// One thread's part in a crew.
pub struct Member {
    shared: Arc<Apart<Shared>>,
    /// By ply. Those past the current node are left over from earlier lines.
    line: Vec<Step>,
    /// How many of those it has marked, and how many were there at its last look.
    marked: usize,
    lasting: usize,
}

impl Member {
    fn new(shared: &Arc<Apart<Shared>>) -> Self {
        Self { shared: Arc::clone(shared), line: Vec::new(), marked: 0, lasting: 0 }
    }

    /// The child of a lasting node is marked at once. Otherwise two threads would often enter it together.
    #[inline]
    pub fn enter(&mut self, step: Step, ply: usize) {
        if self.marked > ply {
            self.mark_up_to(ply);
        }
        self.line.truncate(ply);
        self.line.push(step);
        if self.lasting >= ply {
            self.lasting = ply;
            self.mark_up_to(ply + 1);
        }
    }

    #[inline]
    fn is_busy(&self, key: Option<u64>) -> bool {
        key.is_some_and(|key| self.shared.0.busy[spread(key, MARKS)].load(Relaxed) == key)
    }

    /// Has just so many nodes of its line marked. Each write costs the other threads a cache miss.
    #[cold]
    fn mark_up_to(&mut self, plies: usize) {
        let changed = &self.line[self.marked.min(plies)..self.marked.max(plies)];
        for key in changed.iter().filter_map(|step| step.key) {
            let mark = if plies > self.marked { key } else { !key };
            self.shared.0.busy[spread(key, MARKS)].store(mark, Relaxed);
        }
        self.marked = plies;
    }
}

impl<R: FastRules> Search<'_, R> {
    /// Says whether a move is put off, because another thread is searching where it leads.
    #[inline(always)]
    pub fn puts_off(&mut self, node: &SearchNode<R::State>, mv: MoveCode) -> bool {
        let Some(member) = &self.member else { return false };
        let is_taken = member.is_busy(node.key) && {
            let mut next = self.rules.play(node.state, mv);
            self.skip_forced(&mut next);
            member.is_busy(self.key(&next))
        };
        if is_taken {
            self.put_off.push(mv);
        }
        is_taken
    }

    /// Marks this thread's line, and says whether to abandon it: it is answered, or the crew must change.
    #[cold]
    pub fn confer(&mut self) -> bool {
        self.next_look = self.meter.stats.nodes + NODES_BETWEEN_LOOKS;
        let mut abandons = self.can_hire();
        if let Some(member) = &mut self.member {
            member.lasting = member.line.len();
            member.mark_up_to(member.lasting);
            let is_answered = |step: &Step| {
                step.key
                    .is_some_and(|key| self.table.probe(key).bounds.answer(step.window).is_some())
            };
            abandons |= member.shared.0.is_over.load(Relaxed)
                || self.table.is_due_to_grow()
                || member.line.iter().any(is_answered);
        }
        abandons
    }

    fn can_hire(&self) -> bool {
        self.spare.is_some_and(|spare| {
            self.meter.stats.nodes >= spare.nodes_alone && spare.count.load(Relaxed) > 0
        })
    }

    /// One attempt at a question. It is abandoned when another thread ends its own.
    fn take_part(
        &mut self,
        root: &R::State,
        window: Window,
        shared: &Arc<Apart<Shared>>,
    ) -> Result<Value, Halt> {
        self.member = Some(Member::new(shared));
        let result = self.after(root, root.clone(), window, 0);
        shared.0.is_over.store(true, Relaxed);
        self.member = None;
        result
    }
}

impl<R: FastRules<State: Sync> + Sync> Search<'_, R> {
    /// Answers a question about the root, with every core that is or becomes spare.
    ///
    /// To take on a thread or to grow the table, the search starts again. That costs little,
    /// since the table has what was proved.
    pub fn together(&mut self, root: &R::State, window: Window) -> Result<Value, Stopped> {
        // A wide root asks many questions that take less time than the start of a thread.
        let mut result = self.after(root, root.clone(), window, 0);
        loop {
            match result {
                Ok(value) => return Ok(value),
                Err(Halt::Stopped(stopped)) => return Err(stopped),
                Err(Halt::Abandoned) => self.table.grow_if_due(),
            }
            result = match self.spare.filter(|_| self.can_hire()) {
                Some(spare) => {
                    let helpers = spare.count.swap(0, Relaxed);
                    let result = self.with_helpers(root, window, helpers);
                    spare.add(helpers);
                    result
                }
                None => self.after(root, root.clone(), window, 0),
            };
        }
    }

    fn with_helpers(
        &mut self,
        root: &R::State,
        window: Window,
        helpers: usize,
    ) -> Result<Value, Halt> {
        let busy = [const { AtomicU64::new(0) }; MARKS];
        let shared = &Arc::new(Apart(Shared { busy, is_over: AtomicBool::new(false) }));
        thread::scope(|scope| {
            // The search goes on without a thread that the system refuses.
            let start = |_| {
                let (rules, techniques, table) = (self.rules, self.techniques, self.table.shared());
                let (history, meter) = (self.history.clone(), self.meter.fresh());
                let help = move || {
                    let mut helper =
                        Search { history, ..Search::new(rules, techniques, table, meter) };
                    (helper.take_part(root, window, shared), helper.meter.stats)
                };
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = (0..helpers).map_while(start).collect();
            let mut result = self.take_part(root, window, shared);
            for helper in helpers {
                let (theirs, stats) =
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                self.meter.stats += stats;
                if result == Err(Halt::Abandoned) {
                    result = theirs;
                }
            }
            result
        })
    }
}
