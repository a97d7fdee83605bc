//! What a program prints, and how its run is judged.

use std::time::Duration;

use prunecheck::internal::cases::Form;
use prunecheck::internal::contest::program::{Judged, JudgedRun, Sent};
use prunecheck::internal::contest::{AnyCase, Layout, Malformed, judge_output, write_answers};
use prunecheck::internal::process::{Ending, Finished};
use prunecheck::{Score, Verdict};

use crate::input::checksum;

/// The values that the two cases are said to have.
const EXPECTED: [Score; 2] = [1, -1];

/// Any output for two cases is refused with a printable reason, or is the judge's spelling of its
/// answers. A run gives those answers only if it ended well.
pub fn program_output_round_trips(bytes: &[u8], cases: &[AnyCase]) {
    for (layout, exact) in [(Layout::Plain, false), (Layout::Blocks(vec![1, 1]), true)] {
        let judged = judge_output(bytes, &layout, cases, exact);
        match &judged {
            Err(Malformed { why, .. }) => assert!(!why.contains(char::is_control)),
            Ok(values) => {
                let (written, output) =
                    (write_answers(&layout, cases, values), String::from_utf8_lossy(bytes));
                let per_line = if cases[0].game().about().is_by_lines { 2 } else { usize::MAX };
                let lines = output.split(['\n', '\r']);
                let tokens = lines.flat_map(|line| line.split_ascii_whitespace().take(per_line));
                assert!(values.len() == 2 && written.split_ascii_whitespace().eq(tokens));
                assert!(!exact || written.as_bytes().starts_with(bytes));
                weak_form_reads_signs(bytes, &layout, cases, values);
            }
        }
        if !exact {
            run_is_judged(bytes, cases, &judged);
        }
    }
}

fn weak_form_reads_signs(bytes: &[u8], layout: &Layout, cases: &[AnyCase], values: &[Score]) {
    if cases[0].game().about().has_weak_form {
        let form = Form { weak: true, ..Form::default() };
        let weak = Vec::from_iter(cases.iter().map(|case| case.within(form)));
        let signs = values.iter().map(|value| value.signum()).collect();
        assert_eq!(judge_output(bytes, layout, &weak, false), Ok(signs));
    }
}

/// A run that printed the bytes, and ended in a way that they choose.
fn run_is_judged(bytes: &[u8], cases: &[AnyCase], judged: &Result<Vec<Score>, Malformed>) {
    let choice = checksum(bytes);
    let (ending, verdict) = match choice / 2 % 8 {
        0 => (Ending::Crashed("status 1".to_owned()), Verdict::RuntimeError),
        1 => (Ending::TimedOut(Duration::ZERO), Verdict::TimeLimit),
        2 => (Ending::Flooded(bytes.len()), Verdict::OutputLimit),
        3 => (Ending::OutOfMemory(1 << 20), Verdict::MemoryLimit),
        _ => (Ending::Success, Verdict::BadOutput),
    };
    let stderr = if choice.is_multiple_of(2) { Vec::new() } else { bytes.to_vec() };
    let run = Finished { ending, stdout: bytes.to_vec(), stderr, elapsed: Duration::ZERO };
    let sent = Sent { layout: &Layout::Plain, cases, expected: &EXPECTED };
    let (JudgedRun { judged: result, answers, .. }, ended_well) =
        (JudgedRun::of(&run, sent, false), run.ending == Ending::Success);
    let Judged::Broke(leading, failure) = result else {
        assert_eq!(matches!(result, Judged::Right), answers == EXPECTED);
        return assert!(ended_well && *judged == Ok(answers));
    };
    let why = judged.as_ref().err().map(|malformed| &malformed.why);
    assert_eq!(leading == cases.len(), why.is_none_or(|why| why.starts_with("the output goes on")));
    assert_eq!(failure.verdict, verdict);
    assert!(!ended_well || why == Some(&failure.notes[0].text));
    let (output, shown) = (String::from_utf8_lossy(bytes), failure.actual.to_string());
    assert!(output.starts_with(shown.strip_suffix('…').unwrap_or(&shown)));
    let has_stderr = !String::from_utf8_lossy(&run.stderr).trim().is_empty();
    assert_eq!(failure.notes.len(), 1 + usize::from(has_stderr));
}
