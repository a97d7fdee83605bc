//! The Python package's own tests, on this build. Those that need other packages are left to pytest.

use std::path::Path;

use crate::scratch::Scratch;

fn passes(module: &str) {
    let python = Path::new(env!("CARGO_MANIFEST_DIR")).join("python");
    let mut command = Scratch::new().command(&format!("python3 -B -m unittest {module}"));
    command.current_dir(python.join("tests")).env("PYTHONPATH", &python);
    let output = command.env("PRUNECHECK", env!("CARGO_BIN_EXE_prunecheck")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn what_was_released_keeps_working() {
    passes("test_released");
}

#[test]
fn right_programs_pass() {
    passes("test_habits test_copies test_gains test_docstrings");
}

#[test]
fn wrong_searches_are_caught() {
    passes("test_faults");
}

#[test]
fn a_finding_says_what_happened() {
    passes("test_findings");
}

#[test]
fn a_pass_has_seen_the_whole_game() {
    passes("test_whole_game");
}

#[test]
fn wrong_searches_are_shown_a_fix() {
    passes("test_fixes");
}

#[test]
fn a_deliberate_feature_is_not_blamed_and_hides_no_bug() {
    passes("test_selective");
}

#[test]
fn a_check_harms_nothing() {
    passes("test_sandbox test_process test_twins");
}

#[test]
fn a_script_is_loaded_as_it_is_written() {
    passes("test_load");
}

#[test]
fn wrong_rules_and_agents_are_caught() {
    passes("test_rules test_pacman");
}

#[test]
fn conventions_and_wrong_glue_get_no_verdict() {
    passes("test_conventions");
}

#[test]
fn right_players_pass() {
    passes("test_players.RightPlayers test_players.Conventions test_players.Searches");
}

#[test]
fn wrong_players_are_caught() {
    passes("test_players.WrongPlayers");
}
