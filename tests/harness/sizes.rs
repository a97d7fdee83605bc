//! A fault at the top of any range is caught, and a program that is only slow there is not accused.

use std::sync::Mutex;
use std::time::Duration;

use prunecheck::internal::campaign::Campaign;
use prunecheck::internal::cases::{Case, Generator, LIGHT};
use prunecheck::internal::contest::program::{Program, Runner};
use prunecheck::internal::contest::{AnyCase, Format, Layout, any_game};
use prunecheck::internal::games::three_kingdom::Move;
use prunecheck::internal::games::{ThreeKingdom, Tree, TriangleWar};
use prunecheck::internal::process::Finished;
use prunecheck::{Game, Score, Side, Verdict};

use crate::pretend::{AMPLE, Pretend, run, run_on};

fn size(case: &impl Format, name: &str) -> u64 {
    case.dimensions().into_iter().find(|&(other, _)| other == name).unwrap().1
}

/// Within a tenth of the default number of cases.
fn is_caught<P: Format>(program: Pretend<P>) -> bool {
    run_on(&*any_game::<P>().for_program(1), &program.program(), 2000, Duration::ZERO)
        .finding
        .is_some()
}

#[test]
fn a_fault_at_a_limit_of_three_kingdom_is_caught() {
    let faults: [fn(&ThreeKingdom) -> bool; 5] = [
        |case| case.turns == 10 && case.is_full(),
        |case| case.turns == 9 && case.is_full(),
        |case| case.turns == 10 && case.board.columns == 1 && case.board.rows == 5,
        |case| case.moves().len() > 140,
        |case| case.turns > 1 && case.play(&Move::Pass).moves().len() > 128,
    ];
    for (number, holds) in faults.into_iter().enumerate() {
        assert!(is_caught(Pretend::wrong_where(holds)), "fault {number}");
    }
}

#[test]
fn a_fault_at_the_limit_of_triangle_war_is_caught() {
    let six_moves_and_a_triangle =
        |game: &TriangleWar| game.played.len() == 6 && game.position().owned == [0, 1];
    assert!(is_caught(Pretend::wrong_where(six_moves_and_a_triangle)));
}

/// Minimax with a cache, that sees only the first `moves` at a node, `plies` and `nodes`.
fn cramped(tree: &Tree, [moves, plies, nodes]: [usize; 3], cache: &mut [Option<Score>]) -> Score {
    if plies == 0 || tree.at >= nodes {
        return 0;
    }
    let value = cache[tree.at].unwrap_or_else(|| {
        let children = tree.moves().into_iter().take(moves);
        let values =
            children.map(|child| cramped(&tree.play(&child), [moves, plies - 1, nodes], cache));
        let best = if tree.side_to_move() == Side::First { values.max() } else { values.min() };
        best.unwrap_or(tree.score())
    });
    *cache[tree.at].insert(value)
}

#[test]
fn an_array_that_is_just_too_short_for_a_tree_is_caught_by_its_answers() {
    let program =
        |room| Pretend::quick(move |tree: &Tree, _| cramped(tree, room, &mut [None; 10_000]));
    assert!(!is_caught(program([9999, 101, 10_000])));
    for room in [[8192, 101, 10_000], [9999, 100, 10_000], [9999, 101, 9999]] {
        assert!(is_caught(program(room)), "{room:?}");
    }
}

#[test]
fn a_fault_past_some_size_is_shrunk_to_that_size() {
    for (dimension, most) in [("nodes", 255), ("plies", 64), ("moves at a node", 127)] {
        let program = Pretend::wrong_where(|tree: &Tree| size(tree, dimension) > most);
        let finding = run(&program.program(), 1000).finding.unwrap();
        assert_eq!(size(finding.input[0].get::<Tree>(), dimension), most + 1);
    }
}

fn naive<P: Format>(case: &P) -> Duration {
    Duration::from_micros(case.cost())
}

#[test]
fn a_slow_program_is_tested_as_far_as_it_can_go_and_is_not_accused() {
    let ran = run(&Pretend::<TriangleWar>::right_in(naive).program(), 1500);
    assert!(ran.finding.is_none());
    // Nine edges take it one second, and ten take ten.
    assert_eq!((ran.coverage.compared, ran.coverage.full_depth), (1500, Some(9)));
    assert!((1..=3).contains(&ran.coverage.timed_out), "{:?}", ran.coverage);

    let mut slow_and_wrong = Pretend::wrong_where(|game: &TriangleWar| game.edges_left() == 9);
    slow_and_wrong.time = naive;
    assert!(is_caught(slow_and_wrong));
}

#[test]
fn a_program_that_is_quadratic_in_its_input_is_not_accused() {
    let times: [fn(&Tree) -> Duration; 2] = [
        |tree| Duration::from_nanos(100 * size(tree, "nodes").pow(2)),
        |tree| Duration::from_nanos(100 * size(tree, "moves at a node").pow(2)),
    ];
    for time in times {
        let ran = run(&Pretend::right_in(time).program(), 600);
        assert!(ran.finding.is_none() && ran.coverage.timed_out > 0, "{:?}", ran.finding);
    }
}

#[test]
fn a_hang_at_a_limit_is_a_time_limit() {
    let hangs =
        |game: &TriangleWar| Duration::from_secs(if game.edges_left() == 12 { 99 } else { 0 });
    let finding = run(&Pretend::right_in(hangs).program(), 500).finding;
    assert_eq!(finding.unwrap().failure.verdict, Verdict::TimeLimit);
}

#[test]
fn small_cases_come_first() {
    let runs = Mutex::default();
    let mut program = Pretend::<Tree>::wrong_where(|_| false);
    program.runs = Some(&runs);
    run(&program.program(), 500);
    let sent = runs.lock().unwrap().concat();
    assert!(sent[..300].iter().all(|tree| tree.cost() <= LIGHT && size(tree, "nodes") < 200));
    assert!(sent.iter().any(Tree::is_full));
}

#[test]
fn a_named_profile_is_sent_as_it_is_though_some_of_it_times_out() {
    let one_in_four = |game: &TriangleWar| {
        let is_slow = game.edges_left() >= 11 && game.played[0].index().is_multiple_of(4);
        Duration::from_millis(if is_slow { 9000 } else { 300 })
    };
    let (runs, mut pretend) = (Mutex::default(), Pretend::right_in(one_in_four));
    pretend.runs = Some(&runs);
    let mut program = pretend.program();
    program.persist();
    let ran = run_on(
        &|index| AnyCase::new(Generator::<TriangleWar>::hard(1).case(index)),
        &program,
        60,
        AMPLE,
    );
    assert!(ran.finding.is_none() && ran.coverage.timed_out > 5);
    let sent = runs.lock().unwrap().concat();
    assert!((0..60).all(|index| sent.contains(&Generator::hard(1).case(index))));
}

#[test]
fn one_seed_gives_one_finding_at_any_speed_and_in_few_runs() {
    let findings = [1, 20, 300, 1100].map(|start_up| {
        let runs = Mutex::default();
        let mut pretend = Pretend::wrong_where(|case: &ThreeKingdom| {
            case.turns > 1 && case.soldiers.len() > 2 && case.score() % 7 == 3
        });
        (pretend.start_up, pretend.runs) = (Duration::from_millis(start_up), Some(&runs));
        let finding = run(&pretend.program(), 2000).finding.unwrap();
        let runs = runs.lock().unwrap().len();
        assert!(runs <= 20, "{runs} runs");
        (finding.index, finding.input, finding.failure)
    });
    assert!(findings.iter().all(|finding| *finding == findings[0]), "{findings:?}");
}

/// A right program, but for the time that a run takes, by its number of cases.
struct Timed(fn(usize) -> Duration);

impl Runner for Timed {
    fn run(&self, cases: &[AnyCase], layout: &Layout, limit: Duration) -> Result<Finished, String> {
        let mut pretend = Pretend::<Tree>::right_in(|_| Duration::ZERO);
        pretend.start_up = self.0(cases.len());
        pretend.run(cases, layout, limit)
    }
}

#[test]
fn cases_that_time_out_only_together_are_a_hang_unless_their_times_add_up_or_multiply() {
    let times: [(Timed, bool); 5] = [
        (Timed(|cases| Duration::from_millis(if cases > 1 { 999_999 } else { 1200 })), true),
        (Timed(|cases| Duration::from_millis(if cases > 500 { 999_999 } else { 20 })), true),
        (Timed(|cases| Duration::from_millis(1100 * cases as u64)), false),
        (Timed(|cases| Duration::from_millis(1000 + 300 * cases as u64)), false),
        (Timed(|cases| Duration::from_micros(20 * (cases as u64).pow(2))), false),
    ];
    for (number, (time, is_a_hang)) in times.into_iter().enumerate() {
        let (program, mut finding) =
            (Program::new(any_game::<Tree>(), &time, Duration::from_secs(2)), None);
        let campaign = Campaign { shrink_time: Duration::ZERO, ..Campaign::of(2000) };
        campaign.run(&|index| program.game.case(1, index % 100), &program, &mut finding);
        assert_eq!(finding.is_some(), is_a_hang, "program {number}");
    }
}
