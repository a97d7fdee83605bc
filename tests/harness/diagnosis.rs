//! A known fault is named, and a fault outside the catalogue is not.

use std::time::Duration;

use prunecheck::campaign::{Campaign, Discrepancy, Finding};
use prunecheck::cases::{Case, Drawing, Generator, Solver, lightened};
use prunecheck::catalogue::three_kingdom::catalogue;
use prunecheck::catalogue::{Diagnosis, diagnose};
use prunecheck::contest::program::{Program, Run, Runner};
use prunecheck::contest::{CaseFile, Layout, Source, judge_value};
use prunecheck::games::three_kingdom::Kind;
use prunecheck::games::{ThreeKingdom, Tree};
use prunecheck::{Budget, Game, Score, Side, Verdict};

use crate::pretend::{Pretend, run};

/// A program that misreads each case, and then solves it rightly.
struct Misreads(fn(&mut ThreeKingdom));

impl Runner<ThreeKingdom> for Misreads {
    fn run(&self, cases: &[ThreeKingdom], _: &Layout, _: Duration) -> Result<Run, String> {
        let mut solver = Solver::<ThreeKingdom>::default();
        let value = |mut case| {
            self.0(&mut case);
            judge_value(&mut solver, &case, Budget::UNLIMITED).unwrap()
        };
        Ok(Run::giving(Some(cases.iter().cloned().map(value).collect()), Duration::ZERO))
    }
}

fn diagnosis(runner: impl Runner<ThreeKingdom>) -> Diagnosis {
    let program = Program::new(runner, Duration::from_secs(2));
    let (generator, mut finding) = (Generator::mixed(1), None);
    Campaign::of(5000).run(&|index| lightened(generator.case(index), 3000), &program, &mut finding);
    diagnose(&program, &finding.unwrap(), &catalogue(), Budget::UNLIMITED)
}

#[test]
fn a_catalogued_fault_is_named_with_the_evidence() {
    let catalogue = catalogue();
    for name in ["rider-climbs", "attack-is-forced"] {
        let fault = catalogue.iter().find(|fault| fault.name == name).unwrap();
        let diagnosis = diagnosis(fault.stand_ins().next().unwrap());
        assert_eq!(diagnosis.matches, [name]);
        assert!(diagnosis.remarks[0].contains("of which it gets wrong"));
    }
}

#[test]
fn an_unknown_fault_gets_no_name_but_what_its_cases_share() {
    let diagnosis = diagnosis(Misreads(|case| case.paces[Kind::Rider as usize] += 1));
    assert_eq!(diagnosis.matches, [""; 0]);
    assert!(diagnosis.remarks.concat().contains("every failing case has a rider"), "{diagnosis:?}");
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
    let mut program =
        Program::new(wrong_on_the_smallest_and_largest_boards, Duration::from_secs(2));
    let campaign = Campaign { shrink_time: Duration::from_secs(3600), ..Campaign::of(100) };
    for (prefers_simplest, cells) in [(true, 2), (false, 25)] {
        program.prefers_simplest = prefers_simplest;
        let mut finding = None;
        campaign.run(&|index| lightened(Generator::hard(1).case(index), 1), &program, &mut finding);
        let Finding { original, input, .. } = finding.unwrap();
        assert_eq!([original, input].map(|cases| cases[0].board.cells().count()), [cells; 2]);
    }
}

/// Minimax that takes 1,000 for infinity.
fn small_infinity(tree: &Tree) -> Score {
    let values = tree.moves().into_iter().map(|child| small_infinity(&tree.play(&child)));
    match tree.side_to_move() {
        _ if tree.moves().is_empty() => tree.score(),
        Side::First => values.fold(-1000, Score::max),
        Side::Second => values.fold(1000, Score::min),
    }
}

#[test]
fn what_is_said_of_every_failing_case_holds_for_the_one_shown() {
    let program = Pretend::quick(|tree: &Tree, _| small_infinity(tree)).program();
    let finding = run(&program, Source::for_program(1), 500).finding.unwrap();
    assert_eq!(finding.input[0].draw().lines().count(), 2, "{}", finding.input[0].draw());
    let remarks = diagnose(&program, &finding, &[], Budget::UNLIMITED).remarks.concat();
    assert!(remarks.contains("fresh cases") && !remarks.contains("beyond a million"), "{remarks}");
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
        let run = stand_in.run(std::slice::from_ref(case), &Layout::Plain, Duration::from_secs(60));
        run.unwrap().answers(&Layout::Plain, std::slice::from_ref(case), &[right], false).unwrap()
            [0]
    };
    let program = Pretend::quick(answer).program();
    let diagnosis_of = |input: Vec<ThreeKingdom>| {
        let finding = Finding::as_seen(input, Discrepancy::new(Verdict::WrongAnswer, 0, 1));
        diagnose(&program, &finding, std::slice::from_ref(fault), Budget::UNLIMITED).matches
    };
    let duel = CaseFile::read(b"1 2 1  0 0  2 1 1 1  1 1 0 3 0  1 2 1 2 0", &mut Vec::new());
    assert_eq!(diagnosis_of(duel.unwrap().cases), [fault.name]);
    let hardest = (0..20).map(|index| Generator::<ThreeKingdom>::hard(1).case(index));
    assert_eq!(diagnosis_of(Vec::from_iter(hardest.max_by_key(Case::cost))), [""; 0]);
}
