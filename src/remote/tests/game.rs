use super::pretend::{DIES, Pretend, line, misuse};
use crate::core::{Counts, NO_LIMIT, Options, Side};
use crate::draw::{Playable, Scoring};
use crate::reference::{BATCH, Mover, Rules};
use crate::remote::Remote;

#[test]
fn each_way_to_count_uses_up_depth_at_its_own_moves() {
    // Max moves twice, dice are rolled, min moves twice, dice are rolled, and max is to move.
    let pretend = Pretend::new(&[
        ("view 0:0", "max 1 0"),
        ("view 0:00", "chance 1 0 1"),
        ("view 0:000", "min 1 0"),
        ("view 0:0000", "min 1 0"),
        ("view 0:00000", "chance 1 0 1"),
    ]);
    for (counts, costs, less) in [
        (Counts::Moves, [1, 1, 1, 1, 1, 1], "- - - - - -"),
        (Counts::Decisions, [1, 1, 0, 1, 1, 0], "- - - - - -"),
        (Counts::MovesWithRolls, [1, 0, 1, 1, 0, 1], &["max,min"; 6].join(" ")[..]),
        (Counts::Turns, [0, 0, 1, 0, 0, 1], "min min min max max max"),
        (Counts::Rounds, [0, 0, 0, 0, 0, 1], "- - max max max max"),
    ] {
        let rules = pretend.rules_with(&Options { counts, ..Options::default() });
        let mut depth = 9;
        for (played, cost) in (1..).zip(costs) {
            let node = line(&rules, 9, &[0; 6][..played]).unwrap();
            depth -= cost;
            assert_eq!((node.at.ply as usize, node.at.depth), (played, depth), "{counts:?}");
            assert_eq!(rules.was_free(&node.position), cost == 0, "{counts:?}");
        }
        let plays = pretend.asked("play");
        let words = plays[plays.len() - 6..].iter().map(|play| play.rsplit(' ').next().unwrap());
        assert_eq!(Vec::from_iter(words).join(" "), less);
    }
}

#[test]
fn a_search_to_the_end_tells_its_root_and_a_depth_that_counts_down_from_1000() {
    let pretend = Pretend::new(&[]);
    assert_eq!(line(&pretend.rules(), NO_LIMIT, &[1, 0, 1]).unwrap().at.depth, NO_LIMIT);
    let plays = ["play 0 1 0 1 999 -", "play 0 2 1 0 998 -", "play 0 3 2 1 997 -"];
    assert_eq!(pretend.asked("play"), plays);
}

#[test]
fn weights_become_odds_and_a_move_that_cannot_happen_is_left_out() {
    let rules = Pretend::new(&[("view 1:", "chance 3 - 2 0 6")]).rules();
    let [player, chance] = [0, 1].map(|number| rules.start(number).unwrap());
    assert_eq!(rules.turn(&player).unwrap().0, Mover::Player(Side::First));
    assert!(!rules.has_chance());
    let (mover, moves) = rules.turn(&chance).unwrap();
    assert_eq!((mover, &format!("{moves:?}")[..]), (Mover::Chance(vec![0.25, 0.75]), "[a, c]"));
    assert!(rules.has_chance());
}

#[test]
fn weights_that_are_no_odds_get_no_verdict() {
    for weights in ["0 0", "3 -1", "1 inf", "1 nan"] {
        let rules = Pretend::new(&[("view 0:", &format!("chance 2 - {weights}"))]).rules();
        assert!(misuse(rules.turn(&rules.start(0).unwrap())).starts_with("`weight` must"));
    }
}

#[test]
fn a_position_with_no_moves_is_over_whoever_has_the_turn() {
    for view in ["max 0 1", "chance 0 1", "- 0 1"] {
        let rules = Pretend::new(&[("view 0:", view)]).rules();
        assert!(rules.is_over(&rules.start(0).unwrap()), "{view}");
    }
}

#[test]
fn each_scoring_reads_a_win_a_loss_and_a_lesser_score() {
    let from_root = Scoring::WinsFromRoot(10.into());
    let with_depth = Scoring::WinsWithDepth(10.into());
    for (scoring, depth, expected) in [
        (Scoring::ForMax, 5, [10, 9, -9, -10]),
        (Scoring::ForMin, 5, [-10, -9, 9, 10]),
        (Scoring::ForMover, 5, [-10, -9, 9, 10]),
        (from_root, 5, [7, 9, -9, -7]),
        (with_depth, 5, [12, 9, -9, -12]),
        (with_depth, NO_LIMIT, [1007, 9, -9, -1007]),
    ] {
        let read = [10, 9, -9, -10].map(|score| {
            let mut rules = Pretend::new(&[("view 0:000", &format!("min 0 {score}"))]).rules();
            rules.scoring = scoring;
            rules.score(&line(&rules, depth, &[0; 3]).unwrap()).unwrap().to_i64().unwrap()
        });
        assert_eq!(read, expected);
    }
}

#[test]
fn only_the_movers_scoring_needs_the_turn_at_the_horizon() {
    for (scoring, plays) in [(Scoring::ForMax, 1), (Scoring::ForMover, 2)] {
        let pretend = Pretend::new(&[("view 0:0", "- - 3")]);
        let mut rules = pretend.rules();
        rules.scoring = scoring;
        let _ = line(&rules, 1, &[0]);
        assert_eq!(pretend.asked("play").len(), plays);
    }
}

#[test]
fn a_score_may_be_a_float_but_not_nan() {
    let rules = Pretend::new(&[("view 0:0", "- 0 0.5"), ("view 0:1", "- 0 nan")]).rules();
    let score = |place| rules.score(&line(&rules, 1, &[place]).unwrap());
    assert_eq!(score(0).unwrap(), 0.5.into());
    assert_eq!(misuse(score(1)), "`score` is NaN at\n0:1");
}

#[test]
fn a_score_is_plain_only_if_the_client_says_so_and_it_is_read_as_it_is() {
    let is_plain = |hello, wins_from_root| {
        let options = Options { wins_from_root, ..Options::default() };
        Pretend::new(&[("hello", hello)]).rules_with(&options).is_scored_plainly()
    };
    assert!(is_plain("1 1 plain-score", None) && !is_plain("1 1", None));
    assert!(!is_plain("1 1 plain-score", Some(10.into())));
}

#[test]
fn a_game_has_the_starts_that_it_listed_and_no_keys() {
    let rules = Pretend::new(&[("hello", "1 3"), ("start 2:", "raised no board")]).rules();
    assert_eq!((rules.listed_starts(), rules.has_generator()), (3, false));
    let shown = [1, 2, 3].map(|number| rules.start(number).map(|start| rules.show(&start)));
    let expected = [Ok("1:"), Err("no board"), Err("the game has no start 3")];
    assert_eq!(shown, expected.map(|text| text.map(String::from).map_err(String::from)));
    assert_eq!(rules.key(&line(&rules, 1, &[]).unwrap()), None);
}

#[test]
fn the_other_game_has_one_start_and_its_own_scores() {
    let pretend = Pretend::new(&[("view other:0", "- 0 10")]);
    let other: Remote = pretend
        .rules_with(&Options { wins_from_root: Some(10.into()), ..Options::default() })
        .other();
    let node = line(&other, 1, &[0]).unwrap();
    assert_eq!((other.listed_starts(), &other.show(&node.position)[..]), (1, "other:0"));
    assert_eq!(other.score(&node).unwrap(), 10.into());
}

#[test]
fn rules_whose_client_died_are_no_longer_sound() {
    let rules = Pretend::new(&[("view 0:1", DIES)]).rules();
    assert!(line(&rules, 1, &[0]).is_ok() && rules.are_sound().is_ok());
    assert!((1..=BATCH).contains(&rules.at_once()));
    assert_eq!(misuse(line(&rules, 1, &[1])), misuse(rules.are_sound()));
}
