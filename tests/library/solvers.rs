use prunecheck::{
    Budget, Game, Hints, Limited, Score, Side, Stopped, Technique, Techniques, alphabeta, gains,
    memo, minimax,
};

use crate::Endless;
use crate::dots_and_boxes::Boxes;

fn endgame() -> Boxes {
    (0..24).filter(|edge| edge % 3 != 1).fold(Boxes::default(), |boxes, edge| boxes.play(&edge))
}

#[test]
fn an_endless_game_stops_every_solver_without_overflowing_the_stack() {
    let (game, budget) = (Endless::default(), Budget::UNLIMITED);
    assert_eq!(minimax(&game, budget), Err(Stopped::Depth));
    assert_eq!(memo(&game, budget), Err(Stopped::Depth));
    assert_eq!(alphabeta(&game, Techniques::ALL, budget), Err(Stopped::Depth));
}

/// One player takes from a pile for as long as it lasts. Its key is wrong: all piles share one.
#[derive(Clone)]
struct Solitaire(u32);

impl Game for Solitaire {
    type Move = u32;

    fn side_to_move(&self) -> Side {
        Side::First
    }

    fn moves(&self) -> Vec<u32> {
        (1..=self.0.min(3)).collect()
    }

    fn play(&self, taken: &u32) -> Self {
        Self(self.0 - taken)
    }

    fn score(&self) -> Score {
        0
    }
}

impl Hints for Solitaire {
    fn key(&self) -> Option<u64> {
        Some(0)
    }

    fn order(&self, moves: &mut Vec<u32>) {
        moves.reverse();
    }
}

#[test]
fn extra_turns_count_towards_the_longest_line() {
    let solved = alphabeta(&Solitaire(1000), Techniques::NONE, Budget::nodes(10_000));
    assert_eq!(solved, Err(Stopped::Depth));
}

#[test]
fn a_wrong_key_never_makes_the_search_play_a_move_that_is_not_there() {
    for pile in 1..=9 {
        let solution = alphabeta(&Solitaire(pile), Techniques::ALL, Budget::UNLIMITED).unwrap();
        assert_eq!(solution.line.iter().sum::<u32>(), pile);
    }
}

#[test]
fn node_counts_on_a_users_game_are_unchanged() {
    let cached = memo(&endgame(), Budget::UNLIMITED).unwrap().stats;
    let tuned = alphabeta(&endgame(), Techniques::ALL, Budget::UNLIMITED).unwrap().stats;
    insta::assert_snapshot!(format!("memo: {cached:?}\nalphabeta: {tuned:?}"));
}

#[test]
fn a_set_of_techniques_names_each_member_once() {
    let set = Techniques::of(&[Technique::Table, Technique::Ordering, Technique::Table]);
    assert_eq!(set.to_string(), "ordering, table");
    assert_eq!(Techniques::NONE.to_string(), "no technique");
}

#[test]
fn a_limit_makes_an_endless_game_solvable() {
    let (game, budget) = (Limited::new(Endless::default(), 6), Budget::UNLIMITED);
    let naive = minimax(&game, budget).unwrap();
    assert_eq!(naive.stats.leaves, 729);
    assert_eq!(memo(&game, budget).unwrap().value, naive.value);
    assert_eq!(alphabeta(&game, Techniques::ALL, budget).unwrap().value, naive.value);
}

#[test]
fn each_hint_saves_nodes_and_changes_no_value() {
    let solve = |techniques| alphabeta(&endgame(), techniques, Budget::UNLIMITED).unwrap();
    let plain = solve(Techniques::NONE);
    assert_eq!(plain.value, minimax(&endgame(), Budget::UNLIMITED).unwrap().value);
    for technique in [Technique::Ordering, Technique::Bounds, Technique::Table] {
        let hinted = solve(Techniques::of(&[technique]));
        assert_eq!(hinted.value, plain.value);
        assert!(hinted.stats.nodes < plain.stats.nodes, "{technique:?}");
    }
}

#[test]
fn the_gains_table_counts_what_the_solvers_count() {
    let table = gains(&[endgame()], Budget::UNLIMITED);
    assert!(table.agree());
    assert!(
        ["109,601", "+ table", "without ordering"]
            .iter()
            .all(|text| table.to_string().contains(text))
    );
    let starved = gains(&[endgame()], Budget::nodes(7));
    assert!(!starved.agree());
    let text = starved.to_string();
    assert!(text.lines().any(|row| row.contains("+ table") && row.contains(">7 ")), "{text}");
}
