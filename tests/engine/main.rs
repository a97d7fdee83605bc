//! The search, the rules and the parsers, through the library.

mod corpus;
mod drawing;
mod formats;
mod generators;
mod oracle;
mod properties;
mod published;
mod signature;

use prunecheck::internal::contest::{CaseFile, Format};

fn read<P: Format>(text: &str) -> Vec<P> {
    CaseFile::<P>::read(text.as_bytes(), &mut Vec::new()).unwrap().cases
}

/// Runs generic test functions once for each game.
macro_rules! for_each_game {
    ($($test:ident),* $(,)?) => {
        $(mod $test {
            use prunecheck::internal::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};

            #[test]
            fn three_kingdom() {
                super::$test::<ThreeKingdom>();
            }

            #[test]
            fn triangle_war() {
                super::$test::<TriangleWar>();
            }

            #[test]
            fn connect_four() {
                super::$test::<ConnectFour>();
            }

            #[test]
            fn tree() {
                super::$test::<Tree>();
            }
        })*
    };
}
use for_each_game;
