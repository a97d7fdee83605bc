//! `gains`, `faults` and `suite`.

use crate::scratch::{DUEL, Scratch};

const RING: &str = "prunecheck gains three-kingdom corpus/three-kingdom/ring.in";

#[test]
fn a_naive_tree_past_the_budget_is_counted_and_marked() {
    let ran = Scratch::new().run(0, &format!("{RING} --nodes 100000"));
    ran.prints("*208,462").prints("without futility");
}

#[test]
fn a_gain_over_a_row_past_the_budget_is_a_bound_and_no_smaller_one_matters_most() {
    let ran = Scratch::new().run(0, &format!("{RING} --nodes 14580"));
    let ran = ran.prints("\"+ ordering\" gains more than 10.1× in nodes over \"alpha-beta\".");
    ran.prints("\"+ bounds\" gains 2.97×").prints(">10.1×");
}

#[test]
fn a_baseline_names_the_rows_that_got_worse() {
    let scratch = Scratch::new();
    let mut old = scratch.run(0, &format!("{RING} --nodes 100000 --json")).json();
    let against = format!("{RING} --nodes 100000 --baseline old.json");
    scratch.write("old.json", &old.to_string()).run(0, &against);
    old["rows"][3]["nodes"] = 5.into();
    scratch.write("old.json", &old.to_string()).run(1, &against).prints("\"alpha-beta\" took 5");
    scratch.run(2, &format!("{RING} --nodes 99 --baseline old.json")).says("these positions");
}

#[test]
fn a_missed_fault_is_a_failure() {
    let ran = Scratch::new().run(1, "prunecheck faults tree --seeds 1 --cases 3");
    ran.prints("MISSED").prints("caught 1/1");
}

#[test]
fn a_suite_is_strictly_valid_kills_every_fault_and_overwrites_nothing() {
    let scratch = Scratch::new();
    scratch.run(0, "prunecheck suite tree --out s --extension out").prints("30 of 30 faults");
    let manifest: serde_json::Value =
        serde_json::from_str(&scratch.read("s/manifest.json")).unwrap();
    for entry in manifest["files"].as_array().unwrap() {
        let file = format!("s/{}", entry["file"].as_str().unwrap());
        scratch.run(0, &format!("prunecheck validate tree {file} --strict"));
        let answers = scratch.run(0, &format!("prunecheck solve tree {file} --solver memo")).stdout;
        assert_eq!(answers, scratch.read(&file.replace(".in", ".out")));
    }
    scratch.run(2, "prunecheck suite tree --out s").says("--force");
}

#[test]
fn an_audit_lists_what_weak_data_lets_through_and_its_wrong_answers() {
    let scratch = Scratch::new();
    scratch.write("a.in", DUEL).write("a.ans", "4\n");
    let ran = scratch.run(1, "prunecheck suite three-kingdom --audit a.in");
    ran.prints("rider-climbs").prints("The data says 4 where 3 is right");
    assert!(!ran.stdout.contains("overkill-counts"));
}

#[test]
fn an_audit_leaves_out_the_files_that_a_package_has_to_test_its_validator() {
    let scratch = Scratch::new();
    scratch.run(0, "mkdir -p data/invalid_input data/secret");
    scratch.write("data/secret/a.in", DUEL).write("data/invalid_input/a.in", "9 9 x");
    let ran = scratch.run(1, "prunecheck suite three-kingdom --audit data");
    ran.says("data/invalid_input is meant to be invalid").prints("faults are killed");
    scratch.run(2, "prunecheck validate three-kingdom data/invalid_input");
}

#[test]
fn an_audit_of_a_package_counts_only_what_a_judge_runs() {
    let scratch = Scratch::new();
    scratch.run(0, "mkdir -p p/data/secret/1.files p/data/invalid_output p/attachments");
    scratch.write("p/problem.yaml", "name: Duel").write("p/Makefile.in", "all:");
    scratch.write("p/data/secret/1.in", DUEL).write("p/data/secret/1.ans", "3\n");
    let killed = |line: &str| {
        let ran = scratch.run(1, line);
        assert!(!ran.stdout.contains("The data says") && !ran.stdout.contains("no answer file"));
        ran.stdout.lines().find(|line| line.ends_with("faults are killed")).unwrap().to_owned()
    };
    let alone = killed("prunecheck suite three-kingdom --audit p");

    scratch.write("p/data/secret/1.files/x.in", "x").write("p/data/secret/._1.in", "x");
    scratch.write("p/data/invalid_output/1.in", DUEL).write("p/data/invalid_output/1.ans", "3\n");
    scratch.write("p/data/invalid_output/1.out", "4\n");
    let copy = "cp -R corpus/three-kingdom/. p/data/valid_output; cp corpus/three-kingdom/r* p/attachments";
    scratch.run(0, copy);
    for (folder, path) in [(".", "p"), (".", "p/data"), ("p", "."), ("p/data", ".")] {
        assert_eq!(
            killed(&format!("cd {folder}; prunecheck suite three-kingdom --audit {path}")),
            alone
        );
    }
}

#[test]
fn a_suite_passes_its_own_audit_until_an_answer_file_is_lost() {
    let scratch = Scratch::new();
    scratch.run(0, "prunecheck suite tic-tac-toe --out p").prints("cannot be killed");
    scratch.run(0, "prunecheck suite tic-tac-toe --audit p");
    let lost = "rm p/data/secret/3-mixed/1.ans; prunecheck suite tic-tac-toe --audit p";
    scratch.run(1, lost).prints("3-mixed/1.in has no answer file");
}
