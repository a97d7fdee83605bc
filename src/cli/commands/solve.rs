//! `prunecheck solve`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use prunecheck::internal::contest::SolverKind;
use prunecheck::internal::core::{Budget, Stopped, counted, grouped, parse};
use prunecheck::internal::games::GameId;
use prunecheck::internal::search::SpareCores;

use crate::{
    Activity, CliError, CliResult, Input, Jobs, Status, console, game_name, no_verdict, signals,
    solve_file, watching,
};

const NODES: u64 = 2_000_000_000;

/// Print what the judge expects for a file of cases
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck solve three-kingdom cases.in
  echo 4453 | prunecheck solve connect-four
  prunecheck gen tree --cases 1 | prunecheck solve tree --explain")]
pub struct SolveCommand {
    /// The game
    #[arg(value_parser = game_name())]
    game: GameId,
    /// The cases [default: standard input]
    file: Option<PathBuf>,
    /// Which search to use
    #[arg(long, default_value = "alphabeta")]
    solver: SolverKind,
    /// Show each board, the exact value of every first move, and the best line
    #[arg(long)]
    explain: bool,
    /// Give up on a case after this many nodes, on one thread [default: 2000000000 a thread]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Give up after this long in all, such as 30s
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    jobs: Jobs,
}

impl SolveCommand {
    pub fn execute(&self) -> CliResult {
        let mut input = Input::open(self.file.as_deref())?;
        let time = self.time.unwrap_or(Duration::MAX);
        let budget = Budget::nodes(self.nodes()).until(signals::stop()).ending_in(time);
        // With threads on one case, whether it fits a given number of nodes would depend on timing.
        let (others, may_help) = (self.jobs.start()? - 1, self.nodes.is_none());
        if self.explain {
            return self.explain_all(
                &mut input,
                budget,
                &SpareCores::new(if may_help { others } else { 0 }),
            );
        }
        signals::listen();
        let solved = solve_file(self.game, &mut input, self.solver, budget, may_help)?;
        console::print(&solved.answers)?;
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

    fn nodes(&self) -> u64 {
        self.nodes.unwrap_or(NODES)
    }

    fn explain_all(&self, input: &mut Input, budget: Budget, spare: &SpareCores) -> CliResult {
        let (cases, layout) = input.cases(self.game, budget)?;
        signals::listen();
        let numbered = cases.iter().zip(layout.numbers(cases.files.len())).enumerate();
        for (index, (case, number)) in numbered.take_while(|_| !console::is_closed()) {
            let explain = |progress: &_| {
                case.explain(self.solver, spare.clone(), number, budget.watched(progress))
            };
            let threads = [Activity::default()];
            let text = watching(&threads, || threads[0].at(index, explain));
            let text = text.map_err(|stopped| self.gave_up(index, stopped))?;
            let gap = if index > 0 { "\n" } else { "" };
            console::print(&format!("{gap}Case {}\n\n{text}", index + 1))?;
        }
        Ok(Status::Fine)
    }

    fn gave_up(&self, index: usize, stopped: Stopped) -> CliError {
        let advice = match stopped {
            Stopped::Nodes => format!(" ({} nodes; raise it with --nodes)", grouped(self.nodes())),
            _ => String::new(),
        };
        no_verdict(format!(
            "case {}: {stopped}{advice}. The cases before it are answered",
            index + 1
        ))
    }
}
