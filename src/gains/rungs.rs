//! The rows that a list of variants or of switches stands for.

use super::table::Section;

/// One way to run a search.
#[derive(Clone, Debug)]
pub struct Rung {
    pub name: String,
    pub section: Section,
    /// The place of its variant in the list, or those of the switches that are on.
    pub on: Vec<usize>,
}

impl Rung {
    /// Each variant is held against the one before.
    pub fn of_variants(names: impl IntoIterator<Item = String>) -> Vec<Self> {
        let rung = |(place, name)| Self { name, section: Section::Ladder, on: vec![place] };
        names.into_iter().enumerate().map(rung).collect()
    }

    /// A ladder from `bare` up, which turns on one switch at a time, and then an ablation, which
    /// turns off one of all.
    pub fn of_switches(bare: &str, names: &[impl AsRef<str>]) -> Vec<Self> {
        let named = || names.iter().map(AsRef::as_ref).enumerate();
        let first = Self { name: bare.to_owned(), section: Section::Ladder, on: Vec::new() };
        let ladder = named().map(|(place, name)| Self {
            name: format!("+ {name}"),
            section: Section::Ladder,
            on: (0..=place).collect(),
        });
        let ablation = named().filter(|_| names.len() > 1).map(|(place, name)| Self {
            name: format!("without {name}"),
            section: Section::Ablation,
            on: (0..names.len()).filter(|&other| other != place).collect(),
        });
        [first].into_iter().chain(ladder).chain(ablation).collect()
    }
}
