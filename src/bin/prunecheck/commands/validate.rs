//! `prunecheck validate`

use std::path::{Path, PathBuf};

use clap::Args;
use prunecheck::Budget;
use prunecheck::columns::counted;
use prunecheck::faults::Fault;
use prunecheck::problem::{Layout, Problem, check_strictly};
use prunecheck::registry::{ForGame, GameId};

use crate::exit::{Failure, Outcome, Status};
use crate::input::{Input, files_at};
use crate::{console, options};

/// Check files of cases without solving them
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck validate three-kingdom problem/data --strict")]
pub struct Validate {
    /// The game
    #[arg(value_parser = options::game())]
    pub game: GameId,
    /// Files of cases, or folders of .in files. - is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// Hold each file to the statement's limits and to its exact layout
    #[arg(long)]
    strict: bool,
}

impl ForGame for &Validate {
    type Output = Outcome;

    fn run<P: Problem>(self, _: fn() -> Vec<Fault<P>>) -> Outcome {
        let (mut status, mut valid, mut refused) = (Status::Fine, 0, 0);
        let mut refuse = |failure: Failure| {
            console::error(&failure.message);
            (status, refused) = (status.and(failure.status), refused + 1);
        };
        for path in &self.paths {
            for file in files_at(path, "in").map_err(&mut refuse).unwrap_or_default() {
                valid += usize::from(self.check::<P>(&file).map_err(&mut refuse).is_ok());
            }
        }
        if valid + refused > 1 {
            console::note(format_args!("\n{valid} of {} files are valid", valid + refused));
        }
        Ok(status)
    }
}

impl Validate {
    fn check<P: Problem>(&self, path: &Path) -> Outcome<()> {
        let (mut input, mut cases) = (Input::open(Some(path))?, 0);
        let layout = if self.strict {
            check_strictly(&input.bytes()?, &mut |_: P| cases += 1)
                .map_err(|error| input.refusal(&error))?
        } else {
            input.each_case(Budget::UNLIMITED, |_: P, _| cases += 1)?
        };
        let blocks = match &layout {
            Layout::Plain => String::new(),
            Layout::Blocks(sizes) => format!(" in {}", counted(sizes.len(), "block", "blocks")),
        };
        console::print(&format!(
            "{}: valid, {}{blocks}\n",
            input.name,
            counted(cases, "case", "cases")
        ))
    }
}
