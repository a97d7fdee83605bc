//! What is said of a program that no known fault fits exactly, and of a textbook's habits.

use prunecheck::campaign::Campaign;
use prunecheck::campaign::Shrink;
use prunecheck::cases::{Case, Form, Generator, Solver};
use prunecheck::catalogue::{Diagnosis, diagnose};
use prunecheck::contest::{Formed, Source, judge_value};
use prunecheck::games::tree::Node;
use prunecheck::games::{ThreeKingdom, Tree, TriangleWar};
use prunecheck::registry::Registered;
use prunecheck::{Budget, Game, Score, Side};

use crate::pretend::Pretend;

fn diagnosis<P: Registered>(form: Form, answer: impl Fn(&P, Score) -> Score + Sync) -> Diagnosis {
    let (mut program, mut finding) = (Pretend::quick(answer).program(), None);
    program.form = form;
    Campaign::of(2000).run(&Formed(&Source::for_program(1), form), &program, &mut finding);
    diagnose(&program, &finding.unwrap(), &P::catalogue(), Budget::UNLIMITED)
}

#[track_caller]
fn unnamed<P: Registered>(answer: impl Fn(&P, Score) -> Score + Sync) -> String {
    let diagnosis = diagnosis(Form::default(), answer);
    assert_eq!(diagnosis.matches, [""; 0]);
    diagnosis.remarks.join("\n")
}

/// Minimax with a textbook's habits, and perhaps a draw that scores as a loss.
#[derive(Clone, Copy)]
struct Textbook {
    alternates: bool,
    infinity: Score,
    draw: Score,
}

const RIGHT: Textbook = Textbook { alternates: false, infinity: Score::MAX, draw: 0 };

impl Textbook {
    fn value(self, tree: &Tree) -> Score {
        // The value with max to move, and with min.
        let values = tree.fold(|node, below: &[[Score; 2]]| match node {
            Node::Leaf(0) => [self.draw; 2],
            Node::Leaf(score) => [*score; 2],
            Node::Choice(side, _) => {
                let max = below.iter().map(|pair| pair[1]).fold(-self.infinity, Score::max);
                let min = below.iter().map(|pair| pair[0]).fold(self.infinity, Score::min);
                if self.alternates { [max, min] } else { [[max, min][*side as usize]; 2] }
            }
        });
        values[0][0]
    }
}

#[test]
fn a_finding_names_the_flags_that_would_make_a_textbook_search_pass() {
    for (search, flags) in [
        (Textbook { alternates: true, ..RIGHT }, "`--alternating`"),
        (Textbook { infinity: 1000, ..RIGHT }, "`--scores=-999..999`"),
        (
            Textbook { alternates: true, infinity: 32_767, draw: 0 },
            "`--alternating --scores=-9999..9999`",
        ),
    ] {
        let remarks = diagnosis(Form::default(), |tree, _| search.value(tree)).remarks.concat();
        assert!(remarks.contains(&format!("with {flags} it is right on all")), "{remarks}");
    }
}

#[test]
fn a_habit_does_not_hide_a_fault() {
    let search = Textbook { alternates: true, infinity: 1000, draw: -10 };
    let remarks = unnamed(|tree, _| search.value(tree));
    assert!(
        remarks.contains("it matches `draw-is-loss`") && !remarks.contains("right on all"),
        "{remarks}"
    );
    let form = Form { alternating: true, scores: Some((-999, 999)), weak: false };
    assert_eq!(diagnosis(form, |tree, _| search.value(tree)).matches, ["draw-is-loss"]);
}

#[test]
fn every_case_that_is_made_from_one_of_a_form_has_that_form() {
    let form = Form { alternating: true, scores: Some((3, 12)), weak: false };
    let keeps_to_it = |tree: &Tree| {
        let sides = tree.fold(|node, below: &[Option<Side>]| match node {
            Node::Leaf(score) => (!(3..=12).contains(score)).then(|| panic!("a score of {score}")),
            Node::Choice(side, _) if below.contains(&Some(*side)) => panic!("an extra turn"),
            Node::Choice(side, _) => Some(*side),
        });
        assert_ne!(sides[0], Some(Side::Second));
    };
    let (generator, mut deepest) = (Generator::<Tree>::mixed(1).with_largest(7), 0);
    for tree in (0..200).map(|index| generator.case(index).within(form)) {
        let varied = tree.varied(&mut prunecheck::mix::stream(0, 0));
        tree.smaller()
            .take(8)
            .chain(tree.lighter())
            .chain([varied])
            .for_each(|one| keeps_to_it(&one));
        keeps_to_it(&tree);
        deepest = deepest.max(tree.depth());
    }
    assert_eq!(deepest, 100);
}

#[test]
fn with_two_bugs_the_closest_fault_is_given_as_that() {
    let search = Textbook { draw: -1, ..RIGHT };
    let second_bug = |tree: &Tree| Score::from(tree.moves().len() > 5);
    let remarks = unnamed(|tree: &Tree, _| search.value(tree) + second_bug(tree));
    assert!(remarks.contains("the closest is `draw-is-loss`"), "{remarks}");
}

#[test]
fn near_misses_are_named_unless_every_wrong_answer_would_be_one() {
    let remarks = unnamed(|tree: &Tree, right| tree.side_to_move().sign() * right);
    assert!(remarks.contains("the other sign"), "{remarks}");

    let remarks = unnamed(|case: &ThreeKingdom, right| match case.with_depth_changed(-1) {
        Some(less) if case.cost() < 100_000 => {
            judge_value(&mut Solver::<ThreeKingdom>::default(), &less, Budget::UNLIMITED).unwrap()
        }
        _ => right,
    });
    assert!(remarks.contains("a depth of 1 less"), "{remarks}");

    let remarks =
        unnamed(|game: &TriangleWar, right| right ^ Score::from(game.played.len() % 3 == 0));
    assert!(!remarks.contains("looked at") && !remarks.contains("closest"), "{remarks}");
}
