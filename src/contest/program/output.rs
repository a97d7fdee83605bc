//! Holds what a program printed against what the judge expects.

use bytesize::ByteSize;

use super::{Ending, Printed, Run};
use crate::campaign::{Discrepancy, Verdict};
use crate::contest::{Format, Layout, write_answers};
use crate::game::Score;
use crate::text::{Reader, escaped, shortened};

/// How much of a program's output a finding keeps.
const SHOWN: usize = 2000;
/// How much of it a message quotes.
const QUOTED: usize = 60;

/// Takes the first token off some output.
fn next_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = rest.trim_ascii_start();
    let token = text.split_ascii_whitespace().next()?;
    *rest = &text[token.len()..];
    Some(token)
}

/// Takes off the answer to a case, or else the tokens that stand in its place.
fn next_answer<P: Format>(rest: &mut &str, case: &P, number: usize) -> Result<Score, String> {
    let mut line;
    let tokens = if P::IS_BY_LINES {
        let text = rest.trim_ascii_start();
        (line, *rest) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
        &mut line
    } else {
        rest
    };
    let length = case.answer(1, number).split(' ').count();
    let answer = Vec::from_iter((0..length).map_while(|_| next_token(tokens))).join(" ");
    let value = case.read_answer(&mut Reader::new(&answer), number).ok();
    let value = value.filter(|&value| case.answer(value, number) == answer).ok_or(answer)?;
    Ok(case.printed(value))
}

/// Reads the answers to some cases, or says what is malformed. Unlike a saved file, output is
/// held to the judge's spelling: by tokens, or with `exact` by bytes.
pub fn judge_output<P: Format>(
    output: &[u8],
    layout: &Layout,
    cases: &[P],
    exact: bool,
) -> Result<Vec<Score>, String> {
    let text = String::from_utf8_lossy(output);
    let (mut rest, count) = (&*text, cases.len());
    let quoted = |text: &str| format!("\"{}\"", escaped(&shortened(text, QUOTED)));
    let mut values = Vec::new();
    for ((place, case), number) in (1..).zip(cases).zip(layout.numbers(count)) {
        match next_answer(&mut rest, case, number) {
            Ok(value) => values.push(value),
            Err(answer) if answer.is_empty() && place == 1 => {
                return Err("the program printed nothing".to_owned());
            }
            Err(answer) if answer.is_empty() => {
                return Err(format!(
                    "the output ends before the answer to case {place} of {count}"
                ));
            }
            Err(answer) => {
                return Err(format!(
                    "case {place} needs an answer in the form of {}, but has {}",
                    quoted(&case.answer(1, number)),
                    quoted(&answer)
                ));
            }
        }
    }
    if let Some(extra) = next_token(&mut rest) {
        return Err(format!("the output goes on after the last answer, with {}", quoted(extra)));
    }
    let wanted = write_answers(layout, cases, &values);
    // Judges differ on whether an empty line follows the last block too.
    if !exact
        || text == wanted
        || (*layout != Layout::Plain && wanted.strip_suffix('\n') == Some(&text))
    {
        return Ok(values);
    }
    let same =
        text.bytes().zip(wanted.bytes()).take_while(|(found, wanted)| found == wanted).count();
    let line = wanted[..same].rfind('\n').map_or(0, |end| end + 1);
    let from_line =
        |text: &str| quoted(text[line..].split_inclusive('\n').next().unwrap_or_default());
    Err(format!(
        "the tokens are well formed, but the bytes should be {} and are {}",
        from_line(&wanted),
        from_line(&text)
    ))
}

impl Run {
    /// The run's answers, or how it failed to give any. It was not interrupted.
    pub fn answers<P: Format>(
        &self,
        layout: &Layout,
        cases: &[P],
        expected: &[Score],
        exact: bool,
    ) -> Result<Vec<Score>, Discrepancy> {
        let (verdict, note) = match &self.ending {
            Ending::Interrupted => unreachable!("an interrupted run is not judged"),
            Ending::Success => match &self.stdout {
                Printed::Values(values) if values.len() == expected.len() => {
                    return Ok(values.clone());
                }
                Printed::Values(_) => (Verdict::BadOutput, "some cases have no answer".to_owned()),
                Printed::Text(text) => match judge_output(text, layout, cases, exact) {
                    Ok(values) => return Ok(values),
                    Err(why) => (Verdict::BadOutput, why),
                },
            },
            Ending::Crashed(status) => {
                (Verdict::RuntimeError, format!("the program ended with {status}"))
            }
            Ending::TimedOut => (
                Verdict::TimeLimit,
                format!("the program was still running after {:.1?}", self.elapsed),
            ),
            Ending::Flooded(bytes) => (
                Verdict::OutputLimit,
                format!("the program printed over {}", ByteSize(*bytes as u64)),
            ),
            Ending::OutOfMemory(bytes) => {
                (Verdict::MemoryLimit, format!("the program held over {}", ByteSize(*bytes)))
            }
        };
        let failure = self.failure(verdict, layout, cases, expected).noting(note);
        Err(match String::from_utf8_lossy(&self.stderr).trim() {
            "" => failure,
            stderr => failure.noting(format_args!("its standard error ends:\n{stderr}")),
        })
    }

    /// How many well-formed answers the output starts with.
    pub fn leading_answers<P: Format>(&self, layout: &Layout, cases: &[P]) -> usize {
        let Printed::Text(text) = &self.stdout else { return 0 };
        let text = String::from_utf8_lossy(text);
        let (mut rest, numbered) = (&*text, cases.iter().zip(layout.numbers(cases.len())));
        numbered.map_while(|(case, number)| next_answer(&mut rest, case, number).ok()).count()
    }

    /// A failure that shows this run's output beside the right one.
    pub fn failure<P: Format>(
        &self,
        verdict: Verdict,
        layout: &Layout,
        cases: &[P],
        expected: &[Score],
    ) -> Discrepancy {
        let actual = match &self.stdout {
            Printed::Text(text) => String::from_utf8_lossy(text),
            Printed::Values(values) => write_answers(layout, cases, values).into(),
        };
        Discrepancy::new(
            verdict,
            write_answers(layout, cases, expected).trim_end(),
            shortened(actual.trim_ascii_end(), SHOWN),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::{Case, Form};
    use crate::contest::CaseFile;
    use crate::games::{ConnectFour, ThreeKingdom, TriangleWar};

    fn cases<P: Format>(text: &str) -> Vec<P> {
        CaseFile::read(text.as_bytes(), &mut Vec::new()).unwrap().cases
    }

    fn complaint<P: Format>(output: &str, exact: bool) -> String {
        match judge_output(
            output.as_bytes(),
            &Layout::Plain,
            &cases::<P>(P::BOUNDARIES)[..2],
            exact,
        ) {
            Err(why) => why,
            Ok(values) => format!("{values:?}"),
        }
    }

    #[test]
    fn output_is_held_to_the_judges_spelling() {
        for (output, said) in [
            (" -3\r\n\n4 ", "[-3, 4]"),
            ("", "printed nothing"),
            ("1\n", "before the answer to case 2 of 2"),
            ("1 2 3", "goes on after the last answer, with \"3\""),
            ("1 +2", "has \"+2\""),
            ("-0 2", "has \"-0\""),
            ("1 2.0", "has \"2.0\""),
            ("\u{feff}1 2", "has \"\\u{feff}1\""),
            ("1 4294967298", "has \"4294967298\""),
        ] {
            assert!(complaint::<ThreeKingdom>(output, false).contains(said), "{output:?}");
        }
        assert!(
            complaint::<TriangleWar>("Game 1: A wins. Game 2: B wins", false)
                .contains("has \"Game 2: B wins\"")
        );
        assert!(
            complaint::<TriangleWar>("Game 1: A wins. Game 1: B wins.", false)
                .contains("form of \"Game 2: A wins.\"")
        );
    }

    #[test]
    fn a_line_may_go_on_after_its_answer_and_a_weak_answer_counts_by_its_sign() {
        let exact = cases::<ConnectFour>("4455\n445");
        let weak =
            exact.iter().map(|case| case.clone().within(Form { weak: true, ..Form::default() }));
        let weak = Vec::from_iter(weak);
        let judged = |output: &str, cases| {
            format!("{:?}", judge_output(output.as_bytes(), &Layout::Plain, cases, false))
        };
        for (output, cases, said) in [
            ("4455 18 7 0.1\r\n\n445 -2 nodes: 3", &exact, "[18, 2]"),
            ("4455 18\n445 -2\n", &weak, "[1, 1]"),
            ("4455 18 445 -2\n", &exact, "ends before the answer to case 2"),
            ("4455\n18\n445 -2\n", &exact, "case 1 needs"),
            ("445 -2\n4455 18\n", &exact, "case 1 needs"),
            ("18\n-2\n", &exact, "case 1 needs"),
            ("4455 18\n445 -2147483648\n", &exact, "case 2 needs"),
            ("4455 18\n445 -2\ndone\n", &exact, "goes on after"),
        ] {
            assert!(judged(output, cases).contains(said), "{output:?}: {}", judged(output, cases));
        }
    }

    #[test]
    fn exact_comparison_shows_the_white_space() {
        assert_eq!(complaint::<ThreeKingdom>("1\n2\n", true), "[1, 2]");
        assert!(
            complaint::<ThreeKingdom>("1\n2 \n", true)
                .ends_with("should be \"2\\n\" and are \"2 \\n\"")
        );
        assert!(
            complaint::<ThreeKingdom>("1\n2", true).ends_with("should be \"2\\n\" and are \"2\"")
        );
    }
}
