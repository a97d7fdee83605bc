//! Whether a search has left its position changed.
//!
//! A position may hold a counter or a cache, which a right search changes too. So what counts is
//! whether the two play alike.

use rand::RngExt;

use super::wire::Turn;
use super::{Move, Position, Remote};
use crate::core::{Discrepancy, Verdict, stream};
use crate::reference::{Halt, Node, Rules};

/// Where the two look different, this many games are played from both, for at most this many moves.
const GAMES: u64 = 3;
const LONGEST: u32 = 60;

pub fn left_unchanged(
    rules: &Remote,
    before: &Position,
    after: &Position,
) -> Result<(), Discrepancy> {
    let (expected, actual) = (before.text(), after.text());
    let sketch = |position: &Position| position.view().ok().map(|view| (view.turn, view.moves));
    // A text that no move changes, as that of an object with private fields, shows nothing.
    let is_blind = || before.ancestors().nth(1).is_some_and(|from| from.text() == expected);
    let games = match expected == actual && sketch(before) == sketch(after) {
        true => is_blind().into(),
        false => GAMES,
    };
    let Some(what) = (0..games).find_map(|game| difference(rules, [before, after], game)) else {
        return Ok(());
    };
    Err(Discrepancy::new(Verdict::PositionChanged, expected, actual).noting(format_args!(
        "this is the position before and after the search, and {what}. Is every move undone? If the search is meant to change it, give it a copy"
    )))
}

/// How the two differ in one game, if they do.
fn difference(rules: &Remote, pair: [&Position; 2], game: u64) -> Option<&'static str> {
    let mut random = stream(pair[0].path(), game);
    let mut nodes = pair.map(|position| Node::root(position.clone(), LONGEST + 1));
    for played in 0..=LONGEST {
        // A fault in the position as it was is the rules' own, and the references report it.
        let (mover, before) = by_name(rules, &nodes[0].position).ok()?;
        let (mover_after, after) = match by_name(rules, &nodes[1].position) {
            Ok(turn) => turn,
            Err(halt) => return failing(&halt),
        };
        if mover != mover_after {
            return Some("the turn or the end of the game differs");
        } else if !before.iter().map(|(name, _)| name).eq(after.iter().map(|(name, _)| name)) {
            return Some("the moves differ");
        } else if before.is_empty() || played == LONGEST {
            break;
        }
        let choice = random.random_range(0..before.len());
        let next = rules.play(&nodes[0], &before[choice].1).ok()?;
        nodes = match rules.play(&nodes[1], &after[choice].1) {
            Ok(next_after) => [next, next_after],
            Err(halt) => return failing(&halt),
        };
        if let [Ok(score), Ok(score_after)] = nodes.each_ref().map(|node| rules.score(node))
            && !score.is_near(score_after, None)
        {
            return Some("the scores differ");
        }
    }
    None
}

/// Only an error in the rules counts. A client that cannot copy the position declines a second game.
fn failing(halt: &Halt) -> Option<&'static str> {
    matches!(halt, Halt::Broken(_)).then_some("the rules now fail")
}

type NamedMove = (String, Move);

/// The turn, and the moves in order of name: undoing a move may put it back elsewhere in a list.
fn by_name(rules: &Remote, position: &Position) -> Result<(Option<Turn>, Vec<NamedMove>), Halt> {
    let mut moves =
        Vec::from_iter(rules.turn(position)?.1.into_iter().map(|mv| (format!("{mv:?}"), mv)));
    moves.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok((position.known_turn().filter(|_| !moves.is_empty()), moves))
}
