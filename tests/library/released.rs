//! The released interface, item by item. If this file stops compiling, so do users' programs:
//! add to it, and never change what is here.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use prunecheck::{
    Budget, Check, Gains, Game, Hints, Limited, Mismatch, Passed, Query, Reply, Score, Searched,
    Side, Solution, Stats, Stopped, Technique, Techniques, Verdict, alphabeta, gains, memo,
    minimax,
};

use crate::Endless;

fn is_plain_data<T: Copy + Debug + Eq + Send + Sync + 'static>() {}
fn is_a_key<T: Clone + Debug + Eq + Hash>() {}
fn prints<T: Debug + Display>() {}
fn is_an_error<T: Error + Send + Sync + 'static>() {}

/// Compiles only while the solvers and `Check` ask no more of a game than they did.
fn asks_no_more<Bare, Shown, Keyed, Hinted, Both>()
where
    Bare: Game,
    Shown: Game + Debug,
    Keyed: Game + Eq + Hash,
    Hinted: Hints + Debug,
    Both: Hints + Eq + Hash,
{
    let _: fn(&Bare, Budget) -> Result<Searched, Stopped> = minimax;
    let _: fn(&Keyed, Budget) -> Result<Searched, Stopped> = memo;
    let _: fn(&Both, Techniques, Budget) -> Result<_, Stopped> = alphabeta;
    let _: fn(&[Both], Budget) -> Gains = gains;
    let _: fn(Bare, u32) -> Limited<Bare> = Limited::new;

    let _: fn(Shown) -> Check<Shown> = Check::new;
    let _: [fn(_, u64) -> Check<Shown>; 3] = [Check::seed, Check::cases, Check::budget];
    let _: fn(_, u32) -> Check<Shown> = Check::depth;
    let _: [fn(_) -> Check<Shown>; 2] = [Check::windows, Check::negamax];
    let _: fn(_) -> Check<Hinted> = Check::expect_table;
    let _: fn(&Check<Hinted>) -> Result<Passed, Mismatch<Hinted>> = Check::hints;
    let _ = |check: &Check<Shown>| check.run(|_: &Shown, _: Query| 0);

    let _: fn(&Mismatch<Bare>) -> Option<Verdict> = Mismatch::verdict;
    let _: fn(&Mismatch<Bare>) -> &Bare = Mismatch::position;
    let _: fn(&Mismatch<Bare>) -> &[Bare::Move] = Mismatch::moves;
    let _: fn(&Mismatch<Bare>) -> Option<u32> = Mismatch::depth;

    let _: fn(&Hinted) -> Option<u64> = Hints::key;
    let _: fn(&Hinted) -> Score = Hints::banked;
    let _: fn(&Hinted) -> RangeInclusive<Score> = Hints::bounds;
    let _: fn(&Hinted, &mut Vec<Hinted::Move>) = Hints::order;
}

#[test]
fn a_check_takes_a_borrowing_solver_and_reports_through_the_released_fields() {
    asks_no_more::<Endless, Endless, Endless, Endless, Endless>();
    is_plain_data::<(Query, Passed, Searched, Stats, Side, Verdict)>();
    is_plain_data::<(Stopped, Technique, Techniques)>();
    is_a_key::<(Side, Verdict, Technique, Techniques, Limited<Endless>)>();
    is_an_error::<Stopped>();
    is_an_error::<Mismatch<Endless>>();
    prints::<Gains>();
    prints::<Side>();
    prints::<Techniques>();
    prints::<Verdict>();

    // Neither `Send` nor `'static`.
    let depths = std::rc::Rc::new(std::cell::RefCell::new(HashSet::<u32>::new()));
    let check = Check::new(Endless::default()).depth(2).cases(50);
    let passed = check.clone().run(|game, query| {
        let Query { depth, alpha, beta, .. } = query;
        assert_eq!((alpha, beta), (-i32::MAX, i32::MAX));
        depths.borrow_mut().insert(depth);
        let game = Limited::new(game.clone(), depth);
        let solution = alphabeta(&game, Techniques::NONE, Budget::UNLIMITED).unwrap();
        Reply::new(solution.value).best(solution.best_move().copied()).nodes(1_u64)
    });
    let Passed { compared, skipped, .. } = passed.unwrap();
    assert_eq!((compared, skipped), (50_u64, 0_u64));
    assert_eq!(*depths.borrow(), HashSet::from([1, 2]));
    assert_eq!(Reply::<i32>::from(3), Reply::new(3));
}

#[test]
fn the_solvers_take_constant_budgets_and_report_through_the_released_fields() {
    static RAISED: AtomicBool = AtomicBool::new(true);
    const AMPLE: Budget = Budget::nodes(99).within(Duration::MAX);
    const STOPPED: Budget = Budget::UNLIMITED.until(&RAISED);
    const SOME: Techniques =
        Techniques::of(&[Technique::Table]).with(Technique::Bounds).without(Technique::Table);
    const SIGN: Score = Side::Second.sign();

    let game = Limited::new(Endless::default(), 1);
    let Searched { value, stats, .. } = minimax(&game, AMPLE).unwrap();
    let Stats { nodes, leaves, cutoffs, first_move_cutoffs, table_hits, .. } = stats;
    assert_eq!((value, nodes, leaves), (-7_i32, 4_u64, 3_u64));
    assert_eq!([cutoffs, first_move_cutoffs, table_hits], [0_u64; 3]);
    let Solution { value, line, stats: mut total, .. } = alphabeta(&game, SOME, AMPLE).unwrap();
    total += Stats::default();
    assert_eq!((value, line), (-7, vec![2]));
    assert!(gains(std::slice::from_ref(&game), AMPLE).clone().agree());

    assert_eq!(memo(&game, STOPPED), Err(Stopped::Interrupted));
    assert_eq!(memo(&game, Budget::nodes(1)), Err(Stopped::Nodes));
    assert_eq!(memo(&game, AMPLE.within(Duration::ZERO)), Err(Stopped::Time));
    assert_eq!(minimax(&Endless::default(), Budget::UNLIMITED), Err(Stopped::Depth));
    assert!(SOME.contains(Technique::Bounds) && SOME.iter().collect::<Techniques>() == SOME);
    assert!(SIGN == -1 && Side::default() == Side::First && Side::First < !Side::First);
}

#[test]
fn verdicts_and_techniques_keep_their_names() {
    use Technique::*;
    use Verdict::*;
    for (verdict, name) in [
        (WrongAnswer, "wrong-answer"),
        (WrongMove, "wrong-move"),
        (WrongBound, "wrong-bound"),
        (LostPruning, "lost-pruning"),
        (Panic, "panic"),
        (KeyLaw, "key-law"),
        (BoundsLaw, "bounds-law"),
        (OrderLaw, "order-law"),
        (RulesDiffer, "rules-differ"),
        (UnsoundTechnique, "unsound-technique"),
        (Inconsistent, "inconsistent"),
        (BadOutput, "bad-output"),
        (RuntimeError, "runtime-error"),
        (TimeLimit, "time-limit"),
        (OutputLimit, "output-limit"),
        (MemoryLimit, "memory-limit"),
        (OwnFault, "prunecheck-fault"),
    ] {
        assert_eq!(verdict.name(), name);
    }
    for (technique, name) in [
        (Ordering, "ordering"),
        (Bounds, "bounds"),
        (Table, "table"),
        (History, "history"),
        (NullWindows, "null windows"),
        (Deepening, "deepening"),
        (Stages, "stages"),
        (ClosedForm, "closed form"),
        (Futility, "futility"),
        (Dominance, "dominance"),
    ] {
        assert!(technique.name() == name && Techniques::ALL.contains(technique));
    }
}
