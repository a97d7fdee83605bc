//! Checks that a game's plain and fast rules are one game.

use std::fmt::Debug;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::core::{Discrepancy, Game, Verdict, seen_by};
use crate::search::{FastRules, MoveCode};

/// This many moves of earlier positions are tried for legality, as a table's stale move would be.
const REMEMBERED: usize = 64;

/// Along one game, plain and fast rules must agree at every turn. `choose` gets the number of moves, and picks one.
pub fn rules_agree<R>(
    start: &R::Plain,
    mut choose: impl FnMut(usize) -> usize,
) -> Result<(), Discrepancy>
where
    R: FastRules<Plain: Eq + Hash>,
{
    let (rules, mut state) = R::new(start);
    let (mut position, mut earlier) = (start.clone(), Vec::new());
    for ply in 0.. {
        let moves = rules.moves(&state);
        state_agrees(&rules, &state, &position, &moves, &earlier)
            .map_err(|failure| failure.noting(format_args!("after {ply} more moves")))?;
        if moves.is_empty() {
            break;
        }
        let mv = moves[choose(moves.len())];
        position = position.play(&rules.plain_move(&state, mv));
        state = rules.play(&state, mv);
        earlier.extend(moves);
    }
    Ok(())
}

fn state_agrees<R>(
    rules: &R,
    state: &R::State,
    position: &R::Plain,
    moves: &[MoveCode],
    earlier: &[MoveCode],
) -> Result<(), Discrepancy>
where
    R: FastRules<Plain: Eq + Hash>,
{
    let plain_moves = position.moves();
    same("the position matches", &true, &(rules.plain(state) == *position))?;
    same("the side to move", &position.side_to_move(), &rules.side(state))?;
    same("the number of moves", &plain_moves.len(), &moves.len())?;
    if moves.is_empty() {
        return same(
            "the final score",
            &seen_by(position.side_to_move(), position.score()),
            &rules.banked(state),
        );
    }

    let by_plain = || plain_moves.iter().map(|mv| position.play(mv));
    let by_fast = || moves.iter().map(|&mv| rules.plain(&rules.play(state, mv)));
    // Sets are slow where a node has a million moves, and needless if the order is the same.
    if !by_plain().eq(by_fast()) {
        let [by_plain, by_fast]: [FxHashSet<R::Plain>; 2] =
            [by_plain().collect(), by_fast().collect()];
        let differing = by_plain.symmetric_difference(&by_fast).count();
        same("the successors that only one set of rules reaches", &0, &differing)?;
    }

    let (fresh_rules, fresh_state) = R::new(position);
    same(
        "the key from scratch, and the one kept up move by move",
        &fresh_rules.key(&fresh_state),
        &rules.key(state),
    )?;
    let remembered = earlier.iter().rev().take(REMEMBERED).map(|mv| (mv, moves.contains(mv)));
    remembered.chain(moves.iter().map(|mv| (mv, true))).try_for_each(|(&mv, is_legal)| {
        same("a remembered move is legal", &is_legal, &rules.allows(state, mv))
    })
}

fn same<T: PartialEq + Debug>(what: &str, plain: &T, fast: &T) -> Result<(), Discrepancy> {
    if plain == fast {
        return Ok(());
    }
    Err(Discrepancy::new(Verdict::RulesDiffer, format!("{plain:?}"), format!("{fast:?}"))
        .noting(what))
}
