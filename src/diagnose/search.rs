//! The catalogue of faults in the search.

use super::fault::{Fault, Plant};
use super::textbook::{Slip, Textbook};
use crate::contest::Problem;

/// A fault whose search gives wrong values.
pub(super) fn wrong_values<P: Problem>(textbook: Textbook<P::Position>) -> Plant<P> {
    Plant::Value(vec![Box::new(move |case, meter| Ok(textbook.solve(&case.position(), meter)?.0))])
}

/// A search that is sound but for its table's key.
pub(super) fn keyed_by<P: Problem>(key: fn(&P::Position) -> u64) -> Plant<P> {
    wrong_values(Textbook { slip: Slip::None, key: Some(key) })
}

/// The faults that can show in any game.
pub(super) fn in_any_game<P: Problem>() -> Vec<Fault<P>> {
    let (tabled, plain) = (Textbook::with_table, Textbook::without_table);
    vec![
        Fault {
            name: "cutoff-cached-as-exact",
            wrong: "A value that caused a cut-off is stored in the table as exact.",
            fix: "Store it as a lower bound, and use it only to raise alpha.",
            plant: wrong_values(tabled(Slip::CutoffCachedAsExact)),
        },
        Fault {
            name: "table-ignores-window",
            wrong: "A stored value is returned whatever window it was found under.",
            fix: "Store whether it is exact, a lower bound or an upper bound, and return a bound only if it settles the window.",
            plant: wrong_values(tabled(Slip::TableIgnoresWindow)),
        },
        Fault {
            name: "bound-kind-from-raised-alpha",
            wrong: "The kind of bound is decided against an alpha that the node's own moves have raised.",
            fix: "Keep a copy of alpha from before the loop, and compare with that.",
            plant: wrong_values(tabled(Slip::KindFromRaisedAlpha)),
        },
        Fault {
            name: "search-after-window-closes",
            wrong: "The table narrows the window until it is empty, and the search goes on.",
            fix: "Return the stored value as soon as alpha reaches beta.",
            plant: wrong_values(tabled(Slip::SearchesClosedWindow)),
        },
        Fault {
            name: "aborted-value-stored",
            wrong: "A search that is called off stores its unfinished values, and the next one trusts them.",
            fix: "Store nothing once the search has been told to stop.",
            plant: wrong_values(tabled(Slip::AbortedValueStored)),
        },
        Fault {
            name: "window-edge-taken-as-exact",
            wrong: "A result on the edge of a narrow window is taken as exact.",
            fix: "Search again when the result is at most alpha or at least beta, equality included.",
            plant: wrong_values(plain(Slip::EdgeTakenAsExact)),
        },
        Fault {
            name: "least-integer-negated",
            wrong: "The least integer stands for minus infinity, and negating it overflows.",
            fix: "Use the negation of the greatest integer, so that the range is symmetric.",
            plant: wrong_values(plain(Slip::LeastIntegerNegated)),
        },
        Fault {
            name: "root-takes-bound-for-tie",
            wrong: "The root takes a later move whose upper bound equals the best value for an equally good one.",
            fix: "Replace the best move only with a strictly better one.",
            plant: Plant::Move(plain(Slip::RootTakesBoundForTie)),
        },
        Fault {
            name: "value-is-not-the-moves",
            wrong: "The move is updated under a different test than the value, so the two part ways.",
            fix: "Set the best move and the best value in the same branch.",
            plant: Plant::Move(plain(Slip::MoveIsNotTheValues)),
        },
        Fault {
            name: "strict-cutoff",
            wrong: "The search cuts off only when alpha exceeds beta, so every tie is searched out.",
            fix: "Cut off when alpha is at least beta.",
            plant: Plant::Pruning(plain(Slip::StrictCutoff)),
        },
        Fault {
            name: "window-in-key",
            wrong: "The window is part of the key, so the table seldom hits.",
            fix: "Key on the position alone, and store the kind of bound beside the value.",
            plant: Plant::Pruning(tabled(Slip::WindowInKey)),
        },
        Fault {
            name: "cutoff-never-fires",
            wrong: "The cut-off on odd plies never fires, as when `ply & 1 == 1` lacks its brackets.",
            fix: "Bracket the parity test, or use negamax so that there is one cut-off.",
            plant: Plant::Pruning(plain(Slip::OneSideNeverCuts)),
        },
        Fault {
            name: "no-deep-cutoffs",
            wrong: "Only the parent's own best value is passed down, and the bounds from higher up are lost.",
            fix: "Pass down alpha as inherited and raised, and not the node's best value.",
            plant: Plant::Pruning(plain(Slip::NoDeepCutoffs)),
        },
    ]
}

/// Shows only in a game whose moves change the score.
pub(super) fn undo_forgets_score<P: Problem>() -> Fault<P> {
    Fault {
        name: "undo-forgets-score",
        wrong: "Undoing a move restores the board but not the running score.",
        fix: "Restore everything that the move changed, or pass the score as an argument.",
        plant: wrong_values(Textbook::without_table(Slip::UndoForgetsScore)),
    }
}

/// Shows only in a game with extra turns.
pub(super) fn negates_extra_turn<P: Problem>() -> Fault<P> {
    Fault {
        name: "extra-turn-negated",
        wrong: "The value is negated after every move, even when the same player moves again.",
        fix: "Negate the value and swap the window only when the side to move changes.",
        plant: wrong_values(Textbook::without_table(Slip::NegatesExtraTurn)),
    }
}
