//! `compare` on the built-in solver.

use crate::scratch::{DUEL, Scratch, assert_finding};

#[test]
fn every_game_agrees_and_the_seed_comes_first() {
    let ran = Scratch::new().run(0, "prunecheck compare --cases 150 --seed 3");
    assert!(ran.stdout.starts_with("seed 3\n"));
    assert_eq!(ran.stdout.matches(": 150 cases compared, 0 skipped").count(), 5);
    ran.says("report: reports/runs/compare-all-seed-3.html");
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|jobs| {
        let line = format!("prunecheck compare three-kingdom --cases 200 --seed 3 --json -j{jobs}");
        let mut report = Scratch::new().run(0, &line).json();
        report["seconds"].take();
        report
    });
    assert_eq!(one, three);
    assert_eq!((&one["schema"], &one["seed"]), (&1.into(), &3.into()));
}

#[test]
fn comparing_nothing_is_no_verdict() {
    let scratch = Scratch::new();
    scratch.run(3, "prunecheck compare tree --cases 0").prints("nothing was compared");
    scratch.write("none.in", "0 0 0\n").run(3, "prunecheck compare three-kingdom --from none.in");
}

#[test]
fn an_answer_file_beside_the_cases_is_checked() {
    let scratch = Scratch::new();
    let line = "prunecheck compare three-kingdom --from a.in --json";
    scratch.write("a.in", DUEL).write("a.ans", "3\n").run(0, line);
    let report = scratch.write("a.OUT", "4\n").run(1, line).json();
    assert_finding(&report["findings"][0], "wrong-answer", ", case 1");
    scratch.run(1, report["findings"][0]["replay"].as_str().unwrap());
}

#[test]
fn only_a_small_game_can_be_checked_exhaustively() {
    let scratch = Scratch::new();
    let line = "prunecheck compare triangle-war --exhaustive --shard 1/1001";
    scratch.run(0, line).prints("262 cases compared");
    scratch.run(3, "prunecheck compare triangle-war --exhaustive --time 1ms");
    scratch.run(2, "prunecheck compare tree --exhaustive").says("too many positions");
}

#[test]
fn bad_usage_names_its_cause() {
    for (options, cause) in [
        ("chess", "three-kingdom, triangle-war, connect-four, tree"),
        ("tree --profile corridors", "it has ragged"),
        ("tree --shard 0/2", "K from 1 to N"),
        ("tree --time soon", "like 500ms"),
        ("tree --from nowhere.in", "cannot read nowhere.in"),
        ("-- true", "name the game"),
        ("tree ./solver", "put `--` before it"),
        ("tree -- $UNSET", "no program follows"),
    ] {
        Scratch::new().run(2, &format!("prunecheck compare {options}")).says(cause);
    }
    Scratch::new().run(2, "prunecheck gains -- $UNSET").says("no program follows");
}

#[test]
fn a_game_with_only_its_rules_works_in_every_command() {
    let scratch = Scratch::new();
    scratch.write("a.in", "3\n0\n2 1 2\n6 1 4 2 5 9 6\n").write("bad.in", "1\n2 5 5\n");
    assert_eq!(scratch.run(0, "prunecheck solve tic-tac-toe a.in").stdout, "0\n1\n-1\n");
    scratch.run(2, "prunecheck validate tic-tac-toe bad.in").says("bad.in:2:5");
    scratch.run(0, "prunecheck gen tic-tac-toe | prunecheck validate tic-tac-toe --strict");
    scratch.run(0, "prunecheck gains tic-tac-toe a.in").prints("+ table");
    let always_drawn = "sh -c 'read n; yes 0 | head -n $n'";
    scratch.run(1, &format!("prunecheck compare tic-tac-toe -- {always_drawn}")).prints("X ");
    scratch.run(0, "prunecheck race tic-tac-toe --cases 1 -- prunecheck solve tic-tac-toe");
    scratch.run(0, "prunecheck faults tic-tac-toe --seeds 1").prints("wins-score-alike");
}

/// The link stands in for a file system whose names ignore case.
#[test]
fn a_file_of_cases_is_not_taken_for_its_own_answers() {
    let scratch = Scratch::new();
    scratch.write("a.out", DUEL).run(0, "ln -s a.out a.OUT || test -f a.OUT");
    scratch.run(0, "prunecheck compare three-kingdom --from a.out");
}

#[test]
fn a_bad_file_after_a_good_one_is_no_pass_in_the_json_either() {
    let scratch = Scratch::new();
    scratch.run(0, "mkdir -p all/three-kingdom all/tree");
    scratch.write("all/three-kingdom/a.in", DUEL).write("all/tree/b.in", "1 x");
    assert_eq!(
        scratch.run(2, "prunecheck compare --from all --json").json()["outcome"],
        "no-verdict"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_cannot_be_waited_for_is_not_blamed() {
    let line =
        "env --ignore-signal=CHLD prunecheck compare tree --cases 5 -- prunecheck solve tree";
    Scratch::new().run(3, line).says("cannot wait");
}
