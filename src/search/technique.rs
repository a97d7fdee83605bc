//! The switches of the alpha-beta search.
//!
//! Each says why it changes no value. A game's `FastRules` lists those that apply to it.

use std::fmt::{self, Display};

/// One way to search less. None changes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// Try the moves that the game thinks best first.
    ///
    /// The best of some moves does not depend on their order.
    Ordering,
    /// Stop where the best or worst outcome still possible settles the question.
    ///
    /// The best outcome is that every attack lands, that every free triangle is won, or the soonest
    /// possible win. Strength only falls, triangles are only claimed, and a later win is worth
    /// less, so these are true bounds.
    Bounds,
    /// Remember bounds and best moves in a transposition table.
    ///
    /// Only what a window proved is stored, and a stored move is checked for legality.
    Table,
    /// Try first the moves that caused cut-offs elsewhere.
    ///
    /// This only changes their order.
    History,
    /// Close in on the value with null windows, as MTD(f) does.
    ///
    /// Each answer is a true bound, and the search ends when the bounds meet. This costs extra
    /// nodes where there are few possible scores, as in Triangle War.
    NullWindows,
    /// Solve shorter games first, for a first guess and a warm table.
    ///
    /// The turns that are left are part of the key, so a shorter game's value is never taken for
    /// the full one's.
    Deepening,
    /// Generate moves in stages, so that a cut-off saves the rest.
    ///
    /// The stages together hold every move.
    Stages,
    /// Work out the last turns without playing them.
    ///
    /// On the last turn of Three Kingdom Chess nothing but the damage counts. So the last two turns
    /// are worth the best of one blow less the heaviest answer to it.
    ClosedForm,
    /// Drop the moves that provably cannot raise the value.
    ///
    /// A dropped move's bound goes into the result, so that is still a true bound.
    Futility,
    /// Try no other move where one is provably as good as any.
    ///
    /// In Triangle War that is a triangle which opens no other. Leaving a triangle pays only in a
    /// chain, and `compare --exhaustive` proves this for every edge set. In Connect Four it is a
    /// win, or the only move that does not lose at once. Two tempting rules are false: to attack
    /// whenever one can, and to close a triangle whatever that opens.
    /// `corpus/three-kingdom/corridor.in` refutes the first.
    Dominance,
    /// Let a position and its mirror image share a place in the table.
    ///
    /// The two have the same value.
    Symmetry,
    /// Bound the value by a plan in which the opponent has a fixed answer to each move.
    ///
    /// The opponent can follow that plan, so the mover gets no more than the plan allows.
    Pairing,
    /// Look at what is known of every successor before searching any.
    ///
    /// The bounds and the table give the same answers that the search of each would begin with.
    Lookahead,
    /// Ask first about quick wins and losses, which are cheap to prove or rule out.
    ///
    /// Each answer is a true bound.
    FirstProbes,
}

impl Technique {
    const LADDER: &[Self] = &[
        Self::Ordering,
        Self::Bounds,
        Self::Table,
        Self::History,
        Self::NullWindows,
        Self::Deepening,
        Self::Stages,
        Self::ClosedForm,
        Self::Futility,
        Self::Dominance,
        Self::Symmetry,
        Self::Pairing,
        Self::Lookahead,
        Self::FirstProbes,
    ];

    const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The name used in tables and reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ordering => "ordering",
            Self::Bounds => "bounds",
            Self::Table => "table",
            Self::History => "history",
            Self::NullWindows => "null windows",
            Self::Deepening => "deepening",
            Self::Stages => "stages",
            Self::ClosedForm => "closed form",
            Self::Futility => "futility",
            Self::Dominance => "dominance",
            Self::Symmetry => "symmetry",
            Self::Pairing => "pairing",
            Self::Lookahead => "lookahead",
            Self::FirstProbes => "first probes",
        }
    }
}

/// A set of [`Technique`]s.
///
/// ```
/// use prunecheck::{Technique, Techniques};
///
/// let two = Techniques::NONE.with(Technique::Table).with(Technique::Ordering);
/// assert_eq!(two.to_string(), "ordering, table");
/// assert!(!Techniques::ALL.without(Technique::Table).contains(Technique::Table));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Techniques(u32);

impl Techniques {
    /// Plain alpha-beta.
    pub const NONE: Self = Self(0);
    /// Everything on.
    pub const ALL: Self = Self::of(Technique::LADDER);

    /// Just these.
    pub const fn of(mut techniques: &[Technique]) -> Self {
        let mut set = Self::NONE;
        while let [first, rest @ ..] = techniques {
            (set, techniques) = (set.with(*first), rest);
        }
        set
    }

    /// These and one more.
    #[must_use]
    pub const fn with(self, technique: Technique) -> Self {
        Self(self.0 | technique.bit())
    }

    /// These but one.
    #[must_use]
    pub const fn without(self, technique: Technique) -> Self {
        Self(self.0 & !technique.bit())
    }

    /// Whether `technique` is on.
    #[inline]
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 & technique.bit() != 0
    }

    /// The members, in the order in which the ladder of gains adds them.
    pub fn iter(self) -> impl Iterator<Item = Technique> {
        Technique::LADDER.iter().copied().filter(move |&technique| self.contains(technique))
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        techniques.into_iter().fold(Self::NONE, Self::with)
    }
}

impl Display for Techniques {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.iter().map(Technique::name).collect();
        if names.is_empty() { f.write_str("no technique") } else { f.write_str(&names.join(", ")) }
    }
}
