//! What `check` and `gains` have promised for a user's own game: flags, protocol 1, JSON fields, and
//! the files in `tests/release/26c35ef`. Add to these, and never change what is here.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::released::{assert_flags, fields};
use crate::scratch::Scratch;

const OWN_SEARCH: &str = "--depth --counts --extra-depth --negamax --side --wins-from-root \
    --tolerance --windows --fastest --rules --replay --budget --timeout --fix-time --memory \
    --seed --cases --time --out --json moves turns rounds decisions moves-with-rolls max min \
    tic-tac-toe connect-four";

fn with_release() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(0, "cp -R release/26c35ef/* .");
    scratch
}

fn stored(scratch: &Scratch, name: &str) -> Value {
    serde_json::from_str(&scratch.read(&format!("reports/{name}.json"))).unwrap()
}

#[track_caller]
fn assert_replays(name: &str) {
    let scratch = with_release();
    let old = &stored(&scratch, name)["findings"][0];
    let line = old["replay"].as_str().unwrap().replace(" check ", " check --json ");
    let new = &scratch.run(1, &line).json()["findings"][0];
    assert_eq!((&new["verdict"], &new["drawing"]), (&old["verdict"], &old["drawing"]));
}

#[test]
fn every_released_flag_is_still_there() {
    assert_flags(&[
        ("check", OWN_SEARCH),
        ("check", "--python --shard --variant -j --jobs --name"),
        ("gains", OWN_SEARCH),
        ("gains", "--details --positions"),
        ("compare", "--name --alternating --scores --weak"),
        ("race", "--name --alternating --scores --weak"),
    ]);
}

/// The default positions are chosen by the search's nodes, and with today's they would be others.
#[test]
fn a_baseline_of_the_default_positions_is_still_compared() {
    let scratch = with_release();
    let gains = "prunecheck gains triangle-war --nodes 3000";
    scratch
        .write("compare", &format!("{gains} --json --baseline default-gains.json; [ $? -lt 2 ]"));
    let [again, anew] =
        ["sh compare", &format!("{gains} --json")].map(|line| scratch.run(0, line).json());
    assert_eq!(again["fingerprint"], "49a9fdef86aa4226");
    assert_ne!(anew["fingerprint"], again["fingerprint"]);
}

/// The adapter dies on any request that the release did not document.
#[test]
fn an_adapter_of_protocol_1_gets_the_status_and_the_fields_that_it_did() {
    let scratch = with_release();
    let (check, gains) = ("check --seed 1 --cases 40", "gains --cases 40 --positions 4");
    for (name, status, command, fault) in [
        ("adapter-pass", 0, format!("{check} --windows"), ""),
        ("adapter-shard", 0, format!("{check} --shard 1/2 --name first"), ""),
        ("adapter-finding", 1, check.to_owned(), "wrong"),
        ("adapter-error", 3, check.to_owned(), "error"),
        ("adapter-gains", 0, format!("{gains} --baseline reports/adapter-gains.json"), ""),
        ("adapter-wrong-gains", 1, gains.to_owned(), "wrong"),
    ] {
        let line = format!("prunecheck {command} --json -- python3 adapter.py {fault}");
        let new = fields("", &scratch.run(status, &line).json());
        assert_eq!(&fields("", &stored(&scratch, name)) - &new, BTreeSet::new(), "{name}");
    }
}

#[test]
fn each_reply_in_place_of_an_answer_keeps_its_verdict() {
    let scratch = with_release();
    for (reply, verdict) in
        [("raised", "runtime-error"), ("late", "time-limit"), ("bad", "bad-output")]
    {
        let line = format!("prunecheck check --seed 1 --timeout 9s -- python3 adapter.py {reply}");
        scratch.run(1, &line).prints(verdict).prints("second");
    }
}

#[test]
fn a_stored_finding_replays_by_its_stored_command() {
    ["adapter-finding", "adapter-wrong-gains", "course-finding"]
        .into_iter()
        .for_each(assert_replays);
}

#[test]
fn the_stored_reports_make_one_page() {
    let scratch = with_release();
    scratch.run(0, "prunecheck report reports --out site");
    let page = scratch.read("site/report.md");
    for text in ["wrong-move", "No verdict", "negamax=True", "+ pruning", "tictactoe.py"] {
        assert!(page.contains(text), "no {text:?} in:\n{page}");
    }
}

#[test]
#[ignore = "needs Node"]
fn a_node_adapter_keeps_its_replay_line_and_its_baseline() {
    assert_replays("node-finding");
    let line = "prunecheck gains --cases 8 --positions 4 --wins-from-root 10 \
        --baseline reports/node-gains.json -- node adapter.cjs";
    with_release().run(0, line).prints("No row takes more");
}
