//! The sentences that a finding starts with.

use super::Artist;
use crate::core::{Finding, Frame, Proof, Scene, Side, Topic, Verdict, counted, sentence};
use crate::draw::Playable;
use crate::explain::Found;
use crate::reference::SOUND_RULES;

/// How soon a game ends, in the moves of both sides.
pub fn soon(moves: usize) -> String {
    if moves == 1 {
        "at once".to_owned()
    } else {
        format!("in {}", counted(moves, "move", "moves"))
    }
}

/// Gives a finding its scene, in which `event` is what happened.
pub fn set_scene<R: Playable>(
    found: &mut Found<R>,
    artist: &Artist<R>,
    event: &str,
    board: Frame,
    proof: Option<Proof>,
) {
    let mover = artist.rules.turn(&found.question().walk.position).ok().and_then(|it| it.0.side());
    // With wrong rules, who moves may be the very thing that is wrong.
    let mover = mover.filter(|_| found.verdict() != Verdict::RulesDiffer);
    let turn = mover.map(|side: Side| format!("{} to move. ", sentence(&artist.side_name(side))));
    found.finding.lead = Some(turn.unwrap_or_default() + event);
    found.finding.scene = Some(Scene { board, proof }.into());
}

/// The scene of a finding that no tree proves, such as an error. `subject` is "search" or "player".
pub fn stage_plainly<R: Playable>(found: &mut Found<R>, artist: &Artist<R>, subject: &str) {
    let walk = &found.question().walk;
    let is_of_rules = [Verdict::RulesDiffer, Verdict::UndoLaw].contains(&found.verdict());
    let is_true = !is_of_rules || artist.is_true_board(walk);
    let board = if is_true { artist.draw(walk) } else { artist.own(walk) };
    let winner = artist.winner(walk).flatten().map(|side| artist.side_name(side));
    let winner = winner.map(|name| format!("{} has won. ", sentence(&name)));
    let event = winner.unwrap_or_default() + &event(&found.finding, subject);
    let notes = found.finding.failure.notes.iter_mut();
    notes.filter(|it| is_true && it.topic == Topic::Truth).for_each(|it| it.topic = Topic::Detail);
    set_scene(found, artist, &event, board, None);
}

fn event(Finding { failure, .. }: &Finding, subject: &str) -> String {
    let (expected, actual) = (&failure.expected, &failure.actual);
    let slip = failure.notes.iter().find(|note| note.topic == Topic::Missed);
    match failure.verdict {
        Verdict::RulesDiffer if let Some(slip) = slip => slip.text.clone(),
        verdict if let Some(complaint) = verdict.complaint() => complaint.to_owned(),
        _ if *expected == SOUND_RULES.into() => format!("Your rules failed: {actual}"),
        Verdict::TimeLimit => format!("Your {subject} should answer, and gave {actual}."),
        Verdict::BadOutput => format!("Your {subject} returned {actual}, which is no answer."),
        Verdict::WrongMove | Verdict::SlowWin => format!("Your {subject} gave {actual}."),
        verdict if verdict.is_wrong_result() => {
            format!("Your {subject} returned {actual}, but the position is worth {expected}.")
        }
        _ => format!("Your {subject} failed: {actual}"),
    }
}
