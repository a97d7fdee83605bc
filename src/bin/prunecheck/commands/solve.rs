//! `prunecheck solve`

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use prunecheck::cases::Solver;
use prunecheck::columns::{Columns, counted, grouped};
use prunecheck::contest::Problem;
use prunecheck::reference::Memo;
use prunecheck::registry::{GameId, Registered};
use prunecheck::runs::{
    Console, Input, Outcome, Post, RunError, Solving, Status, no_verdict, solve_file, watching,
};
use prunecheck::search::{Budget, Window};
use prunecheck::{Game, Score, Side, Stopped, minimax};

use crate::console::Terminal;
use crate::options::{self, Jobs};
use crate::{console, signals};

/// Print what the judge expects for a file of cases
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck solve three-kingdom cases.in
  echo 4453 | prunecheck solve connect-four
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
    tuned: Solver<P>,
    memo: Memo<P::Position>,
}

impl<P: Problem> Worker<P> {
    fn new(kind: Kind) -> Self {
        Self { kind, tuned: Solver::<P>::default(), memo: Memo::default() }
    }

    fn search(
        &mut self,
        position: &P::Position,
        window: Window,
        budget: Budget,
    ) -> Result<Score, Stopped> {
        let searched = match self.kind {
            Kind::Alphabeta => self.tuned.value(position, window, budget),
            Kind::Memo => self.memo.solve(position, budget),
            Kind::Minimax => minimax(position, budget),
        };
        Ok(searched?.value)
    }

    fn explain(&mut self, case: &P, number: usize, budget: Budget) -> Result<String, Stopped> {
        let position = case.position();
        let value = self.search(&position, Window::FULL, budget)?;
        let view = match position.side_to_move() {
            Side::First => "",
            Side::Second => ", where the side to move wants it low",
        };
        let answer = case.answer(value, number);
        let mut text = format!("{}\n\nValue: {value}{view}\nAnswer: {answer}\n", case.draw());
        let mut worths = Vec::new();
        for mv in position.moves() {
            worths.push((
                self.search(&position.play(&mv), Window::FULL, budget)?,
                case.describe(&mv),
            ));
        }
        if !worths.is_empty() {
            worths.sort_by_key(|&(worth, _)| {
                -i64::from(worth) * i64::from(position.side_to_move().sign())
            });
            let mut table = Columns::new(["value", "first move"]);
            worths.into_iter().for_each(|(worth, mv)| table.push([worth.to_string(), mv]));
            let line = case.steps(&self.tuned.solve(&position, budget)?.line);
            text += &format!("\n{table}\nBest line:\n");
            text.extend((1..).zip(line).map(|(ply, step)| format!("{ply:>3}. {}\n", step.text)));
        }
        Ok(text)
    }
}

impl<P: Problem> Solving<P> for Worker<P> {
    fn value(&mut self, case: &P, budget: Budget) -> Result<Score, Stopped> {
        self.search(&case.position(), case.told_apart(), budget)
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
        signals::listen();
        let worker = || Worker::<P>::new(self.solver);
        let solved = solve_file(&mut input, worker, (budget, signals::stop()), &Terminal)?;
        Terminal.print(&solved.answers)?;
        if let [first, ..] = solved.disputed[..] {
            console::warning(&format!(
                "{} gives another answer for {}, first for case {}",
                input.name,
                counted(solved.disputed.len(), "case", "cases"),
                first + 1
            ));
        }
        solved
            .stopped
            .map_or(Ok(Status::Fine), |stopped| Err(self.gave_up(solved.answered, stopped)))
    }

    fn explain_all<P: Problem>(&self, input: &mut Input, budget: Budget) -> Outcome {
        let (cases, layout) = input.cases::<P>(budget)?;
        signals::listen();
        let numbered = cases.iter().zip(layout.numbers(cases.len())).enumerate();
        for (index, (case, number)) in numbered.take_while(|_| !console::is_closed()) {
            let (mut worker, posts) = (Worker::new(self.solver), [Post::default()]);
            let explain = |progress: &_| worker.explain(&case, number, budget.watched(progress));
            let text = watching(&posts, &Terminal, || posts[0].at(index, explain));
            let text = text.map_err(|stopped| self.gave_up(index, stopped))?;
            let gap = if index > 0 { "\n" } else { "" };
            Terminal.print(&format!("{gap}Case {}\n\n{text}", index + 1))?;
        }
        Ok(Status::Fine)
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
