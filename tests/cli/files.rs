//! `solve`, `gen` and `validate`.

use crate::scratch::{DUEL, GAMES_AND_FORMATS, Scratch};

#[test]
fn every_solver_prints_what_the_judge_expects() {
    let scratch = Scratch::new();
    for solver in ["alphabeta", "memo", "minimax"] {
        let line = format!("prunecheck solve three-kingdom --solver {solver} < duel.in");
        assert_eq!(scratch.write("duel.in", DUEL).run(0, &line).stdout, "3\n");
    }
    let blocks = scratch.run(0, "prunecheck solve triangle-war corpus/triangle-war/blocks.in");
    assert_eq!(blocks.stdout, scratch.read("corpus/triangle-war/blocks.ans"));
}

#[test]
fn an_explanation_has_the_board_every_first_move_and_the_line() {
    let line = "prunecheck solve three-kingdom corpus/three-kingdom/corridor.in --explain";
    insta::assert_snapshot!(Scratch::new().run(0, line).stdout);
}

#[test]
fn a_limit_is_named_and_the_answers_before_it_are_kept() {
    let scratch = Scratch::new();
    let cases = DUEL.replace("0 0 0\n", &scratch.read("corpus/three-kingdom/ring.in"));
    let ran = scratch.write("a.in", &cases).run(3, "prunecheck solve three-kingdom a.in --nodes 9");
    assert_eq!(ran.says("case 2: the node limit was hit").stdout, "3\n");
}

#[test]
fn generated_files_are_strictly_valid() {
    for (game, format) in GAMES_AND_FORMATS {
        let generate = format!("prunecheck gen {game} --cases 30 --seed 1 --format {format}");
        let line = format!("{generate} | prunecheck validate {game} --strict");
        Scratch::new().run(0, &line).prints("valid, 30 cases");
    }
}

#[test]
fn what_is_ignored_is_said_and_is_not_strictly_valid() {
    let scratch = Scratch::new();
    scratch.write("a.in", &format!("Sample Input\r\n{DUEL}"));
    assert_eq!(scratch.run(0, "prunecheck solve three-kingdom a.in").says("Sample").stdout, "3\n");
    scratch.run(2, "prunecheck validate three-kingdom a.in --strict");
}

#[test]
fn a_refusal_names_the_place_and_suggests_the_right_game() {
    let scratch = Scratch::new();
    scratch.write("a.in", &DUEL.replace("1 2 1 2 0", "1 1 1 2 0"));
    let ran = scratch.run(2, "prunecheck solve three-kingdom a.in");
    ran.says("a.in:5:").says("soldiers 1 and 2 both stand on row 1, column 1");
    let line = "prunecheck validate tree corpus/three-kingdom/ring.in";
    scratch.run(2, line).says("a valid file for three-kingdom");
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let scratch = Scratch::new();
    std::fs::File::create(scratch.path("a.in")).unwrap().set_len((512 << 20) + 1).unwrap();
    scratch.run(2, "prunecheck validate tree a.in").says("larger than the limit of 512.0 MiB");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let line = "(prunecheck gen tree --seed 1 --cases 1000000; echo $? >&2) | head -n 1";
    assert_eq!(Scratch::new().run(0, line).stderr, "0\n");
}

#[test]
fn every_file_and_folder_is_validated_whatever_the_others_hold() {
    let scratch = Scratch::new();
    scratch.write("a.in", DUEL).write("bad.in", "1 2 x");
    scratch
        .run(0, "prunecheck validate three-kingdom a.in corpus/three-kingdom")
        .prints("ring.in: valid");
    let ran = scratch.run(2, "prunecheck validate three-kingdom bad.in absent.in a.in");
    ran.says("bad.in:1:5").says("absent.in").says("1 of 3 files are valid").prints("a.in: valid");
}

/// Quadratic work would take hours.
#[test]
fn a_root_with_very_many_moves_is_no_harder_than_its_size() {
    const LEAVES: usize = 100_000;
    let children: String = (1..=LEAVES).map(|child| format!(" {child}")).collect();
    let leaves: String =
        (0..LEAVES).map(|leaf| format!("leaf {}\n", leaf * 7919 % 100_003)).collect();
    let star = format!("{}\nmax {LEAVES}{children}\n{leaves}", LEAVES + 1);
    let scratch = Scratch::new();
    scratch.write("a.in", &format!("2\n{star}{star}"));
    scratch.run(0, "prunecheck compare tree --from a.in --time 120s").prints("2 cases compared");
    scratch
        .run(0, "prunecheck solve tree a.in --explain --solver memo --time 120s")
        .prints("Value: 100002");
}

#[test]
fn a_large_file_is_solved_in_lots_and_a_late_mistake_still_refuses_it_all() {
    let scratch = Scratch::new();
    let case = |value: usize| format!("1 leaf {value}{}\n", " ".repeat(20_000));
    let cases: String = (0..1000).map(case).collect();
    let answers: String = (0..1000).map(|value| format!("{value}\n")).collect();
    scratch
        .write("a.in", &format!("1000\n{cases}"))
        .write("b.in", &format!("1001\n{cases}1 leaf x"));
    assert_eq!(scratch.run(0, "cat a.in | prunecheck solve tree").stdout, answers);
    assert_eq!(
        scratch.run(2, "prunecheck solve tree b.in").says("b.in:1002:8: case 1001").stdout,
        ""
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_of_another_kind_is_refused_at_its_start() {
    let scratch = Scratch::new();
    std::fs::File::create(scratch.path("a.in")).unwrap().set_len(400 << 20).unwrap();
    // The limit on memory is below the file's size.
    scratch
        .run(2, "ulimit -v 300000; prunecheck validate tree a.in")
        .says("a.in:1:1")
        .says("binary");
}
