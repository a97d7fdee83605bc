//! How a message names an option, so that its reader can type it.

use std::fmt::Display;

use super::Side;

/// The way in that the user took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The methods of a `Check`.
    #[default]
    Rust,
    /// The keywords of `check`.
    Python,
    /// The command line.
    Flags,
}

impl Dialect {
    /// An option that takes a value.
    pub fn option(self, name: &str) -> String {
        match self {
            Self::Rust => format!("`.{name}(…)`"),
            Self::Python => format!("`{name}=`"),
            Self::Flags => format!("`{}`", flag(name)),
        }
    }

    /// An option that is switched on.
    pub fn switch(self, name: &str) -> String {
        match self {
            Self::Rust => format!("`.{name}()`"),
            Self::Python => format!("`{name}=True`"),
            Self::Flags => format!("`{}`", flag(name)),
        }
    }

    /// An option with its value, as code. The value is written as in Rust and Python.
    pub fn setting(self, name: &str, value: impl Display) -> String {
        match self {
            Self::Rust => format!(".{name}({value})"),
            Self::Python => format!("{name}={value}"),
            Self::Flags => format!("{}={}", flag(name), value.to_string().trim_matches('"')),
        }
    }

    /// What the user calls a player.
    pub fn side(self, side: Side) -> String {
        match (self, side) {
            (Self::Rust, _) => side.to_string(),
            (_, Side::First) => "max".to_owned(),
            (_, Side::Second) => "min".to_owned(),
        }
    }

    /// The option that has a player asked for one side alone, as code.
    pub fn side_option(self, side: Side) -> String {
        match self {
            Self::Rust => self.setting("side", format_args!("Side::{side:?}")),
            _ => self.setting("side", [r#""first""#, r#""second""#][side as usize]),
        }
    }

    /// How a search reports its nodes, as a sentence.
    pub fn how_to_count(self) -> &'static str {
        match self {
            Self::Rust => "Return `Reply::from(value).nodes(count)`",
            Self::Python => "Give `nodes=` a function of yours that it calls once a move",
            Self::Flags => "The adapter's reply to `search` must have them",
        }
    }

    /// How a search is made to forget, as a clause.
    pub fn how_to_clear(self) -> &'static str {
        match self {
            Self::Rust => "keep that in the engine that `new` makes",
            Self::Python => "give a `reset=` that clears it",
            Self::Flags => "have the adapter clear it",
        }
    }

    /// How a score is told the depth that is left, as a clause.
    pub fn how_to_see_depth(self) -> &'static str {
        match self {
            Self::Rust => "take the depth that is left in `.score_by(…)`",
            Self::Python => "give `score` a parameter `depth`",
            Self::Flags => "let the score take the depth that is left",
        }
    }

    /// What the user calls the code under test.
    pub fn solver(self) -> &'static str {
        if self == Self::Rust { "the solver" } else { "the search" }
    }
}

fn flag(name: &str) -> String {
    format!("--{}", name.replace('_', "-"))
}
