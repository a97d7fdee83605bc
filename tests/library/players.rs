//! `Check::player`, and `Check::rules` on an Othello that is written here.

use prunecheck::{Check, Game, Query, Reply, Score, Side, Verdict};

use crate::games::{negamax, says, verdict};

/// How an Othello is written.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Habit {
    Passes,
    SkipsTheSideThatMustPass,
    EndsAfterTwoPasses,
    EndsAtTheFirstPass,
    TurnsNoDiscsUpwards,
    CountsCornersAboveAWin,
}

/// On 6×6, where a game is short. A move is a cell, row by row, or `None` for a pass.
#[derive(Clone, Debug)]
struct Othello {
    cells: [i8; 36],
    side: Side,
    passes: u8,
    habit: Habit,
}

fn to_the_end(habit: Habit) -> Check<Othello> {
    let mut cells = [0; 36];
    [cells[14], cells[15], cells[20], cells[21]] = [-1, 1, 1, -1];
    Check::new(Othello { cells, side: Side::First, passes: 0, habit }).size(6, 6)
}

fn othello(habit: Habit) -> Check<Othello> {
    to_the_end(habit).depth(3).negamax().cases(100)
}

impl Othello {
    fn turned(&self, cell: usize, side: Side) -> Vec<usize> {
        let (own, mut turned) = (side.sign() as i8, Vec::new());
        for (down, right) in (0..9).map(|step| (step / 3 - 1, step % 3 - 1)) {
            let ray = (1..6)
                .map(|steps| (cell as i32 / 6 + down * steps, cell as i32 % 6 + right * steps));
            let ray =
                ray.take_while(|(row, column)| (0..6).contains(row) && (0..6).contains(column));
            let ray = Vec::from_iter(ray.map(|(row, column)| (row * 6 + column) as usize));
            let run = ray.iter().take_while(|&&at| self.cells[at] == -own).count();
            let is_lost =
                self.habit == Habit::TurnsNoDiscsUpwards && (down, right) == (-1, 0) && run > 2;
            if ray.get(run).is_some_and(|&at| self.cells[at] == own) && !is_lost {
                turned.extend(&ray[..run]);
            }
        }
        turned
    }

    fn cells_for(&self, side: Side) -> Vec<Option<usize>> {
        (0..36)
            .filter(|&cell| self.cells[cell] == 0 && !self.turned(cell, side).is_empty())
            .map(Some)
            .collect()
    }
}

impl Game for Othello {
    type Move = Option<usize>;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn moves(&self) -> Vec<Option<usize>> {
        let cells = self.cells_for(self.side);
        let may_pass = || match self.habit {
            Habit::EndsAfterTwoPasses => self.passes < 2,
            Habit::EndsAtTheFirstPass => false,
            _ => !self.cells_for(!self.side).is_empty(),
        };
        if cells.is_empty() && may_pass() { vec![None] } else { cells }
    }

    fn play(&self, mv: &Option<usize>) -> Self {
        let passes = if mv.is_none() { self.passes + 1 } else { 0 };
        let mut next = Self { side: !self.side, passes, ..self.clone() };
        for at in mv.iter().flat_map(|&cell| self.turned(cell, self.side).into_iter().chain([cell]))
        {
            next.cells[at] = self.side.sign() as i8;
        }
        if self.habit == Habit::SkipsTheSideThatMustPass && next.cells_for(next.side).is_empty() {
            next.side = self.side;
        }
        next
    }

    fn score(&self) -> Score {
        let sum = |cells: &[i8]| cells.iter().map(|&cell| Score::from(cell)).sum::<Score>();
        let win = if self.habit == Habit::CountsCornersAboveAWin { 1 } else { 1000 };
        match self.moves().is_empty() {
            true => win * sum(&self.cells),
            false => 20 * sum(&[0, 5, 30, 35].map(|corner| self.cells[corner])),
        }
    }
}

fn best(game: &Othello, depth: u32) -> (Score, Option<usize>) {
    let worth = |mv| {
        let next = game.play(&mv);
        let value = negamax_with_extra_turns(&next, depth - 1);
        (value * next.side.sign() * game.side.sign(), mv)
    };
    game.moves().into_iter().map(worth).max().unwrap()
}

fn negamax_with_extra_turns(game: &Othello, depth: u32) -> Score {
    if depth == 0 || game.moves().is_empty() { negamax(game, 0, 0, 0) } else { best(game, depth).0 }
}

fn search(game: &Othello, query: Query) -> Reply<Option<usize>> {
    let (value, mv) = best(game, query.depth);
    Reply::new(value).best(Some(mv))
}

#[test]
fn a_player_that_sees_its_depth_passes_and_one_that_is_a_move_short_does_not() {
    let check = othello(Habit::Passes);
    let passed = check.player(|game| Some(best(game, 3).1)).unwrap();
    assert!(passed.wins_taken(3) > 0 && passed.losses_stopped(2) > 0, "{passed}");
    for seed in 0..3 {
        let found =
            check.clone().seed(seed).cases(300).player(|game| Some(best(game, 2).1)).unwrap_err();
        says(&found, &["wrong-move", " played ", ".replay("]);
    }
}

#[test]
fn a_player_for_one_side_is_told_so() {
    let for_first = |game: &Othello| {
        Some(if game.side == Side::First { best(game, 3).1 } else { game.moves()[0] })
    };
    says(othello(Habit::Passes).player(for_first).unwrap_err(), &["add `.side(Side::First)`"]);
    assert!(othello(Habit::Passes).side(Side::First).player(for_first).is_ok());
}

#[test]
fn a_player_that_panics_or_has_no_move_is_a_finding() {
    let check = othello(Habit::Passes);
    assert_eq!(verdict(check.player(|game| Some(game.moves()[1]))), Some(Verdict::WrongMove));
    let late = |game: &Othello| Some(game.moves().get(1).map(|_| best(game, 3).1).unwrap());
    assert_eq!(verdict(check.player(late)), Some(Verdict::Panic));
    says(check.player(|_| None::<Option<usize>>).unwrap_err(), &["never gives a move"]);
}

#[test]
fn rules_are_held_against_a_built_in_game_however_they_pass() {
    for habit in [Habit::Passes, Habit::SkipsTheSideThatMustPass, Habit::EndsAfterTwoPasses] {
        says(othello(habit).rules("othello").run(search).unwrap(), &["The rules agree", "It took"]);
    }
    for habit in [Habit::EndsAtTheFirstPass, Habit::TurnsNoDiscsUpwards] {
        assert_eq!(verdict(othello(habit).run(search)), None);
        assert_eq!(
            verdict(othello(habit).rules("othello").run(search)),
            Some(Verdict::RulesDiffer)
        );
    }
    says(othello(Habit::Passes).rules("reversi").run(search).unwrap_err(), &["names no game"]);
}

#[test]
fn a_score_that_puts_something_above_a_win_is_blamed_and_that_replays() {
    let check = othello(Habit::CountsCornersAboveAWin);
    assert!(check.run(search).is_ok());
    let found = check.clone().rules("othello").run(search).unwrap_err().to_string();
    says(&found, &["the score is the cause"]);
    let code = found.split('"').nth_back(1).unwrap();
    assert_eq!(verdict(check.replay(code).run(search)), Some(Verdict::WrongMove));
}

#[test]
fn a_replay_that_cannot_ask_what_its_finding_did_is_no_pass() {
    let check = othello(Habit::Passes);
    let short = |game: &Othello| Some(best(game, 2).1);
    let found = check.clone().cases(300).player(short).unwrap_err().to_string();
    let code = found.split('"').nth_back(1).unwrap();
    says(check.depth(1).replay(code).player(short).unwrap_err(), &["no verdict", ".depth(3)"]);

    let with_no_depth = to_the_end(Habit::Passes).rules("othello");
    says(with_no_depth.replay("othello:0/2/0").run(search).unwrap_err(), &["other options"]);
}
