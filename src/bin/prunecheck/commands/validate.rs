//! `prunecheck validate`

use std::path::PathBuf;

use clap::Args;
use prunecheck::columns::counted;
use prunecheck::faults::Fault;
use prunecheck::problem::{CaseFile, Layout, Problem};
use prunecheck::registry::{ForGame, GameId};

use crate::exit::{Outcome, Status};
use crate::input::Input;
use crate::{console, options};

/// Check a file of cases without solving it
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck validate three-kingdom data/secret/1.in --strict")]
pub struct Validate {
    /// The game
    #[arg(value_parser = options::game())]
    pub game: GameId,
    /// The cases [default: standard input]
    file: Option<PathBuf>,
    /// Hold the file to the statement's limits and to its exact layout
    #[arg(long)]
    strict: bool,
}

impl ForGame for &Validate {
    type Output = Outcome;

    fn run<P: Problem>(self, _: fn() -> Vec<Fault<P>>) -> Outcome {
        let input = Input::read(self.file.as_deref())?;
        let file = if self.strict {
            CaseFile::<P>::read_strictly(&input.bytes).map_err(|error| input.refusal(&error))?
        } else {
            input.cases()?
        };
        let blocks = match &file.layout {
            Layout::Plain => String::new(),
            Layout::Blocks(sizes) => format!(" in {}", counted(sizes.len(), "block", "blocks")),
        };
        console::print(&format!(
            "{}: valid, {}{blocks}\n",
            input.name,
            counted(file.cases.len(), "case", "cases")
        ))?;
        Ok(Status::Fine)
    }
}
