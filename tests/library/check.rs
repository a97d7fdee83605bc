//! Each thing that a check looks at passes when it is right, and is named when it is wrong.

use prunecheck::{
    Budget, Check, Game, Limited, Query, Reply, Score, Side, Technique, Techniques, Verdict,
    alphabeta, minimax,
};

use crate::Endless;
use crate::dots_and_boxes::Boxes;
use crate::games::Four;
use crate::tic_tac_toe::Board;

/// A user's alpha-beta, from the first player's view.
struct Search {
    prunes: bool,
    nodes: u64,
}

impl Search {
    fn value<G: Game>(&mut self, game: &G, depth: u32, mut alpha: Score, mut beta: Score) -> Score {
        self.nodes += 1;
        if depth == 0 || game.moves().is_empty() {
            return game.score();
        }
        let maximises = game.side_to_move() == Side::First;
        for mv in game.moves() {
            let value = self.value(&game.play(&mv), depth - 1, alpha, beta);
            if maximises {
                alpha = alpha.max(value)
            } else {
                beta = beta.min(value)
            }
            if alpha >= beta && self.prunes {
                break;
            }
        }
        if maximises { alpha } else { beta }
    }
}

fn right<G: Game>(game: &G, query: Query) -> Score {
    Search { prunes: true, nodes: 0 }.value(game, query.depth, query.alpha, query.beta)
}

fn exact(board: &Board) -> Score {
    minimax(board, Budget::UNLIMITED).unwrap().value
}

fn check() -> Check<Board> {
    Check::new(Board::default()).cases(300).budget(10_000)
}

#[test]
fn a_right_search_passes_and_what_is_too_large_is_counted_as_skipped() {
    let passed = check().windows().run(right).unwrap();
    assert!(passed.compared > 250 && passed.skipped > 0, "{passed:?}");
}

#[test]
fn a_wrong_value_is_shrunk_to_the_deepest_position_and_shown_with_its_moves_and_seed() {
    let blind_to_losses = |board: &Board, query| right(board, query).max(0);
    let mismatch = check().seed(5).run(blind_to_losses).unwrap_err();
    let position = mismatch.position();
    assert_eq!(mismatch.verdict(), Some(Verdict::WrongAnswer));
    assert_eq!(mismatch.moves().iter().fold(Board::default(), |b, mv| b.play(mv)), *position);
    for next in position.moves().iter().map(|cell| position.play(cell)) {
        assert!(next.moves().is_empty() || exact(&next) >= 0);
    }
    insta::assert_snapshot!(mismatch);
}

#[test]
fn a_panic_is_a_finding() {
    let fragile = |board: &Board, query| {
        assert!(board.moves().len() != 3, "three moves");
        right(board, query)
    };
    let mismatch = check().run(fragile).unwrap_err();
    assert_eq!((mismatch.verdict(), mismatch.moves().len()), (Some(Verdict::Panic), 6));
    assert!(mismatch.to_string().contains("three moves"));
}

#[test]
fn any_optimal_move_passes_and_no_other() {
    let last_best = |board: &Board, _| {
        let best = board.moves().into_iter().rfind(|cell| exact(&board.play(cell)) == exact(board));
        Reply::new(exact(board)).best(best)
    };
    check().run(last_best).unwrap();
    for cell in [|board: &Board| board.moves().pop(), |_: &Board| Some(9), |_: &Board| None] {
        let mismatch = check().run(|board, _| Reply::new(exact(board)).best(cell(board)));
        assert_eq!(mismatch.unwrap_err().verdict(), Some(Verdict::WrongMove));
    }
}

#[test]
fn a_false_bound_shows_only_under_windows() {
    let overstates = |board: &Board, query: Query| match right(board, query) {
        value if value >= query.beta => value + 1,
        value => value,
    };
    check().run(overstates).unwrap();
    assert_eq!(check().windows().run(overstates).unwrap_err().verdict(), Some(Verdict::WrongBound));
}

#[test]
fn lost_pruning_shows_in_the_nodes() {
    let verdict = |prunes| {
        let counted = |board: &Board, query: Query| {
            let mut search = Search { prunes, nodes: 0 };
            Reply::new(search.value(board, query.depth, query.alpha, query.beta))
                .nodes(search.nodes)
        };
        check().run(counted).err().and_then(|mismatch| mismatch.verdict())
    };
    assert_eq!((verdict(true), verdict(false)), (None, Some(Verdict::LostPruning)));
}

#[test]
fn a_table_that_is_expected_must_save_nodes() {
    let check = Check::new(Boxes::default()).cases(300).budget(50_000);
    let counted = |techniques| {
        move |boxes: &Boxes, _| {
            let mut search = Search { prunes: true, nodes: 0 };
            let value = search.value(boxes, u32::MAX, -Score::MAX, Score::MAX);
            let tabled = alphabeta(boxes, techniques, Budget::UNLIMITED).unwrap().stats.nodes;
            Reply::new(value).nodes(search.nodes.min(tabled))
        }
    };
    check.run(counted(Techniques::NONE)).unwrap();
    let check = check.expect_table();
    check.run(counted(Techniques::of(&[Technique::Table, Technique::Bounds]))).unwrap();
    assert_eq!(
        check.run(counted(Techniques::NONE)).unwrap_err().verdict(),
        Some(Verdict::LostPruning)
    );
    assert!(check.run(right).unwrap_err().to_string().contains("Reply::nodes"));
}

#[test]
fn a_negamax_is_told_to_say_so() {
    let negamax = |board: &Board, _| exact(board) * board.side_to_move().sign();
    assert!(check().run(negamax).unwrap_err().to_string().contains(".negamax()"));
    check().negamax().run(negamax).unwrap();
}

#[test]
fn a_depth_limited_search_is_held_to_the_users_evaluation() {
    let check = Check::new(Endless::default()).depth(5).cases(200);
    check.clone().windows().run(right).unwrap();

    let short_sighted = |game: &Endless, query: Query| {
        minimax(&Limited::new(game.clone(), query.depth.min(2)), Budget::UNLIMITED).unwrap().value
    };
    assert_eq!(check.run(short_sighted).unwrap_err().depth(), Some(3));
}

#[test]
fn comparing_nothing_is_not_a_pass() {
    let endless = Check::new(Endless::default()).cases(5).run(|_, _| 0).unwrap_err();
    assert_eq!(endless.verdict(), None);
    assert!(endless.to_string().contains(".depth("));
    assert_eq!(check().cases(0).run(right).unwrap_err().verdict(), None);
}

#[test]
fn the_same_question_is_an_equal_query_each_time() {
    let asked = || {
        let mut queries = Vec::new();
        let check = Check::new(Four::default()).depth(3).negamax().replay("0dc/3/01");
        let passed = check.run(|game, query| {
            queries.push(query);
            right(game, query)
        });
        passed.map(|_| queries).unwrap()
    };
    let queries = asked();
    assert_eq!(queries, asked());
    assert_ne!(queries.first(), queries.last());
}

#[test]
fn a_table_is_expected_even_of_a_game_with_no_keys() {
    #[derive(Clone, Debug)]
    struct Keyless(Board);

    impl Game for Keyless {
        type Move = <Board as Game>::Move;

        fn side_to_move(&self) -> Side {
            self.0.side_to_move()
        }

        fn moves(&self) -> Vec<Self::Move> {
            self.0.moves()
        }

        fn play(&self, mv: &Self::Move) -> Self {
            Self(self.0.play(mv))
        }

        fn score(&self) -> Score {
            self.0.score()
        }
    }

    impl prunecheck::Hints for Keyless {}

    let found = Check::new(Keyless(Board::default())).expect_table().run(right).unwrap_err();
    assert!(found.to_string().contains("Reply::nodes"), "{found}");
}
