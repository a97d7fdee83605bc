//! The two ends of a link: an adapter that stops answering or must be ended, and a caller.

use crate::scratch::{Ran, Scratch};

/// Checks an adapter that reads `hello`, and then runs a script in place of a reply.
#[track_caller]
fn no_verdict(options: &str, script: &str) -> Ran {
    let line = format!("prunecheck check --jobs 1 {options} -- sh adapter");
    Scratch::new().write("adapter", &format!("read request; {script}")).run(3, &line)
}

#[test]
fn an_adapter_that_closes_its_output_and_runs_on_is_killed() {
    no_verdict("", "exec sleep 600 >&-").prints("the adapter closed its pipes");
}

#[test]
fn only_the_end_of_standard_error_is_shown() {
    let ran = no_verdict("", "seq 100000 >&2; exit 7");
    ran.prints("ended with exit status: 7").prints("standard error ends:").prints("100000");
    assert!(ran.stdout.len() < 20_000, "{}", ran.stdout.len());
}

#[test]
fn ctrl_c_ends_an_adapter_that_is_busy() {
    no_verdict("", "kill -INT $PPID; sleep 600").prints("interrupted");
}

#[cfg(target_os = "linux")]
#[test]
fn an_adapter_is_ended_once_it_holds_too_much_memory() {
    let hoards =
        r#"awk 'BEGIN { s = "x"; for (i = 0; i < 26; i++) s = s s; system("sleep 600") }'"#;
    no_verdict("--memory 32M", hoards).prints("held over 32");
    no_verdict("--memory 32M", "sleep 0.1; exit 7").prints("exit status: 7");
}

#[test]
fn an_adapter_that_ignores_the_end_of_its_input_is_gone_before_prunecheck_is() {
    let script = "echo $$ > pid; read request; echo '@prunecheck error no game'; exec sleep 600";
    let line = r#"prunecheck check -- sh adapter; read pid < pid; kill -0 "$pid" || echo gone"#;
    Scratch::new().write("adapter", script).run(0, line).prints("no game").prints("gone");
}

#[test]
fn a_caller_is_asked_on_standard_output_and_answers_on_standard_input() {
    let line = "echo '@prunecheck error no game' | prunecheck check --serve=search";
    Scratch::new().run(0, line).prints("hello 1\nverdict {").prints("no verdict: no game");
}
