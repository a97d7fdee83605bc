//! How a game's cases and answers are written, and how a file groups them.

use std::collections::BTreeMap;

use crate::cases::Drawing;
use crate::core::{Score, Window};
use crate::text::{ReadError, Reader};

/// A judge's format, which completes a shipped game. [`Played`](crate::games::Played) makes one of bare rules.
pub trait Format: Drawing {
    /// A file of a sample, and then of cases at the edges of the statement's limits.
    const BOUNDARIES: &'static str;
    /// Whether some judges wrap the format in blocks.
    const HAS_BLOCKS: bool = false;
    /// Whether each case and each answer is one line, on which more may follow an answer.
    const IS_BY_LINES: bool = false;

    /// Reads a file from below its title, and hands over each case.
    fn read(
        reader: &mut Reader,
        limits: Limits,
        each: &mut dyn FnMut(Self),
    ) -> Result<Layout, ReadError>;

    /// Whether a line that looks like a title may be meant as a case. It is then read or refused.
    fn may_be_a_case(_line: &str) -> bool {
        false
    }

    /// What stands before and after this many cases in a file.
    fn frame(cases: u64) -> (String, &'static str) {
        (format!("{cases}\n"), "")
    }

    /// Appends the case in the judge's format.
    fn write(&self, text: &mut String);

    /// The value that the input itself gave for the case. It is not written back.
    fn stated(&self) -> Option<Score> {
        None
    }

    /// The values that the judge's output tells apart.
    fn told_apart(&self) -> Window {
        Window::FULL
    }

    /// A value as far as the judge's output shows it: one beyond an edge counts as the edge.
    fn printed(&self, value: Score) -> Score {
        let Window { alpha, beta } = self.told_apart();
        i64::from(value).clamp(alpha, beta) as Score
    }

    /// What the judge's line for case `number`, from 1, starts with.
    fn label(_number: usize) -> String {
        String::new()
    }

    /// The rest of that line.
    fn outcome(&self, value: Score) -> String {
        value.to_string()
    }

    /// Reads the judge's line for case `number`, and gives a value that prints as it does.
    fn read_answer(&self, reader: &mut Reader, _number: usize) -> Result<Score, ReadError> {
        reader
            .number("an answer", Score::MIN.into()..=Score::MAX.into())
            .map(|value| value as Score)
    }
}

/// Which cases are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limits {
    /// All that the solvers can take.
    Product,
    /// Only what the problem's statement allows.
    Statement,
}

impl Limits {
    /// The one of two limits that applies.
    pub fn pick<T>(self, product: T, statement: T) -> T {
        if self == Self::Product { product } else { statement }
    }
}

/// How a file's cases are grouped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// One run of cases.
    Plain,
    /// Blocks of these sizes, each like a plain file.
    Blocks(Vec<usize>),
}

impl Layout {
    /// For a program's input. Several blocks make it number each block's games anew.
    pub fn of(cases: usize, in_blocks: bool) -> Self {
        match cases {
            _ if !in_blocks => Self::Plain,
            0..=2 => Self::Blocks(vec![cases]),
            _ => Self::Blocks(vec![cases / 2, cases - cases / 2]),
        }
    }

    /// The runs of `items` within which cases are numbered from 1.
    fn groups<'a, T>(&self, mut items: &'a [T]) -> Vec<&'a [T]> {
        match self {
            Self::Plain => vec![items],
            Self::Blocks(sizes) => sizes
                .iter()
                .map_while(|&size| {
                    items.split_off(..size.min(items.len())).filter(|group| !group.is_empty())
                })
                .collect(),
        }
    }

    /// The number that each of `cases` cases has in the output.
    pub fn numbers(&self, cases: usize) -> impl Iterator<Item = usize> + use<> {
        let sizes = match self {
            Self::Plain => vec![cases],
            Self::Blocks(sizes) => sizes.clone(),
        };
        sizes.into_iter().flat_map(|size| 1..=size)
    }

    /// All of a file but its cases: for a number of cases, the text that stands after them.
    pub fn frames<P: Format>(&self, cases: usize) -> BTreeMap<usize, String> {
        let cases = vec![(); cases];
        let (groups, mut frames, mut done) = (self.groups(&cases), BTreeMap::new(), 0);
        let (opening, gap) = match self {
            Self::Plain => (String::new(), ""),
            Self::Blocks(_) => (format!("{}\n", groups.len()), "\n"),
        };
        frames.insert(0, opening);
        for group in groups {
            let (head, foot) = P::frame(group.len() as u64);
            frames.entry(done).or_default().extend([gap, &head]);
            done += group.len();
            frames.entry(done).or_default().push_str(foot);
        }
        frames
    }

    /// A whole file in the judge's format.
    pub fn write<P: Format>(&self, cases: &[P]) -> String {
        let mut frames = self.frames::<P>(cases.len());
        let mut text = frames.remove(&0).unwrap_or_default();
        for (done, case) in (1..).zip(cases) {
            case.write(&mut text);
            text.extend(frames.remove(&done));
        }
        text
    }
}
