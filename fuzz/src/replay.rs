//! The line that replays a finding, such as `0bda/3/0`.

use prunecheck::{Check, Game, Mismatch, Query, Score, Side};

/// How many moves each turn has. One has more than there are letters.
const WIDTHS: [usize; 3] = [2, 28, 2];

/// A game whose position is the moves played, and which is always drawn.
#[derive(Clone, Debug, PartialEq)]
struct Moves(Vec<usize>);

impl Game for Moves {
    type Move = usize;

    fn side_to_move(&self) -> Side {
        [Side::First, Side::Second][self.0.len() % 2]
    }

    fn moves(&self) -> Vec<usize> {
        WIDTHS.get(self.0.len()).map_or(Vec::new(), |&width| (0..width).collect())
    }

    fn play(&self, &mv: &usize) -> Self {
        Self([&self.0[..], &[mv]].concat())
    }

    fn score(&self) -> Score {
        0
    }
}

/// Any line is refused with a printable reason, or asks questions. If the last answer is wrong,
/// the finding has a line that asks the same again.
pub fn replay_line_round_trips(line: &str) {
    let (asked, refusal) = replay(line, usize::MAX);
    if let Some(refusal) = refusal {
        assert_eq!(refusal.verdict(), None, "every answer was right");
        return assert!(!refusal.to_string().contains(char::is_control));
    }
    let finding = replay(line, asked.len() - 1).1.expect("an answer was wrong").to_string();
    let (_, printed) = finding.rsplit_once(".replay(\"").expect("a finding can be replayed");
    let (asked_again, refusal) = replay(printed.trim_end_matches("\")"), usize::MAX);
    assert_eq!((asked_again, refusal.map(|refusal| refusal.to_string())), (asked, None));
}

/// What is asked of a solver that is right `right_answers` times, and why it did not pass.
fn replay(line: &str, right_answers: usize) -> (Vec<(Moves, Query)>, Option<Mismatch<Moves>>) {
    let mut asked = Vec::new();
    let check = Check::new(Moves(Vec::new())).starts([Moves(vec![1])]).windows().replay(line);
    let result = check.run(|position, query| {
        asked.push((position.clone(), query));
        if asked.len() <= right_answers { 0 } else { 1_000_000 }
    });
    (asked, result.err())
}
