use super::pretend::Pretend;
use super::searcher::{QUERY, search};
use crate::core::Verdict;

/// The copy is shown as changed, and it has one move, so that every game goes the same way.
const LOOKS_CHANGED: [(&str, &str); 2] = [("show copy 0:", "other"), ("view 0:", "max 1 0")];

/// The note of the finding, if the search is found to have changed its position.
fn note(table: &[(&str, &str)]) -> Option<String> {
    let failure = search(&Pretend::new(table).rules(), &[QUERY]).err()?;
    assert_eq!((failure.verdict, failure.expected), (Verdict::PositionChanged, "0:".into()));
    Some(String::from_iter(failure.notes.into_iter().map(|note| note.text)))
}

#[test]
fn a_position_that_looks_the_same_is_not_played_on() {
    let pretend = Pretend::new(&[]);
    search(&pretend.rules(), &[QUERY]).unwrap();
    assert!(pretend.asked("play").is_empty());
}

#[test]
fn a_position_that_looks_changed_but_plays_alike_passes() {
    for rows in [
        &[][..],
        &[("view 0:0", "- 0 1")],
        &[("view 0:0", "max 0 0.3"), ("view copy 0:0", "min 0 0.30000000000000004")],
        // The moves are listed in another order.
        &[
            ("moves copy 0:0", "b\ta"),
            ("view 0:00", "- 0 1"),
            ("view 0:01", "- 0 2"),
            ("view copy 0:00", "- 0 2"),
            ("view copy 0:01", "- 0 1"),
        ],
        // The rules fail before the search too, so it is not to blame.
        &[("view 0:0", "raised oh")],
        &[("moves 0:", "raised oh")],
    ] {
        assert_eq!(note(&[&LOOKS_CHANGED, rows].concat()), None, "{rows:?}");
    }
}

#[test]
fn a_position_that_plays_differently_is_told_how() {
    for (row, what) in [
        (("view copy 0:", "raised oh"), "the rules now fail"),
        (("view copy 0:0", "raised oh"), "the rules now fail"),
        (("view copy 0:0", "max 2 0"), "the turn or the end of the game differs"),
        (("view copy 0:0", "min 0 0"), "the turn or the end of the game differs"),
        (("moves copy 0:0", "a\tc"), "the moves differ"),
        (("view copy 0:0", "min 2 1"), "the scores differ"),
    ] {
        let note = note(&[LOOKS_CHANGED[0], LOOKS_CHANGED[1], row]);
        assert!(note.as_ref().is_some_and(|note| note.contains(what)), "{row:?}: {note:?}");
    }
}

#[test]
fn a_change_that_the_text_does_not_show_is_found_by_the_turn_or_the_count() {
    for view in ["min 2 0", "max 1 0"] {
        assert!(note(&[("view copy 0:", view)]).is_some(), "{view}");
    }
}

#[test]
fn a_client_that_declines_to_play_on_shows_no_change() {
    assert_eq!(note(&[LOOKS_CHANGED[0], LOOKS_CHANGED[1], ("view copy 0:0", "error no")]), None);
}
