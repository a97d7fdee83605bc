//! The Node client, on the ways to write a game that `habits.cjs` has.

use crate::scratch::{Ran, Scratch};

fn with_habits() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("habits.cjs", include_str!("habits.cjs"));
    scratch
}

#[track_caller]
fn check(status: i32, options: &str, habit: &str) -> Ran {
    let line = format!("prunecheck check --seed 1 --cases 60 {options} -- node habits.cjs {habit}");
    with_habits().run(status, &line)
}

#[test]
#[ignore = "needs Node"]
fn a_right_game_passes_however_it_is_written() {
    for habit in [
        "private-fields",
        "closure",
        "constant-that-comes-late",
        "search-bound-to-its-position",
        "shallow-copy",
        "move-with-a-serial-number",
        "moves-by-identity",
        "moves-that-hold-their-position",
        "move-with-getters",
        "move-with-its-score",
        "play-returns-a-count",
        "browser-script",
    ] {
        check(0, "", habit);
    }
    check(0, "--depth 4", "default-depth").prints("full depth of 4");
    check(0, "--windows", "window-with-no-depth");
    check(0, "--depth 4 --windows", "rest-parameters");
}

#[test]
#[ignore = "needs Node"]
fn a_wrong_search_is_caught_where_nothing_can_be_copied_or_shown() {
    check(1, "", "closure-wrong").prints("wrong-");
    check(1, "", "private-fields-left-changed").prints("position-changed");
    check(1, "", "move-with-getters-wrong").prints("inside: 2");
    check(0, "--depth 3", "default-window-wrong");
    check(1, "--depth 3 --windows", "default-window-wrong").prints("window");
}

#[test]
#[ignore = "needs Node"]
fn what_the_client_cannot_read_gets_no_verdict() {
    for (habit, says) in [
        ("closure-of-a-global", "makes a new position each time"),
        ("moves-that-cannot-be-told-apart", "it is not clear which move"),
        ("unknown-key", "`bestMove` would not be checked"),
        ("no-search", "the second argument of `serve`"),
        ("unknown-option", "has no option `trace`"),
    ] {
        check(3, "", habit).prints(says);
    }
}

#[test]
#[ignore = "needs Node"]
fn the_luck_of_a_browser_script_replays() {
    let scratch = with_habits();
    let line = "ODDS=0.1 prunecheck check --seed 1 --json -- node habits.cjs browser-script";
    let found = &scratch.run(1, line).json()["findings"][0];
    for _ in 0..3 {
        scratch.run(1, &format!("ODDS=0.1 {}", found["replay"].as_str().unwrap()));
    }
}

#[test]
#[ignore = "needs Node"]
fn a_selective_search_is_not_blamed_and_passes_once_it_is_described() {
    let options = "--depth 3 --negamax";
    check(3, options, "quiescence").prints("the trait `noisy`");
    check(0, options, "noisy");
    check(1, options, "noisy-but-forced");
    check(0, options, "free");
    check(0, options, "own-leaves").prints("leaves were taken on trust");
}
