//! `prunecheck solve`

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use clap::{Args, ValueEnum};
use prunecheck::cases::Solver;
use prunecheck::columns::{Columns, grouped};
use prunecheck::contest::{Layout, Problem, write_answers};
use prunecheck::reference::Memo;
use prunecheck::registry::{GameId, Registered};
use prunecheck::runs::{Console, Input, Outcome, RunError, Status, no_verdict};
use prunecheck::search::Window;
use prunecheck::{Budget, Game, Score, Stopped, minimax};

use crate::console::Terminal;
use crate::options::{self, Jobs};
use crate::{console, signals};

/// The cases in about this much of a file are solved together, and then forgotten.
const LOT_BYTES: u64 = 8 << 20;

/// Print what the judge expects for a file of cases
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck solve three-kingdom cases.in
  prunecheck gen tree --cases 1 | prunecheck solve tree --explain")]
pub struct Solve {
    /// The game
    #[arg(value_parser = options::game())]
    pub game: GameId,
    /// The cases [default: standard input]
    file: Option<PathBuf>,
    /// Which search to use
    #[arg(long, default_value = "alphabeta")]
    solver: Kind,
    /// Show each board, the exact value of every first move, and the best line
    #[arg(long)]
    explain: bool,
    /// Give up on a case after this many nodes
    #[arg(long, value_name = "N", default_value_t = 2_000_000_000)]
    nodes: u64,
    /// Give up after this long in all, such as 30s
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// The tuned search, on the fast rules
    Alphabeta,
    /// Minimax with a cache and no pruning, on the plain rules
    Memo,
    /// The naive reference, on the plain rules
    Minimax,
}

/// One thread's solvers. They keep what they learn from one case to the next.
struct Worker<P: Problem> {
    kind: Kind,
    budget: Budget,
    tuned: Solver<P>,
    memo: Memo<P::Position>,
}

impl<P: Problem> Worker<P> {
    fn new(kind: Kind, budget: Budget) -> Self {
        Self { kind, budget, tuned: Solver::<P>::default(), memo: Memo::default() }
    }

    fn value(&mut self, position: &P::Position, window: Window) -> Result<Score, Stopped> {
        let budget = self.budget;
        let searched = match self.kind {
            Kind::Alphabeta => self.tuned.value(position, window, budget),
            Kind::Memo => self.memo.solve(position, budget),
            Kind::Minimax => minimax(position, budget),
        };
        Ok(searched?.value)
    }

    fn explain(&mut self, case: &P, number: usize) -> Result<String, Stopped> {
        let position = case.position();
        let value = self.value(&position, Window::FULL)?;
        let mut text =
            format!("{}\n\nValue: {value}\nAnswer: {}\n", case.draw(), P::answer(value, number));
        let mut worths = Vec::new();
        for mv in position.moves() {
            worths.push((self.value(&position.play(&mv), Window::FULL)?, case.describe(&mv)));
        }
        if !worths.is_empty() {
            worths.sort_by_key(|&(worth, _)| {
                -i64::from(worth) * i64::from(position.side_to_move().sign())
            });
            let mut table = Columns::new(["value", "first move"]);
            worths.into_iter().for_each(|(worth, mv)| table.push([worth.to_string(), mv]));
            let line = case.steps(&self.tuned.solve(&position, self.budget)?.line);
            text += &format!("\n{table}\nBest line:\n");
            text.extend((1..).zip(line).map(|(ply, step)| format!("{ply:>3}. {}\n", step.text)));
        }
        Ok(text)
    }
}

impl Solve {
    pub fn execute<P: Registered>(&self) -> Outcome {
        let mut input = Input::open(self.file.as_deref(), &Terminal)?;
        let time = self.time.unwrap_or(Duration::MAX);
        let budget = Budget::nodes(self.nodes).until(signals::stop()).ending_in(time);
        if self.explain {
            return self.explain_all::<P>(&mut input, budget);
        }
        self.jobs.start()?;

        let (mut values, mut stopped) = (Vec::new(), None);
        let mut solve = |lot: &mut Vec<P>| {
            signals::listen();
            // After a limit, the rest is still read: a bad file is refused whatever its first cases take.
            stopped = stopped.or_else(|| self.solve_all(lot, budget, &mut values));
            lot.clear();
        };
        let (mut lot, mut lot_start) = (Vec::new(), 0);
        let read = input.each_case(budget, |case, bytes| {
            if bytes - lot_start > LOT_BYTES {
                solve(&mut lot);
                lot_start = bytes;
            }
            lot.push(case);
        });
        let layout = match read {
            // Only a plain file is solved before it is read to its end.
            Err(failure) if failure.status == Status::NoVerdict => Layout::Plain,
            read => read?,
        };
        solve(&mut lot);
        Terminal.print(&write_answers::<P>(&layout, &values))?;
        stopped.map_or(Ok(Status::Fine), |stopped| Err(self.gave_up(values.len(), stopped)))
    }

    fn explain_all<P: Problem>(&self, input: &mut Input, budget: Budget) -> Outcome {
        let (cases, layout) = input.cases::<P>(budget)?;
        signals::listen();
        let numbered = cases.iter().zip(layout.numbers(cases.len())).enumerate();
        for (index, (case, number)) in numbered.take_while(|_| !console::is_closed()) {
            let text = Worker::new(self.solver, budget).explain(&case, number);
            let text = text.map_err(|stopped| self.gave_up(index, stopped))?;
            let gap = if index > 0 { "\n" } else { "" };
            Terminal.print(&format!("{gap}Case {}\n\n{text}", index + 1))?;
        }
        Ok(Status::Fine)
    }

    /// Adds the values up to the first case that hits a limit, and gives that limit.
    fn solve_all<P: Problem>(
        &self,
        cases: &[P],
        budget: Budget,
        values: &mut Vec<Score>,
    ) -> Option<Stopped> {
        if let Err(stopped) = budget.check() {
            return Some(stopped);
        }
        // Threads take small helpings in order, so that one hard case holds nobody else up.
        let next = AtomicUsize::new(0);
        let helping = (cases.len() / 1024).clamp(1, 256);
        let results: Vec<OnceLock<Result<Score, Stopped>>> =
            cases.iter().map(|_| OnceLock::new()).collect();
        rayon::broadcast(|_| {
            let mut worker = Worker::<P>::new(self.solver, budget);
            while let first = next.fetch_add(helping, Ordering::Relaxed)
                && first < cases.len()
            {
                for (case, result) in cases[first..].iter().zip(&results[first..]).take(helping) {
                    if result.get_or_init(|| worker.value(&case.position(), P::PRINTED)).is_err() {
                        return next.store(cases.len(), Ordering::Relaxed);
                    }
                }
            }
        });
        values.extend(results.iter().map_while(|result| result.get()?.ok()));
        results.iter().find_map(|result| result.get()?.err())
    }

    fn gave_up(&self, index: usize, stopped: Stopped) -> RunError {
        let advice = match stopped {
            Stopped::Nodes => format!(" ({} nodes; raise it with --nodes)", grouped(self.nodes)),
            _ => String::new(),
        };
        no_verdict(format_args!(
            "case {}: {stopped}{advice}. The cases before it are answered",
            index + 1
        ))
    }
}
