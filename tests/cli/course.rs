//! `check` on solutions of CS50's tic-tac-toe.

use crate::scratch::Scratch;

const RIGHT: &str = include_str!("../../examples/python/tictactoe.py");

#[test]
fn a_class_gets_a_table_in_which_no_file_spoils_another() {
    let scratch = Scratch::new();
    scratch
        .write("a.py", &format!("\u{feff}{RIGHT}\nprint(input())\n").replace('\n', "\r\n"))
        .write("b.py", &RIGHT.replace("value > alpha", "value >= alpha"))
        .write("c.py", &RIGHT.replace("(0, 2), (1, 1)", "(0, 0), (1, 1)"))
        .write("d.py", &RIGHT.replace("def winner", "def winner("))
        .write("e.py", &RIGHT.replace("return search(", "assert terminal(board)  # "));
    let table = scratch.run(1, "prunecheck check --seed 1 --cases 10 --fix-time 0 *.py").stdout;
    let verdicts = ["passed", "wrong-move", "rules-differ", "no-verdict", "runtime-error"];
    for (file, verdict) in ["a.py", "b.py", "c.py", "d.py", "e.py"].into_iter().zip(verdicts) {
        assert!(table.lines().any(|row| row.contains(file) && row.contains(verdict)), "{table}");
    }
}

#[test]
fn one_file_is_reported_in_full_and_replays() {
    let scratch = Scratch::new();
    scratch.write("tictactoe.py", &RIGHT.replace("value < beta", "value <= beta"));
    let report = scratch.run(1, "prunecheck check --seed 1 --json tictactoe.py").json();
    crate::scratch::assert_finding(
        &report["findings"][0],
        "wrong-move",
        "+ if not is_max and value < beta:",
    );
    scratch.run(1, report["findings"][0]["replay"].as_str().unwrap()).prints("wrong-move");
}

#[test]
fn another_file_is_refused_unrun() {
    let scratch = Scratch::new();
    scratch.write("other.py", "open('ran', 'w')");
    scratch.run(2, "prunecheck check other.py").says("is not CS50's");
    scratch.run(2, "prunecheck check missing.py").says("cannot read missing.py");
    assert!(!scratch.path("ran").exists());
}

#[test]
fn every_line_of_a_file_counts_and_one_that_is_left_out_is_named() {
    let scratch = Scratch::new();
    let careless = "minimax = lambda board: None if terminal(board) else min(actions(board))";
    scratch
        .write("a.py", &format!("{}\nINF = float('inf')\n", RIGHT.replace("math.inf", "INF")))
        .write("b.py", &format!("{RIGHT}\n{careless}\nwhile True:\n    input()\n"))
        .write("c.py", &format!("{RIGHT}\nminimax = misspelt(minimax)\n"));
    let check = "prunecheck check --seed 1 --cases 10 --fix-time 0";
    scratch.run(0, &format!("{check} a.py"));
    let first = RIGHT.lines().count() + 3;
    let left_out = format!("without lines {first} to {} (the main loop)", first + 1);
    scratch.run(1, &format!("{check} b.py")).prints("wrong-move").prints(&left_out);
    scratch.run(3, &format!("{check} c.py")).prints("NameError");
}

#[test]
fn the_command_carries_every_file_of_the_package() {
    let (list, package) = (include_str!("../../src/cli/course.rs"), "python/prunecheck");
    for file in walkdir::WalkDir::new(package).into_iter().map(|entry| entry.unwrap().into_path()) {
        let name = format!("{:?}", file.strip_prefix(package).unwrap());
        assert!(!name.ends_with(".py\"") || list.contains(&name), "{name}");
    }
}

#[test]
fn a_value_in_place_of_the_move_is_a_finding() {
    let source = format!(
        "{RIGHT}\nchoose = minimax\ndef minimax(board):\n    return None if terminal(board) else (0, choose(board))\n"
    );
    let line = "prunecheck check --seed 1 --cases 10 --fix-time 0 tictactoe.py";
    assert!(
        !Scratch::new().write("tictactoe.py", &source).run(1, line).stdout.contains("returns=")
    );
}
