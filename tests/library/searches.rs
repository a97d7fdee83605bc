//! Searches of the kinds that people write.

use prunecheck::{Check, Game, Query, Reply, Scalar, Score, Side, Verdict};

use crate::games::{Four, WIN, Wide, negamax, right, says, verdict, wide};

fn check() -> Check<Wide> {
    Check::new(wide(4)).depth(4).cases(150).negamax()
}

#[test]
fn a_move_alone_is_judged_by_its_worth() {
    let choosing = |depth: fn(u32) -> u32| {
        move |game: &Wide, query: Query| {
            let worth = |mv: &u64| negamax(&game.play(mv), depth(query.depth), -999, 999);
            Reply::choice(game.moves().into_iter().rev().min_by_key(worth))
        }
    };
    check().windows().run(choosing(|depth| depth - 1)).unwrap();
    let mismatch = check().run(choosing(|depth| (depth - 1).min(2))).unwrap_err();
    assert_eq!((mismatch.verdict(), mismatch.depth()), (Some(Verdict::WrongMove), Some(4)));
    assert!(mismatch.actual().unwrap() < mismatch.expected().unwrap());
}

/// Fail-soft negamax in any type, with the nodes that it takes.
fn soft<T>(game: &Wide, depth: u32, (mut alpha, beta): (T, T), scale: fn(Score) -> T) -> (T, u64)
where
    T: Copy + PartialOrd + std::ops::Neg<Output = T>,
{
    let (mut best, mut nodes) = (None, 1);
    for mv in game.moves().into_iter().filter(|_| depth > 0) {
        let (reply, more) = soft(&game.play(&mv), depth - 1, (-beta, -alpha), scale);
        nodes += more;
        best = best.filter(|&best| best >= -reply).or(Some(-reply));
        if -reply >= beta {
            break;
        } else if -reply > alpha {
            alpha = -reply;
        }
    }
    (best.unwrap_or(scale(game.score() * game.1.sign())), nodes)
}

fn passes_and_fails<T>(scale: fn(Score) -> T, spoil: fn(T) -> T)
where
    T: Scalar + Copy + PartialOrd + std::ops::Neg<Output = T> + 'static,
{
    let check = check().windows().score_by(move |game, _| scale(game.score()));
    let search = |game: &Wide, query: Query| soft(game, query.depth, query.window(), scale);
    check
        .run(|game, query| Reply::from(search(game, query).0).nodes(search(game, query).1))
        .unwrap();
    assert_eq!(
        verdict(check.run(|game, query| spoil(search(game, query).0))),
        Some(Verdict::WrongAnswer)
    );
}

#[test]
fn values_may_be_of_any_number_type() {
    passes_and_fails(|score| (score / 2) as i8, |value| value ^ 1);
    passes_and_fails(|score| score as i16 * 255, |value| value ^ 1);
    passes_and_fails(|score| i64::from(score) << 55, |value| value ^ 1);
    passes_and_fails(|score| score as f32 / 7.0, |value| value + 0.01);
    passes_and_fails(|score| f64::from(score) / 7.0, |value| value + 1e-6);
}

#[test]
fn floats_agree_within_rounding_or_the_tolerance() {
    let off_by = |gap: f64| move |game: &Wide, query| f64::from(right(game, query)) + gap;
    check().run(off_by(1e-12)).unwrap();
    says(check().run(off_by(1e-4)).unwrap_err(), &["wrong-answer", ".tolerance("]);
    check().tolerance(1e-3).windows().run(off_by(1e-4)).unwrap();
    for gap in [1e-2, f64::NAN] {
        assert_eq!(verdict(check().tolerance(1e-3).run(off_by(gap))), Some(Verdict::WrongAnswer));
    }
}

/// Fail-hard, in the first player's view.
fn hard(game: &Four, depth: u32, mut alpha: Score, mut beta: Score) -> Score {
    if depth == 0 || game.moves().is_empty() {
        return extreme(game).clamp(alpha, beta);
    }
    let maximises = game.side_to_move() == Side::First;
    for mv in game.moves().into_iter() {
        if alpha < beta {
            let value = hard(&game.play(&mv), depth - 1, alpha, beta);
            *if maximises { &mut alpha } else { &mut beta } = value;
        }
    }
    if maximises { alpha } else { beta }
}

fn extreme(game: &Four) -> Score {
    [Score::MIN, 0, Score::MAX][(game.score() / WIN + 1) as usize]
}

#[test]
fn a_fail_hard_search_may_lose_by_the_least_integer() {
    let check = Check::new(Four::default()).depth(3).cases(300).score_by(|game, _| extreme(game));
    let search = |game: &Four, query: Query| hard(game, query.depth, query.alpha, query.beta);
    check.clone().windows().run(search).unwrap();
    let short = check.run(|game, query| search(game, query).max(Score::MIN + 2));
    assert_eq!(verdict(short), Some(Verdict::WrongAnswer));
}

#[test]
fn a_win_that_counts_its_distance_is_told_how_to_say_so() {
    fn search(game: &Four, depth: u32, ply: Score, win: fn(u32, Score) -> Score) -> Score {
        let moves = game.moves().into_iter().filter(|_| depth > 0);
        let best = moves.map(|mv| -search(&game.play(&mv), depth - 1, ply + 1, win)).max();
        best.unwrap_or(-Score::from(game.score() != 0) * win(depth, ply))
    }
    let check = Check::new(Four::default()).depth(3).cases(200).negamax();
    let by_ply = |game: &Four, query: Query| search(game, query.depth, 0, |_, ply| WIN - ply);
    says(check.run(by_ply).unwrap_err(), &[".wins_from_root(1000)"]);
    check.clone().wins_from_root(WIN).run(by_ply).unwrap();

    let by_depth =
        |game: &Four, query: Query| search(game, query.depth, 0, |left, _| WIN + left as Score);
    says(check.run(by_depth).unwrap_err(), &[".score_by("]);
    let scored =
        |game: &Four, leaf: prunecheck::Leaf| game.score().signum() * (WIN + leaf.depth as Score);
    check.score_by(scored).run(by_depth).unwrap();
}

/// A loaded die is rolled before each turn.
#[derive(Clone, Debug)]
struct Dice(Wide, bool);

impl Game for Dice {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        self.0.1
    }

    fn moves(&self) -> Vec<u64> {
        self.0.moves()
    }

    fn play(&self, mv: &u64) -> Self {
        Self(Wide(self.0.play(mv).0, if self.1 { !self.0.1 } else { self.0.1 }, 4), !self.1)
    }

    fn score(&self) -> Score {
        self.0.score()
    }
}

fn odds(dice: &Dice, face: &u64) -> Option<f64> {
    (!dice.1).then_some(*face as f64 - 1.0)
}

fn expected(dice: &Dice, depth: u32, roll_cost: u32, share: fn(u64) -> f64) -> f64 {
    let after = |mv, cost| expected(&dice.play(&mv), depth - cost, roll_cost, share);
    let moves = dice.moves().into_iter();
    match (depth, dice.1, dice.0.1) {
        (0, ..) => dice.score().into(),
        (_, false, _) => moves.rev().map(|face| after(face, roll_cost) * share(face)).sum(),
        (_, _, Side::First) => moves.map(|mv| after(mv, 1)).fold(f64::MIN, f64::max),
        (_, _, Side::Second) => moves.map(|mv| after(mv, 1)).fold(f64::MAX, f64::min),
    }
}

#[test]
fn chance_is_weighed_by_its_odds_and_may_use_no_depth() {
    let search = |roll_cost, share| {
        move |dice: &Dice, query: Query| {
            assert!(dice.1, "only a player is asked");
            expected(dice, query.depth, roll_cost, share)
        }
    };
    let [loaded, fair]: [fn(u64) -> f64; 2] = [|face| (face - 1) as f64 / 6.0, |_| 0.25];
    let check = Check::new(Dice(wide(4), false)).depth(3).cases(100).chance(odds);
    check.clone().windows().run(search(1, loaded)).unwrap();
    assert_eq!(check.run(search(1, fair)).unwrap_err().depth(), Some(2));
    says(check.run(search(0, loaded)).unwrap_err(), &["no verdict", "deeper"]);
    check.free_moves(|dice, _| !dice.1).run(search(0, loaded)).unwrap();
}

#[test]
fn odds_or_scores_that_mean_nothing_are_named_with_their_position() {
    for odds in [|_| Some(0.0), |mv| Some(mv - 2.0), |mv: f64| (mv > 1.0).then_some(1.0)] {
        let result = check().chance(move |_, &mv| odds(mv as f64)).run(right);
        says(result.unwrap_err(), &["no verdict", ".chance(", "Wide("]);
    }
    says(
        check().score_by(|_, _| f64::NAN).run(right).unwrap_err(),
        &["no verdict", "NaN", "Wide("],
    );
}

/// Counts down to zero. One of its functions panics at 3.
#[derive(Clone, Debug)]
struct Fragile(u32, &'static str);

impl Fragile {
    fn survives<T>(&self, function: &str, result: T) -> T {
        assert!(self.0 != 3 || self.1 != function, "it broke");
        result
    }
}

impl Game for Fragile {
    type Move = u32;

    fn side_to_move(&self) -> Side {
        self.survives("side_to_move", Side::First)
    }

    fn moves(&self) -> Vec<u32> {
        self.survives("moves", (1..=self.0.min(2)).collect())
    }

    fn play(&self, take: &u32) -> Self {
        self.survives("play", Self(self.0 - take, self.1))
    }

    fn score(&self) -> Score {
        self.survives("score", 0)
    }
}

#[test]
fn a_panic_in_the_game_names_the_function_and_its_position() {
    for function in ["side_to_move", "moves", "play", "score"] {
        let check = Check::new(Fragile(9, function));
        let unlimited = (function != "score").then(|| check.clone());
        for check in unlimited.into_iter().chain([check.depth(2)]) {
            let mismatch = check.run(|_, _| 0).unwrap_err();
            assert_eq!(mismatch.verdict(), Some(Verdict::Panic));
            says(
                mismatch,
                &["it broke", "not the search's", &format!("`Game::{function}`"), "Fragile(3,"],
            );
        }
    }
}
