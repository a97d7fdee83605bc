//! The case that an input stands for.

use std::cell::Cell;
use std::panic;
use std::sync::Once;

use arbitrary::Unstructured;
use prunecheck::internal::cases::{LIGHT, lightened};
use prunecheck::internal::contest::{CaseFile, Format};

use crate::Build;

/// One input in this many keeps its full size, and gets the costly checks.
const THOROUGH_ONE_IN: u8 = 32;

thread_local! {
    /// Prints the case that is being tested.
    static PRINT_CASE: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// A choice that nearly every mutation makes anew. Were it one byte of the input, the fuzzer would
/// keep to the costly choices, since they cover the most.
pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

fn is_thorough(bytes: &[u8]) -> bool {
    checksum(bytes).is_multiple_of(THOROUGH_ONE_IN)
}

/// The first case, if the bytes are a file of cases, as the seeds from the corpus are.
pub fn written_case<P: Format>(bytes: &[u8]) -> Option<P> {
    // The reader is slow to refuse a recipe, since it looks for data below a title.
    let is_plain = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_likely = bytes.first()?.is_ascii_digit() && bytes.iter().all(is_plain);
    if !is_likely && !is_thorough(bytes) {
        return None;
    }
    CaseFile::read(bytes, &mut Vec::new()).ok()?.cases.into_iter().next()
}

/// A file's case as it is, and any other bytes as a recipe. Most built cases are `cut` down.
pub fn case_of<P: Build>(
    bytes: &[u8],
    choices: &mut Unstructured,
    cut: impl FnOnce(P) -> P,
) -> Option<P> {
    written_case(bytes).or_else(|| {
        let case = P::build(choices).ok()?;
        Some(if is_thorough(bytes) { case } else { cut(case) })
    })
}

/// Runs a test of the case that the bytes stand for. On a panic, the case is printed in the
/// judge's format.
pub fn testing<P: Format>(bytes: &[u8], case: &P, test: impl FnOnce()) {
    // libFuzzer's own hook aborts the process, so the case must be printed before it runs.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let abort = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            PRINT_CASE.take().into_iter().for_each(|print| print());
            abort(info);
        }));
    });
    let file = CaseFile::plain(vec![case.clone()]);
    let print = move || eprintln!("\nThe case, for corpus/{}/:\n{}", P::NAME, file.write());
    PRINT_CASE.set(Some(Box::new(print)));
    test();
    if is_thorough(bytes) {
        related_cases_survive_writing(case);
    }
    PRINT_CASE.set(None);
}

/// The case can be saved, and so can those that a campaign makes of it.
fn related_cases_survive_writing<P: Format>(case: &P) {
    let related =
        [case.clone(), lightened(case.clone(), LIGHT)].into_iter().chain(case.successors());
    let text = CaseFile::plain(related.collect()).write();
    let again = CaseFile::<P>::read(text.as_bytes(), &mut Vec::new());
    assert_eq!(again.map(|file| file.write()), Ok(text));
}
