//! Ctrl-C keeps what is confirmed and accuses nobody of the rest. A second one does not wait.

use std::process::Stdio;

use crate::scratch::{LEAVES, Scratch, assert_finding, eventually};

/// A script that does `usual`, but presses Ctrl-C on run `number`.
fn interrupting(number: u32, usual: &str) -> String {
    format!("echo >> runs; [ $(wc -l < runs) = {number} ] && kill -INT $PPID && sleep 99; {usual}")
}

#[test]
fn what_is_not_yet_confirmed_is_no_finding_but_its_input_is_kept() {
    for (usual, verdict) in
        [("sleep 99", "time-limit"), ("echo 0", "wrong-answer"), ("exit 1", "runtime-error")]
    {
        let scratch = Scratch::new();
        scratch.write("a.in", "1\n1\nleaf 7\n").write("program", &interrupting(2, usual));
        let line = "prunecheck compare tree --from a.in --timeout 1 --json --out out -- sh program";
        let report = scratch.run(3, line).json();
        assert!(report["findings"].as_array().unwrap().is_empty());
        assert!(report["no_verdict"].as_str().unwrap().contains(verdict), "{report:#}");
        assert_eq!(scratch.run(0, "cat out/tree-unconfirmed-*.in").stdout, "1\n1\nleaf 7\n");
    }
}

#[test]
fn a_confirmed_finding_is_kept_as_it_was_confirmed() {
    let scratch = Scratch::new();
    let script = interrupting(3, "prunecheck solve tree | sed 's/^3$/0/'");
    let finding = scratch.write("a.in", LEAVES).finding("tree --from a.in", &script);
    assert_finding(&finding, "wrong-answer", "shrinking was interrupted");
    assert_eq!([&finding["input"], &finding["actual"]], ["1\n1\nleaf 3\n", "0"]);
}

#[test]
fn a_stall_and_then_ctrl_c_is_no_finding_in_a_race() {
    let scratch = Scratch::new();
    let stalls = "[ $(wc -l < runs) = 6 ] && sleep 99; prunecheck solve tree";
    scratch.write("a.in", LEAVES).write("program", &interrupting(7, stalls));
    scratch.run(3, "prunecheck race tree a.in --timeout 1 -- sh program").prints("No verdict");
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_stops_a_run_unless_it_is_ignored() {
    let line = "prunecheck compare tree --from a.in --timeout 60 -- sh program";
    let scratch = Scratch::new();
    scratch
        .write("a.in", LEAVES)
        .write("program", "kill -HUP $PPID; sleep 0.3; prunecheck solve tree");
    scratch.run(3, &format!("env --default-signal=HUP {line}"));
    scratch.run(0, &format!("nohup {line}"));
}

#[test]
fn a_second_ctrl_c_ends_a_command_that_is_stuck() {
    let scratch = Scratch::new();
    // Nobody reads the answers, which are more than a pipe holds.
    scratch.write("a.in", &format!("40000{}", " 1 leaf 1000".repeat(40_000)));
    let mut command = scratch.command("exec prunecheck solve tree a.in");
    let mut running = command.stdout(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(running.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    eventually(|| {
        scratch.run(0, &format!("kill -INT {}", running.id()));
        running.try_wait().unwrap().is_some()
    });
    assert_eq!(running.wait().unwrap().code(), Some(3));
}
