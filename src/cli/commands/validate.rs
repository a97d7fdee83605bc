//! `prunecheck validate`

use std::path::{Path, PathBuf};

use clap::Args;
use prunecheck::internal::contest::Layout;
use prunecheck::internal::core::{Budget, counted};
use prunecheck::internal::games::GameId;

use crate::{CliError, CliResult, Input, Status, case_files_at, console, game_name};

/// Check files of cases without solving them
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck validate three-kingdom problem/data --strict")]
pub struct ValidateCommand {
    /// The game
    #[arg(value_parser = game_name())]
    game: GameId,
    /// Files of cases, or folders of .in files. - is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// Refuse a file that passes the contest problem's limits, or departs from its layout by a single byte
    #[arg(long)]
    strict: bool,
}

impl ValidateCommand {
    pub fn execute(&self) -> CliResult {
        let (mut status, mut valid, mut refused) = (Status::Fine, 0, 0);
        let mut refuse = |failure: CliError| {
            console::error(&failure.message);
            (status, refused) = (status.and(failure.status), refused + 1);
        };
        for path in &self.paths {
            for file in case_files_at(path).map_err(&mut refuse).unwrap_or_default() {
                valid += usize::from(self.check(&file).map_err(&mut refuse).is_ok());
            }
        }
        if valid + refused > 1 {
            console::note(&format!("\n{valid} of {} files are valid", valid + refused));
        }
        Ok(status)
    }

    fn check(&self, path: &Path) -> CliResult<()> {
        let (mut input, mut cases) = (Input::open(Some(path))?, 0);
        let layout = if self.strict {
            self.game
                .any()
                .check_strictly(&input.bytes()?, &mut |_| cases += 1)
                .map_err(|error| input.refusal(&error))?
        } else {
            input.each_case(self.game, Budget::UNLIMITED, &mut |_, _| cases += 1)?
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
