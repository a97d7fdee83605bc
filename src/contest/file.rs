//! Whole files of cases.

use std::io::Read;

use super::{Format, Layout, Limits};
use crate::text::{Decoder, ReadError, Reader, decode};

/// A file is read this much at a time.
const PIECE_BYTES: usize = 1 << 14;

/// Reads a file as people really save it, in little memory, and hands over each case.
/// What was ignored is added to `notes`, on an error too.
pub fn read_cases<P: Format>(
    text: &mut Decoder<impl Read>,
    notes: &mut Vec<String>,
    each: &mut dyn FnMut(P),
) -> Result<Layout, ReadError> {
    let mut feed = |bytes: usize, into: &mut String| text.read(bytes, into);
    read_leniently(Reader::streaming(&mut feed, PIECE_BYTES), notes, each)
}

fn read_leniently<P: Format>(
    mut reader: Reader,
    notes: &mut Vec<String>,
    each: &mut dyn FnMut(P),
) -> Result<Layout, ReadError> {
    reader.skip_titles(|line| P::may_be_a_case(line.peek_line()));
    let layout = P::read(&mut reader, Limits::Product, each);
    notes.append(&mut reader.notes);
    layout
}

/// Reads a file that must keep to the statement's limits and to its layout, byte for byte.
pub fn check_strictly<P: Format>(
    bytes: &[u8],
    each: &mut dyn FnMut(P),
) -> Result<Layout, ReadError> {
    let read = |each: &mut dyn FnMut(P)| {
        let mut text = Decoder::new(bytes);
        let mut feed = |bytes: usize, into: &mut String| text.read(bytes, into);
        P::read(&mut Reader::streaming(&mut feed, PIECE_BYTES), Limits::Statement, each)
    };
    // What stands before the first case depends on all of them, so they are read twice.
    let mut cases = 0;
    let layout = read(&mut |_| cases += 1)?;
    let (text, mut frames) = (String::from_utf8_lossy(bytes), layout.frames::<P>(cases));
    let (mut done, mut at) = (0, expect(&text, 0, &frames.remove(&0).unwrap_or_default()));
    read(&mut |case| {
        let mut exact = String::new();
        case.write(&mut exact);
        done += 1;
        exact.extend(frames.remove(&done));
        at = at.clone().and_then(|at| expect(&text, at, &exact));
        each(case);
    })?;
    let at = at?;
    match &text[at..] {
        "" => Ok(layout),
        // Judges differ on whether an empty line follows the last block too.
        "\n" if layout != Layout::Plain => Ok(layout),
        _ => Err(departure(&text, at, "")),
    }
}

/// The offset after `exact`, which must stand at `at`.
fn expect(text: &str, at: usize, exact: &str) -> Result<usize, ReadError> {
    let same = text[at..].bytes().zip(exact.bytes()).take_while(|(found, wanted)| found == wanted);
    match same.count() {
        same if same == exact.len() => Ok(at + same),
        same => Err(departure(text, at + same, &exact[same..])),
    }
}

fn departure(text: &str, at: usize, wanted: &str) -> ReadError {
    let name = |rest: &str| match rest.chars().next() {
        None => "the end of the file".to_owned(),
        Some('\n') => "a line feed".to_owned(),
        Some('\r') => "a carriage return".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some('\u{feff}' | char::REPLACEMENT_CHARACTER) if at == 0 => "a byte-order mark".to_owned(),
        Some(c) => format!("\"{}\"", c.escape_default()),
    };
    let message =
        format!("the exact layout has {} here, found {}", name(wanted), name(&text[at..]));
    ReadError::new(text, at..text.ceil_char_boundary(at + 1), None, message)
}

/// The cases of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseFile<P> {
    /// The cases, in order.
    pub cases: Vec<P>,
    /// How they were grouped. They are answered in kind.
    pub layout: Layout,
}

impl<P: Format> CaseFile<P> {
    /// Cases in the plain layout.
    pub fn plain(cases: Vec<P>) -> Self {
        Self { cases, layout: Layout::Plain }
    }

    /// [`read_cases`], for a file that is small enough to hold.
    pub fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Self, ReadError> {
        let mut cases = Vec::new();
        let layout =
            read_leniently(Reader::new(&decode(bytes)), notes, &mut |case| cases.push(case))?;
        Ok(Self { cases, layout })
    }

    /// [`check_strictly`], for the same.
    pub fn read_strictly(bytes: &[u8]) -> Result<Self, ReadError> {
        let mut cases = Vec::new();
        let layout = check_strictly(bytes, &mut |case| cases.push(case))?;
        Ok(Self { cases, layout })
    }

    /// The file in the judge's format.
    pub fn write(&self) -> String {
        self.layout.write(&self.cases)
    }
}
