//! The list of games. A new game needs a line here and an export in `mod.rs`. Nothing else
//! matches on a game.

use crate::builtin::{Exhaustive, Stored, TunedCheck, countable_ladders, ordering};
use crate::campaign::Subject;
use crate::cases::Case;
use crate::contest::{AnyCase, AnyGame, Stated, any_game};
use crate::core::Budget;
use crate::faults::Fault;
use crate::gains::{Measured, Place, measure};
use crate::games::{connect_four, three_kingdom, tic_tac_toe, tree, triangle_war};
use crate::report::OrderingRecord;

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

            pub fn any(self) -> &'static dyn AnyGame {
                [$(any_game::<super::$game>(),)*][self as usize]
            }

            /// The known ways to get it wrong.
            pub fn catalogue(self) -> Vec<Fault> {
                match self {
                    $(Self::$game => $catalogue,)*
                }
            }
        }

        /// Does some work with a game's type, where speed needs that: `with_game!(id, P => P::ABOUT)`.
        macro_rules! with_game {
            ($d id:expr, $d P:ident => $d work:expr) => {
                match $d id {
                    $($crate::internal::games::GameId::$game => {
                        type $d P = $crate::internal::games::$game;
                        $d work
                    })*
                }
            };
        }
    };
}

// Each type is exported by `games`. One with no catalogue of faults has `Vec::new()`.
games! { $
    ThreeKingdom => three_kingdom::catalogue(),
    TriangleWar => triangle_war::catalogue(),
    ConnectFour => connect_four::catalogue(),
    Tree => tree::catalogue(),
    TicTacToe => tic_tac_toe::catalogue(),
}

impl GameId {
    pub fn name(self) -> &'static str {
        self.any().about().name
    }

    /// The built-in solver as a subject. `given` has the answers that came with the user's cases.
    pub fn built_in(self, given: Option<Stated>) -> Box<dyn Subject<AnyCase> + Sync> {
        with_game!(self, P => Box::new(TunedCheck::<P>::new(given)))
    }

    /// The same, for a check of every position.
    pub fn exhaustive(self) -> Box<dyn Subject<AnyCase> + Sync> {
        with_game!(self, P => Box::new(Exhaustive::<P>::default()))
    }

    pub fn countable_ladders(self, seed: u64, stored: Option<Stored>) -> Vec<AnyCase> {
        with_game!(self, P => countable_ladders::<P>(seed, stored))
    }

    pub fn ordering(self, seed: u64) -> Option<OrderingRecord> {
        with_game!(self, P => ordering::<P>(seed))
    }

    /// What each technique gains on some cases.
    pub fn measure(
        self,
        cases: &mut dyn Iterator<Item = (AnyCase, Place)>,
        budget: Budget,
    ) -> Measured {
        with_game!(self, P => {
            let positions = cases.map(|(case, place)| (case.get::<P>().position(), place));
            measure::<<P as Case>::Fast>(positions, budget, P::HAS_FAST_RULES)
        })
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.name() == name)
    }
}
