//! `prunecheck list`

use clap::Args;
use prunecheck::columns::Columns;
use prunecheck::registry::{GameId, Registered};
use prunecheck::report::Block;
use prunecheck::runs::{Console, Outcome, Status};
use prunecheck::with_game;

use crate::console::Terminal;
use crate::options;

/// List the games and their profiles (kinds of random case), or their known faults
#[derive(Args)]
#[command(after_help = "Examples:\n  prunecheck list\n  prunecheck list triangle-war --faults")]
pub struct List {
    /// The game [default: every game]
    #[arg(value_parser = options::game())]
    game: Option<GameId>,
    /// List the catalogue of faults, each with its usual fix
    #[arg(long)]
    faults: bool,
}

impl List {
    pub fn execute(&self) -> Outcome {
        options::games(self.game)
            .into_iter()
            .try_for_each(|game| Terminal.show(&with_game!(game, P => self.describe::<P>())))?;
        Ok(Status::Fine)
    }

    fn describe<P: Registered>(&self) -> Vec<Block> {
        let mut blocks =
            vec![Block::Title(P::NAME.to_owned()), Block::Paragraph(P::ABOUT.to_owned())];
        if self.faults {
            blocks.extend(P::catalogue().iter().map(|fault| {
                Block::Paragraph(format!("\n{}\n  {}\n  {}", fault.name, fault.wrong, fault.fix))
            }));
            return blocks;
        }
        let total: u32 = P::PROFILES.iter().map(|profile| profile.weight).sum();
        let mut table = Columns::new(["profile", "of the mix", "cases"]);
        for profile in P::PROFILES {
            table.push([
                profile.name.to_owned(),
                format!("{}%", profile.weight * 100 / total),
                profile.about.to_owned(),
            ]);
        }
        blocks.push(Block::Table(table));
        blocks
    }
}
