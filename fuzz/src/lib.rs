//! The properties that the fuzz targets hold each game to.

mod build;
mod protocol;

use arbitrary::Unstructured;
use prunecheck::campaign::judge;
use prunecheck::cases::{Solver, lightened};
use prunecheck::contest::program::judge_output;
use prunecheck::contest::{CaseFile, Layout, Limits, Problem, read_answers, write_answers};
use prunecheck::search::{Budget, Techniques, Window};
use prunecheck::text::{Decoder, ReadError, Reader};
use prunecheck::{builtin, memo, minimax};

pub use build::Build;
pub use protocol::client_replies_round_trip;

/// Reads as a large file is read, but in pieces so small that any token may be split.
fn read_in_pieces<P: Problem>(bytes: &[u8]) -> Result<Vec<P>, ReadError> {
    let (mut decoder, mut cases) = (Decoder::new(bytes), Vec::new());
    let mut feed = |bytes: usize, into: &mut String| decoder.read(bytes, into);
    let mut reader = Reader::streaming(&mut feed, 5);
    reader.skip_titles(|_| false);
    P::read(&mut reader, Limits::Product, &mut |case| cases.push(case)).map(|_| cases)
}

/// Any bytes are refused with a printable message, or read as cases that survive writing and
/// that every solver can take.
pub fn file_round_trips<P: Problem>(bytes: &[u8]) {
    let strict = CaseFile::<P>::read_strictly(bytes);
    let whole = CaseFile::<P>::read(bytes, &mut Vec::new());
    let place = |error: &ReadError| (error.line, error.column);
    assert_eq!(
        read_in_pieces::<P>(bytes).as_ref().map_err(place),
        whole.as_ref().map(|file| &file.cases).map_err(place)
    );
    let file = match whole {
        Ok(file) => file,
        Err(error) => {
            assert!(strict.is_err());
            return assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
        }
    };
    let again =
        CaseFile::<P>::read(file.write().as_bytes(), &mut Vec::new()).expect("it was written");
    // A stated answer is not written back.
    let has_answers = file.cases.iter().any(|case| case.stated().is_some());
    assert!(again == file || (has_answers && again.write() == file.write()));
    for position in file.cases.iter().take(2).map(P::position) {
        let budget = Budget::nodes(100);
        let results = [
            minimax(&position, budget),
            memo(&position, budget),
            Solver::<P>::default().value(&position, Window::FULL, budget),
        ];
        assert!(
            results
                .iter()
                .flatten()
                .map(|searched| searched.value)
                .collect::<Vec<_>>()
                .windows(2)
                .all(|pair| pair[0] == pair[1])
        );
    }
}

fn two_cases<P: Problem>() -> Vec<P> {
    let file = CaseFile::read(P::BOUNDARIES.as_bytes(), &mut Vec::new());
    file.expect("the boundary cases are valid").cases[1..3].to_vec()
}

/// Any bytes are refused as the answers to two cases, or read as values that survive writing.
pub fn answers_round_trip<P: Problem>(bytes: &[u8]) {
    let cases = two_cases::<P>();
    let read = |bytes: &[u8]| read_answers::<P>(bytes, &Layout::Plain, &cases, &mut Vec::new());
    if let Ok(values) = read(bytes) {
        assert!(values.len() == 2 && values.iter().all(|&value| cases[0].printed(value) == value));
        let written = write_answers(&Layout::Plain, &cases, &values);
        assert_eq!(read(written.as_bytes()), Ok(values));
    }
}

/// Any output is refused with a printable reason, or is the judge's spelling of its answers.
pub fn program_output_round_trips<P: Problem>(bytes: &[u8]) {
    let cases = two_cases::<P>();
    for (layout, exact) in [(Layout::Plain, false), (Layout::Blocks(vec![1, 1]), true)] {
        match judge_output(bytes, &layout, &cases, exact) {
            Err(why) => assert!(!why.contains(char::is_control)),
            Ok(values) => {
                let (written, output) =
                    (write_answers(&layout, &cases, &values), String::from_utf8_lossy(bytes));
                let judged = if P::IS_BY_LINES { 2 } else { usize::MAX };
                let lines = output.split(['\n', '\r']);
                let tokens = lines.flat_map(|line| line.split_ascii_whitespace().take(judged));
                assert!(values.len() == 2 && written.split_ascii_whitespace().eq(tokens));
                assert!(!exact || written.as_bytes().starts_with(bytes));
            }
        }
    }
}

/// Alpha-beta meets its contract with any techniques, table size and windows.
pub fn solvers_agree<P: Build>(bytes: &[u8]) {
    with_case(bytes, 3000, |case: &P, choices| {
        let position = case.position();
        let Ok(naive) = minimax(&position, Budget::nodes(10_000)) else { return Ok(()) };
        let value = i64::from(naive.value);
        let off: Vec<bool> =
            Techniques::ALL.iter().map(|_| choices.arbitrary()).collect::<Result<_, _>>()?;
        let techniques: Techniques = Techniques::ALL
            .iter()
            .zip(off)
            .filter_map(|(technique, off)| (!off).then_some(technique))
            .collect();
        let mut solver = Solver::<P>::with_table(techniques, 1 << choices.int_in_range(0..=16)?);
        let alpha = value + i64::from(choices.arbitrary::<i8>()?);
        for window in [Window { alpha, beta: alpha + choices.int_in_range(1..=200)? }, Window::FULL]
        {
            let result = solver
                .value(&position, window, Budget::UNLIMITED)
                .expect("there is no limit")
                .value;
            assert_eq!(
                judge::window_holds(window, result, naive.value),
                Ok(()),
                "with {techniques}"
            );
        }
        Ok(())
    });
}

/// Plain and fast rules agree along any game, keys included.
pub fn rules_agree<P: Build>(bytes: &[u8]) {
    with_case(bytes, u64::MAX, |case: &P, choices| {
        let choose = |moves: usize| choices.choose_index(moves).unwrap_or(0);
        assert_eq!(builtin::rules_agree::<P::Fast>(&case.position(), choose), Ok(()));
        Ok(())
    });
}

/// Every shrink step is smaller, and is a case that the reader accepts.
pub fn shrink_steps_are_legal<P: Build>(bytes: &[u8]) {
    with_case(bytes, u64::MAX, |case: &P, _| {
        let steps = CaseFile::plain(case.smaller().collect());
        assert!(steps.cases.iter().all(|step| step.size() < case.size()));
        if !steps.cases.is_empty() {
            assert_eq!(CaseFile::read(steps.write().as_bytes(), &mut Vec::new()), Ok(steps));
        }
        Ok(())
    });
}

/// Tests the case that the bytes stand for: a seed from the corpus as it is, and any other bytes
/// as a recipe. On a panic, the case is printed in the judge's format.
fn with_case<P: Build>(
    bytes: &[u8],
    cost: u64,
    test: impl FnOnce(&P, &mut Unstructured) -> arbitrary::Result<()>,
) {
    let mut choices = Unstructured::new(bytes);
    let seed = CaseFile::<P>::read(bytes, &mut Vec::new())
        .ok()
        .and_then(|file| file.cases.into_iter().next());
    let Some(case) = seed.or_else(|| P::build(&mut choices).ok()) else { return };
    let case = lightened(case, cost);

    // libFuzzer's own hook aborts the process, so the case must be printed before it runs.
    let (text, hook) =
        (CaseFile::plain(vec![case.clone()]).write(), std::sync::Arc::new(std::panic::take_hook()));
    let inner = std::sync::Arc::clone(&hook);
    std::panic::set_hook(Box::new(move |info| {
        eprintln!("\nThe case, for corpus/{}/:\n{text}", P::NAME);
        inner(info);
    }));
    let _ = test(&case, &mut choices);
    drop(std::panic::take_hook());
    std::panic::set_hook(std::sync::Arc::into_inner(hook).expect("the wrapper was dropped"));
}
