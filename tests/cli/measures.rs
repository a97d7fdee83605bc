//! `gains`, `race`, `faults` and `suite`.

use crate::scratch::{DUEL, Scratch};

const RING: &str = "prunecheck gains three-kingdom corpus/three-kingdom/ring.in";

#[test]
fn a_naive_tree_past_the_budget_is_counted_and_marked() {
    let ran = Scratch::new().run(0, &format!("{RING} --nodes 100000"));
    ran.prints("*208,462").prints("without futility");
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
fn a_race_checks_the_answers_and_saves_the_slowest_cases() {
    let scratch = Scratch::new();
    let race = "prunecheck race three-kingdom a.in --json";
    scratch.write("a.in", DUEL);
    let report = scratch.run(0, &format!("{race} -- prunecheck solve three-kingdom")).json();
    assert_eq!(scratch.read(report["slowest"][0]["file"].as_str().unwrap()), DUEL);
    assert!(report["ratio"].as_f64().unwrap() > 0.0);

    for (program, verdict) in
        [("-- echo 77", "wrong-answer"), ("--timeout 0.1 -- sleep 9", "time-limit")]
    {
        let report = scratch.run(1, &format!("{race} {program}")).json();
        assert_eq!(report["findings"][0]["verdict"], verdict);
    }
}

#[test]
fn a_race_that_fails_only_as_one_file_ends_its_finding_at_the_wrong_case() {
    let scratch = Scratch::new();
    scratch.write("a.in", "3  1 leaf 1  1 leaf 2  1 leaf 3");
    let race = "prunecheck race tree a.in --json -- sh -c 'prunecheck solve tree | sed 2s/2/0/'";
    let finding = &scratch.run(1, race).json()["findings"][0];
    assert_eq!((&finding["expected"], &finding["actual"]), (&"1\n2".into(), &"1\n0".into()));
}

#[test]
fn a_missed_fault_is_a_failure() {
    let ran = Scratch::new().run(1, "prunecheck faults tree --seeds 1 --cases 3");
    ran.prints("MISSED").prints("caught 1/1");
}

#[test]
fn a_suite_is_strictly_valid_kills_every_fault_and_overwrites_nothing() {
    let scratch = Scratch::new();
    scratch.run(0, "prunecheck suite tree --out s --extension out").prints("13 of 13 faults");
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
