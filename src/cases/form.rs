//! What a program takes for granted of its cases.

use std::fmt::{self, Display};

use crate::core::Score;

/// Limits on what a program is asked. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    /// Max moves at the root, and then the sides take turns.
    pub alternating: bool,
    /// The least and the greatest score.
    pub scores: Option<(Score, Score)>,
    /// Only the sign of the value is asked for.
    pub weak: bool,
}

impl Form {
    /// The part that limits what the cases are, and not what is asked about them.
    #[must_use]
    pub fn shape(self) -> Self {
        Self { weak: false, ..self }
    }
}

/// As the flags that ask for it.
impl Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let alternating = self.alternating.then(|| "--alternating".to_owned());
        let scores = self.scores.map(|(least, most)| format!("--scores={least}..{most}"));
        let weak = self.weak.then(|| "--weak".to_owned());
        f.write_str(&Vec::from_iter([alternating, scores, weak].into_iter().flatten()).join(" "))
    }
}
