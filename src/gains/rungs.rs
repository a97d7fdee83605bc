//! The rows that a list of variants or of switches stands for.

use super::Section;

/// One row of the table that is yet to be measured: a way to run the search, and its name.
#[derive(Clone, Debug)]
pub struct Rung {
    pub name: String,
    pub section: Section,
    /// The place of its variant in the list, or those of the switches that are on.
    pub on: Vec<usize>,
    /// The names of those switches, sorted.
    pub switches: Option<Vec<String>>,
}

impl Rung {
    /// Each variant is held against the one before.
    pub fn of_variants(names: impl IntoIterator<Item = String>) -> Vec<Self> {
        let rung = |(place, name)| Self {
            name,
            section: Section::Ladder,
            on: vec![place],
            switches: None,
        };
        names.into_iter().enumerate().map(rung).collect()
    }

    /// A ladder from `bare` up, which turns on one switch at a time, and then an ablation, which
    /// turns off one of all.
    pub fn of_switches(bare: &str, names: &[impl AsRef<str>]) -> Vec<Self> {
        let rung = |name: String, section, is_on: &dyn Fn(usize) -> bool| {
            let on = Vec::from_iter((0..names.len()).filter(|&place| is_on(place)));
            let mut switches =
                Vec::from_iter(on.iter().map(|&place| names[place].as_ref().to_owned()));
            switches.sort();
            Self { name, section, on, switches: Some(switches) }
        };
        let named = || names.iter().map(AsRef::as_ref).enumerate();
        let ladder = named()
            .map(|(last, name)| rung(format!("+ {name}"), Section::Ladder, &|place| place <= last));
        let ablation = named().filter(|_| names.len() > 1).map(|(off, name)| {
            rung(format!("without {name}"), Section::Ablation, &|place| place != off)
        });
        [rung(bare.to_owned(), Section::Ladder, &|_| false)]
            .into_iter()
            .chain(ladder)
            .chain(ablation)
            .collect()
    }
}
