//! `--each`: one adapter in the folder of each student.

use std::collections::BTreeMap;
use std::fs;

use crate::scratch::Scratch;

const RIGHT: &str = include_str!("../../examples/python/tictactoe.py");
const ADAPTER: &str = "examples/python/class_adapter.py";
const PLAYER: &str = "import prunecheck, mine
prunecheck.serve_player('tic-tac-toe', lambda at: mine.minimax(at.grid(None, 'X', 'O')))";

/// Each student's `mine.py`, by the name of their folder. The teacher's files are beside those.
fn class(students: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    for (name, source) in students {
        fs::create_dir_all(scratch.path("class").join(name)).unwrap();
        scratch.write(&format!("class/{name}/mine.py"), source);
    }
    scratch.write("player.py", PLAYER);
    scratch
}

fn with_package(line: &str) -> String {
    format!("PYTHONPATH={}/python prunecheck {line}", env!("CARGO_MANIFEST_DIR"))
}

/// Each student's row of the CSV, by the names of its columns.
fn rows(scratch: &Scratch, stem: &str) -> BTreeMap<String, BTreeMap<String, String>> {
    let mut table = csv::Reader::from_path(scratch.path(&format!("out/{stem}.csv"))).unwrap();
    let header = table.headers().unwrap().clone();
    let row = |cells: csv::StringRecord| {
        let named = header.iter().zip(&cells).map(|(name, cell)| (name.into(), cell.into()));
        (cells[0].to_owned(), named.collect())
    };
    table.records().map(|cells| row(cells.unwrap())).collect()
}

fn searching(deed: &str) -> String {
    format!("{RIGHT}\ndef minimax(board):\n    {deed}\n")
}

#[test]
fn one_who_fails_in_any_way_costs_only_their_own_row() {
    let tie = RIGHT.replace("value > alpha", "value >= alpha");
    let students = [
        ("ada", RIGHT.to_owned(), "passed"),
        ("bob", tie.clone(), "wrong-move"),
        ("cai", tie.replace("alpha", "low"), "wrong-move"),
        ("dee", RIGHT.replace("(0, 2), (1, 1)", "(0, 0), (1, 1)"), "rules-differ"),
        ("eve", "def broken(".to_owned(), "no-verdict"),
        ("fay", searching("while True: pass"), "time-limit"),
        ("gus", searching("import os; os._exit(7)"), "runtime-error"),
        ("hal", searching("import time; kept = b'x' * 400_000_000; time.sleep(9)"), "memory-limit"),
        ("=1+1", searching("raise ValueError('<img src=x>')"), "runtime-error"),
    ];
    let scratch = class(&students.each_ref().map(|(name, source, _)| (*name, source.as_str())));
    scratch.write("class/notes.txt", "").write("class/ada/random.py", "");
    let flags = "--seed 1 --cases 100 --timeout 3 --memory 200M --fix-time 0 --out ../out";
    let line = with_package(&format!("check --each * {flags} -- python3 ../{ADAPTER}"));
    let ran = scratch.run(1, &format!("cd class && {line}"));
    ran.prints("1 passed, 7 with a finding, 2 with no verdict");

    let rows = rows(&scratch, "check-seed-1");
    for (name, _, verdict) in &students {
        let row = &rows[&name.replace('=', "'=")];
        assert_eq!(row["verdict"], *verdict, "{row:?}");
        assert!(ran.stdout.lines().any(|it| it.contains(name) && it.contains(verdict)));
        let page = scratch.read(&format!("out/{}", row["page"]));
        let named = students.iter().filter(|other| page.contains(&format!(": {}<", other.0)));
        assert_eq!(Vec::from_iter(named.map(|other| other.0)), [*name]);
        assert!(!page.contains("<img"));
    }
    assert!(rows["eve"]["message"].starts_with("SyntaxError"));
    assert_eq!(rows["notes.txt"]["message"], "this is a file, and no folder");
    let page = scratch.read("out/check-seed-1.html");
    assert!(page.contains("wrong-move: bob and 1 more") && page.contains("check-seed-1/cai.html"));
    assert_eq!(scratch.run(0, "find class -type f | wc -l").stdout.trim(), "11");

    let report: serde_json::Value = scratch.read("out/check-seed-1.json").parse().unwrap();
    let mut findings = report["reports"].as_array().unwrap().iter();
    let bob = findings.find(|report| report["name"] == "bob").unwrap();
    let replay = bob["findings"][0]["replay"].as_str().unwrap().trim_start_matches("prunecheck ");
    scratch.run(1, &format!("cd class && {}", with_package(replay))).prints("Your search played");
}

#[test]
fn players_all_get_the_same_positions_and_one_that_is_too_slow_does_not_pass() {
    let noting = |pause: f64| {
        format!(
            "{RIGHT}\nchoose = minimax\ndef minimax(board):
    import time; time.sleep({pause}); print(board, file=open('asked', 'a')); return choose(board)"
        )
    };
    let scratch = class(&[("a", &noting(0.0)), ("b", &noting(0.005)), ("slow", &noting(1.0))]);
    let flags = "--seed 1 --cases 70 --time 15s --jobs 3 --out out";
    let line = format!("player tic-tac-toe --each class/* {flags} -- python3 player.py");
    scratch.run(3, &with_package(&line)).prints("2 passed, 0 with a finding, 1 with no verdict");
    assert_eq!(scratch.read("class/a/asked"), scratch.read("class/b/asked"));
    let message = &rows(&scratch, "player-tic-tac-toe-seed-1")["class/slow"]["message"];
    assert!(message.starts_with("the check took over 15s"), "{message}");
}

#[test]
fn an_interrupted_run_keeps_its_finished_rows() {
    let interrupts = searching("import os, time; os.kill(os.getppid(), 2); time.sleep(99)");
    let scratch = class(&[("a", RIGHT), ("b", &interrupts), ("c", RIGHT)]);
    let flags = "--seed 1 --cases 70 --jobs 1 --out out";
    let line = format!("player tic-tac-toe --each class/* {flags} -- python3 player.py");
    scratch.run(3, &with_package(&line));
    let rows = rows(&scratch, "player-tic-tac-toe-seed-1");
    let verdicts = Vec::from_iter(rows.values().map(|row| &row["verdict"]));
    assert_eq!(verdicts, ["passed", "no-verdict", "no-verdict"]);
}

#[test]
fn the_teachers_own_solution_is_never_checked_in_a_students_place() {
    let scratch = class(&[("a", &searching("return (0, 0)"))]);
    scratch.write("mine.py", RIGHT);
    let each = "player tic-tac-toe --each class/a --";
    scratch.run(2, &with_package(&format!("{each} python3 player.py"))).says("an empty folder");
    scratch.run(2, &with_package(&format!("{each} python3 mine.py"))).says("both here and in");
    let sharded = "prunecheck check --each class/a --shard 8/8 -- python3 nim.py";
    scratch.write("nim.py", include_str!("nim.py")).run(2, sharded).says("an empty folder");
    // This one needs a file of the student's, and so does not work in an empty folder.
    scratch
        .write("class/a/extra.py", "")
        .write("both.py", &PLAYER.replace("mine\n", "mine, extra\n"));
    scratch
        .run(3, &with_package(&format!("{each} python3 both.py")))
        .prints("in place of the student's");
    scratch.run(2, "prunecheck check --each nobody -- true").says("cannot read nobody");
    scratch.run(2, "prunecheck check --name a --each class/a -- true").says("cannot be used with");
}

#[test]
fn a_player_of_the_teachers_own_game_is_checked() {
    let scratch = class(&[("a", "take = lambda heap: heap % 4 or 1"), ("b", "take = lambda _: 1")]);
    let adapter = "import prunecheck, mine
game = prunecheck.Game(
    starts=[(heap, 1) for heap in range(1, 40)], moves=lambda at: range(1, min(at[0], 3) + 1),
    play=lambda at, take: (at[0] - take, -at[1]), turn=lambda at: 'max' if at[1] > 0 else 'min',
    winner=lambda at: 'min' if at[1] > 0 else 'max')
prunecheck.serve_player(game, lambda at: mine.take(at[0]))";
    scratch.write("nim.py", adapter);
    let flags = "--seed 1 --cases 70 --fix-time 0 --out out";
    scratch.run(
        1,
        &with_package(&format!("player own-game --each class/* {flags} -- python3 nim.py")),
    );
    let rows = rows(&scratch, "player-own-game-seed-1");
    assert_eq!(Vec::from_iter(rows.values().map(|row| &row["verdict"])), ["passed", "wrong-move"]);
}
