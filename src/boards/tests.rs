//! The rules against published counts, and the short cuts of a proof against a plain search.

use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use super::*;
use crate::core::{Budget, Model, Options, Side, Size, stream};
use crate::reference::{Prover, Settled};

fn game(model: Model, size: Option<(u8, u8)>, in_a_row: Option<u8>) -> BuiltIn {
    let size = size.map(|(rows, columns)| Size { rows, columns });
    BuiltIn::new(model, &Options { size, in_a_row, ..Options::default() }).unwrap()
}

fn after(board: &AnyBoard) -> impl Iterator<Item = AnyBoard> {
    board.moves().into_iter().map(|mv| board.play(mv))
}

/// The lines of exactly this many moves.
fn perft(board: &AnyBoard, depth: u32) -> usize {
    if depth == 1 {
        board.moves().len()
    } else {
        after(board).map(|it| perft(&it, depth - 1)).sum()
    }
}

/// How many different positions there are after each number of moves.
fn positions(game: &BuiltIn, most: usize) -> Vec<usize> {
    let next = |level: &Vec<AnyBoard>| {
        let all = level.iter().flat_map(after).map(|board| (board.identity(), board));
        Some(Vec::from_iter(FxHashMap::from_iter(all).into_values())).filter(|it| !it.is_empty())
    };
    let levels = std::iter::successors(Some(vec![game.start.clone()]), next);
    levels.take(most + 1).map(|level| level.len()).collect()
}

#[test]
fn k_in_a_row_has_the_published_numbers_of_positions() {
    // OEIS A061221 and A212693, and John Tromp's count for the board of 4×4.
    let noughts = positions(&game(Model::TicTacToe, None, None), 9);
    assert_eq!(noughts, [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
    let four = positions(&game(Model::ConnectFour, None, None), 8);
    assert_eq!(four, [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184_275]);
    let small = positions(&game(Model::ConnectFour, Some((4, 4)), None), 16);
    assert_eq!(small.iter().sum::<usize>(), 161_029);
}

#[test]
fn othello_has_the_published_numbers_of_games() {
    // OEIS A124004. The first passes are among the ninth moves.
    let start = game(Model::Othello, None, None).start;
    assert_eq!([1, 4, 7, 9].map(|depth| perft(&start, depth)), [4, 244, 55_092, 3_005_288]);
    assert_eq!(&start.line()[27..44], "...OX.../...XO...");
}

#[cfg(feature = "chess")]
#[test]
fn chess_has_the_published_numbers_of_games() {
    // The Chess Programming Wiki's "Perft Results".
    for (fen, depth, games) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 4, 197_281),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
    ] {
        let board: AnyBoard = std::sync::Arc::new(Chess(fen.parse().unwrap()));
        assert_eq!(perft(&board, depth), games, "{fen}");
    }
}

/// Who wins each rare game, and how.
fn rare_wins(game: &BuiltIn) -> Vec<(Side, Finish)> {
    let win = |moves: Vec<BoardMove>| {
        let (mut board, mut finish) = (game.start.clone(), None);
        for (place, &mv) in moves.iter().enumerate() {
            assert!(board.moves().contains(&mv), "{moves:?}");
            finish = (place + 1 == moves.len()).then(|| board.finish(mv));
            board = board.play(mv);
        }
        (board.winner().unwrap(), finish.unwrap())
    };
    game.start.rare_games(&mut stream(1, 0)).into_iter().map(win).collect()
}

#[test]
fn rare_games_end_in_each_line_and_each_rare_mate_for_both_sides() {
    assert_eq!(rare_wins(&game(Model::ConnectFour, None, None)).len(), 2 * 69);
    assert_eq!(rare_wins(&game(Model::Gomoku, None, None)).len(), 2 * 70);
    assert_eq!(rare_wins(&game(Model::Othello, None, None))[0].1.words, "by 13 discs to 0");
    if cfg!(feature = "chess") {
        let mates = rare_wins(&game(Model::Chess, None, None));
        for kind in ["castling short", "castling long", "taking en passant", "under-promotion"] {
            for side in [Side::First, Side::Second] {
                let is_it = |(by, mate): &(Side, Finish)| *by == side && mate.words.ends_with(kind);
                assert!(mates.iter().any(is_it), "{kind} for {side}");
            }
        }
    }
}

fn wins(board: &AnyBoard, side: Side, moves: u32) -> bool {
    match board.mover() {
        _ if moves == 0 || board.is_over() => board.winner() == Some(side),
        mover if mover == side => after(board).any(|next| wins(&next, side, moves - 1)),
        _ => after(board).all(|next| wins(&next, side, moves - 1)),
    }
}

#[test]
fn the_moves_that_a_proof_leaves_out_change_nothing() {
    let mut games = vec![
        (game(Model::Gomoku, Some((5, 5)), Some(4)), 5, 24),
        (game(Model::TicTacToe, None, None), 9, 10),
        (game(Model::ConnectFour, None, None), 5, 20),
    ];
    games.extend(cfg!(feature = "chess").then(|| (game(Model::Chess, None, None), 3, 60)));
    for (game, depth, count) in games {
        let mut distances = Vec::new();
        for seed in 0..count {
            let (mut random, mut line) = (stream(seed, 0), vec![game.start.clone()]);
            while let Some(last) = line.last().filter(|it| !it.is_over() && !it.may_be_drawn()) {
                line.push(last.play(last.random_move(&last.moves(), &mut random)));
            }
            for board in line.iter().rev().take(8) {
                let mut prover = Prover::new(&game, Budget::UNLIMITED);
                for side in [Side::First, Side::Second] {
                    let soonest = (0..=depth).find(|&moves| wins(board, side, moves));
                    assert_eq!(
                        prover.soonest(board, side, depth).unwrap(),
                        soonest,
                        "{}",
                        board.line()
                    );
                    distances.extend(soonest);
                }
            }
        }
        assert!(distances.contains(&depth.min(5)), "{}: {distances:?}", game.name);
    }
}

#[cfg(feature = "chess")]
#[test]
fn to_overlook_a_rare_mate_is_proved_to_cost_the_game() {
    let game = game(Model::Chess, None, None);
    for moves in game.start.rare_games(&mut stream(0, 0)) {
        let before = |back: usize| {
            moves[..moves.len() - back].iter().fold(game.start.clone(), |board, &mv| board.play(mv))
        };
        let (board, mut prover) = (before(1), Prover::new(&game, Budget::nodes(30_000)));
        let mut cannot_win =
            |from: AnyBoard| prover.settle(&[from], board.mover()).unwrap() == Settled::Fails(0);
        let winning =
            Vec::from_iter(board.moves().into_iter().filter(|&mv| !cannot_win(board.play(mv))));
        assert!(winning == moves[moves.len() - 1..] || cannot_win(before(2)), "{}", board.line());
    }
}

#[test]
fn no_reply_makes_a_reading_panic() {
    let parts = Vec::from_iter("e2|e4|N|f3|O-O|x|=|q|0|1|300|-|.| |,|(|)|'|é".split('|'));
    let mut random = stream(0, 0);
    let games = Model::BUILT_IN.iter().flat_map(|&model| BuiltIn::new(model, &Options::default()));
    for game in games {
        let (conventions, mut moves) = (Convention::others(&game), 0);
        for length in (0..8).cycle().take(4000) {
            let reply =
                String::from_iter((0..length).flat_map(|_| parts.choose(&mut random).copied()));
            moves +=
                conventions.iter().filter_map(|it| it.read(&game, &game.start, &reply)).count();
        }
        assert!(moves > 0, "{}", game.name);
    }
}
