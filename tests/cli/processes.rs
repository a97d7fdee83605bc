//! No program can hang prunecheck, fill its memory or outlive it.

use std::process::Stdio;

use crate::scratch::{DUEL, Scratch, assert_finding, eventually};

/// Starts a child, says which, and never ends.
const LINGERS: &str = "sleep 600 & echo $! >> children; wait";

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
    let hoards = &format!("awk '{HOARDS}'");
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

/// Holds 64 MiB for a while.
#[cfg(target_os = "linux")]
const HOARDS: &str = "BEGIN { s = \"x\"; for (i = 0; i < 26; i++) s = s s; system(\"sleep 9\") }";

#[cfg(target_os = "linux")]
#[test]
fn memory_counts_in_a_group_a_session_or_an_environment_of_its_own_and_once_orphaned() {
    let scratch = Scratch::new();
    scratch.write("a.in", "1 1 leaf 0").write("hoards", HOARDS);
    for wrapper in ["timeout 9 AWK", "env -i setsid -w AWK", "(setsid AWK &); sleep 9"] {
        let script = wrapper.replace("AWK", "awk -f hoards");
        let finding = scratch.finding("tree --from a.in --memory 32M --timeout 8", &script);
        assert_eq!(finding["verdict"], "memory-limit", "{wrapper}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn pages_that_forks_share_count_once() {
    let forks = "held = b'x' * (40 << 20)
import os, time
first = os.getpid()
os.fork(), os.fork(), os.fork()
time.sleep(0.5)
if os.getpid() == first: print(0)";
    let scratch = Scratch::new();
    scratch.write("a.in", "1 1 leaf 0").write("forks.py", forks);
    scratch.run(
        0,
        "prunecheck compare tree --from a.in --memory 128M --timeout 60 -- python3 forks.py",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_in_a_group_of_its_own_dies_with_prunecheck() {
    for wrapper in ["timeout 600", "setsid", "timeout 600 env -i"] {
        let scratch = Scratch::new();
        scratch.write("children", "").write("lingers", LINGERS);
        scratch.write("program", &format!("{wrapper} /bin/sh lingers; :"));
        let mut command =
            scratch.command("exec prunecheck compare tree --timeout 300 -- sh program");
        let mut running = command.stdout(Stdio::null()).spawn().unwrap();
        eventually(|| !scratch.read("children").is_empty());
        running.kill().unwrap();
        running.wait().unwrap();
        eventually(|| children_are_gone(&scratch));
    }
}
