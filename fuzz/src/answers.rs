//! Files of answers.

use prunecheck::contest::{CaseFile, Layout, Problem, read_answers, write_answers};

/// Two cases to be answered. Reading them costs far more than an input, so do it once.
pub fn two_cases<P: Problem>() -> Vec<P> {
    let file = CaseFile::read(P::BOUNDARIES.as_bytes(), &mut Vec::new());
    file.expect("the boundary cases are valid").cases[1..3].to_vec()
}

/// Any bytes are refused as the answers to the cases, or read as values that survive writing.
pub fn answers_round_trip<P: Problem>(bytes: &[u8], cases: &[P]) {
    let read = |bytes: &[u8]| read_answers::<P>(bytes, &Layout::Plain, cases, &mut Vec::new());
    if let Ok(values) = read(bytes) {
        assert_eq!(values.len(), cases.len());
        assert!(cases.iter().zip(&values).all(|(case, &value)| case.printed(value) == value));
        let written = write_answers(&Layout::Plain, cases, &values);
        assert_eq!(read(written.as_bytes()), Ok(values));
    }
}
