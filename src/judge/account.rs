//! What a pass has to tell, and which of it is told first.

use std::fmt::Display;

/// How much a sentence matters to the reader. Those between the first and the last are about what
/// the pass did not show, and the most useful comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Shown,
    /// The check is not of what the reader may take it to be.
    Notice,
    /// Something may be wrong, and could not be proved.
    Doubt,
    /// These four are parts of the program that were not tested.
    Leaves,
    Endings,
    Rules,
    Score,
    /// It is right, but could be better.
    Slips,
    Lines,
    Reach,
    Detail,
}

/// A sentence, with no full stop at its end.
pub type Statement = (Weight, String);

/// The first statement is the headline.
pub struct Account(pub Vec<Statement>);

impl Account {
    pub fn of(headline: String) -> Self {
        Self(vec![(Weight::Shown, headline)])
    }

    pub fn add(&mut self, is_true: bool, weight: Weight, text: impl Display) {
        self.0.extend(is_true.then(|| (weight, text.to_string())));
    }

    /// What was shown, and the most useful thing that was not, in two or three lines.
    pub fn brief(&self) -> String {
        let (headline, rest) = self.0.split_at(1);
        let gaps =
            rest.iter().map(|it| it.0).filter(|it| ![Weight::Shown, Weight::Detail].contains(it));
        let of = |weight| rest.iter().filter(move |it| Some(it.0) == weight);
        let lines = [prose(headline), prose(of(Some(Weight::Shown))), prose(of(gaps.min()))];
        Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty())).join("\n")
    }

    /// Every statement, on a line of its own.
    pub fn whole(&self) -> String {
        Vec::from_iter(self.0.iter().map(|one| prose([one]))).join("\n")
    }
}

fn prose<'a>(statements: impl IntoIterator<Item = &'a Statement>) -> String {
    Vec::from_iter(statements.into_iter().map(|(_, text)| format!("{text}."))).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brief_has_what_was_shown_and_only_the_gap_that_matters_most() {
        let mut account = Account::of("All agree".into());
        account.add(true, Weight::Detail, "Long games");
        assert_eq!(account.brief(), "All agree.");
        account.add(true, Weight::Lines, "Line 3 never ran");
        account.add(true, Weight::Rules, "Rules on trust");
        account.add(false, Weight::Doubt, "Untrue");
        account.add(true, Weight::Shown, "It blocks");
        assert_eq!(account.brief(), "All agree.\nIt blocks.\nRules on trust.");
        assert_eq!(account.whole().lines().count(), 5);
    }
}
