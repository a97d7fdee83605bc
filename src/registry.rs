//! The list of games. A new game needs one line here, and nothing else matches on a game.

use crate::faults::{self, Fault};
use crate::games::{ThreeKingdom, Tree, TriangleWar};
use crate::problem::Problem;

/// Work that can be done for any game.
pub trait ForGame {
    type Output;

    /// Does the work for one game, given its catalogue of faults.
    fn run<P: Problem>(self, catalogue: fn() -> Vec<Fault<P>>) -> Self::Output;
}

macro_rules! games {
    ($($game:ident => $catalogue:path,)*) => {
        /// A game that is chosen at run time.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum GameId {
            $($game,)*
        }

        impl GameId {
            pub const ALL: &[Self] = &[$(Self::$game,)*];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$game => $game::NAME,)*
                }
            }

            /// Does some work for this game.
            pub fn run<W: ForGame>(self, work: W) -> W::Output {
                match self {
                    $(Self::$game => work.run::<$game>($catalogue),)*
                }
            }
        }
    };
}

games! {
    ThreeKingdom => faults::three_kingdom::catalogue,
    TriangleWar => faults::triangle_war::catalogue,
    Tree => faults::tree::catalogue,
}

impl GameId {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.name() == name)
    }
}
