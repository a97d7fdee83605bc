//! What is said of a program with a textbook's habits.

use prunecheck::internal::campaign::{Campaign, Shrink};
use prunecheck::internal::cases::{Case, Form, Generator};
use prunecheck::internal::contest::Formed;
use prunecheck::internal::explain::Diagnosis;
use prunecheck::internal::faults::diagnose;
use prunecheck::internal::games::tree::Node;
use prunecheck::internal::games::{GameId, Tree};
use prunecheck::{Budget, Score, Side};

use crate::pretend::Pretend;

fn diagnosis(form: Form, search: Textbook) -> Diagnosis {
    let pretend = Pretend::quick(|tree, _| search.value(tree));
    let (mut program, mut finding) = (pretend.program(), None);
    program.form = form;
    Campaign::of(2000).run(&Formed(&*program.game.for_program(1), form), &program, &mut finding);
    diagnose(&program, &finding.unwrap(), &GameId::Tree.catalogue(), Budget::UNLIMITED)
}

fn remarks(diagnosis: Diagnosis) -> String {
    diagnosis.notes.into_iter().map(|note| note.text).collect()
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
        let remarks = remarks(diagnosis(Form::default(), search));
        assert!(remarks.contains(&format!("with {flags} it is right on all")), "{remarks}");
    }
}

#[test]
fn a_habit_does_not_hide_a_fault() {
    let search = Textbook { alternates: true, infinity: 1000, draw: -10 };
    let unnamed = diagnosis(Form::default(), search);
    assert_eq!(unnamed.matches, [""; 0]);
    let remarks = remarks(unnamed);
    assert!(
        remarks.contains("it matches `draw-is-loss`") && !remarks.contains("right on all"),
        "{remarks}"
    );
    let form = Form { alternating: true, scores: Some((-999, 999)), weak: false };
    assert_eq!(diagnosis(form, search).matches, ["draw-is-loss"]);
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
        let varied = tree.varied(&mut prunecheck::internal::core::stream(0, 0));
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
