use std::sync::Arc;

use super::pretend::{Pretend, line, misuse};
use crate::core::NO_LIMIT;
use crate::draw::Playable;
use crate::reference::{Halt, Leaf, Rules};
use crate::remote::{Ancestry, Move, Position};

#[test]
fn a_new_client_is_led_to_a_position_by_its_moves() {
    let pretend = Pretend::new(&[]);
    let position = line(&pretend.rules(), NO_LIMIT, &[1, 0, 1]).unwrap().position;
    position.hold().unwrap();
    assert_eq!(pretend.asked("play").len(), 3);
    position.client().end();
    assert_eq!(position.text(), "0:101");
    assert_eq!([pretend.asked("start").len(), pretend.asked("play").len()], [2, 6]);
}

#[test]
fn what_a_search_left_cannot_be_reached_again() {
    let client = Pretend::new(&[]).clients().mine();
    let copy = Position::new(Arc::clone(&client), Ancestry::Search);
    copy.mark_held();
    assert!(copy.hold().is_ok());
    client.end();
    assert_eq!(misuse(copy.hold()), "the searched position is gone");
    assert_eq!(copy.text(), "(not shown)");
}

#[test]
fn a_handle_is_free_once_no_position_needs_it() {
    let rules = Pretend::new(&[]).rules();
    let child = rules.start(0).unwrap().child(0);
    assert_eq!(rules.start(0).unwrap().handle(), 2);
    drop(child);
    let starts = [(); 3].map(|()| rules.start(0).unwrap());
    assert_eq!(starts.iter().map(Position::handle).max(), Some(2));
}

#[test]
fn a_path_stands_for_the_start_and_the_moves() {
    let rules = Pretend::new(&[]).rules();
    let path = |start, place| rules.start(start).unwrap().child(place).path();
    assert!(path(0, 1) == path(0, 1) && path(0, 1) != path(0, 0) && path(0, 1) != path(1, 1));
}

#[test]
fn positions_at_the_horizon_are_played_again_in_one_request_when_they_are_needed() {
    let pretend = Pretend::new(&[("view 0:0", "- - 3"), ("view 0:1", "- - 4")]);
    let rules = pretend.rules();
    let leaves = rules.successors(&line(&rules, 1, &[]).unwrap());
    assert_eq!(leaves[1].position.score_at(leaves[1].at), Some(4.into()));
    assert_eq!(leaves[1].position.score_at(Leaf { ply: 1, depth: 1, past: 0 }), None);
    // This client never gives their counts, so it breaks the protocol the second time.
    assert!(rules.prepare(&[&leaves[0].position, &leaves[1].position]).is_err());
    let plays = ["play 0 1 0 0 0 - 2 0 1 0 -", "play 0 1 0 0 1000 - 2 0 1 1000 -"];
    assert_eq!(pretend.asked("play"), plays);
}

#[test]
fn a_view_must_have_what_the_search_needs() {
    let (count, score) = ("a number of moves where depth is left", "a score where the game or");
    for (depth, view, lacks) in [
        (2, "min 2 -", None),
        (1, "- - 3", None),
        (2, "- 0 3", None),
        (2, "min - 3", Some(count)),
        (1, "min 2 -", Some(score)),
        (2, "- 0 -", Some(score)),
    ] {
        let played = line(&Pretend::new(&[("view 0:0", view)]).rules(), depth, &[0]);
        match lacks {
            Some(what) => assert!(misuse(played).contains(what), "{view}"),
            None => assert!(played.is_ok(), "{view}"),
        }
    }
    let start = Pretend::new(&[("view 0:", "max - 0")]).rules().start(0).unwrap();
    assert!(misuse(start.view()).ends_with("expected a number of moves, found `-`"));
}

#[test]
fn an_error_among_many_moves_is_traced_to_its_move() {
    let rules = Pretend::new(&[("view 0:01", "raised no such square")]).rules();
    let node = line(&rules, 5, &[0]).unwrap();
    let moves = rules.moves(&node.position);
    let played = rules.play_all(&[(&node, &moves[0]), (&node, &moves[1])]);
    let Err(Halt::Broken(failure)) = played else { panic!("the error is lost") };
    let told = format!("{failure:?}");
    assert!(
        ["no such square", "on playing b", "0:0"].iter().all(|part| told.contains(part)),
        "{told}"
    );
}

#[test]
fn a_move_is_known_by_its_place_and_shown_by_its_name() {
    let rules = Pretend::new(&[("moves 1:", "raised oh"), ("show 1:", "raised dear")]).rules();
    let [named, nameless] = [0, 1].map(|number| rules.start(number).unwrap());
    let moves = rules.moves(&named);
    assert!(moves[1] == Move::Legal(named, 1) && moves[0] != moves[1]);
    let illegal = Move::Illegal("a".into());
    assert_ne!(illegal, moves[0]);
    assert_eq!(format!("{moves:?} {illegal:?}"), "[a, b] a");
    assert_eq!(format!("{:?}", rules.moves(&nameless)[1]), "the move in place 1");
    assert_eq!(nameless.text(), "(not shown: dear)");
}
