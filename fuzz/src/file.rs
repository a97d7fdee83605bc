//! Files of cases.

use prunecheck::internal::cases::Tuned;
use prunecheck::internal::contest::{CaseFile, Format, Layout, Limits, read_cases};
use prunecheck::internal::core::{Budget, Window};
use prunecheck::internal::text::{Decoder, ReadError, Reader};
use prunecheck::{memo, minimax};

/// Reads as a large file is read, but in pieces so small that any token may be split.
fn read_in_pieces<P: Format>(bytes: &[u8]) -> Result<Vec<P>, ReadError> {
    let (mut decoder, mut cases) = (Decoder::new(bytes), Vec::new());
    let mut feed = |bytes: usize, into: &mut String| decoder.read(bytes, into);
    let mut reader = Reader::streaming(&mut feed, 5);
    reader.skip_titles(|line| P::may_be_a_case(line.peek_line()));
    P::read(&mut reader, Limits::Product, &mut |case| cases.push(case)).map(|_| cases)
}

/// Any bytes are refused with a printable message, or read as cases that survive writing and
/// that every solver can take.
pub fn file_round_trips<P: Format>(bytes: &[u8]) {
    let strict = CaseFile::<P>::read_strictly(bytes);
    let whole = CaseFile::<P>::read(bytes, &mut Vec::new());
    let place = |error: &ReadError| (error.line, error.column);
    assert_eq!(
        read_in_pieces::<P>(bytes).as_ref().map_err(place),
        whole.as_ref().map(|file| &file.cases).map_err(place)
    );
    let mut cases = Vec::new();
    let layout =
        read_cases(&mut Decoder::new(bytes), &mut Vec::new(), &mut |case| cases.push(case));
    let streamed = layout.map(|layout| CaseFile { cases, layout });
    assert_eq!(streamed.as_ref().map_err(place), whole.as_ref().map_err(place));
    let file = match whole {
        Ok(file) => file,
        Err(error) => {
            assert!(strict.is_err());
            return assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
        }
    };
    survives_writing(&file);
    file.cases.iter().take(2).for_each(solvers_take);
    if !file.cases.is_empty() {
        // As a program is given them.
        survives_writing(&CaseFile { layout: Layout::of(file.cases.len(), P::HAS_BLOCKS), ..file });
    }
}

fn survives_writing<P: Format>(file: &CaseFile<P>) {
    let again =
        CaseFile::<P>::read(file.write().as_bytes(), &mut Vec::new()).expect("it was written");
    // A stated answer is not written back.
    let has_answers = file.cases.iter().any(|case| case.stated().is_some());
    assert!(again == *file || (has_answers && again.write() == file.write()));
}

fn solvers_take<P: Format>(case: &P) {
    let (position, budget) = (case.position(), Budget::nodes(100));
    let results = [
        minimax(&position, budget),
        memo(&position, budget),
        Tuned::<P>::default().value(&position, Window::FULL, budget),
    ];
    let values = Vec::from_iter(results.iter().flatten().map(|searched| searched.value));
    assert!(values.windows(2).all(|pair| pair[0] == pair[1]));
}
