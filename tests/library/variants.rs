//! The gains of a user's own variants.

use std::cell::Cell;
use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use prunecheck::{Check, Gains, Game, Mismatch, Query, Reply, Score, Variants, Verdict};

use crate::games::{Wide, says, wide};
use crate::tic_tac_toe::Board;

const NAIVE: &str = "(naive minimax)";
const PERFECT: &str = "(perfect ordering)";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Habit {
    Prunes,
    Reverses,
    /// It tries first the move that is best by the true values.
    Peeks,
    OffAtDepth(u32),
    OffInNarrowWindows,
}

use Habit::*;

/// Fail-soft negamax.
fn negamax<G: Game>(
    on: &[Habit],
    game: &G,
    depth: u32,
    window: [Score; 2],
    nodes: &Cell<u64>,
) -> Score {
    nodes.set(nodes.get() + 1);
    let mut moves = if depth == 0 { Vec::new() } else { game.moves() };
    if on.contains(&Reverses) {
        moves.reverse();
    }
    let after =
        |on, mv: &G::Move, window, nodes| negamax(on, &game.play(mv), depth - 1, window, nodes);
    let uncounted = Cell::new(0);
    if on.contains(&Peeks) {
        moves.sort_by_cached_key(|mv| after(&[Prunes], mv, [-999, 999], &uncounted));
    }
    let mut best = None;
    for mv in &moves {
        let alpha = best.map_or(window[0], |best: Score| best.max(window[0]));
        if alpha < window[1] || !on.contains(&Prunes) {
            best = best.max(Some(-after(on, mv, [-window[1], -alpha], nodes)));
        }
    }
    best.unwrap_or(game.score() * game.side_to_move().sign())
}

fn search<G: Game>(on: &mut impl AsRef<[Habit]>, game: &G, query: Query) -> Reply<G::Move> {
    let (on, nodes) = (on.as_ref(), Cell::new(0));
    let value = negamax(on, game, query.depth, [query.alpha, query.beta], &nodes);
    let is_off = on.contains(&OffAtDepth(query.depth))
        || (on.contains(&OffInNarrowWindows) && query.beta < Score::MAX);
    Reply::new(value + Score::from(is_off)).nodes(nodes.get())
}

fn check() -> Check<Wide> {
    Check::new(wide(4)).depth(5).negamax().windows().cases(20)
}

fn gains<G: Game<Move: Send + Sync> + Debug + Send + Sync + 'static>(
    check: Check<G>,
    variants: &[(&str, &[Habit])],
) -> Result<Gains, Mismatch<G>> {
    let variants = Variants::named(variants.iter().map(|&(name, on)| (name, on.to_vec())));
    check.gains(variants, Vec::clone, search)
}

/// The nodes of a perfectly ordered uniform tree.
fn knuth_and_moore(width: u64, depth: u32) -> u64 {
    (0..=depth).map(|level| width.pow(level.div_ceil(2)) + width.pow(level / 2) - 1).sum()
}

#[test]
fn the_frame_is_what_no_pruning_and_perfect_ordering_really_take() {
    let all = [("none", &[][..]), ("pruned", &[Prunes]), ("peeks", &[Prunes, Peeks])];
    let gains = gains(check(), &all).unwrap();
    assert_eq!([NAIVE, "none"].map(|row| gains.nodes(row)), [Some(20 * 1365); 2]);
    let fewest = Some(20 * knuth_and_moore(4, 5));
    assert_eq!([PERFECT, "peeks"].map(|row| gains.nodes(row)), [fewest; 2]);
    says(&gains, &["\"peeks\" matters most", "as good as perfect ordering", "*27,300"]);
    says(format!("{gains:#}"), &["Gains in time", "Median nodes by depth"]);
    assert!(gains.agree() && !gains.to_string().contains("Median"));
}

#[test]
fn a_tree_too_large_to_walk_is_estimated() {
    let check = Check::new(wide(20)).depth(6).negamax().cases(1).positions(1);
    let gains = gains(check, &[("pruned", &[Prunes])]).unwrap();
    assert_eq!(gains.nodes(PERFECT), Some(knuth_and_moore(20, 6)));
    says(gains, &["~67,368,421", "~ is estimated"]);
}

#[test]
fn a_small_game_is_measured_on_different_positions() {
    let check = Check::new(Board::default()).negamax().cases(10);
    let whole = gains(check.clone().positions(1), &[("pruned", &[Prunes])]).unwrap();
    assert_eq!(whole.nodes(NAIVE), Some(549_946));
    let boards = check.measured_positions().unwrap();
    assert_eq!(std::collections::HashSet::<Board>::from_iter(boards).len(), 20);
}

#[test]
fn another_order_that_is_no_better_is_noise_and_switches_make_a_ladder() {
    let gains = check().gains(Variants::switches([Prunes, Reverses]), Vec::clone, search).unwrap();
    says(&gains, &["\"+ Prunes\" matters most", "\"+ Reverses\" is within the noise", "(noise)"]);
    let nodes = |row| gains.nodes(row).unwrap();
    assert_ne!(nodes("+ Reverses"), nodes("+ Prunes"));
    assert_eq!(nodes("without Reverses"), nodes("+ Prunes"));
    assert_eq!(nodes("without Prunes"), nodes("all off"));
}

#[test]
fn a_wrong_variant_is_a_finding_and_the_right_ones_keep_their_rows() {
    for (bug, verdict) in [
        (OffAtDepth(5), Verdict::WrongAnswer),
        (OffAtDepth(1), Verdict::WrongAnswer),
        (OffInNarrowWindows, Verdict::WrongBound),
    ] {
        let all = [("right", &[Prunes][..]), ("bad", &[Prunes, bug]), ("worse", &[bug])];
        let found = gains(check(), &all).unwrap_err();
        assert!([Verdict::WrongBound, verdict].contains(&found.verdict().unwrap()), "{found}");
        says(&found, &["in \"bad\"", "replay", "\"worse\" fails its check"]);
        let has_row = |name| found.to_string().lines().any(|line| line.trim().starts_with(name));
        assert_eq!(["right ", "bad ", "worse "].map(has_row), [true, false, false]);
    }
}

#[test]
fn a_variant_that_is_wrong_once_on_a_timed_call_has_no_row() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let result =
        check().gains(Variants::named([("flaky", vec![Prunes])]), Vec::clone, |on, game, query| {
            if CALLS.fetch_add(1, Relaxed) == 7 { Reply::new(999) } else { search(on, game, query) }
        });
    says(result.unwrap_err(), &["wrong-answer in \"flaky\"", "not deterministic"]);
}

#[test]
fn counts_that_cannot_be_trusted_give_no_verdict() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let with = |nodes: fn() -> Option<u64>| {
        let result = check().gains(
            Variants::named([("one", ())]),
            |()| (),
            move |(), game, query| {
                let reply = Reply::new(crate::games::right(game, query));
                nodes().map_or(reply.clone(), |nodes| reply.nodes(nodes))
            },
        );
        let error = result.unwrap_err();
        assert_eq!(error.verdict(), None);
        error
    };
    says(with(|| None), &["no nodes of \"one\" were counted", ".nodes("]);
    says(with(|| Some(1)), &["no nodes of \"one\" were counted"]);
    let kept = || Some(if CALLS.fetch_add(1, Relaxed) < 5 { 900 } else { 7 });
    says(with(kept), &["took 900 nodes, and 7", "keeps a table"]);
    says(gains(check(), &[("a", &[]), ("a", &[])]).unwrap_err(), &["two rows are named \"a\""]);
    says(gains(check(), &[]).unwrap_err(), &["no variant"]);
    says(gains(check().budget(9), &[("a", &[])]).unwrap_err(), &["too large for the reference"]);
}

#[test]
fn a_search_that_shuffles_its_moves_is_measured_with_a_note() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let new =
        |(): &()| [&[Prunes][..], &[Prunes, Reverses]][CALLS.fetch_add(1, Relaxed) as usize % 2];
    let run = |check: Check<_>| check.gains(Variants::named([("mine", ())]), new, search);
    says(run(check()).unwrap(), &["\"mine\" vary from run to run", "So short a check"]);
    #[cfg(feature = "report")]
    says(run(check().baseline("tests/library/stored-gains.json")).unwrap_err(), &["a fixed seed"]);
}

/// The stored file also pins the positions that a seed draws. Never edit it.
#[cfg(feature = "report")]
#[test]
fn a_stored_baseline_fails_a_rise_and_refuses_what_it_cannot_judge() {
    let check = || check().baseline("tests/library/stored-gains.json");
    let same = gains(check(), &[("mine", &[Prunes]), ("new", &[])]).unwrap();
    says(same, &["No row takes more nodes", "Not in the baseline: \"new\""]);
    gains(check(), &[("mine", &[Prunes, Peeks])]).unwrap();

    let risen = gains(check(), &[("mine", &[])]).unwrap_err();
    assert_eq!(risen.verdict(), Some(Verdict::LostPruning));
    says(risen, &["\"mine\" took", "now takes 27,300"]);
    for (result, why) in [
        (gains(check().seed(1), &[("mine", &[Prunes])]), "other positions"),
        (gains(check(), &[("renamed", &[])]), "this run lacks: \"mine\""),
        (gains(check().baseline("absent.json"), &[("mine", &[])]), "cannot be read"),
        (gains(check().baseline("tests/reports/gains.json"), &[("mine", &[])]), "of your own"),
    ] {
        says(result.unwrap_err(), &["no verdict", why]);
    }
}

#[cfg(feature = "report")]
#[test]
fn a_baseline_knows_a_row_by_the_switches_that_are_on() {
    let folder = tempfile::tempdir().unwrap();
    let run = |check: Check<_>, switches: &[Habit]| {
        check.positions(3).gains(Variants::switches(switches.to_vec()), Vec::clone, search)
    };
    run(check().save_to(folder.path()), &[Prunes, Reverses]).unwrap();
    let against = || check().baseline(folder.path().join("gains-Wide.json"));
    says(run(against(), &[Reverses, Prunes]).unwrap(), &["No row takes more"]);
    says(run(against(), &[Reverses]).unwrap_err(), &["no verdict", "\"+ Prunes\""]);
}
