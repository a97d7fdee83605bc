//! `prunecheck list`

use clap::Args;
use prunecheck::internal::contest::About;
use prunecheck::internal::faults::Fault;
use prunecheck::internal::games::GameId;
use prunecheck::internal::report::Block;

use crate::{CliResult, Status, console, game_name, named_or_all};

/// List the games and their profiles (kinds of random case), or their known faults
#[derive(Args)]
#[command(after_help = "Examples:\n  prunecheck list\n  prunecheck list triangle-war --faults")]
pub struct ListCommand {
    /// The game [default: every game]
    #[arg(value_parser = game_name())]
    game: Option<GameId>,
    /// List the catalogue of faults, each with its usual fix
    #[arg(long)]
    faults: bool,
}

impl ListCommand {
    pub fn execute(&self) -> CliResult {
        for game in named_or_all(self.game) {
            let About { name, summary, .. } = game.any().about();
            let mut blocks = vec![Block::Title(name.into()), Block::Paragraph(summary.into())];
            if self.faults {
                blocks.extend(game.catalogue().iter().map(|Fault { name, wrong, fix, .. }| {
                    Block::Paragraph(format!("\n{name}\n  {wrong}\n  {fix}"))
                }));
            } else {
                blocks.push(Block::Table(game.any().profiles()));
            }
            console::show(&blocks)?;
        }
        Ok(Status::Fine)
    }
}
