//! A pass says how far it reached, and nobody is accused of what was not confirmed.

use serde_json::json;

use crate::scratch::{LEAVES, Scratch, WRONG, assert_finding};

#[test]
fn a_pass_at_the_limits_says_no_more_than_that() {
    let line = "prunecheck compare triangle-war --seed 1 --cases 100 --timeout 60 --time 10m";
    let ran = Scratch::new().run(0, &format!("{line} -- prunecheck solve triangle-war -j1"));
    ran.prints("No discrepancy: 100 cases compared");
}

#[test]
fn a_slow_program_passes_and_the_headline_and_the_json_say_how_far() {
    let scratch = Scratch::new();
    // Whatever has under nine moves played is slow, and so is the rest of its run.
    let script = "cases=$(cat); echo \"$cases\" | sed 1d | grep -qx '[678]' && sleep 99
        echo \"$cases\" | grep -qx 9 && sleep 0.1
        echo \"$cases\" | prunecheck solve triangle-war -j1";
    let line = "prunecheck compare triangle-war --seed 1 --cases 100 --time 10m --json --out out";
    let report = scratch.write("program", script).run(0, &format!("{line} -- sh program")).json();
    let reach = &report["reach"];
    assert_eq!([&reach["limits_reached"], &reach["cause"]], [&json!(false), &json!("time-outs")]);
    let headline = "No discrepancy up to 9 of 12 edges left; larger cases time out: 100 cases";
    scratch.run(0, "prunecheck report out").prints(headline);
}

#[test]
fn other_causes_of_a_short_reach_are_named_too() {
    let scratch = Scratch::new();
    for (options, why) in [
        ("tree --cases 3", "of 10,000 nodes; larger cases need a higher --cases"),
        ("tree --cases 3 --profile ties", "of 10,000 nodes; the cases asked for are no larger"),
        ("three-kingdom --cases 1400", "of 10 turns; larger cases are too slow for the references"),
    ] {
        scratch.run(0, &format!("prunecheck compare {options} --seed 1")).prints(why);
    }
}

#[test]
fn too_few_cases_are_no_verdict_under_the_default_limits_alone() {
    let scratch = Scratch::new();
    scratch
        .write("program", "read count; sleep $count; (echo $count; cat) | prunecheck solve tree");
    let ran = scratch.run(3, "prunecheck compare tree --seed 1 --timeout 5 -- sh program");
    ran.prints("No verdict: too few cases were compared").prints("--time 5m");
    scratch.run(0, "prunecheck compare tree --seed 1 --timeout 5 --cases 1 -- sh program");
}

/// Three Kingdom at all that is accepted, which takes far longer than the tests allow it.
const ENDLESS: &str = "8 8 32 BOARD 8 8 8 8  1 1 0 570445 0  8 1 1 798426 1  1 3 0 944299 2
    8 3 1 920617 0  1 5 0 900437 1  8 5 1 533086 2  1 7 0 633729 0  8 7 1 561823 1";

#[test]
fn the_time_is_kept_in_the_middle_of_a_search_or_a_run() {
    let scratch = Scratch::new();
    scratch.write("a.in", &ENDLESS.replace("BOARD", &"0 ".repeat(64)));
    for arguments in [
        "compare three-kingdom --from a.in --time 0.2",
        "compare three-kingdom --from a.in --time 0.2 -- true",
        "compare tree --timeout 1h --time 0.2 -- sleep 3600",
        "race three-kingdom a.in --time 0.2 -- echo 0",
        "race tree --timeout 1h --time 0.2 -- sleep 3600",
    ] {
        let report = scratch
            .run(3, &format!("prunecheck {}", arguments.replace("--time ", "--json --time ")))
            .json();
        // A case that had run into its limit of nodes would count as skipped.
        assert!(report["skipped"] == 0 || report["cut_short"] == true, "{report:#}");
    }
}

#[test]
fn a_hang_that_the_time_does_not_let_be_confirmed_is_no_pass_and_no_finding() {
    let script = "cases=$(cat); case $cases in *'\nleaf 77\n'*) sleep 999;; esac
        echo \"$cases\" | prunecheck solve tree -j1";
    let line =
        "prunecheck compare tree --seed 1 --cases 4000 --profile ragged --timeout 999 --time 6";
    let scratch = Scratch::new();
    let ran = scratch.write("program", script).run(3, &format!("{line} -j1 -- sh program"));
    ran.prints("a possible time-limit could not be confirmed").prints("tree-unconfirmed-");
}

/// Is wrong on purpose if it meets another run, which the first one waits for.
const NEEDS_TO_BE_ALONE: &str = "mkdir lock || { touch met; exit 1; }
    for wait in $(seq 100); do [ -e met ] || sleep 0.01; done
    touch met; SOLVER; rmdir lock";

#[test]
fn a_failure_that_needs_parallel_runs_is_said_and_the_run_goes_on_with_one_job() {
    let scratch = Scratch::new();
    let line = "prunecheck compare three-kingdom --seed 1 --cases 60 --timeout 60 -j4 --json -- sh program";
    scratch.write(
        "program",
        &NEEDS_TO_BE_ALONE.replace("SOLVER", "prunecheck solve three-kingdom -j1"),
    );
    let report = scratch.run(0, line).says("went on with one job").json();
    assert_eq!((&report["compared"], report["notes"].as_array().unwrap().len()), (&json!(60), 1));

    assert_eq!(report["checks"]["failed beside other runs, but not alone"], 1);

    scratch.write("program", &NEEDS_TO_BE_ALONE.replace("SOLVER", WRONG)).run(0, "rm met");
    let report = scratch.run(1, &line.replace("--cases 60", "--cases 500")).json();
    assert_finding(&report["findings"][0], "wrong-answer", "confirms");
    assert!(!report.to_string().contains("not deterministic"));
}

#[test]
fn a_wrong_answer_that_no_other_run_can_have_caused_is_a_finding_though_it_never_recurs() {
    let script = "[ -e ran ] && exec prunecheck solve tree; touch ran; echo 12345";
    assert_finding(
        &Scratch::new().finding("tree -j1", script),
        "wrong-answer",
        "not deterministic",
    );
}

#[test]
fn shrinking_and_diagnosis_say_that_they_are_under_way() {
    let ran = Scratch::new().run(1, "prunecheck compare tree --cases 1 -- echo 12345");
    ran.says("shrinking it, for at most 10s").says("diagnosing the cause, for at most 6s");
}

#[test]
fn a_file_that_hangs_only_as_a_whole_is_no_pass_if_the_time_ends_before_that_is_settled() {
    let script =
        "read count; [ $count -lt 4 ] || sleep 99; (echo $count; cat) | prunecheck solve tree";
    let scratch = Scratch::new();
    scratch.write("a.in", LEAVES).write("program", script);
    let ran = scratch.run(3, "prunecheck compare tree --from a.in --time 3.5 -- sh program");
    ran.prints("a possible time-limit could not be confirmed");
}

#[test]
fn a_case_that_hangs_twice_and_then_crashes_is_no_pass() {
    let script = "echo >> runs; [ $(wc -l < runs) -gt 2 ] && exit 1; sleep 99";
    let scratch = Scratch::new();
    let finding =
        scratch.write("a.in", "1 1 leaf 0").finding("tree --from a.in --timeout 1", script);
    assert_eq!(finding["verdict"], "runtime-error");
}
