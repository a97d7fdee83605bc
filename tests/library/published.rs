//! Results that were found elsewhere.

use std::collections::HashSet;

use prunecheck::{Budget, Game, Techniques, alphabeta, minimax};

use crate::dots_and_boxes::Boxes;
use crate::tic_tac_toe::Board;

#[test]
fn tic_tac_toe_is_a_draw_with_549_946_nodes_and_5_478_positions() {
    let naive = minimax(&Board::default(), Budget::UNLIMITED).unwrap();
    assert_eq!((naive.value, naive.stats.nodes, naive.stats.leaves), (0, 549_946, 255_168));

    let (mut seen, mut open) = (HashSet::new(), vec![Board::default()]);
    while let Some(board) = open.pop() {
        if seen.insert(board.clone()) {
            open.extend(board.moves().iter().map(|cell| board.play(cell)));
        }
    }
    assert_eq!(seen.len(), 5478);
}

/// By David Wilson's analysis.
#[test]
fn three_by_three_dots_and_boxes_is_lost_by_three() {
    let solution = alphabeta(&Boxes::default(), Techniques::ALL, Budget::UNLIMITED).unwrap();
    let end = solution.line.iter().fold(Boxes::default(), |position, edge| position.play(edge));
    assert_eq!((solution.value, end.score(), solution.line.len()), (-3, -3, 24));
}
