//! `prunecheck player`, on a small program that reads lines.

use crate::scratch::{Ran, Scratch, assert_finding};

/// Tic-tac-toe that sees two moves ahead, and chatters. Its argument is run before each reply.
const PLAYER: &str = r#"
import sys, time
LINES = [range(a, a + 3 * b, b) for a, b in [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)]]
for line in sys.stdin:
    rows, mover, _, *moves = line.split()
    cells = rows.replace("/", "")
    wins = lambda cell, mark: any(all(cells[at] == mark or at == cell for at in line) for line in LINES)
    free = [cell for cell in range(9) if cells[cell] == "."]
    cell = max(free, key=lambda cell: (wins(cell, mover), wins(cell, "XO".replace(mover, ""))))
    reply = "@prunecheck %d %d" % divmod(cell, 3)
    exec(sys.argv[1])
    print("thinking...", reply, flush=True)
"#;

#[track_caller]
fn check(status: i32, options: &str, habit: &str) -> Ran {
    let line =
        format!("prunecheck player tic-tac-toe --seed 1 {options} -- python3 player.py '{habit}'");
    Scratch::new().write("player.py", PLAYER).run(status, &line)
}

#[test]
fn a_program_passes_at_the_depth_that_it_sees() {
    check(0, "--depth 2", "pass").prints("right in all 4,520 positions");
}

#[test]
fn a_finding_is_saved_and_its_line_replays_it() {
    let scratch = Scratch::new();
    let line = "prunecheck player tic-tac-toe --depth 4 --seed 1 --json -- python3 player.py pass";
    let finding = &scratch.write("player.py", PLAYER).run(1, line).json()["findings"][0];
    assert_finding(finding, "wrong-move", "it takes at least 3 moves to see why");
    scratch.run(1, finding["replay"].as_str().unwrap()).prints("Your player chose ");
    scratch.run(0, "grep -q played reports/runs/player-tic-tac-toe-seed-1.html");
}

#[test]
fn a_crash_and_a_hang_are_findings() {
    check(1, "--depth 2", "assert len(moves) < 8").prints("runtime-error").prints("AssertionError");
    check(1, "--depth 2 --timeout 1s", "time.sleep(60 * (not moves))").prints("time-limit");
}

#[test]
fn a_program_that_does_not_speak_the_protocol_gets_no_verdict() {
    check(3, "", "sys.exit()").prints("before its first move");
    check(3, "--timeout 1s", "reply = cell").prints("must print `@prunecheck`");
    check(3, "--depth 2", r#"reply = f"@prunecheck {cell}""#).prints("a cell as one number");
}

#[test]
fn bad_usage_is_named() {
    check(2, "--negamax", "pass").says("a player has no --negamax");
    check(2, "--size 2x2", "pass").says("3 in a row cannot be played on 2×2");
    check(2, "--size 99x3", "pass").says("1 to 26 rows");
    check(3, "--replay 0zz/2/0", "pass").prints("cannot be replayed");
}
