use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use prunecheck::internal::builtin::rules_agree;
use prunecheck::internal::campaign::{line_achieves, window_holds, windows_around};
use prunecheck::internal::cases::{Generator, Tuned, lightened};
use prunecheck::internal::contest::{CaseFile, Format};
use prunecheck::internal::core::{Budget, Window, seen_by, stream};
use prunecheck::internal::reference::count_tree;
use prunecheck::internal::search::{
    FastRules, MoveList, OnFastRules, SpareCores, Stage, Technique, Techniques,
};
use prunecheck::{Game, memo, minimax};
use rand::RngExt;

crate::for_each_game!(
    the_references_agree_and_count_the_same_tree,
    alphabeta_finds_the_value_and_a_line_that_achieves_it,
    no_technique_window_or_table_size_breaks_the_contract,
    many_threads_on_a_tiny_table_change_no_value_and_no_line,
    threads_agree_with_one_on_long_searches,
    a_dropped_move_is_worth_no_more_than_its_bound,
    a_table_kept_from_similar_cases_changes_nothing,
    plain_and_fast_rules_agree,
    twins_have_the_same_value,
    a_written_case_reads_back_the_same,
    every_shrink_step_is_legal_and_smaller,
);

const BUDGET: Budget = Budget::nodes(3_000_000);

/// Tests cases of every profile, the oversize ones too, each with a seed for further choices.
fn check<P: Format>(cases: u32, cost: u64, test: impl Fn(P, u64)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    };
    let strategy = (0..P::PROFILES.len(), 0..600_u64, any::<u64>()).prop_filter_map(
        "too slow",
        move |(profile, index, seed)| {
            let name = P::PROFILES[profile].name;
            let case = (name != "hard")
                .then(|| Generator::<P>::of_profile(seed, name).unwrap().case(index))?;
            Some((lightened(case, cost), seed))
        },
    );
    let result = TestRunner::new(config).run(&strategy, |(case, seed)| {
        test(case, seed);
        Ok(())
    });
    result.unwrap();
}

fn value<P: Format>(case: &P) -> i32 {
    memo(&case.position(), BUDGET).unwrap().value
}

fn the_references_agree_and_count_the_same_tree<P: Format>() {
    check(100, 2000, |case: P, _| {
        let position = case.position();
        let naive = minimax(&position, BUDGET).unwrap();
        let (rules, state) = P::Fast::new(&position);
        assert_eq!(minimax(&OnFastRules(&rules, state), BUDGET), Ok(naive));
        assert_eq!(value(&case), naive.value);
        assert_eq!(count_tree(&position, BUDGET), Ok(naive.stats));
    });
}

fn alphabeta_finds_the_value_and_a_line_that_achieves_it<P: Format>() {
    check(200, 20_000, |case: P, _| {
        let position = case.position();
        let solution = Tuned::<P>::default().solve(&position, BUDGET).unwrap();
        assert_eq!(solution.value, value(&case));
        line_achieves(&position, &solution.line, solution.value).unwrap();
        let after =
            solution.best_move().map(|best| memo(&position.play(best), BUDGET).unwrap().value);
        assert_eq!(after, (!position.moves().is_empty()).then_some(solution.value));
    });
}

fn no_technique_window_or_table_size_breaks_the_contract<P: Format>() {
    check(200, 20_000, |case: P, seed| {
        let (value, mut random) = (value(&case), stream(seed, 0));
        let techniques = Techniques::ALL.iter().filter(|_| random.random()).collect();
        let mut solver = Tuned::<P>::with_table(techniques, 1 << random.random_range(0..16));
        for window in windows_around(value, &mut random).into_iter().chain([Window::FULL]) {
            let result = solver.value(&case.position(), window, BUDGET).unwrap().value;
            window_holds(window, result, value).unwrap();
        }
    });
}

/// Eight threads, however short the search is.
fn many_threads_on_a_tiny_table_change_no_value_and_no_line<P: Format>() {
    let mut spare = SpareCores::new(7);
    spare.nodes_alone = 0;
    check(60, 20_000, |case: P, seed| {
        let (position, value, mut random) = (case.position(), value(&case), stream(seed, 0));
        let techniques =
            Techniques::ALL.iter().filter(|&it| it == Technique::Table || random.random());
        let mut solver =
            Tuned::<P>::with_table(techniques.collect(), 1 << random.random_range(0..12));
        let together = solver.solve_on(&spare, &position, BUDGET).unwrap();
        let alone = Tuned::<P>::default().solve(&position, BUDGET).unwrap();
        assert_eq!((together.value, together.line), (value, alone.line));
        for window in windows_around(value, &mut random) {
            let result = solver.value_on(&spare, &position, window, BUDGET).unwrap().value;
            window_holds(window, result, value).unwrap();
        }
    });
}

/// Only in a long search do threads put moves off, abandon nodes and regroup to grow the table.
fn threads_agree_with_one_on_long_searches<P: Format>() {
    let (spare, mut long) = (SpareCores::new(5), 0);
    let kinds = [("hard", Techniques::ALL), ("largest", [Technique::Table].into_iter().collect())];
    for (index, (profile, techniques)) in (0..400).zip(kinds.into_iter().cycle()) {
        let position = Generator::<P>::of_profile(1, profile).unwrap().case(index).position();
        let solver = || Tuned::<P>::with_table(techniques, 1 << (10 + index % 11));
        let alone = solver().value(&position, Window::FULL, Budget::nodes(200_000));
        if let Some(alone) = alone.ok().filter(|it| it.stats.nodes > 2 * spare.nodes_alone) {
            let together = solver().value_on(&spare, &position, Window::FULL, Budget::UNLIMITED);
            assert_eq!(together.unwrap().value, alone.value, "case {index}");
            long += 1;
        }
        if long == 12 {
            return;
        }
    }
    panic!("only {long} searches were long");
}

/// A move that is wrongly dropped changes a value only where it is the one best move.
fn a_dropped_move_is_worth_no_more_than_its_bound<P: Format>() {
    check(300, 5000, |case: P, _| {
        let (rules, state) = P::Fast::new(&case.position());
        let moves = rules.moves(&state);
        let worth = |&mv| {
            let next = rules.plain(&rules.play(&state, mv));
            seen_by(rules.side(&state), memo(&next, BUDGET).unwrap().value)
        };
        let worths: Vec<i64> = moves.iter().map(worth).collect();
        for floor in worths.iter().flat_map(|&worth| [worth - 1, worth]) {
            let mut kept = MoveList::default();
            let bounds =
                Stage::ALL.map(|stage| rules.generate(&state, stage, Some(floor), &mut kept));
            let bound = bounds.into_iter().max().flatten();
            assert!(bound <= Some(floor));
            for (&mv, &worth) in moves.iter().zip(&worths) {
                assert!(Some(worth) <= bound || kept.codes().any(|kept| kept == mv));
            }
        }
    });
}

fn a_table_kept_from_similar_cases_changes_nothing<P: Format>() {
    check(40, 2000, |case: P, seed| {
        let (mut solver, mut random) = (Tuned::<P>::default(), stream(seed, 0));
        for _ in 0..8 {
            let similar = case.varied(&mut random);
            assert_eq!(
                solver.value(&similar.position(), Window::FULL, BUDGET).unwrap().value,
                value(&similar)
            );
        }
    });
}

fn plain_and_fast_rules_agree<P: Format>() {
    check(300, u64::MAX, |case: P, seed| {
        let mut random = stream(seed, 0);
        rules_agree::<P::Fast>(&case.position(), |moves| random.random_range(0..moves)).unwrap();
    });
}

fn twins_have_the_same_value<P: Format>() {
    check(60, 2000, |case: P, _| {
        let values: Vec<i32> = case.twins().iter().map(value).collect();
        assert!(!values.is_empty() && values.iter().all(|&twin| twin == value(&case)));
    });
}

fn a_written_case_reads_back_the_same<P: Format>() {
    check(100, u64::MAX, |case: P, _| {
        let file = CaseFile::plain(vec![case.clone(), case]);
        assert_eq!(crate::read::<P>(&file.write()), file.cases);
    });
}

fn every_shrink_step_is_legal_and_smaller<P: Format>() {
    check(40, 2000, |case: P, seed| {
        let fair =
            CaseFile::<P>::read_strictly(CaseFile::plain(vec![case.clone()]).write().as_bytes())
                .is_ok();
        let mut steps: Vec<P> = case.smaller().take(100).collect();
        assert!(steps.iter().all(|step| step.size() < case.size()));
        steps.extend((0..10).map(|index| case.varied(&mut stream(seed, index))));
        let file = CaseFile::plain(steps);
        assert_eq!(crate::read::<P>(&file.write()), file.cases);
        assert!(!fair || CaseFile::<P>::read_strictly(file.write().as_bytes()).is_ok());
    });
}
