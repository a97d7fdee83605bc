//! Tells a title such as "Sample Input 1" from a damaged line of data.

use crate::core::is_space;

/// This many tokens of a line are enough to tell.
const TELLING_TOKENS: usize = 64;
/// From the kana on, one letter may be a whole word.
const FIRST_WORD_LETTER: char = '\u{3040}';

/// Whether a line above the data is a title. A line that could be data with a typo is not.
pub fn is_title(line: &str) -> bool {
    let tokens: Vec<&str> =
        line.split(is_space).filter(|token| !token.is_empty()).take(TELLING_TOKENS).collect();
    let numbers = tokens.iter().filter(|token| token.chars().any(char::is_numeric)).count();
    let has_word = tokens.iter().any(|token| is_word(token));
    match tokens.first() {
        _ if line.contains('\0') => false,
        Some(first) if numbers == 0 => has_word || tokens.len() > 1 || first.chars().count() > 1,
        Some(first) if is_word(first) => numbers < 3,
        _ => has_word && numbers < 2,
    }
}

/// One letter is more likely a mistyped digit, except in scripts where it is a word.
/// Undecodable bytes count as letters, for titles in a legacy encoding.
fn is_word(token: &str) -> bool {
    let letters = token.chars().filter(|&c| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER);
    let weight: usize =
        letters.map(|c| if c.is_alphabetic() && c >= FIRST_WORD_LETTER { 2 } else { 1 }).sum();
    weight >= 2 && !token.starts_with(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_titles() {
        for line in [
            "Sample Input",
            "Input:",
            "样例输入 #1",
            "例1",
            "Входные данные",
            "```",
            "- - -",
            "1. Example",
            "HDU 4083 sample 2",
            "\u{fffd}\u{fffd}",
            "ok",
            "## Input 1",
            "例",
            "第 1 题",
        ] {
            assert!(is_title(line), "{line}");
        }
    }

    #[test]
    fn damaged_data_is_not_a_title() {
        for line in [
            "3 3 2",
            "l",
            "O 3 3",
            "x3 3 2",
            "3 3 two",
            "1OO",
            "Input 3 3 2",
            "?",
            "a\0b\0",
            "\u{fffd}4",
            "",
            "I0",
            "3 3 3 ok",
        ] {
            assert!(!is_title(line), "{line}");
        }
    }
}
