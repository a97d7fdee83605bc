//! A known fault is named, and a fault outside the catalogue is not.

use std::time::Duration;

use prunecheck::internal::campaign::{Campaign, Failing};
use prunecheck::internal::cases::{Case, Generator};
use prunecheck::internal::contest::program::{Program, Runner, giving};
use prunecheck::internal::contest::{AnyCase, Layout, any_game, judge_values, typed};
use prunecheck::internal::core::{Discrepancy, Meter};
use prunecheck::internal::explain::Diagnosis;
use prunecheck::internal::faults::diagnose;
use prunecheck::internal::games::ThreeKingdom;
use prunecheck::internal::games::three_kingdom::{Kind, catalogue};
use prunecheck::internal::process::Finished;
use prunecheck::{Budget, Score, Verdict};

use crate::pretend::Pretend;

/// A program that misreads each case, and then solves it rightly.
struct Misreads(fn(&mut ThreeKingdom));

impl Runner for Misreads {
    fn run(&self, cases: &[AnyCase], layout: &Layout, _: Duration) -> Result<Finished, String> {
        let mut misread = typed::<ThreeKingdom>(cases);
        misread.iter_mut().for_each(self.0);
        let misread = Vec::from_iter(misread.into_iter().map(AnyCase::new));
        Ok(giving(judge_values(&misread, Budget::UNLIMITED), cases, layout, Duration::ZERO))
    }
}

fn program(runner: &dyn Runner) -> Program<'_> {
    Program::new(any_game::<ThreeKingdom>(), runner, Duration::from_secs(2))
}

fn diagnosis(runner: impl Runner) -> Diagnosis {
    let (program, mut finding) = (program(&runner), None);
    Campaign::of(5000).run(
        &|index| program.game.case(1, index).lightened(3000),
        &program,
        &mut finding,
    );
    diagnose(&program, &finding.unwrap(), &catalogue(), Budget::UNLIMITED)
}

#[test]
fn a_catalogued_fault_is_named_with_the_evidence() {
    let catalogue = catalogue();
    for name in ["rider-climbs", "attack-is-forced"] {
        let fault = catalogue.iter().find(|fault| fault.name == name).unwrap();
        let diagnosis = diagnosis(fault.stand_ins().next().unwrap());
        assert_eq!(diagnosis.matches, [name]);
        assert!(diagnosis.notes[0].text.contains("of which it gets wrong"));
    }
}

#[test]
fn an_unknown_fault_gets_no_name() {
    let diagnosis = diagnosis(Misreads(|case| case.paces[Kind::Rider as usize] += 1));
    assert_eq!(diagnosis.matches, [""; 0]);
    assert!(diagnosis.notes[0].text.contains("no known fault"), "{diagnosis:?}");
}

#[test]
fn a_fault_that_is_only_like_a_known_one_gets_no_name() {
    let swaps_paces_at_times = |case: &mut ThreeKingdom| {
        if case.soldiers.len() < 4 {
            case.paces.swap(1, 2);
        }
    };
    assert_eq!(diagnosis(Misreads(swaps_paces_at_times)).matches, [""; 0]);
}

#[test]
fn a_finding_gives_way_to_a_simpler_one_with_another_cause_only_if_that_is_wanted() {
    let wrong_on_the_smallest_and_largest_boards = Misreads(|case| {
        case.soldiers[0].strength += i32::from(matches!(case.board.cells().count(), 2 | 25));
    });
    let mut program = program(&wrong_on_the_smallest_and_largest_boards);
    let campaign = Campaign { shrink_time: Duration::from_secs(3600), ..Campaign::of(100) };
    for (prefers_simplest, cells) in [(true, 2), (false, 25)] {
        program.prefers_simplest = prefers_simplest;
        let mut finding = None;
        campaign.run(
            &|index| AnyCase::new(Generator::<ThreeKingdom>::hard(1).case(index)).lightened(1),
            &program,
            &mut finding,
        );
        let Failing { original, input, .. } = finding.unwrap();
        assert_eq!(
            [original, input].map(|cases| cases[0].get::<ThreeKingdom>().board.cells().count()),
            [cells; 2]
        );
    }
}

#[test]
fn a_fault_is_not_named_for_a_case_that_it_was_not_seen_to_answer() {
    let catalogue = catalogue();
    let fault = catalogue.iter().find(|fault| fault.name == "overkill-counts").unwrap();
    let stand_in = fault.stand_ins().next().unwrap();
    // It has that fault, and another that shows only where the fault's own search cannot follow.
    let answer = |case: &ThreeKingdom, right: Score| {
        if case.cost() > 1 << 40 {
            return right + 1;
        }
        let case = AnyCase::new(case.clone());
        stand_in.value(&case, &mut Meter::new(Budget::nodes(50_000_000))).unwrap_or(right)
    };
    let pretend = Pretend::quick(answer);
    let program = pretend.program();
    let diagnosis_of = |input: Vec<AnyCase>| {
        let finding = Failing::as_seen(input, Discrepancy::new(Verdict::WrongAnswer, 0, 1));
        diagnose(&program, &finding, std::slice::from_ref(fault), Budget::UNLIMITED).matches
    };
    let duel = program.game.read(b"1 2 1  0 0  2 1 1 1  1 1 0 3 0  1 2 1 2 0");
    assert_eq!(diagnosis_of(duel.unwrap()), [fault.name]);
    let hardest = (0..20).map(|index| Generator::<ThreeKingdom>::hard(1).case(index));
    assert_eq!(
        diagnosis_of(Vec::from_iter(hardest.max_by_key(Case::cost).map(AnyCase::new))),
        [""; 0]
    );
}
