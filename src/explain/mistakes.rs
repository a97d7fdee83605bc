//! The known mistakes in a search. None of them depends on a game.

use super::KnownFault;
use super::textbook::MinimaxSlip::{self, *};
use super::textbook::NegamaxSlip::*;
use super::textbook::Slip::{self, Minimax, Negamax, Table};
use super::textbook::TableSlip::*;
use super::textbook::{StandsFor, Unturned};

/// The numbers that people write for infinity.
const SMALL_INFINITIES: [i32; 18] = [
    1000,
    1,
    2,
    10,
    99,
    100,
    999,
    9999,
    10_000,
    30_000,
    32_767,
    99_999,
    100_000,
    999_999,
    1_000_000,
    9_999_999,
    10_000_000,
    100_000_000,
];

/// Where a mistake can be seen: in the values, only in the moves, or only in the node counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shows {
    Answers,
    Moves,
    Nodes,
}

#[derive(Clone, Copy)]
pub struct Mistake {
    pub name: &'static str,
    /// What is wrong, and the usual fix, in a sentence each.
    pub wrong: &'static str,
    pub fix: &'static str,
    pub shows: Shows,
    /// The ways to make it. The first is the one that is planted.
    pub slips: &'static [Slip],
}

impl Mistake {
    pub const fn known(self) -> KnownFault {
        KnownFault { name: self.name, wrong: self.wrong, fix: self.fix }
    }
}

/// Those that are tried on a user's own game.
pub fn all() -> impl Iterator<Item = Mistake> {
    let rest = [UNDO_FORGETS_SCORE, EXTRA_TURN_NEGATED, CHANCE_DIVIDES_AGAIN, CHANCE_IGNORES_ODDS];
    [IN_ANY_GAME, BY_BEGINNERS, WITH_SCORES, &[ROOT_ALWAYS_MAX], &rest]
        .concat()
        .into_iter()
        .filter(|mistake| mistake.shows != Shows::Nodes)
}

/// These can show in any game.
pub const IN_ANY_GAME: &[Mistake] = &[
    Mistake {
        name: "cutoff-cached-as-exact",
        wrong: "A value that caused a cut-off is stored in the table as exact.",
        fix: "Store it as a lower bound, and use it only to raise alpha.",
        shows: Shows::Answers,
        slips: &[Table(CutoffCachedAsExact)],
    },
    Mistake {
        name: "table-ignores-window",
        wrong: "A stored value is returned whatever window it was found under.",
        fix: "Store whether it is exact, a lower bound or an upper bound, and return a bound only if it settles the window.",
        shows: Shows::Answers,
        slips: &[Table(IgnoresWindow)],
    },
    Mistake {
        name: "bound-kind-from-raised-alpha",
        wrong: "The kind of bound is decided against an alpha that the node's own moves have raised.",
        fix: "Keep a copy of alpha from before the loop, and compare with that.",
        shows: Shows::Answers,
        slips: &[Table(KindFromRaisedAlpha)],
    },
    Mistake {
        name: "search-after-window-closes",
        wrong: "The table narrows the window until it is empty, and the search goes on.",
        fix: "Return the stored value as soon as alpha reaches beta.",
        shows: Shows::Answers,
        slips: &[Table(SearchesClosedWindow)],
    },
    Mistake {
        name: "aborted-value-stored",
        wrong: "A search that is called off stores its unfinished values, and the next one trusts them.",
        fix: "Store nothing once the search has been told to stop.",
        shows: Shows::Answers,
        slips: &[Table(AbortedValueStored)],
    },
    Mistake {
        name: "window-edge-taken-as-exact",
        wrong: "A result on the edge of a narrow window is taken as exact.",
        fix: "Search again when the result is at most alpha or at least beta, equality included.",
        shows: Shows::Answers,
        slips: &[Negamax(EdgeTakenAsExact)],
    },
    Mistake {
        name: "least-integer-negated",
        wrong: "The least integer stands for minus infinity, and negating it overflows.",
        fix: "Use the negation of the greatest integer, so that the range is symmetric.",
        shows: Shows::Answers,
        slips: &[Negamax(LeastIntegerNegated)],
    },
    Mistake {
        name: "root-takes-bound-for-tie",
        wrong: "The root takes a later move whose upper bound equals the best value for an equally good one.",
        fix: "Replace the best move only with a strictly better one.",
        shows: Shows::Moves,
        slips: &[Negamax(RootTakesBoundForTie)],
    },
    Mistake {
        name: "value-is-not-the-moves",
        wrong: "The move is updated under a different test than the value, so the two part ways.",
        fix: "Set the best move and the best value in the same branch.",
        shows: Shows::Moves,
        slips: &[Negamax(MoveIsNotTheValues)],
    },
    Mistake {
        name: "strict-cutoff",
        wrong: "The search cuts off only when alpha exceeds beta, so every tie is searched out.",
        fix: "Cut off when alpha is at least beta.",
        shows: Shows::Nodes,
        slips: &[Negamax(StrictCutoff)],
    },
    Mistake {
        name: "window-in-key",
        wrong: "The window is part of the key, so the table seldom hits.",
        fix: "Key on the position alone, and store the kind of bound beside the value.",
        shows: Shows::Nodes,
        slips: &[Table(WindowInKey)],
    },
    Mistake {
        name: "cutoff-never-fires",
        wrong: "The cut-off on odd plies never fires, as when `ply & 1 == 1` lacks its brackets.",
        fix: "Bracket the parity test, or use negamax so that there is one cut-off.",
        shows: Shows::Nodes,
        slips: &[Negamax(OneSideNeverCuts)],
    },
    Mistake {
        name: "no-deep-cutoffs",
        wrong: "Only the parent's own best value is passed down, and the bounds from higher up are lost.",
        fix: "Pass down alpha as inherited and raised, and not the node's best value.",
        shows: Shows::Nodes,
        slips: &[Negamax(NoDeepCutoffs)],
    },
    Mistake {
        name: "bound-kinds-swapped",
        wrong: "A lower bound from the table lowers beta, and an upper bound raises alpha.",
        fix: "Let a lower bound raise alpha, and an upper bound lower beta.",
        shows: Shows::Answers,
        slips: &[Table(KindsSwapped)],
    },
    Mistake {
        name: "table-ignores-depth",
        wrong: "The table answers whatever depth its entry was searched to.",
        fix: "Store the depth, and use an entry's value only if that is at least the depth left.",
        shows: Shows::Answers,
        slips: &[Table(IgnoresDepth { deepens: true }), Table(IgnoresDepth { deepens: false })],
    },
];

/// These can too, and are typical of someone's first search.
pub const BY_BEGINNERS: &[Mistake] = &[
    Mistake {
        name: "min-keeps-first",
        wrong: "The minimiser keeps its first move: its comparison is never true after that, or it cuts off at once.",
        fix: "Replace the minimiser's best value whenever a move's is less, and lower beta only as far as that.",
        shows: Shows::Answers,
        slips: &[Minimax(MinKeepsFirst)],
    },
    Mistake {
        name: "only-first-move",
        wrong: "The loop ends after its first move, as when `return` is indented into it or a node moves both bounds.",
        fix: "Return after the loop, and leave it early only once alpha reaches beta.",
        shows: Shows::Answers,
        slips: &[Minimax(ReturnsInLoop)],
    },
    Mistake {
        name: "shared-window",
        wrong: "One alpha and one beta, shared by reference, serve the whole search.",
        fix: "Pass alpha and beta by value, so that a node cannot change its parent's.",
        shows: Shows::Answers,
        slips: &[Minimax(SharedWindow)],
    },
    Mistake {
        name: "root-wrong-side",
        wrong: "The root chooses the move that is best for the other side.",
        fix: "Maximise at the root if max is to move, and minimise if min is.",
        shows: Shows::Answers,
        slips: &[Minimax(RootWrongSide)],
    },
    Mistake {
        name: "sides-swapped-below-root",
        wrong: "Below the root, max's nodes minimise and min's maximise.",
        fix: "Tell the first recursive call that it is the other side's turn.",
        shows: Shows::Answers,
        slips: &[Minimax(SwappedBelowRoot)],
    },
    Mistake {
        name: "side-never-changes",
        wrong: "Every node chooses for the same side.",
        fix: "Pass the other side to the recursive call whenever the turn changes.",
        shows: Shows::Answers,
        slips: &[Minimax(SideNeverChanges), Minimax(AlwaysMax)],
    },
    Mistake {
        name: "window-not-turned",
        wrong: "The window is swapped or negated on the way down, where negamax needs both and minimax neither.",
        fix: "In negamax pass minus beta and then minus alpha. In minimax pass alpha and then beta.",
        shows: Shows::Answers,
        slips: &[
            Negamax(WindowUnturned(Unturned::OnlySwapped)),
            Negamax(WindowUnturned(Unturned::OnlyNegated)),
            Minimax(WindowSwapped),
        ],
    },
    Mistake {
        name: "root-never-raises-alpha",
        wrong: "The root searches every move under the full window.",
        fix: "Narrow the window at the root too, after each move.",
        shows: Shows::Nodes,
        slips: &[Minimax(RootNeverRaisesAlpha)],
    },
];

/// These need a game with scores of all sizes, and zero among them.
pub const WITH_SCORES: &[Mistake] = &[
    Mistake {
        name: "move-as-score",
        wrong: "The recursion returns the number of its best move, which its caller takes for a score.",
        fix: "Return the best value, and keep the move beside it or at the root alone.",
        shows: Shows::Answers,
        slips: &[Minimax(MoveAsScore(1)), Minimax(MoveAsScore(0))],
    },
    Mistake {
        name: "small-infinity",
        wrong: "The best value or the window starts at a number that real scores go beyond.",
        fix: "Start from infinity, or from a number that is larger than any score.",
        shows: Shows::Answers,
        slips: &small_infinities(),
    },
    Mistake {
        name: "draw-is-loss",
        wrong: "A draw is scored as a loss for max.",
        fix: "Test for a draw apart from a win, and score it as zero.",
        shows: Shows::Answers,
        slips: &[
            Minimax(DrawIsLoss(10)),
            Minimax(DrawIsLoss(1)),
            Minimax(DrawIsLoss(100)),
            Minimax(DrawIsLoss(1000)),
        ],
    },
    Mistake {
        name: "leaf-not-negated",
        wrong: "Negamax returns a leaf's score for the first player, whoever is to move there.",
        fix: "Negate the score where the second player is to move.",
        shows: Shows::Answers,
        slips: &[Negamax(LeafNotNegated)],
    },
    Mistake {
        name: "tie-with-alpha-stored-as-exact",
        wrong: "A result equal to alpha is stored as exact, although it is only an upper bound.",
        fix: "Store it as an upper bound whenever it is at most alpha, equality included.",
        shows: Shows::Answers,
        slips: &[Table(TieWithAlphaIsExact)],
    },
];

/// Each small infinity in each of three uses. Then come three best values that start at a real
/// score: 0 for both sides, and 0 or -1 for the maximiser alone.
const fn small_infinities() -> [Slip; 3 * SMALL_INFINITIES.len() + 3] {
    const USES: [StandsFor; 3] = [StandsFor::Best, StandsFor::Window, StandsFor::BestAndWindow];
    let (mut slips, mut place) = ([Minimax(MinimaxSlip::Sound); _], 0);
    while place < slips.len() {
        slips[place] = Minimax(match place.checked_sub(USES.len() * SMALL_INFINITIES.len()) {
            None => SmallInfinity(SMALL_INFINITIES[place / USES.len()], USES[place % USES.len()]),
            Some(0) => SmallInfinity(0, StandsFor::Best),
            Some(more) => SmallInfinity(more as i32 - 1, StandsFor::MaxBest),
        });
        place += 1;
    }
    slips
}

/// Shows only where min may move first.
pub const ROOT_ALWAYS_MAX: Mistake = Mistake {
    name: "root-always-maximises",
    wrong: "The root takes the highest value even when min is to move.",
    fix: "Take the lowest value at the root if min is to move.",
    shows: Shows::Answers,
    slips: &[Minimax(RootAlwaysMax)],
};

/// Shows only in a game whose moves change the score.
pub const UNDO_FORGETS_SCORE: Mistake = Mistake {
    name: "undo-forgets-score",
    wrong: "Undoing a move restores the board but not the running score.",
    fix: "Restore everything that the move changed, or pass the score as an argument.",
    shows: Shows::Answers,
    slips: &[Negamax(UndoForgetsScore)],
};

/// Shows only in a game with extra turns.
pub const EXTRA_TURN_NEGATED: Mistake = Mistake {
    name: "extra-turn-negated",
    wrong: "The value is negated after every move, even when the same player moves again.",
    fix: "Negate the value and swap the window only when the side to move changes.",
    shows: Shows::Answers,
    slips: &[Negamax(NegatesExtraTurn)],
};

pub const CHANCE_DIVIDES_AGAIN: Mistake = Mistake {
    name: "chance-divides-again",
    wrong: "A chance node weights its moves by their odds, and also divides by their number.",
    fix: "Add up each value times its odds, and divide by nothing more.",
    shows: Shows::Answers,
    slips: &[Minimax(ChanceDividesAgain)],
};

pub const CHANCE_IGNORES_ODDS: Mistake = Mistake {
    name: "chance-ignores-odds",
    wrong: "A chance node takes the plain mean of its moves, although their odds differ.",
    fix: "Weight each value by its odds.",
    shows: Shows::Answers,
    slips: &[Minimax(ChanceIgnoresOdds)],
};
