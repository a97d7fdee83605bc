//! The finding that shows a script: its board, its transcript, and what is unusual in it.

use super::{Launcher, Script, Transcript, laws, mating_moves};
use crate::boards::{Board, Chess};
use crate::core::{Discrepancy, Finding, Grid, Topic};

/// A failure of the last search of a script. It is not yet saved anywhere.
pub fn engine_finding(
    launcher: &Launcher,
    script: &Script,
    failure: &Discrepancy,
    case: u64,
) -> Finding {
    let transcript = Transcript { settings: launcher.settings.clone(), script: script.clone() };
    let (mut finding, root) = (Finding::new(failure.clone(), case), &script.last().root);
    let board = root.board();
    let mover = laws::name(board.0.side_to_move());
    finding.lead = Some(format!("{mover} to move. Your engine {}.", failure.actual));
    (finding.input, finding.drawing) = (transcript.text(), marked(&board, failure).to_string());
    let length = root.to_string().len();
    let remarks = [
        (
            script.0.len() > 1,
            "when you paste it, wait for each `bestmove`. The last one goes wrong".to_owned(),
        ),
        (
            root.occurrences() > 1,
            format!("this board has stood {} times in the game", root.occurrences()),
        ),
        (
            root.moves.len() >= 100,
            format!("the last `position` has {} moves, in {length} characters", root.moves.len()),
        ),
    ];
    finding.failure.add(Topic::Commands, finding.input.trim_end());
    remarks.into_iter().filter(|it| it.0).for_each(|it| finding.failure.add(Topic::Remark, it.1));
    finding
}

/// The board. Where a mate was missed, the move played and the mate are marked.
fn marked(board: &Chess, failure: &Discrepancy) -> Grid {
    let grid = board.grid();
    let Some(played) = failure.played else { return grid };
    let [played, best] = [board.legal()[played as usize], mating_moves(board)[0]]
        .map(|mv| grid.landing(&board.with(mv).grid()));
    Grid { played, best, ..grid }
}
