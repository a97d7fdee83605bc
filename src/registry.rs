//! The list of games. A new game needs one line here, and nothing else matches on a game.

use crate::cases::Case;
use crate::catalogue::{self, Fault};
use crate::contest::Problem;

/// A game that the commands know.
pub trait Registered: Problem {
    /// The known ways to get it wrong.
    fn catalogue() -> Vec<Fault<Self>>;
}

/// `$d` is a dollar sign, which the inner macro cannot be given in any other way.
macro_rules! games {
    ($d:tt $($game:ident => $catalogue:expr,)*) => {
        /// A game that is chosen at run time.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum GameId {
            $($game,)*
        }

        impl GameId {
            pub const ALL: &[Self] = &[$(Self::$game,)*];
        }

        $(impl Registered for crate::games::$game {
            fn catalogue() -> Vec<Fault<Self>> {
                $catalogue
            }
        })*

        /// Does some work with a game's type: `with_game!(id, P => P::ABOUT)`.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! with_game {
            ($d id:expr, $d P:ident => $d work:expr) => {
                match $d id {
                    $($crate::registry::GameId::$game => {
                        type $d P = $crate::games::$game;
                        $d work
                    })*
                }
            };
        }
    };
}

// Each type is exported by `games`. One with no catalogue of faults has `Vec::new()`.
games! { $
    ThreeKingdom => catalogue::three_kingdom::catalogue(),
    TriangleWar => catalogue::triangle_war::catalogue(),
    ConnectFour => catalogue::connect_four::catalogue(),
    Tree => catalogue::tree::catalogue(),
    TicTacToe => catalogue::tic_tac_toe::catalogue(),
}

impl GameId {
    pub const fn name(self) -> &'static str {
        with_game!(self, P => P::NAME)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.name() == name)
    }
}
