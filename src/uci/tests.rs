use std::time::Duration;

use super::*;
use crate::boards::{Board, Chess};
use crate::campaign::{Cases, Coverage, Shrink};
use crate::core::{Side, Verdict, digest, stream};

const ABLE: Abilities = Abilities {
    depth: Some(7),
    has_nodes: true,
    has_move_time: true,
    can_stop: true,
    has_infinite: true,
    prints_depths: true,
    patience: Duration::from_secs(5),
};

fn needed_cases(seed: u64, abilities: Abilities) -> impl Iterator<Item = Script> {
    (0..NEEDED_CASES).map(move |index| Scenes { seed, abilities }.case(index))
}

/// The verdicts on what an engine printed, after a `position` and a `go`.
fn verdicts(root: &str, limit: Limit, output: &str) -> Vec<Verdict> {
    let (search, mut answer) = (Search::new(position(root), limit), Answer::default());
    assert!(output.split(" / ").any(|line| answer.hear(line, &search.root.board())));
    let laws = Laws { demands_mate: true };
    laws.judge(&search, &answer, &mut Coverage::default()).iter().map(|it| it.verdict).collect()
}

#[test]
fn every_case_is_legal_and_survives_writing() {
    for script in needed_cases(1, ABLE) {
        let transcript = Transcript { settings: vec!["Move Overhead=0".parse().unwrap()], script };
        assert_eq!(Transcript::read(&transcript.text()), Ok(transcript));
    }
}

#[test]
fn the_cases_of_a_pass_reach_every_edge() {
    assert!(edges().len() as u64 <= NEEDED_ROUNDS);
    assert!(Chess::default().rare_games(&mut stream(0, 0)).len() as u64 <= NEEDED_ROUNDS);
    let searches = Vec::from_iter(needed_cases(2, ABLE).flat_map(|script| script.0));
    let edges: [fn(&Search) -> bool; 9] = [
        |it| it.root.moves.len() == LONGEST_GAME && !it.root.is_drawn(),
        |it| it.root.moves.len() == 99 && it.root.board().0.halfmove_clock() == 99,
        |it| it.root.board().0.halfmove_clock() == 100,
        |it| it.root.occurrences() == 3,
        |it| it.root.board().legal().len() == 218,
        |it| it.root.board().legal().len() == 1 && it.limit == Limit::Nodes(1),
        |it| it.limit.time(it.root.board().0.side_to_move()) == Duration::from_millis(1),
        |it| it.stop_after == Some(Duration::ZERO),
        |it| it.prelude == Prelude::Nothing && it.limit == Limit::Depth(7),
    ];
    assert_eq!(edges.map(|is_edge| searches.iter().any(is_edge)), [true; 9]);
}

#[test]
fn an_engine_is_sent_only_the_limits_that_it_has() {
    let bare = Abilities {
        depth: None,
        has_nodes: false,
        has_move_time: false,
        has_infinite: false,
        can_stop: false,
        ..ABLE
    };
    let mut searches = needed_cases(3, bare).take(2 * ROUND as usize).flat_map(|script| script.0);
    assert!(searches.all(|it| matches!(it.limit, Limit::Clock(_)) && it.stop_after.is_none()));
}

#[test]
fn every_shrinking_step_is_smaller_and_legal_and_gives_no_more_time() {
    for script in needed_cases(4, ABLE).take(2 * ROUND as usize) {
        for smaller in script.smaller() {
            assert!(smaller.size() < script.size());
            let time = |it: &Search| it.limit.time(it.root.board().0.side_to_move());
            assert!(smaller.0.iter().map(time).max() <= script.0.iter().map(time).max());
            let text = Transcript { settings: Vec::new(), script: smaller }.text();
            assert!(Transcript::read(&text).is_ok(), "{text}");
        }
    }
}

#[test]
fn a_mate_goes_before_the_fifty_move_rule_but_not_after_it() {
    let mate = |fen: &str, moves| {
        mate_within(&position(&format!("fen {fen}")).board(), Side::First, moves)
    };
    assert_eq!(mate("7k/8/6K1/8/8/8/8/R7 w - - 99 80", 1), Mate::In(1));
    assert_eq!(mate("7k/8/5K2/8/8/8/8/R7 w - - 97 80", 3), Mate::In(2));
    assert_eq!(mate("7k/8/5K2/8/8/8/8/R7 w - - 98 80", 20), Mate::Never);
    assert_eq!(mate("7k/8/5K2/8/8/8/8/R7 w - - 0 80", 1), Mate::Never);
    assert_eq!(mate("8/8/8/4k3/8/8/8/R3K3 w - - 0 80", 16), Mate::Undecided);
}

#[test]
fn the_laws_blame_only_what_is_certainly_wrong() {
    use Verdict::*;
    const MATE: &str = "fen 7k/8/6K1/8/8/8/8/R7 w - - 0 80";
    const LOST: &str = "fen 8/8/8/4k3/8/8/R7/1Q4K1 b - - 0 80";
    const DRAWN: &str = "fen 7k/8/6K1/8/8/8/8/R7 w - - 100 80";
    let (whole, cut) = (Limit::Depth(3), Limit::Nodes(5));
    let cases: [(&str, Limit, &str, &[Verdict]); 25] = [
        ("startpos", cut, "bestmove e2e4 ponder (none)", &[]),
        ("startpos", cut, "bestmove (none)", &[IllegalMove]),
        ("startpos", cut, "bestmove", &[IllegalMove]),
        ("startpos", cut, "bestmove e2e4q", &[IllegalMove]),
        ("startpos", cut, "bestmove e2e4 ponder e2e4", &[IllegalLine]),
        ("startpos", cut, "info pv e2e4 e7e5 0000 / info string pv a1a1 / bestmove d2d4", &[]),
        ("startpos", cut, "info multipv 2 pv e2e5 / bestmove d2d4", &[IllegalLine]),
        ("startpos", cut, "info score mate 1 / bestmove d2d4", &[FalseMate]),
        ("startpos", cut, "info score mate 1 / info score cp 0 / bestmove d2d4", &[]),
        ("startpos", cut, "info score mate 1 lowerbound / bestmove d2d4", &[]),
        ("startpos", cut, "info score mate -1 / bestmove d2d4", &[]),
        ("startpos", whole, "info score mate -1 / bestmove d2d4", &[FalseMate]),
        ("startpos", whole, "info score cp 9 / info multipv 2 score mate -1 / bestmove d2d4", &[]),
        ("startpos", whole, "info score mate 9999999999 / bestmove d2d4", &[]),
        (MATE, whole, "info score mate 3 / bestmove a1a8", &[]),
        ("startpos", cut, "info pv e2e4 i9z0 / bestmove d2d4", &[IllegalLine]),
        (
            "startpos",
            cut,
            "info pv e2e4 time 1 / info pv e2e4 (TT) / bestmove d2d4 ponder NULL",
            &[],
        ),
        ("fen 8/6pk/7p/7K/6PP/8/Q7/8 b - - 0 80", whole, "info score mate 1 / bestmove g7g6", &[]),
        (MATE, Limit::clock(THOROUGH_CLOCK), "bestmove a1b1", &[MissedMate]),
        (MATE, whole, "bestmove a1b1", &[MissedMate]),
        (MATE, Limit::Depth(2), "bestmove a1b1", &[]),
        (MATE, cut, "info score mate 1 / bestmove a1b1", &[MissedMate]),
        (DRAWN, whole, "info score cp 0 / bestmove a1b1", &[]),
        (LOST, whole, "info score cp 1400 / bestmove e5d5", &[WrongSign]),
        (LOST, whole, "info score cp 20 / bestmove e5d5", &[]),
    ];
    for (root, limit, output, wanted) in cases {
        assert_eq!(verdicts(root, limit, output), wanted, "{root}: {output}");
    }
}

#[test]
fn a_transcript_is_read_as_people_save_it_and_refused_with_its_line() {
    let clean = Transcript::read("position startpos moves e2e4\ngo depth 2\n");
    assert_eq!(
        Transcript::read("\u{feff}uci\r\n\r\n position\tstartpos moves e2e4 \rgo depth 2"),
        clean
    );
    for (text, why) in [
        ("uci\nposition startpos moves e2e4 e2e4", "line 2: move 2, \"e2e4\", is not legal"),
        ("position fen 8/8/8/8/8/8/8/Kk5R w - - 0 1", "is not a legal FEN"),
        ("position startpos\ngo depth 3 nodes 5", "line 2: `go` must have one limit"),
        ("go depth 1", "line 1: no `position`"),
        ("uci", "no `go`"),
    ] {
        let refusal = Transcript::read(text).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_setting_must_be_one_that_the_engine_offers() {
    let lines = [
        "Hash type spin default 1 min 1 max 64",
        "Style type combo default A var A var Very Risky",
        "UCI_Chess960 type check",
    ];
    let offers = lines.map(|line| match Said::of(&format!("option name {line}")) {
        Said::Offer(offer) => offer,
        other => panic!("{other:?}"),
    });
    let among = |text: &str| text.parse::<Setting>().unwrap().among(&offers).map(|it| it.command());
    assert_eq!(among("style=very risky").unwrap(), "setoption name Style value Very Risky");
    assert_eq!(
        among("Hash=65").unwrap_err(),
        "the option Hash must be a whole number from 1 to 64"
    );
    assert!(among("Hsah=1").unwrap_err().ends_with("It has Hash, Style and UCI_Chess960"));
    assert!(among("UCI_Chess960=TRUE").unwrap_err().contains("standard chess"));
    assert!("Hash=1\nquit".parse::<Setting>().is_err());
}

#[test]
fn the_positions_of_a_stored_baseline_never_change() {
    let roots = String::from_iter(measured_roots(1, 30).iter().map(Root::to_string));
    assert_eq!(digest(&roots), 8_178_812_838_295_080_553);
}

#[test]
fn positions_are_read_as_fen_or_as_epd() {
    let roots = read_roots(
        "# two\r\n7k/8/6K1/8/8/8/8/R7 w - - 0 1\r\n7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id \"a\";",
    )
    .unwrap();
    assert_eq!((roots.len(), &roots[0]), (2, &roots[1]));
    assert!(read_roots("\n7k/8 w").unwrap_err().starts_with("line 2: "));
}
