//! `report`, shards, and folders.

use crate::scratch::Scratch;

fn shard(number: u32, program: &str) -> String {
    format!("prunecheck compare tree --seed 1 --cases 50 --shard {number}/3 --out runs {program}")
}

#[test]
fn shards_add_up_and_a_missing_or_repeated_one_is_named() {
    let scratch = Scratch::new();
    scratch.run(0, &format!("{} && {}", shard(1, ""), shard(3, "")));
    scratch
        .run(0, "prunecheck report runs")
        .says("shard 2/3 is missing")
        .prints("the run is incomplete");
    scratch.run(0, &format!("{0} && {0}", shard(2, "")));
    let ran = scratch.run(0, "prunecheck report runs");
    ran.says("shard 2/3 is repeated").prints("--cases: 50 cases compared");
}

#[test]
fn a_shard_that_did_less_than_the_others_is_named() {
    let scratch = Scratch::new();
    let others = [shard(2, "").replace("50", "40"), shard(3, "").replace("50", "2")];
    scratch.run(3, &format!("{}; {}", shard(1, ""), others.join("; ")));
    let ran = scratch.run(0, "prunecheck report runs");
    ran.says("2/3 was run with another --cases").says("3/3 compared nothing");
}

#[test]
fn runs_share_a_folder_and_their_equal_findings_are_folded() {
    let scratch = Scratch::new();
    let all: Vec<String> = [1, 2, 3, 3].map(|number| shard(number, "-- true &")).into();
    scratch.run(0, &format!("{} wait", all.concat()));
    assert_eq!(scratch.run(0, "ls runs/*.json").stdout.lines().count(), 4);
    scratch.run(0, "prunecheck report runs").prints("1 discrepancy found");
}

#[test]
fn a_failed_write_is_reported() {
    // A limit on file size fails writes as a full disk does.
    let line = "trap '' XFSZ; ulimit -f 0; prunecheck compare tree --seed 1 --cases 5 --out out";
    let scratch = Scratch::new();
    scratch.run(3, line).says("cannot write out/").prints("5 cases compared");
    assert_eq!(scratch.run(0, "ls -A out").stdout, "");
}

#[test]
fn a_damaged_or_newer_report_gets_a_clear_message() {
    let scratch = Scratch::new();
    let stored = scratch.read("stored/compare.json");
    for (text, message) in [
        (stored[..200].to_owned(), "damaged"),
        (stored.replace("\"compared\": ", "\"compared\": -"), "at line"),
        (stored.replace("\"schema\": 1", "\"schema\": 2"), "install a newer one"),
        ("[]".to_owned(), "not a report"),
    ] {
        scratch
            .write("a.json", &text)
            .run(2, "prunecheck report a.json")
            .says("a.json")
            .says(message);
    }
}

#[test]
fn every_kind_of_report_is_in_the_summary_with_its_charts() {
    let scratch = Scratch::new();
    scratch.run(0, "prunecheck report stored --out site");
    let summary = scratch.read("site/report.md");
    for part in
        ["## compare tree", "## gains triangle-war", "## race three-kingdom", "## faults tree"]
    {
        assert!(summary.contains(part), "{part}");
    }
    assert!(summary.contains("(nodes-searched-triangle-war.svg)"));
    assert!(scratch.read("site/nodes-searched-triangle-war.svg").starts_with("<svg"));
}

#[test]
fn a_class_is_one_table_of_names_and_verdicts() {
    let scratch = Scratch::new();
    let compare = "prunecheck compare tree --seed 1 --cases 5 --out runs --name";
    scratch.run(0, &format!("{compare} 'desk 1' -- prunecheck solve tree")).prints("tree: desk 1");
    assert_eq!(
        scratch.run(1, &format!("{compare} '<desk 2>' --json -- true")).json()["name"],
        "<desk 2>"
    );
    let table = scratch.run(0, "prunecheck report runs --out site").stdout;
    let row = |name: &str| table.lines().find(|line| line.contains(name)).unwrap();
    assert!(
        row("desk 1").contains("No discrepancy up to") && row("desk 2").ends_with("bad-output")
    );
    assert!(
        scratch
            .read("site/report.md")
            .starts_with("# prunecheck report\n\n## Verdicts\n\n| subject")
    );
    assert!(scratch.read("site/report.html").contains(">&lt;desk 2&gt;</td>"));
}
