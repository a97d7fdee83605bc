//! A series as a line of text, such as `0bda/3/0 0bdac/2/40`.
//!
//! Each word is a question: the start's number and a letter for each move, then the depth or
//! `end`, then a digit for each call. The letter `a` is the first legal move. Past `z`, capitals
//! go before it, as the higher digits of a number in base 26.

use super::{Call, PRUNED, Playable, Question, Role, Walk};
use crate::core::NO_LIMIT;

const LETTERS: usize = 26;
const TO_THE_END: &str = "end";

pub fn write<R: Playable>(questions: &[Question<R>]) -> String {
    let word = |Question { walk, depth, calls, .. }: &Question<R>| {
        let moves: String = walk.choices.iter().map(|&choice| letters(choice, b'a')).collect();
        let depth = if *depth == NO_LIMIT { TO_THE_END.to_owned() } else { depth.to_string() };
        let digits = calls.iter().filter_map(|call| Call::ALL.iter().position(|any| any == call));
        let calls: String = digits.map(|digit| digit.to_string()).collect();
        format!("{}{moves}/{depth}/{calls}", walk.start)
    };
    questions.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn letters(number: usize, zero: u8) -> String {
    let higher = if number < LETTERS { String::new() } else { letters(number / LETTERS, b'A') };
    format!("{higher}{}", char::from(zero + (number % LETTERS) as u8))
}

pub fn read<R: Playable>(rules: &R, line: &str) -> Result<Vec<Question<R>>, String> {
    let question = |(place, word)| match read_word(rules, word) {
        Ok(question) if place > 0 => Ok(question.with_role(Role::FollowUp)),
        Ok(question) => Ok(question),
        Err(why) => Err(format!("`{}` cannot be replayed: {why}", word.escape_debug())),
    };
    line.split_whitespace().enumerate().map(question).collect()
}

fn read_word<R: Playable>(rules: &R, word: &str) -> Result<Question<R>, String> {
    let misspelt = || "it is not as a check prints it, such as `0bda/3/0`".to_owned();
    let [path, depth, calls] = word.split('/').collect::<Vec<_>>()[..] else {
        return Err(misspelt());
    };
    let moves = path.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let start = path[..path.len() - moves.len()].parse().map_err(|_| misspelt())?;
    let depth =
        if depth == TO_THE_END { NO_LIMIT } else { depth.parse().map_err(|_| misspelt())? };
    let call = |digit: char| Call::ALL.get(digit.to_digit(10)? as usize).copied();
    let calls: Option<Vec<Call>> = calls.chars().map(call).collect();
    let calls = calls.filter(|calls| !calls.is_empty()).ok_or_else(misspelt)?;

    let mut walk = Walk::at_start(rules, start)?;
    for letters in moves.split_inclusive(|letter: char| letter.is_ascii_lowercase()) {
        let choice = number(letters).ok_or_else(misspelt)?;
        walk = walk.choosing(rules, choice).ok_or_else(|| {
            let ply = walk.moves.len() + 1;
            format!("its move {ply} cannot be played. The game and its starts must be as they were")
        })?;
    }
    let question = Question::new(walk, depth, PRUNED).with_calls(calls);
    (question.can_be_asked(rules).then_some(question))
        .ok_or_else(|| "it leaves a player no move to search".to_owned())
}

fn number(letters: &str) -> Option<usize> {
    letters.ends_with(|last: char| last.is_ascii_lowercase()).then_some(())?;
    letters.chars().try_fold(0_usize, |number, letter| {
        number.checked_mul(LETTERS)?.checked_add(letter.to_digit(36)?.checked_sub(10)? as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_of_any_place_is_read_back() {
        assert_eq!([0, 25, 26, 700].map(|choice| letters(choice, b'a')), ["a", "z", "Ba", "BAy"]);
        assert!((0..1000).all(|choice| number(&letters(choice, b'a')) == Some(choice)));
        assert_eq!(["B", "B1a", "é"].map(number), [None; 3]);
    }
}
