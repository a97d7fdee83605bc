//! `prunecheck list`

use clap::Args;
use prunecheck::columns::Columns;
use prunecheck::faults::Fault;
use prunecheck::problem::Problem;
use prunecheck::registry::{ForGame, GameId};
use prunecheck::report::Block;

use crate::exit::{Outcome, Status};
use crate::{console, options};

/// List the games and their profiles, or their known faults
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
            .try_for_each(|game| console::show(&game.run(self)))?;
        Ok(Status::Fine)
    }
}

impl ForGame for &List {
    type Output = Vec<Block>;

    fn run<P: Problem>(self, catalogue: fn() -> Vec<Fault<P>>) -> Vec<Block> {
        let mut blocks =
            vec![Block::Title(P::NAME.to_owned()), Block::Paragraph(P::ABOUT.to_owned())];
        if self.faults {
            blocks.extend(catalogue().iter().map(|fault| {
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
