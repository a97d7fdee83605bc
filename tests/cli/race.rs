//! `race`. Its runs are: three on one trivial case, two on five of it, each case, and the whole file.

use crate::scratch::{DUEL, Scratch};

const THREE: &str = "3  1 leaf 1  1 leaf 2  1 leaf 3";

#[test]
fn the_answers_are_checked_and_a_time_out_is_run_twice() {
    let scratch = Scratch::new();
    scratch.write("a.in", DUEL);
    for (program, verdict, note) in [
        ("-- echo 77", "wrong-answer", "confirms"),
        ("--timeout 0.1 -- sleep 9", "time-limit", "a second run timed out too"),
    ] {
        let report =
            scratch.run(1, &format!("prunecheck race three-kingdom a.in --json {program}")).json();
        crate::scratch::assert_finding(&report["findings"][0], verdict, note);
    }
}

#[test]
fn one_stall_is_not_held_against_a_program() {
    for run in [1, 6, 9] {
        let scratch = Scratch::new();
        let script =
            format!("echo >> runs; [ $(wc -l < runs) = {run} ] && sleep 99; prunecheck solve tree");
        scratch.write("a.in", THREE).write("program", &script);
        scratch
            .run(0, "prunecheck race tree a.in --timeout 1 -- sh program")
            .prints("Right, and within");
    }
}

#[test]
fn time_for_each_case_is_not_start_up_and_the_slowest_cases_are_saved() {
    let scratch = Scratch::new();
    let script = "read count; for case in $(seq $count); do sleep 0.3; done
        (echo $count; cat) | prunecheck solve tree";
    scratch.write("a.in", "1\n1\nleaf 1\n").write("program", script);
    let report =
        scratch.run(0, "prunecheck race tree a.in --timeout 60 --json -- sh program").json();
    assert!(
        report["slowest"][0]["seconds"].as_f64() > report["startup_seconds"].as_f64(),
        "{report:#}"
    );
    assert_eq!(scratch.read(report["slowest"][0]["file"].as_str().unwrap()), scratch.read("a.in"));
    assert!(report["ratio"].as_f64().unwrap() > 1.0);
}

#[test]
fn times_too_small_to_measure_are_not_ranked() {
    let scratch = Scratch::new();
    scratch.write("a.in", THREE).write("program", "sleep 1; prunecheck solve tree");
    let ran = scratch.run(0, "prunecheck race tree a.in --timeout 60 -- sh program");
    ran.prints("No case took long enough").prints("too little beyond the start-up");
}

#[test]
fn a_failure_only_as_one_file_is_called_that() {
    let scratch = Scratch::new();
    scratch.write("a.in", THREE);
    let race = "prunecheck race tree a.in --json -- sh -c 'prunecheck solve tree | sed 2s/2/0/'";
    let finding = &scratch.run(1, race).json()["findings"][0];
    assert_eq!((&finding["expected"], &finding["actual"]), (&"1\n2".into(), &"1\n0".into()));

    let hangs =
        "read count; [ $count = 3 ] && sleep 99; (echo $count; cat) | prunecheck solve tree";
    let ran = scratch
        .write("program", hangs)
        .run(1, "prunecheck race tree a.in --timeout 1 -- sh program");
    ran.prints("In time on each of 3 cases, but far slower when they come as one file");
}
