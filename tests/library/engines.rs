//! Engines that keep something from one call to the next.

use std::collections::HashMap;
use std::hash::Hash;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use prunecheck::{Check, Game, Query, Reply, Score, Side, Verdict};

use crate::Endless;
use crate::games::{Four, WIN, Wide, negamax, right, says, verdict, wide};
use crate::tic_tac_toe::Board;

/// Minimax with a table, in the view of the side to move. A win is `WIN` less its distance.
struct Tabled<G> {
    table: HashMap<G, (u32, Score)>,
    trusts_deeper: bool,
    adjusts_wins: bool,
}

impl<G: Game + Eq + Hash> Tabled<G> {
    fn new(trusts_deeper: bool, adjusts_wins: bool) -> Self {
        Self { table: HashMap::new(), trusts_deeper, adjusts_wins }
    }

    fn value(&mut self, game: &G, depth: u32, ply: Score) -> Score {
        let nearer = |value: Score, moves| {
            value + if value.abs() > WIN / 2 { moves * value.signum() } else { 0 }
        };
        let shift = if self.adjusts_wins { ply } else { 0 };
        if depth == 0 || game.moves().is_empty() {
            return nearer(game.score() * game.side_to_move().sign(), -ply);
        }
        if let Some(&(searched, value)) = self.table.get(game)
            && ply > 0
            && (searched == depth || (self.trusts_deeper && searched > depth))
        {
            return nearer(value, -shift);
        }
        let values =
            game.moves().into_iter().map(|mv| -self.value(&game.play(&mv), depth - 1, ply + 1));
        let value = values.max().unwrap();
        self.table.insert(game.clone(), (depth, nearer(value, shift)));
        value
    }

    fn search(&mut self, game: &G, query: Query) -> Score {
        self.value(game, query.depth, 0)
    }
}

fn four() -> Check<Four> {
    Check::new(Four::default()).depth(4).cases(300).negamax().wins_from_root(WIN)
}

#[test]
fn unadjusted_wins_are_caught_on_every_seed_with_the_calls_that_they_need() {
    for seed in 0..20 {
        let run = |check: Check<Four>, adjusts| {
            check.run_fresh(move || Tabled::new(true, adjusts), Tabled::search)
        };
        let message = run(four().seed(seed), false).unwrap_err().to_string();
        says(&message, &["wrong-answer", "asked this alone, a fresh engine is right"]);
        assert_eq!(message.matches("earlier:").count(), 1, "{message}");
        assert!(!message.contains("deeper"), "{message}");

        let case = message.split('"').nth(1).unwrap();
        assert_eq!(verdict(run(four().replay(case), false)), Some(Verdict::WrongAnswer));
        assert_eq!(run(four().replay(case), true).unwrap().compared, 2);
    }
}

#[test]
fn a_table_that_trusts_deeper_entries_passes_where_no_position_recurs() {
    for seed in 0..3 {
        four().seed(seed).windows().run_fresh(|| Tabled::new(true, true), Tabled::search).unwrap();
    }
}

#[test]
fn the_hints_of_a_game_with_wins_from_the_root_hold() {
    four().windows().hints().unwrap();
}

#[test]
fn a_table_that_trusts_deeper_entries_is_not_blamed_wherever_it_differs() {
    for seed in 0..4 {
        let check = Check::new(Endless::default()).depth(6).cases(200).negamax().seed(seed);
        let (mut endless, mut kept) = (Tabled::new(true, true), Tabled::new(true, true));
        let messages = [
            check.run_fresh(|| Tabled::new(true, true), Tabled::search).unwrap_err().to_string(),
            check.run(|game, query| endless.search(game, query)).unwrap_err().to_string(),
        ];
        let results = four().seed(seed).run(|game, query| kept.search(game, query));
        for message in messages.into_iter().chain(results.err().map(|found| found.to_string())) {
            says(message, &["no verdict", "deeper entries"]);
        }
        check.run_fresh(|| Tabled::new(false, true), Tabled::search).unwrap();
    }
}

#[test]
fn a_plain_fault_of_a_fresh_engine_is_not_put_down_to_a_table() {
    let check = Check::new(wide(5)).depth(4).negamax();
    let found = check.run_fresh(|| (), |(), game, query| right(game, query) + 1).unwrap_err();
    assert!(!found.to_string().contains("deeper"), "{found}");
}

#[test]
fn a_search_that_ignores_the_depth_is_asked_whether_it_does() {
    let check = Check::new(wide(5)).depth(4).negamax();
    let search = |game: &_| negamax(game, 4, -999, 999);
    says(check.run(|game, _| search(game)).unwrap_err(), &["ignores the depth"]);
    let found = check.run_fresh(|| (), move |(), game, _| search(game)).unwrap_err();
    says(found, &["wrong-answer", "Does it use the depth"]);
}

#[test]
fn a_fault_of_a_later_call_is_shrunk_to_that_many_calls() {
    for wrong_call in [2, 12] {
        let search = move |calls: &mut usize, game: &Wide, query| {
            *calls += 1;
            right(game, query) + Score::from(*calls == wrong_call)
        };
        let check = Check::new(wide(3)).depth(3).negamax();
        let message = check.run_fresh(|| 0, search).unwrap_err().to_string();
        assert_eq!(message.matches("earlier:").count(), wrong_call - 1, "{message}");
    }
}

#[test]
fn the_finding_is_the_same_on_any_number_of_threads() {
    let on =
        |threads| four().threads(threads).run_fresh(|| Tabled::new(true, false), Tabled::search);
    assert_eq!(on(1).unwrap_err().to_string(), on(5).unwrap_err().to_string());
}

#[test]
fn a_hang_names_its_position() {
    let hangs = |(): &mut (), board: &Board, query| {
        while board.moves().len() == 4 {
            std::thread::park();
        }
        right(board, query)
    };
    let check = Check::new(Board::default()).negamax().timeout(Duration::from_secs(1));
    let mismatch = check.run_fresh(|| (), hangs).unwrap_err();
    assert_eq!((mismatch.verdict(), mismatch.moves().len()), (Some(Verdict::TimeLimit), 5));
}

/// It runs itself as a process, to read what that prints.
#[test]
fn a_hang_that_holds_the_callers_thread_is_named_on_the_standard_error() {
    const NAME: &str =
        "engines::a_hang_that_holds_the_callers_thread_is_named_on_the_standard_error";
    if std::env::var_os("HANG").is_some() {
        let check = Check::new(Board::default()).replay("0aa/end/0").timeout(Duration::ZERO);
        let _ = check.run(|_, _| -> Score {
            loop {
                std::thread::park()
            }
        });
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", NAME]).env("HANG", "1").stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().take(2);
    let printed: String = lines.map(Result::unwrap).collect();
    child.kill().and_then(|()| child.wait()).unwrap();
    says(printed, &["has not answered", "XO."]);
}

#[test]
fn an_engine_that_cannot_be_made_is_a_panic() {
    let result = four().run_fresh(|| -> Tabled<Four> { panic!("no memory") }, Tabled::search);
    says(result.unwrap_err(), &["panic", "no memory", "could not be made"]);
}

#[test]
fn a_slow_win_is_a_note_or_on_request_a_failure() {
    let first_best = |board: &Board, _| {
        let worth = |cell: &u8| negamax(&board.play(cell), 9, -9, 9);
        Reply::choice(board.moves().into_iter().min_by_key(worth))
    };
    let check = Check::new(Board::default()).cases(200).budget(20_000);
    let passed = check.run(first_best).unwrap();
    assert!(passed.slow_wins > 0);
    says(passed, &["passed up a faster win", ".fastest()"]);
    let mismatch = check.clone().fastest().run(first_best).unwrap_err();
    assert_eq!(mismatch.verdict(), Some(Verdict::SlowWin));
    says(mismatch, &["a win in 1 move, as by", "which wins in 3 moves", "best line: [4]"]);
    says(check.fastest().negamax().run(right).unwrap_err(), &["no verdict", "return its move"]);

    let soonest = |game: &Four, query: Query| {
        let worth = |mv: &u32| Tabled::new(false, true).value(&game.play(mv), query.depth - 1, 1);
        Reply::choice(game.moves().into_iter().min_by_key(worth))
    };
    let check = Check::new(Four::default()).depth(3);
    assert_eq!(check.run(soonest).unwrap().slow_wins, 0);
    check.fastest().run(soonest).unwrap();
}

#[test]
fn a_negamax_window_is_shown_as_the_solver_saw_it() {
    let mut wrong = Vec::new();
    let check = Check::new(Wide(1, Side::Second, 3)).depth(2).negamax().windows();
    let mismatch = check.run(|game, query| {
        let value = right(game, query);
        if game.1 == Side::First || value < query.beta {
            return value;
        }
        wrong.push(query);
        value + 500
    });
    let mismatch = mismatch.unwrap_err();
    let is_shown = |Query { alpha, beta, .. }: &Query| {
        mismatch.actual() == Some((beta + 500).into())
            && mismatch.to_string().contains(&format!("Under the window ({alpha}, {beta})"))
    };
    assert!(wrong.iter().any(is_shown), "{mismatch}");
    says(mismatch, &["at least"]);
}
