//! `check` on clients of the protocol: right, wrong and broken.

use serde_json::Value;

use crate::scratch::{Ran, Scratch, assert_finding};

fn with_nim() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("nim.py", include_str!("nim.py"));
    scratch
}

/// Checks a client that does some deed at each request of one kind.
#[track_caller]
fn check(status: i32, options: &str, verb: &str, deed: &str) -> Ran {
    let line =
        format!("prunecheck check --seed 1 --cases 60 {options} -- python3 nim.py {verb} '{deed}'");
    with_nim().run(status, &line)
}

#[track_caller]
fn finding(options: &str, deed: &str) -> Value {
    check(1, &format!("{options} --json"), "search", deed).json()["findings"][0].clone()
}

#[test]
fn a_right_client_passes_whatever_it_prints() {
    let noise =
        r#"print("1 2 3"); print("é" * 9999, file=sys.stderr); os.write(1, b"\xff no end")"#;
    check(0, "", "search", noise).prints("60 cases compared").prints("taken on trust");
    check(0, "", "play", r#"reply += "\r""#);
}

#[test]
fn a_finding_is_shrunk_and_its_replay_shows_it_again() {
    let scratch = with_nim();
    let line = r#"prunecheck check --seed 1 --json -- python3 nim.py search 'if heap > 5: reply = "0 - -"'"#;
    let found = &scratch.run(1, line).json()["findings"][0];
    assert_eq!((&found["verdict"], &found["drawing"]), (&"wrong-answer".into(), &"6".into()));
    assert!(!found["notes"].to_string().contains("between calls"));
    scratch.run(1, found["replay"].as_str().unwrap()).prints("wrong-answer");
}

#[test]
fn a_fault_that_needs_earlier_calls_is_called_that() {
    let found = finding("--jobs 1", r#"if count > 9: reply = "0 - -""#);
    assert_finding(&found, "wrong-answer", "a new adapter is right");
}

#[test]
fn a_search_that_dies_or_stalls_is_a_finding() {
    assert_finding(
        &finding("", r#"if heap == 4: sys.exit("oh dear")"#),
        "runtime-error",
        "oh dear",
    );
    let stalled = finding("--timeout 1s", "if heap == 4: time.sleep(999)");
    assert_eq!((&stalled["verdict"], &stalled["drawing"]), (&"time-limit".into(), &"4".into()));
}

#[test]
fn one_stall_is_forgiven_and_a_second_gets_no_verdict() {
    // Several clients run at once, and `mkdir` succeeds for only one of them.
    let once = r#"if heap == 4 and os.system("mkdir late 2>/dev/null") == 0: time.sleep(999)"#;
    check(0, "--timeout 1s", "search", once)
        .prints("60 cases compared")
        .prints("One call was late");
    let now_and_then = "if count == 25: time.sleep(999)";
    check(3, "--timeout 1s --jobs 1", "search", now_and_then).prints("was late twice");
}

#[test]
fn a_client_that_dies_stalls_floods_or_talks_nonsense_gets_no_verdict() {
    for (verb, deed, says) in [
        ("hello", "sys.exit(7)", "ended with exit status: 7"),
        ("hello", r#"reply = "2 1""#, "expected version 1 of the protocol"),
        ("play", "if count == 40: sys.exit()", "when it was asked `play"),
        ("play", "time.sleep(999)", "gave no reply within"),
        ("play", r#"while True: os.write(1, b"x" * 2**20)"#, "printed over 256 MiB"),
        ("play", r#"reply = "max " * 2**23"#, "a reply of over 16 MiB"),
        ("play", r#"if count == 40: reply += " max""#, "expected the end of the reply"),
        ("play", r#"reply = reply.replace("max", "me")"#, "found `me`"),
        ("search", r#"reply = "1 - 9""#, "a move's place below"),
        ("search", r#"if count == 25: reply = "- - -""#, "a value or a move"),
        ("search", r#"print("@prunecheck search", reply)"#, "breaks the protocol"),
    ] {
        check(3, "--timeout 2s", verb, deed).prints(says);
    }
}

#[test]
fn a_program_that_is_no_client_gets_no_verdict() {
    let scratch = Scratch::new();
    scratch.run(3, "prunecheck check -- ./missing").prints("./missing");
    scratch.run(3, "prunecheck check -- echo 42").prints("ended");
    scratch.run(3, "prunecheck check --timeout 1s -- cat").prints("starts with `@prunecheck`");
    scratch.run(2, "prunecheck check").says("adapter");
}

#[test]
fn threads_and_shards_cover_the_same_cases() {
    let covered = |report: &Value| (report["compared"].clone(), report["checks"].clone());
    let [one, two] =
        ["--jobs 1", "--jobs 2"].map(|jobs| check(0, &format!("{jobs} --json"), "", "").json());
    assert_eq!(covered(&one), covered(&two));

    let scratch = with_nim();
    for shard in ["1/2", "2/2"] {
        let options = format!("--seed 1 --cases 60 --shard {shard} --out shards");
        scratch.run(0, &format!("prunecheck check {options} -- python3 nim.py"));
    }
    scratch.run(0, "prunecheck report shards --out site");
    assert!(scratch.read("site/report.md").contains("60 cases compared"));

    // Shards of two different checks are no whole. This search ignores a depth, so each fails.
    for (shard, depth) in [("1/2", 2), ("2/2", 3)] {
        let options = format!("--seed 1 --cases 60 --shard {shard} --depth {depth} --out mixed");
        scratch.run(1, &format!("prunecheck check {options} -- python3 nim.py"));
    }
    scratch.run(0, "prunecheck report mixed --out site").says("shard 2/2 is missing");
}

/// Checks an example as it is, and then with a bug planted in it.
fn passes_until_edited(example: &str, [right, wrong]: [&str; 2], line: &str, verdict: &str) {
    let scratch = Scratch::new();
    let source = scratch.read(example).replace("../../clients", "./clients");
    assert_eq!(source.matches(right).count(), 1);
    let name = example.rsplit('/').next().unwrap();
    scratch.write(name, &source).run(0, line).prints("The rules agree");
    scratch.write(name, &source.replace(right, wrong)).run(1, line).prints(verdict);
}

#[test]
#[ignore = "needs Node"]
fn the_node_example_passes_until_it_forgets_to_undo() {
    let line = "prunecheck check --seed 1 --cases 200 --rules tic-tac-toe --wins-from-root 10 -- node tic-tac-toe.cjs";
    let edit = [r#"board[move] = ".";"#, r#"if (ply > 0) board[move] = ".";"#];
    passes_until_edited("examples/node/tic-tac-toe.cjs", edit, line, "position-changed");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_cpp_example_passes_until_it_is_wrong_at_the_full_depth() {
    let line = "c++ -O2 -std=c++17 -o adapter connect_four.cpp && \
        prunecheck check --seed 1 --cases 200 --depth 6 --negamax --rules connect-four -- ./adapter";
    let edit = ["if (best >= beta)", "if (best >= beta || depth == 6)"];
    passes_until_edited("examples/cpp/connect_four.cpp", edit, line, "wrong-answer");
}

#[test]
#[ignore = "needs Node"]
fn a_traced_adapter_is_shown_its_first_wrong_node() {
    let scratch = Scratch::new();
    let example =
        include_str!("../../examples/node/tic-tac-toe.cjs").replace("../../clients/", "./");
    scratch
        .write("prunecheck.cjs", include_str!("../../clients/prunecheck.cjs"))
        .write("right.cjs", &example)
        .write("wrong.cjs", &example.replace("alpha >= beta", "alpha >= beta || move === 6"));
    let check = "prunecheck check --seed 1 --cases 30 --wins-from-root 10 -- node";
    scratch.run(0, &format!("{check} right.cjs")).prints("traced inner nodes");
    scratch.run(1, &format!("{check} wrong.cjs")).prints("it cut off too early");
}
