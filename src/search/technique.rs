//! The switches of the alpha-beta search.

use std::fmt::{self, Display};

/// One way to search less. None changes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// Try the moves that the game thinks best first.
    Ordering,
    /// Stop where the best or worst outcome still possible settles the question.
    Bounds,
    /// Remember bounds and best moves in a transposition table.
    Table,
    /// Try first the moves that caused cut-offs elsewhere.
    History,
    /// Close in on the value with null windows, as MTD(f) does.
    NullWindows,
    /// Solve shorter games first, for a first guess and a warm table.
    Deepening,
    /// Generate moves in stages, so that a cut-off saves the rest.
    Stages,
    /// Work out the last turns without playing them.
    ClosedForm,
    /// Drop the moves that provably cannot raise the value.
    Futility,
    /// Try no other move where one is provably as good as any.
    Dominance,
    /// Let a position and its mirror image share a place in the table.
    Symmetry,
    /// Bound the value by a plan in which the opponent has a fixed answer to each move.
    Pairing,
    /// Look at what is known of every successor before searching any.
    Lookahead,
    /// Ask first about quick wins and losses, which are cheap to prove or rule out.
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
