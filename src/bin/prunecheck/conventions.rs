//! The arguments that say how a user's search sees its game.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use prunecheck::remote::{Counts, Model, wire};
use prunecheck::{Number, Side};

#[derive(Args, Default, PartialEq)]
pub struct Conventions {
    /// The depth that you run your search at [default: to the end of the game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=500))]
    pub depth: Option<u32>,
    /// What your search counts as one step of depth: every move, a change of side (turns), a return to max (rounds), a player's move but not a roll of dice (decisions), or a player's move with the rolls after it
    #[arg(long, value_name = "WHAT", default_value = "moves", value_parser = counts())]
    pub counts: Counts,
    /// How much deeper the search looks than it is told, such as 1 or -1
    #[arg(
        long,
        value_name = "N",
        default_value = "0",
        allow_negative_numbers = true,
        requires = "depth"
    )]
    #[arg(value_parser = clap::value_parser!(i32).range(-9..=9))]
    pub extra_depth: i32,
    /// Values and windows are from the view of the side to move
    #[arg(long)]
    pub negamax: bool,
    /// Ask only where this side moves
    #[arg(long, value_parser = side())]
    pub side: Option<Side>,
    /// The search scores a win as this, less the moves from its root
    #[arg(long, value_name = "SCORE", value_parser = win)]
    pub wins_from_root: Option<Number>,
    /// Values that differ by at most this agree [default: only rounding]
    #[arg(long, value_name = "GAP", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// Also call the search with a narrow alpha and beta, and check the bounds that it gives
    #[arg(long)]
    pub windows: bool,
    /// Fail a move that wins, if another wins sooner
    #[arg(long)]
    pub fastest: bool,
    /// Also check your rules, by playing them beside those of a built-in game
    #[arg(long, value_name = "GAME", value_parser = model())]
    pub rules: Option<Model>,
}

impl Conventions {
    /// Those that decide whether an answer is right, as they are typed.
    pub fn flags(&self) -> Vec<String> {
        let flags = [
            self.depth.map(|depth| format!("--depth={depth}")),
            (self.counts != Counts::Moves).then(|| format!("--counts={}", self.counts.name())),
            (self.extra_depth != 0).then(|| format!("--extra-depth={}", self.extra_depth)),
            self.negamax.then(|| "--negamax".to_owned()),
            self.wins_from_root.map(|win| format!("--wins-from-root={win}")),
            self.tolerance.map(|gap| format!("--tolerance={gap}")),
            self.fastest.then(|| "--fastest".to_owned()),
        ];
        flags.into_iter().flatten().collect()
    }
}

fn one_of<T: Copy + Send + Sync + 'static>(
    choices: Vec<(PossibleValue, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone())).map(move |given| {
        choices.iter().find(|(name, _)| name.get_name() == given).expect("it is a choice").1
    })
}

fn counts() -> impl TypedValueParser<Value = Counts> {
    one_of(Counts::ALL.map(|counts| (counts.name().into(), counts)).into())
}

fn side() -> impl TypedValueParser<Value = Side> {
    one_of(vec![("max".into(), Side::First), ("min".into(), Side::Second)])
}

fn model() -> impl TypedValueParser<Value = Model> {
    one_of(vec![
        ("tic-tac-toe".into(), Model::TicTacToe),
        ("connect-four".into(), Model::ConnectFour),
        (PossibleValue::new("other").hide(true), Model::Other),
    ])
}

fn win(text: &str) -> Result<Number, &'static str> {
    wire::number(text).filter(|win| win.to_f64() > 0.0).ok_or("write a number above zero")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let is_gap = |gap: &f64| gap.is_finite() && *gap >= 0.0;
    text.parse().ok().filter(is_gap).ok_or("write a finite number that is not below zero")
}
