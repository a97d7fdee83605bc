//! The features `arbitrary` and `proptest`.

#[expect(dead_code)]
#[path = "../examples/tic_tac_toe.rs"]
mod tic_tac_toe;

use arbitrary::Unstructured;
use proptest::test_runner::{TestCaseError, TestError, TestRunner};
use prunecheck::{Game, Reached, positions};

use crate::tic_tac_toe::Board;

#[test]
fn proptest_finds_a_position_and_shrinks_it_towards_the_start() {
    let roomy = |board: Board| match board.moves().len() {
        7.. => Ok(()),
        _ => Err(TestCaseError::fail("crowded")),
    };
    let result = TestRunner::deterministic().run(&positions(Board::default(), 9), roomy);
    assert!(matches!(result, Err(TestError::Fail(_, board)) if board.moves().len() == 6));
}

#[test]
fn arbitrary_bytes_choose_the_moves() {
    let Reached::<Board>(board) = Unstructured::new(&[99, 4, 0, 99, 0, 0]).arbitrary().unwrap();
    assert_eq!(board, Board::default().play(&4).play(&0));
}
