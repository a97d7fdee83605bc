//! What only Connect Four has: answers that repeat their case, stated scores and `--weak`.

use crate::scratch::{Scratch, assert_finding};

const SOLVE: &str = "prunecheck solve connect-four -j1";
const COMPARE: &str = "prunecheck compare connect-four --seed 1 --cases 300 --timeout 60";

#[test]
fn a_solver_may_print_more_after_each_score() {
    let scratch = Scratch::new();
    scratch.write("program", &format!("{SOLVE} | sed 's/$/ 1234 56.7/'"));
    scratch.run(0, &format!("{COMPARE} -- sh program")).prints(": 300 cases compared");
    scratch.run(1, &format!("{COMPARE} --exact -- sh program")).prints("bad-output");
}

#[test]
fn a_solver_of_signs_passes_only_as_a_weak_one() {
    let (scratch, signs) = (Scratch::new(), format!("{SOLVE} | sed -E 's/[1-9][0-9]*$/1/'"));
    assert_eq!(scratch.finding("connect-four", &signs)["diagnosis"], "gives-only-the-sign");
    scratch.run(0, &format!("{COMPARE} --weak -- sh program"));
    scratch.run(0, &format!("{COMPARE} --weak -- {SOLVE}"));
    scratch.write("scored.in", "4455 18\n27374 -18\n");
    scratch.run(0, "prunecheck compare connect-four --from scored.in --weak -- sh program");
    scratch.run(0, "prunecheck race connect-four scored.in --weak --timeout 60 -- sh program");
    scratch.run(2, &format!("prunecheck compare tree --weak -- {SOLVE}"));
}

#[test]
fn a_weak_solver_that_misses_the_last_stone_is_caught_and_replayed() {
    let scratch = Scratch::new();
    let finding = scratch.finding("connect-four --weak", &format!("{SOLVE} | sed 's/ -1$/ 0/'"));
    assert_finding(&finding, "wrong-answer", "naive minimax confirms");
    assert!(finding["expected"].as_str().unwrap().ends_with(" -1"), "{finding:#}");
    let replay = finding["replay"].as_str().unwrap();
    assert!(replay.contains(" --weak "), "{replay}");
    scratch.run(1, replay).prints("wrong-answer");
}

#[test]
fn what_is_printed_of_one_long_search_does_not_depend_on_the_threads() {
    let scratch = Scratch::new();
    scratch.write("long.in", "44445321\n");
    for flags in ["", "--explain"] {
        let solve = format!("prunecheck solve connect-four long.in {flags}");
        scratch
            .write("both", &format!("set -e; {solve} -j1 > one; {solve} -j6 > six; cmp one six"));
        scratch.run(0, "sh both");
    }
}

#[test]
fn a_score_in_the_input_is_checked() {
    let (scratch, late) = (Scratch::new(), "526435764447313356432456237551121171277");
    scratch.write("right.in", &format!("{late} 2\n")).write("wrong.in", &format!("{late} -2\n"));
    scratch.run(0, "prunecheck compare connect-four --from right.in");
    let compared = scratch.run(1, "prunecheck compare connect-four --from wrong.in");
    compared.prints("it is in wrong.in, case 1");
    let solved = scratch.run(0, &format!("{SOLVE} wrong.in"));
    assert_eq!(solved.stdout, scratch.read("right.in"));
    assert!(solved.stderr.contains("another answer for 1 case, first for case 1"), "{solved:?}");
    assert_eq!(scratch.run(0, &format!("{SOLVE} right.in")).stderr, "");
}

#[test]
fn a_bad_line_is_refused_at_once_whatever_the_cases_above_it_take() {
    let scratch = Scratch::new();
    scratch.write("cases", "0\n0\n0\n448\n");
    let refused = scratch.run(2, "prunecheck solve connect-four -j2 cases");
    assert!(refused.stdout.is_empty() && refused.stderr.contains("cases:4:1"), "{refused:?}");
}

#[test]
fn the_cases_before_one_that_hits_a_limit_are_answered() {
    let scratch = Scratch::new();
    scratch.write("cases", "4455\n0\n27374\n");
    let stopped = scratch.run(3, "prunecheck solve connect-four -j2 --nodes 100000 cases");
    assert!(stopped.stdout == "4455 18\n" && stopped.stderr.contains("case 2"), "{stopped:?}");
}

#[test]
fn an_explanation_says_when_its_values_are_not_the_movers() {
    let explain = |moves: &str| format!("echo {moves} | {SOLVE} --explain");
    let (scratch, late) = (Scratch::new(), "526435764447313356432456237551121171277");
    let second = format!("Value: -2, where the side to move wants it low\nAnswer: {late} 2\n");
    scratch.run(0, &explain(late)).prints(&second);
    scratch.run(0, &explain(&late[..38])).prints("\nValue: -2\n");
}

#[test]
fn a_weak_solver_that_prints_bounds_and_timings_is_told_of_the_flag_and_counts_as_steady() {
    let bounds = format!("{SOLVE} | sed -E \"s/[3-9]$/2/; s/$/ $$/\"");
    let finding = Scratch::new().finding("connect-four", &bounds);
    assert_finding(&finding, "wrong-answer", "If it only tells who wins, add `--weak`");
    assert!(!finding["notes"].to_string().contains("not deterministic"), "{finding:#}");
}

#[test]
fn a_line_that_may_be_meant_as_a_case_is_never_misread() {
    let scratch = Scratch::new();
    let solve = |status, text| scratch.write("a.in", text).run(status, &format!("{SOLVE} a.in"));
    solve(2, "1 2 3 4\n").says("a.in:1:").says("no spaces between them");
    solve(2, "4455\n44 5 5 -2\n").says("a.in:2:").says("no spaces between them");
    solve(2, "4455 win\n27374\n").says("expected a score");
    solve(2, "Moves: 4455\n27374\n").says("expected the columns played");
    solve(2, "27374\n\nAlso 4455\n").says("a.in:3:");
    for text in ["Connect 4\n1. Openings\nFrom 2026\n4455\n", "4455 18 1234 56\n"] {
        assert_eq!(solve(0, text).stdout, "4455 18\n");
    }
}
