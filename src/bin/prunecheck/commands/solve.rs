//! `prunecheck solve`

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use prunecheck::columns::{Columns, grouped};
use prunecheck::faults::Fault;
use prunecheck::problem::{CaseFile, Problem, Solver, write_answers};
use prunecheck::registry::{ForGame, GameId};
use prunecheck::report::best_line;
use prunecheck::search::{Memo, Window};
use prunecheck::{Budget, Game, Score, Stopped, minimax};

use crate::exit::{Failure, Outcome, Status, no_verdict};
use crate::input::Input;
use crate::options::{self, Jobs};
use crate::{console, signals};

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
struct Worker<'a, P: Problem> {
    options: &'a Solve,
    start: Instant,
    tuned: Solver<P>,
    memo: Memo<P::Position>,
}

impl<'a, P: Problem> Worker<'a, P> {
    fn new(options: &'a Solve, start: Instant) -> Self {
        Self { options, start, tuned: Solver::<P>::default(), memo: Memo::default() }
    }

    fn budget(&self) -> Budget {
        let budget = Budget::nodes(self.options.nodes).until(signals::stop());
        self.options
            .time
            .map_or(budget, |time| budget.within(time.saturating_sub(self.start.elapsed())))
    }

    fn value(&mut self, position: &P::Position, window: Window) -> Result<Score, Stopped> {
        let budget = self.budget();
        let searched = match self.options.solver {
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
            let line = best_line(case, &self.tuned.solve(&position, self.budget())?.line);
            text += &format!("\n{table}\nBest line:\n");
            text.extend((1..).zip(line).map(|(ply, step)| format!("{ply:>3}. {}\n", step.text)));
        }
        Ok(text)
    }
}

impl ForGame for &Solve {
    type Output = Outcome;

    fn run<P: Problem>(self, _: fn() -> Vec<Fault<P>>) -> Outcome {
        let file = Input::read(self.file.as_deref())?.cases::<P>()?;
        let start = Instant::now();
        if self.explain {
            let mut worker = Worker::<P>::new(self, start);
            for ((index, case), number) in file
                .cases
                .iter()
                .enumerate()
                .zip(file.layout.numbers(file.cases.len()))
                .take_while(|_| !console::is_closed())
            {
                let text =
                    worker.explain(case, number).map_err(|stopped| self.gave_up(index, stopped))?;
                console::print(&format!(
                    "{}Case {}\n\n{text}",
                    if index > 0 { "\n" } else { "" },
                    index + 1
                ))?;
            }
            return Ok(Status::Fine);
        }
        self.jobs.start()?;
        let (values, stopped) = self.solve_all(&file, start);
        console::print(&write_answers::<P>(&file.layout, &values))?;
        stopped.map_or(Ok(Status::Fine), |stopped| Err(self.gave_up(values.len(), stopped)))
    }
}

impl Solve {
    /// The values up to the first case that hits a limit, and that limit.
    fn solve_all<P: Problem>(
        &self,
        file: &CaseFile<P>,
        start: Instant,
    ) -> (Vec<Score>, Option<Stopped>) {
        // Threads take small helpings in order, so that one hard case holds nobody else up.
        let (cases, next) = (&file.cases, AtomicUsize::new(0));
        let helping = (cases.len() / 1024).clamp(1, 256);
        let results: Vec<OnceLock<Result<Score, Stopped>>> =
            cases.iter().map(|_| OnceLock::new()).collect();
        rayon::broadcast(|_| {
            let mut worker = Worker::<P>::new(self, start);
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
        let values: Vec<Score> = results.iter().map_while(|result| result.get()?.ok()).collect();
        let stopped = results.get(values.len()).and_then(|result| result.get()?.err());
        (values, stopped)
    }

    fn gave_up(&self, index: usize, stopped: Stopped) -> Failure {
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
