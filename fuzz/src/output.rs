//! What a program prints, and how its run is judged.

use std::time::Duration;

use prunecheck::cases::Form;
use prunecheck::contest::program::{Ending, Printed, Run, judge_output};
use prunecheck::contest::{Layout, Problem, write_answers};
use prunecheck::{Score, Verdict};

use crate::input::checksum;

/// The values that the two cases are said to have.
const EXPECTED: [Score; 2] = [1, -1];

/// Any output for two cases is refused with a printable reason, or is the judge's spelling of its
/// answers. A run gives those answers only if it ended well.
pub fn program_output_round_trips<P: Problem>(bytes: &[u8], cases: &[P]) {
    for (layout, exact) in [(Layout::Plain, false), (Layout::Blocks(vec![1, 1]), true)] {
        let judged = judge_output(bytes, &layout, cases, exact);
        match &judged {
            Err(why) => assert!(!why.contains(char::is_control)),
            Ok(values) => {
                let (written, output) =
                    (write_answers(&layout, cases, values), String::from_utf8_lossy(bytes));
                let per_line = if P::IS_BY_LINES { 2 } else { usize::MAX };
                let lines = output.split(['\n', '\r']);
                let tokens = lines.flat_map(|line| line.split_ascii_whitespace().take(per_line));
                assert!(values.len() == 2 && written.split_ascii_whitespace().eq(tokens));
                assert!(!exact || written.as_bytes().starts_with(bytes));
                weak_form_reads_signs(bytes, &layout, cases, values);
                values_need_no_text(&layout, cases, values);
            }
        }
        if !exact {
            run_is_judged(bytes, cases, &judged);
        }
    }
}

fn weak_form_reads_signs<P: Problem>(bytes: &[u8], layout: &Layout, cases: &[P], values: &[Score]) {
    if P::HAS_WEAK_FORM {
        let form = Form { weak: true, ..Form::default() };
        let weak = Vec::from_iter(cases.iter().map(|case| case.clone().within(form)));
        let signs = values.iter().map(|value| value.signum()).collect();
        assert_eq!(judge_output(bytes, layout, &weak, false), Ok(signs));
    }
}

/// A solver in this process gives values. They stand if none is missing.
fn values_need_no_text<P: Problem>(layout: &Layout, cases: &[P], values: &[Score]) {
    let answers = |values: &[Score]| {
        Run::giving(Some(values.to_vec()), Duration::ZERO).answers(layout, cases, &EXPECTED, true)
    };
    assert_eq!(answers(values).as_deref(), Ok(values));
    let failure = answers(&values[..1]).expect_err("an answer is missing");
    assert_eq!(failure.verdict, Verdict::BadOutput);
    assert_eq!(failure.actual.to_string(), write_answers(layout, cases, &values[..1]).trim_end());
}

/// A run that printed the bytes, and ended in a way that they choose.
fn run_is_judged<P: Problem>(bytes: &[u8], cases: &[P], judged: &Result<Vec<Score>, String>) {
    let choice = checksum(bytes);
    let (ending, verdict) = match choice / 2 % 8 {
        0 => (Ending::Crashed("status 1".to_owned()), Verdict::RuntimeError),
        1 => (Ending::TimedOut, Verdict::TimeLimit),
        2 => (Ending::Flooded(bytes.len()), Verdict::OutputLimit),
        3 => (Ending::OutOfMemory(1 << 20), Verdict::MemoryLimit),
        _ => (Ending::Success, Verdict::BadOutput),
    };
    let stderr = if choice.is_multiple_of(2) { Vec::new() } else { bytes.to_vec() };
    let run =
        Run { ending, stdout: Printed::Text(bytes.to_vec()), stderr, elapsed: Duration::ZERO };

    let leading = run.leading_answers(&Layout::Plain, cases);
    let has_all = judged.as_ref().err().is_none_or(|why| why.starts_with("the output goes on"));
    assert_eq!(leading == cases.len(), has_all);

    let ended_well = run.ending == Ending::Success;
    match run.answers(&Layout::Plain, cases, &EXPECTED, false) {
        Ok(values) => assert!(ended_well && *judged == Ok(values)),
        Err(failure) => {
            assert_eq!(failure.verdict, verdict);
            assert!(!ended_well || judged.as_ref().err() == failure.notes.first());
            let (output, shown) = (String::from_utf8_lossy(bytes), failure.actual.to_string());
            assert!(output.starts_with(shown.strip_suffix('…').unwrap_or(&shown)));
            let has_stderr = !String::from_utf8_lossy(&run.stderr).trim().is_empty();
            assert_eq!(failure.notes.len(), 1 + usize::from(has_stderr));
        }
    }
}
