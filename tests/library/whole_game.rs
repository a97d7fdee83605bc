//! A pass has seen the end of the game, and its rare moves.

use prunecheck::{Check, Game, Score, Side, Verdict};

use crate::games::{Four, WIN, Wide, right, says, verdict, wide};

/// Minimax for the first player, in which `leaf` may put its own value on any position.
fn minimax<G: Game>(game: &G, depth: u32, leaf: &impl Fn(&G, u32) -> Option<Score>) -> Score {
    let moves = if depth == 0 { Vec::new() } else { game.moves() };
    let sign = game.side_to_move().sign();
    leaf(game, depth).unwrap_or_else(|| {
        let values = moves.iter().map(|mv| sign * minimax(&game.play(mv), depth - 1, leaf));
        values.max().map_or_else(|| game.score(), |best| sign * best)
    })
}

/// It has this many moves left. One ending in 16 is a draw.
#[derive(Clone, Debug)]
struct Long(u32, Wide);

impl Game for Long {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        self.1.side_to_move()
    }

    fn moves(&self) -> Vec<u64> {
        if self.0 == 0 { Vec::new() } else { self.1.moves() }
    }

    fn play(&self, mv: &u64) -> Self {
        Self(self.0 - 1, self.1.play(mv))
    }

    fn score(&self) -> Score {
        match (self.0, self.1.score()) {
            (0, score) if score % 16 == 0 => 0,
            (0, score) => WIN * score.signum(),
            (_, score) => score,
        }
    }
}

#[test]
fn each_ending_of_a_long_game_is_asked_about() {
    for (seed, length) in (0..).zip([130, 401, 1999]) {
        let check = Check::new(Long(length, wide(3))).depth(3).cases(100).seed(seed);
        let passed = check.run(|game, query| minimax(game, query.depth, &|_, _| None)).unwrap();
        assert_eq!(passed.endings.longest, u64::from(length));
        for (result, wrong) in [(WIN, -WIN), (-WIN, WIN), (0, 2 * WIN)] {
            let leaf = |game: &Long, _| (game.0 == 0 && game.score() == result).then_some(wrong);
            let found = check.clone().cases(1000).run(|game, ask| minimax(game, ask.depth, &leaf));
            assert_eq!(verdict(found), Some(Verdict::WrongAnswer), "{length} moves, {result}");
        }
    }
}

#[test]
fn a_long_game_is_solved_near_its_end_with_no_depth_too() {
    let check = Check::new(Long(700, wide(3))).cases(30).budget(2000);
    let run =
        |factor: Score| check.run(|game, ask| factor * minimax(game, ask.depth, &|_, _| None));
    assert_eq!(run(1).unwrap().endings.longest, 700);
    assert_eq!(verdict(run(-1)), Some(Verdict::WrongAnswer));
}

#[test]
fn a_full_board_that_is_no_draw_is_caught_by_a_short_check() {
    let is_full = |game: &Four| game.moves().is_empty() && game.score() == 0;
    let leaf = |game: &Four, depth| (depth > 0 && is_full(game)).then_some(WIN);
    for seed in 0..8 {
        let check = Check::new(Four::default()).depth(3).cases(100).seed(seed);
        let found = check.run(|game, query| minimax(game, query.depth, &leaf));
        assert_eq!(verdict(found), Some(Verdict::WrongAnswer), "seed {seed}");
    }
}

/// About one move in 2,000 earns another.
#[derive(Clone, Debug)]
struct Lucky(Wide);

impl Game for Lucky {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        self.0.side_to_move()
    }

    fn moves(&self) -> Vec<u64> {
        self.0.moves()
    }

    fn play(&self, mv: &u64) -> Self {
        let Wide(hash, side, moves) = self.0.play(mv);
        Self(Wide(hash, if (hash >> 20) % 2000 == 0 { !side } else { side }, moves))
    }

    fn score(&self) -> Score {
        self.0.score()
    }
}

#[test]
fn a_rare_extra_turn_is_asked_about() {
    for seed in 0..4 {
        let check = Check::new(Lucky(wide(2))).depth(2).negamax().seed(seed);
        let mut rare = 0;
        let passed = check.run(|game, query| {
            let side = game.side_to_move();
            rare += game.moves().iter().filter(|mv| game.play(mv).side_to_move() == side).count();
            side.sign() * minimax(game, query.depth, &|_, _| None)
        });
        // Chance alone gives about one.
        assert!(passed.is_ok() && rare > 5, "seed {seed}: {rare}");
        // This one takes it that the sides alternate.
        assert_eq!(verdict(check.run(right)), Some(Verdict::WrongAnswer), "seed {seed}");
    }
}

/// It never ends, and has room for this many more moves in its history.
#[derive(Clone, Debug)]
struct Recorded(u32, Wide);

impl Game for Recorded {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        self.1.side_to_move()
    }

    fn moves(&self) -> Vec<u64> {
        self.1.moves()
    }

    fn play(&self, mv: &u64) -> Self {
        Self(self.0.checked_sub(1).expect("the history is full"), self.1.play(mv))
    }

    fn score(&self) -> Score {
        self.1.score()
    }
}

#[test]
fn rules_that_fail_are_blamed_only_in_a_game_of_a_real_length() {
    let run = |room| Check::new(Recorded(room, wide(2))).depth(2).negamax().run(right);
    says(run(1024).unwrap(), &["never met the end of a game"]);
    says(run(300).unwrap_err(), &["panic", "the history is full"]);
}

#[test]
fn a_pass_names_the_endings_that_it_met_and_those_that_it_did_not() {
    let passed = Check::new(Four::default()).depth(2).negamax().run(right).unwrap();
    let endings = passed.endings;
    assert!(endings.first_wins > 0 && endings.second_wins > 0 && endings.draws > 0);
    says(passed, &[&format!("a draw in {}", endings.draws), "longest of these games had 42 moves"]);

    let one_sided = Check::new(Long(9, wide(3))).depth(2).cases(50).score_by(|_, _| 5);
    says(one_sided.run(|_, _| 5).unwrap(), &["never met a win for the second player or a draw"]);
}

#[test]
fn a_win_may_be_the_largest_float() {
    fn search(game: &Four, depth: u32, [mut alpha, beta]: [f64; 2]) -> f64 {
        if depth == 0 || game.moves().is_empty() {
            return f64::from(game.score() / WIN * game.side_to_move().sign()) * f64::MAX;
        }
        for mv in game.moves() {
            alpha = alpha.max(-search(&game.play(&mv), depth - 1, [-beta, -alpha]));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
    let check = Check::new(Four::default()).depth(2).cases(100).negamax().windows();
    let check = check.score_by(|game, _| f64::from(game.score() / WIN) * f64::MAX);
    let passed = check.run(|game, query| {
        let window = query.window();
        assert!(window.0 < window.1, "{window:?}");
        search(game, query.depth, window.into())
    });
    assert!(passed.unwrap().endings.first_wins > 0);
}
