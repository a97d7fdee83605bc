//! `uci` and `gains uci`, on `examples/uci_engine.rs`. A plain `cargo test` builds that.

use std::path::Path;

use serde_json::Value;

use crate::scratch::{Ran, Scratch, assert_finding, eventually};

/// A folder in which the engine is `./engine`.
fn scratch() -> Scratch {
    let engine = Path::new(env!("CARGO_BIN_EXE_prunecheck")).with_file_name("examples/uci_engine");
    assert!(engine.exists(), "run `cargo build --example uci_engine` first");
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(engine, scratch.path("engine")).unwrap();
    scratch
}

#[track_caller]
fn check(status: i32, options: &str, quirks: &str) -> Ran {
    scratch()
        .run(status, &format!("prunecheck uci --seed 1 --cases 270 {options} -- ./engine {quirks}"))
}

#[track_caller]
fn finding(report: &Value, verdict: &str) -> Value {
    let mut alike =
        report["findings"].as_array().unwrap().iter().filter(|it| it["verdict"] == verdict);
    let found = alike.next().unwrap_or_else(|| panic!("no {verdict} in {report:#}")).clone();
    assert!(alike.next().is_none(), "each kind is reported once");
    found
}

fn commands(finding: &Value) -> Vec<&str> {
    finding["input"].as_str().unwrap().lines().skip(2).collect()
}

#[test]
fn right_engines_pass_whatever_their_habits() {
    check(0, "", "chatty crash-when-mated")
        .prints("claim of mate is proved")
        .prints("asked to move after mate");
    check(0, "", "silent no-stop")
        .prints("`go infinite` with `stop`")
        .prints("no exact score or line");
}

#[test]
fn the_run_goes_on_and_each_kind_is_shrunk_saved_and_replayed() {
    let (scratch, quirks) = (
        scratch(),
        "no-move-in-time-trouble crash-on-repetition fifty-before-mate score-for-white",
    );
    let line =
        format!("prunecheck uci --seed 1 --cases 45 --option hash=2 --json -- ./engine {quirks}");
    let report = scratch.run(1, &line).json();
    let illegal = finding(&report, "illegal-move");
    assert_eq!(
        illegal["input"],
        "uci\nsetoption name Hash value 2\nisready\nposition startpos\ngo nodes 1\n"
    );
    assert_finding(&finding(&report, "runtime-error"), "runtime-error", "stood 3 times");
    let missed = finding(&report, "missed-mate");
    assert_finding(&missed, "missed-mate", "hundredth half-move");
    let [lead, drawing] = ["lead", "drawing"].map(|key| missed[key].as_str().unwrap());
    assert!(lead.contains(" to move. Your engine played ") && lead.ends_with(" does not mate."));
    assert!(drawing.ends_with("? is the move played, ! is the better one"), "{drawing}");
    assert_finding(&finding(&report, "wrong-sign"), "wrong-sign", "side to move");

    let replay = illegal["replay"].as_str().unwrap();
    scratch.run(1, replay).prints("\nposition startpos\ngo nodes 1\n");
    scratch.run(0, &replay.replace(quirks, ""));
    scratch.run(0, "grep -q 'go nodes 1' reports/runs/uci-seed-1.html && prunecheck report reports/runs --out site");
}

#[test]
fn faults_at_the_edges_are_found_on_several_seeds() {
    for (seed, quirk, verdict) in [
        (1, "no-fifty", "false-mate"),
        (2, "stalemate-is-mate", "false-mate"),
        (3, "reversed-line", "illegal-line"),
        (4, "king-takes-rook", "illegal-move"),
        (5, "no-en-passant-in-fen", "missed-mate"),
        (6, "no-castling-in-fen", "missed-mate"),
        (7, "always-queens", "illegal-move"),
        (8, "silent crash-on-stop", "runtime-error"),
    ] {
        let line = format!("prunecheck uci --seed {seed} --cases 165 --json -- ./engine {quirk}");
        finding(&scratch().run(1, &line).json(), verdict);
    }
}

#[test]
fn a_long_game_is_shrunk_to_the_size_of_the_buffer() {
    let found = finding(&check(1, "--json", "short-buffer").json(), "illegal-move");
    assert!((3400..3440).contains(&commands(&found)[0].len()), "{found:#}");
}

#[test]
fn what_an_earlier_search_leaves_behind_needs_two_searches() {
    let found = finding(&check(1, "--json", "stale-move").json(), "illegal-move");
    assert_eq!(
        commands(&found),
        ["position startpos", "go nodes 1", "position startpos", "go depth 1"]
    );
}

#[test]
fn a_race_says_how_often_it_repeats_and_a_hang_is_found() {
    let report = check(1, "--json --timeout 1s", "racy-stop hang-in-time-trouble").json();
    assert_finding(&finding(&report, "illegal-move"), "illegal-move", "and then failed in");
    assert!(commands(&finding(&report, "time-limit"))[1].contains("time 1 "));
}

/// A folder with `flaky`, which is the engine but for one deed: at the first long game in any process.
fn once(deed: &str) -> Scratch {
    let scratch = scratch();
    let pass_on = format!(
        r#"while read -r line; do
          [ ${{#line}} -gt 3000 ] && mkdir once 2>/dev/null && {deed}
          echo "$line"
        done | ./engine"#
    );
    scratch.write("flaky", &pass_on);
    scratch
}

#[test]
fn one_stall_is_no_finding_and_one_crash_is_no_pass() {
    let line = "prunecheck uci --seed 1 --cases 270 --jobs 1 --timeout 2s -- sh flaky";
    once("sleep 9").run(0, line).prints("timed out, but not when run again");
    once("exit").run(3, line).prints("could not be confirmed").prints("--replay");
}

#[test]
fn too_few_cases_or_no_engine_is_no_verdict() {
    let scratch = scratch();
    scratch.run(3, "prunecheck uci --cases 5 -- ./engine").prints("a pass needs --cases 270");
    scratch
        .run(3, "prunecheck uci -- echo Usage: play")
        .says("does not speak UCI")
        .says("Usage: play");
    scratch.run(3, "prunecheck uci -- ./missing").says("cannot start");
    scratch.run(2, "prunecheck uci --option Hash=0 -- ./engine").says("from 1 to 64");
}

#[test]
fn shards_are_merged_with_each_kind_once() {
    let scratch = scratch();
    for shard in ["1/2", "2/2"] {
        scratch.run(
            1,
            &format!("prunecheck uci --cases 30 --shard {shard} -- ./engine score-for-white"),
        );
    }
    scratch.run(0, "prunecheck report reports/runs --out site");
    let page = scratch.read("site/report.md");
    assert!(page.contains("1 discrepancy found: 30 cases"), "{page}");
}

#[test]
fn nothing_is_left_running_after_ctrl_c() {
    let scratch = scratch();
    scratch.write("stubborn", "trap '' INT TERM; echo $$ >> ids; [ $(wc -l < ids) = 6 ] && kill -INT $PPID; ./engine; exec sleep 99");
    scratch.run(3, "prunecheck uci --time 1m -- sh stubborn").prints("interrupted");
    let any_is_alive = "for id in $(cat ids); do kill -0 $id && exit 0; done; exit 1";
    eventually(|| !scratch.command(any_is_alive).output().unwrap().status.success());
}

#[test]
fn gains_compares_engines_and_options_and_holds_a_baseline() {
    let (scratch, gains) = (scratch(), "prunecheck gains uci --positions 6 --depth 3");
    let report = scratch
        .run(0, &format!("{gains} --try Hash=2 --json -- ./engine unordered -- ./engine"))
        .json();
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(
        rows.iter().map(|row| &row["name"]).collect::<Vec<_>>(),
        ["./engine unordered", "./engine", "+ Hash=2"]
    );
    assert!(rows[1]["gain"]["nodes"]["value"].as_f64().unwrap() > 1.2, "{report:#}");
    assert_eq!(rows[2]["nodes"], rows[1]["nodes"]);

    scratch.run(0, &format!("{gains} --json -- ./engine > old.json"));
    scratch
        .run(0, &format!("{gains} --baseline old.json -- ./engine chatty"))
        .prints("No row takes more");
    scratch
        .run(1, &format!("{gains} --baseline old.json -- ./engine unordered"))
        .prints("Lost pruning");
    scratch
        .run(3, &format!("{gains} --seed 2 --baseline old.json -- ./engine"))
        .prints("options that made it");
}

#[test]
fn gains_measures_nothing_that_is_wrong_or_that_stops_short() {
    let (scratch, gains) = (scratch(), "prunecheck gains uci --positions 2");
    scratch
        .run(1, &format!("{gains} --depth 2 -- ./engine reversed-line"))
        .prints("illegal-line")
        .prints("uci --replay");
    scratch.run(3, &format!("{gains} --depth 5 -- ./engine")).prints("stopped after 4");
    scratch.run(3, &format!("{gains} --depth 2 -- ./engine silent")).prints("`nodes`");
}

#[test]
fn a_mate_that_is_only_pruned_is_no_finding() {
    check(0, "", "prunes-checks").prints("mate in one is taken, but deeper");
}

#[test]
fn a_search_to_a_depth_that_never_ends_is_no_pass() {
    let (scratch, line) =
        (scratch(), "prunecheck uci --timeout 500ms --replay log -- ./engine hang-at-99");
    scratch.write("log", "position fen 7k/8/6K1/8/8/8/8/R7 w - - 99 80\ngo depth 6\n");
    scratch.run(3, &format!("{line} no-stop")).prints("a long search looks like a hang");
    scratch.run(1, line).prints("time-limit");
}

#[test]
#[ignore = "shrinking takes all its time"]
fn a_pass_has_kept_one_process_up_for_hundreds_of_searches() {
    let found = finding(&check(1, "--json", "crash-after-300-searches").json(), "runtime-error");
    assert!(commands(&found).iter().filter(|line| line.starts_with("go ")).count() >= 300);
}
