//! Whole files of cases, and of answers.

use super::Problem;
use crate::game::Score;
use crate::text::{ReadError, Reader, decode};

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

    /// A whole file in the judge's format.
    pub fn write<P: Problem>(&self, cases: &[P]) -> String {
        let groups = self.groups(cases);
        let mut text =
            if *self == Self::Plain { String::new() } else { format!("{}\n", groups.len()) };
        for group in groups {
            let (head, foot) = P::frame(group.len() as u64);
            text.push_str(if *self == Self::Plain { "" } else { "\n" });
            text.push_str(&head);
            group.iter().for_each(|case| case.write(&mut text));
            text.push_str(foot);
        }
        text
    }
}

/// The cases of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseFile<P> {
    /// The cases, in order.
    pub cases: Vec<P>,
    /// How they were grouped. They are answered in kind.
    pub layout: Layout,
}

impl<P: Problem> CaseFile<P> {
    /// Cases in the plain layout.
    pub fn plain(cases: Vec<P>) -> Self {
        Self { cases, layout: Layout::Plain }
    }

    /// Reads a file as people really save it. What was ignored is added to `notes`, on an error too.
    pub fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Self, ReadError> {
        let text = decode(bytes);
        let mut reader = Reader::new(&text);
        reader.skip_titles(|_| false);
        let file = P::read(&mut reader, Limits::Product);
        notes.append(&mut reader.notes);
        file
    }

    /// Reads a file that must keep to the statement's limits and to its layout, byte for byte.
    pub fn read_strictly(bytes: &[u8]) -> Result<Self, ReadError> {
        let decoded = decode(bytes);
        let file = P::read(&mut Reader::new(&decoded), Limits::Statement)?;
        let (text, exact) = (String::from_utf8_lossy(bytes), file.write());
        // Judges differ on whether an empty line follows the last block too.
        if text == exact
            || (file.layout != Layout::Plain && text.strip_suffix('\n') == Some(&exact))
        {
            return Ok(file);
        }
        let at =
            text.bytes().zip(exact.bytes()).take_while(|(found, wanted)| found == wanted).count();
        let name = |rest: &str| match rest.chars().next() {
            None => "the end of the file".to_owned(),
            Some('\n') => "a line feed".to_owned(),
            Some('\r') => "a carriage return".to_owned(),
            Some(' ') => "a space".to_owned(),
            Some('\u{feff}' | char::REPLACEMENT_CHARACTER) if at == 0 => {
                "a byte-order mark".to_owned()
            }
            Some(c) => format!("\"{}\"", c.escape_default()),
        };
        let message = format!(
            "the exact layout has {} here, found {}",
            name(&exact[at..]),
            name(&text[at..])
        );
        Err(ReadError::new(&text, at..text.ceil_char_boundary(at + 1), None, message))
    }

    /// The file in the judge's format.
    pub fn write(&self) -> String {
        self.layout.write(&self.cases)
    }
}

/// What the judge expects for these values. An empty line ends each block, as in the judges' data.
pub fn write_answers<P: Problem>(layout: &Layout, values: &[Score]) -> String {
    let mut text = String::new();
    for group in layout.groups(values) {
        for (number, &value) in (1..).zip(group) {
            text.push_str(&P::answer(value, number));
            text.push('\n');
        }
        text.push_str(if *layout == Layout::Plain { "" } else { "\n" });
    }
    text
}

/// Reads the answers to a file's cases, as leniently as the cases.
pub fn read_answers<P: Problem>(
    bytes: &[u8],
    file: &CaseFile<P>,
    notes: &mut Vec<String>,
) -> Result<Vec<Score>, ReadError> {
    let text = decode(bytes);
    let mut reader = Reader::new(&text);
    reader.skip_titles(|mut line| P::read_answer(&mut line, 1).is_ok());
    notes.append(&mut reader.notes);
    let mut values = Vec::new();
    for number in file.layout.numbers(file.cases.len()) {
        reader.begin_case()?;
        values.push(P::read_answer(&mut reader, number)?);
    }
    let mark = reader.mark();
    let mut surplus = reader.clone();
    let next = file.layout.numbers(file.cases.len()).last().map_or(1, |last| last + 1);
    if P::read_answer(&mut surplus, next).is_ok() {
        return Err(surplus.error_since(mark, "there are more answers than cases"));
    }
    reader.finish_counted("the last answer")?;
    notes.append(&mut reader.notes);
    Ok(values)
}
