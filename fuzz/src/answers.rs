//! Files of answers.

use prunecheck::internal::contest::{AnyCase, Layout, read_answers, write_answers};
use prunecheck::internal::games::GameId;

/// Two cases of each game, to be answered. Reading them costs far more than an input, so do it once.
pub fn pairs() -> Vec<Vec<AnyCase>> {
    let pair =
        |game: &GameId| game.any().boundaries().into_iter().cycle().skip(1).take(2).collect();
    GameId::ALL.iter().map(pair).collect()
}

/// Any bytes are refused as the answers to the cases, or read as values that survive writing.
pub fn answers_round_trip(bytes: &[u8], cases: &[AnyCase]) {
    let read = |bytes: &[u8]| read_answers(bytes, &Layout::Plain, cases.to_vec(), &mut Vec::new());
    if let Ok(values) = read(bytes) {
        assert_eq!(values.len(), cases.len());
        assert!(cases.iter().zip(&values).all(|(case, &value)| case.printed(value) == value));
        let written = write_answers(&Layout::Plain, cases, &values);
        assert_eq!(read(written.as_bytes()), Ok(values));
    }
}
