//! `gains` on an adapter.

use crate::scratch::Scratch;

const GAINS: &str = "prunecheck gains --cases 8 --positions 4 --wins-from-root 10";

/// The Node example, with one text in it replaced.
fn with_adapter(old: &str, new: &str) -> Scratch {
    let scratch = Scratch::new();
    let source =
        scratch.read("examples/node/tic-tac-toe.cjs").replace("../../clients", "./clients");
    assert!(source.contains(old));
    scratch.write("adapter.cjs", &source.replace(old, new));
    scratch
}

#[test]
#[ignore = "needs Node"]
fn switches_make_a_report_that_a_later_run_is_held_against() {
    let scratch = with_adapter("serve", "serve");
    let mut old = scratch.run(0, &format!("{GAINS} --json -- node adapter.cjs")).json();
    let names = Vec::from_iter(old["rows"].as_array().unwrap().iter().map(|row| &row["name"]));
    assert_eq!(names[..3], ["(naive minimax)", "all off", "+ pruning"]);
    assert_eq!(old["rows"][0]["nodes"], old["rows"][1]["nodes"]);

    old["rows"][2]["nodes"] = 5.into();
    let against = format!("{GAINS} --details --baseline old.json -- node adapter.cjs");
    let ran = scratch.write("old.json", &old.to_string()).run(1, &against);
    ran.prints("\"+ pruning\" took 5").prints("Gains in time");
    // A pipe can be read only once.
    let piped = format!("cat old.json | {GAINS} --baseline /dev/stdin -- node adapter.cjs");
    scratch.write("piped", &piped).run(1, "sh piped").prints("\"+ pruning\" took 5");
    let missing = format!("{GAINS} --baseline none.json -- node adapter.cjs");
    scratch.run(2, &missing).says("none.json cannot be read");
    scratch.run(0, "prunecheck report old.json reports/runs --out site");
    assert!(scratch.read("site/report.html").contains("<code>--rules</code>"));
}

#[test]
#[ignore = "needs Node"]
fn a_wrong_switch_is_named_and_replays() {
    let scratch = with_adapter("alpha >= beta", "alpha >= beta - 9");
    let with_default = scratch.read("adapter.cjs").replace("beta, on) =>", "beta, on = {}) =>");
    scratch.write("adapter.cjs", &with_default);
    let report = scratch.run(1, &format!("{GAINS} --json -- node adapter.cjs")).json();
    let (found, rows) = (&report["findings"][0], report["rows"].to_string());
    assert_eq!(found["variant"], "+ pruning");
    assert!(rows.contains("all off") && !rows.contains("+ pruning"));
    let replay = found["replay"].as_str().unwrap();
    let again = scratch.run(1, &replay.replacen(" check ", " check --json ", 1)).json();
    assert!(again["findings"][0]["replay"].as_str().unwrap().contains("--variant '+ pruning'"));
    scratch.run(0, &replay.replace("+ pruning", "all off"));
    scratch.run(3, &replay.replace("+ pruning", "absent")).prints("has no variant");
}

#[test]
fn an_adapter_that_counts_nothing_gets_no_verdict_and_its_options_need_one() {
    let scratch = Scratch::new();
    scratch.write("nim.py", include_str!("nim.py"));
    scratch.run(3, "prunecheck gains --positions 3 -- python3 nim.py").prints("were counted");
    scratch.run(2, "prunecheck gains tree --depth 3").says("after `--`");
    scratch.run(2, "prunecheck gains tree -- python3 nim.py");
}
