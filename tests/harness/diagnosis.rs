//! A known fault is named, and a fault outside the catalogue is not.

use std::time::Duration;

use prunecheck::Budget;
use prunecheck::faults::three_kingdom::catalogue;
use prunecheck::faults::{Diagnosis, diagnose};
use prunecheck::games::ThreeKingdom;
use prunecheck::games::three_kingdom::Kind;
use prunecheck::harness::{Campaign, Finding};
use prunecheck::problem::{Generator, Layout, Solver, judge_value, lightened, write_answers};
use prunecheck::program::{Ending, Program, Run, Runner};

/// A program that misreads each case, and then solves it rightly.
struct Misreads(fn(&mut ThreeKingdom));

impl Runner<ThreeKingdom> for Misreads {
    fn run(&self, cases: &[ThreeKingdom], layout: &Layout, _: Duration) -> Result<Run, String> {
        let mut solver = Solver::<ThreeKingdom>::default();
        let value = |mut case| {
            self.0(&mut case);
            judge_value(&mut solver, &case, Budget::UNLIMITED).unwrap()
        };
        let values: Vec<_> = cases.iter().cloned().map(value).collect();
        let stdout = write_answers::<ThreeKingdom>(layout, &values).into_bytes();
        Ok(Run { ending: Ending::Success, stdout, stderr: Vec::new(), elapsed: Duration::ZERO })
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
