//! No program can hang prunecheck, fill its memory or outlive it.

use std::process::Stdio;
use std::time::Duration;

use crate::scratch::{DUEL, Scratch, assert_finding};

/// Starts a child, says which, and never ends.
const LINGERS: &str = "sleep 600 & echo $! >> children; wait";

/// Waits a minute at most, so that a failure is not a hang.
#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(20));
    assert!((0..3000).inspect(pause).any(|_| holds()));
}

fn children_are_gone(scratch: &Scratch) -> bool {
    scratch.read("children").lines().all(|child| {
        let state = scratch.command(&format!("ps -o stat= -p {child}")).output().unwrap();
        assert!(state.stderr.is_empty());
        matches!(state.stdout.trim_ascii().first(), None | Some(b'Z'))
    })
}

#[test]
fn a_program_that_never_ends_is_killed_with_its_children() {
    let scratch = Scratch::new();
    let finding = scratch.finding("tree --timeout 0.2", LINGERS);
    assert_finding(&finding, "time-limit", "still running");
    eventually(|| children_are_gone(&scratch));
}

#[test]
fn a_child_that_holds_the_pipe_open_costs_a_right_program_nothing() {
    let scratch = Scratch::new();
    scratch.write("program", "sleep 600 & echo $! >> children; prunecheck solve tree");
    scratch.run(0, "prunecheck compare tree --seed 1 --cases 5 --timeout 300 -- sh program");
    eventually(|| children_are_gone(&scratch));
}

#[test]
fn a_flood_on_either_stream_is_cut_off() {
    let scratch = Scratch::new();
    assert_eq!(scratch.finding("tree", "yes")["verdict"], "output-limit");
    let finding = scratch.finding("tree --timeout 0.2", "yes >&2");
    assert!(finding.to_string().len() < 20_000, "{}", finding["verdict"]);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_past_the_limit_is_a_verdict() {
    let scratch = Scratch::new();
    let hoards = "awk 'BEGIN { s = \"x\"; for (i = 0; i < 26; i++) s = s s; system(\"sleep 9\") }'";
    let options = "three-kingdom --from a.in --memory 32M --timeout 8";
    assert_finding(&scratch.write("a.in", DUEL).finding(options, hoards), "memory-limit", "32");
}

#[test]
fn children_die_with_prunecheck_and_ctrl_c_keeps_the_report() {
    for (signal, status) in [("INT", Some(3)), ("KILL", None)] {
        let scratch = Scratch::new();
        let line = "exec prunecheck compare tree --seed 1 --timeout 300 --out out -- sh program";
        let mut command = scratch.write("children", "").write("program", LINGERS).command(line);
        let mut running = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        eventually(|| !scratch.read("children").is_empty());
        scratch.run(0, &format!("kill -{signal} {}", running.id()));
        assert_eq!(running.wait().unwrap().code(), status);
        eventually(|| children_are_gone(&scratch));
        if status.is_some() {
            assert!(scratch.read("out/compare-tree-seed-1.json").contains("interrupted"));
        }
    }
}

#[test]
fn a_finding_is_whole_on_disk_once_it_is_announced() {
    let scratch = Scratch::new();
    let line =
        "exec prunecheck compare tree --seed 1 --time 300 --keep-going --out out -- true >log";
    let mut running = scratch.write("log", "").command(line).spawn().unwrap();
    eventually(|| scratch.read("log").contains("replay"));
    running.kill().unwrap();
    running.wait().unwrap();
    scratch.run(0, "prunecheck report out").prints("found");
    scratch.run(0, "prunecheck compare tree --from out").prints("answer file");
}
