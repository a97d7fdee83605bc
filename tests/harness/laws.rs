//! Each law that the built-in solver is held to can fail.

use prunecheck::internal::builtin::rules_agree;
use prunecheck::internal::campaign::{line_achieves, window_holds};
use prunecheck::internal::cases::Case;
use prunecheck::internal::contest::CaseFile;
use prunecheck::internal::core::Window;
use prunecheck::internal::games::{Tree, TriangleWar};
use prunecheck::internal::search::Hinted;
use prunecheck::{Game, Hints, Score, Side, Verdict};

#[test]
fn a_result_must_be_the_bound_that_its_window_makes_it() {
    let holds = |result, value| window_holds(Window { alpha: 0, beta: 5 }, result, value).is_ok();
    assert!(holds(0, -3) && holds(3, 3) && holds(5, 9));
    assert!(!holds(-2, -1) && !holds(3, 4) && !holds(7, 6) && !holds(0, 1));
}

#[test]
fn a_line_must_be_legal_and_whole_and_end_at_the_value() {
    let text = b"1 3 max 2 1 2 leaf 4 leaf 7";
    let tree = CaseFile::<Tree>::read(text, &mut Vec::new()).unwrap().cases[0].position();
    let moves = tree.moves();
    let achieves = |line| line_achieves(&tree, line, 7).is_ok();
    assert_eq!([&moves[1..], &moves[..1], &[], &moves].map(achieves), [true, false, false, false]);
}

/// Triangle War, but with other moves each time that it is asked.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Fickle(<TriangleWar as Case>::Position);

impl Game for Fickle {
    type Move = <<TriangleWar as Case>::Position as Game>::Move;

    fn side_to_move(&self) -> Side {
        self.0.side_to_move()
    }

    fn moves(&self) -> Vec<Self::Move> {
        static ASKED: std::sync::Mutex<usize> = std::sync::Mutex::new(0);
        let mut moves = self.0.moves();
        let mut asked = ASKED.lock().unwrap();
        *asked += 1;
        moves.remove(*asked % moves.len());
        moves
    }

    fn play(&self, edge: &Self::Move) -> Self {
        Self(self.0.play(edge))
    }

    fn score(&self) -> Score {
        self.0.score()
    }
}

impl Hints for Fickle {}

#[test]
fn rules_with_as_many_moves_but_other_successors_differ() {
    let start = Fickle(TriangleWar::default().position());
    let failure = rules_agree::<Hinted<Fickle>>(&start, |_| 0).unwrap_err();
    assert_eq!(failure.verdict, Verdict::RulesDiffer);
    assert!(failure.notes[0].text.contains("successors"));
}
