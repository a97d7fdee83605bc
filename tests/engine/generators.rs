use prunecheck::internal::cases::{Case, Generator, LARGEST, LIGHT};
use prunecheck::internal::contest::{CaseFile, Format};
use prunecheck::internal::games::ThreeKingdom;

crate::for_each_game!(
    default_cases_keep_to_the_statement,
    boundary_cases_keep_to_the_statement,
    the_largest_cases_keep_to_the_statement_and_reach_all_its_limits_at_once,
    a_seed_always_gives_the_same_cases
);

fn cases<P: Format>(indices: std::ops::Range<u64>) -> CaseFile<P> {
    CaseFile::plain(indices.map(|index| Generator::mixed(7).case(index)).collect())
}

fn default_cases_keep_to_the_statement<P: Format>() {
    let file = cases::<P>(0..1200);
    assert_eq!(CaseFile::read_strictly(file.write().as_bytes()), Ok(file));
}

fn the_largest_cases_keep_to_the_statement_and_reach_all_its_limits_at_once<P: Format>() {
    let generator = Generator::<P>::of_profile(7, LARGEST).unwrap();
    let file = CaseFile::plain((0..130).map(|index| generator.case(index)).collect());
    assert_eq!(CaseFile::read_strictly(file.write().as_bytes()).as_ref(), Ok(&file));
    let at_the_limits = |case: &&P| case.is_full() && case.dimensions().starts_with(P::LIMITS);
    assert!(file.cases.iter().filter(at_the_limits).count() >= 5);
}

fn boundary_cases_keep_to_the_statement<P: Format>() {
    assert!(CaseFile::<P>::read_strictly(P::BOUNDARIES.as_bytes()).unwrap().cases.len() > 5);
}

/// A new version of `rand` may sample differently, and would silently change what a seed means.
fn a_seed_always_gives_the_same_cases<P: Format>() {
    let digest = prunecheck::internal::core::digest(&cases::<P>(700..900).write());
    insta::assert_snapshot!(
        format!("seed-{}", P::NAME),
        format!("{}{digest:016x}", cases::<P>(0..1).write())
    );
}

#[test]
fn three_kingdom_reaches_all_its_limits_at_once_in_a_case_that_any_program_can_solve() {
    let at_the_limits = |case: &&ThreeKingdom| {
        (case.board.cells().count(), case.turns, case.soldiers.len()) == (25, 10, 6)
            && case.cost() <= LIGHT
    };
    assert!(cases::<ThreeKingdom>(0..2000).cases.iter().filter(at_the_limits).count() >= 3);
}

#[test]
fn three_kingdom_cases_fill_the_usual_ranges_and_start_small() {
    let cases = cases::<ThreeKingdom>(0..3000).cases;
    let strengths =
        || cases.iter().flat_map(|case| case.soldiers.iter().map(|soldier| soldier.strength));
    let paces = || cases.iter().flat_map(|case| case.paces);
    assert_eq!((strengths().min(), strengths().max()), (Some(1), Some(1000)));
    assert_eq!((paces().min(), paces().max()), (Some(1), Some(8)));
    assert!(cases.iter().any(|case| case.turns == 10 && case.soldiers.len() == 6));
    assert!(cases[..20].iter().all(|case| case.board.cells().count() <= 16));
}
