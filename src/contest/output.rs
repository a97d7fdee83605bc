//! Holds what a program printed against what the judge expects.

use super::{AnyCase, Layout, write_answers};
use crate::core::{Score, in_quotes};
use crate::text::Reader;

/// How much of a program's output a message quotes.
const QUOTED: usize = 60;

/// Output that is not what a judge takes.
#[derive(Debug, PartialEq, Eq)]
pub struct Malformed {
    /// How many well-formed answers it starts with.
    pub answers: usize,
    pub why: String,
}

/// Takes the first token off some output.
fn next_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = rest.trim_ascii_start();
    let token = text.split_ascii_whitespace().next()?;
    *rest = &text[token.len()..];
    Some(token)
}

/// Takes off the answer to a case, or else the tokens that stand in its place.
fn next_answer(rest: &mut &str, case: &AnyCase, number: usize) -> Result<Score, String> {
    let mut line;
    let tokens = if case.game().about().is_by_lines {
        let text = rest.trim_ascii_start();
        (line, *rest) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
        &mut line
    } else {
        rest
    };
    let length = case.line(1, number).split(' ').count();
    let answer = Vec::from_iter((0..length).map_while(|_| next_token(tokens))).join(" ");
    let value = case.read_answer(&mut Reader::new(&answer), number).ok();
    let value = value.filter(|&value| case.line(value, number) == answer).ok_or(answer)?;
    Ok(case.printed(value))
}

/// Reads the answers to some cases, or says what is malformed. Unlike a saved file, output is
/// held to the judge's spelling: by tokens, or with `exact` by bytes.
pub fn judge_output(
    output: &[u8],
    layout: &Layout,
    cases: &[AnyCase],
    exact: bool,
) -> Result<Vec<Score>, Malformed> {
    let mut values = Vec::new();
    let read = read_output(output, layout, cases, exact, &mut values);
    read.map_err(|why| Malformed { answers: values.len(), why }).map(|()| values)
}

fn read_output(
    output: &[u8],
    layout: &Layout,
    cases: &[AnyCase],
    exact: bool,
    values: &mut Vec<Score>,
) -> Result<(), String> {
    let text = String::from_utf8_lossy(output);
    let (mut rest, count) = (&*text, cases.len());
    let quoted = |text: &str| in_quotes(text, QUOTED);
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
                    quoted(&case.line(1, number)),
                    quoted(&answer)
                ));
            }
        }
    }
    if let Some(extra) = next_token(&mut rest) {
        return Err(format!("the output goes on after the last answer, with {}", quoted(extra)));
    }
    if !exact {
        return Ok(());
    }
    let wanted = write_answers(layout, cases, values);
    // Judges differ on whether an empty line follows the last block too.
    if text == wanted || (*layout != Layout::Plain && wanted.strip_suffix('\n') == Some(&text)) {
        return Ok(());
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::Form;
    use crate::contest::{Format, any_game};
    use crate::games::{ConnectFour, ThreeKingdom, TriangleWar};

    fn cases<P: Format>(text: &str) -> Vec<AnyCase> {
        any_game::<P>().read(text.as_bytes()).unwrap()
    }

    fn complaint<P: Format>(output: &str, exact: bool) -> String {
        match judge_output(
            output.as_bytes(),
            &Layout::Plain,
            &cases::<P>(P::BOUNDARIES)[..2],
            exact,
        ) {
            Err(malformed) => malformed.why,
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
