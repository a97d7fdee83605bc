//! The `minimax` crate beside our search, on the same positions.
//!
//! It is given our fast rules, keys and move order, so only the searches differ. Each side finds
//! exact values, and keeps its table from one position to the next.

use std::marker::PhantomData;

use criterion::{BatchSize, Criterion, SamplingMode};
use minimax::{Evaluation, Evaluator, IterativeOptions, IterativeSearch, Strategy, Winner};
use prunecheck::internal::cases::{Case, Generator, Tuned};
use prunecheck::internal::contest::Format;
use prunecheck::internal::core::{Window, combine};
use prunecheck::internal::games::{ThreeKingdom, TriangleWar};
use prunecheck::internal::search::{FastRules, MoveCode, MoveList, Stage};
use prunecheck::{Budget, Game, Score, Side};

/// The crate's sides strictly alternate, so one passes during the other's extra turn.
/// Both pass once the game is over, since a `Winner` would hide the margin.
struct Alternating<'a, R: FastRules> {
    rules: &'a R,
    state: R::State,
    side: Side,
}

impl<R: FastRules> Clone for Alternating<'_, R> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}

struct Adapter<'a, R>(PhantomData<&'a R>);

impl<'a, R: FastRules> minimax::Game for Adapter<'a, R> {
    type S = Alternating<'a, R>;
    type M = Option<MoveCode>;

    fn generate_moves(at: &Self::S, moves: &mut Vec<Self::M>) -> Option<Winner> {
        thread_local!(static LIST: std::cell::RefCell<MoveList> = Default::default());
        if at.rules.is_over(&at.state) || at.rules.side(&at.state) != at.side {
            moves.push(None);
            return None;
        }
        LIST.with_borrow_mut(|list| {
            list.truncate(0);
            for stage in Stage::ALL {
                at.rules.generate(&at.state, stage, None, list);
            }
            list.sort_from(0);
            moves.extend(list.codes().map(Some));
        });
        None
    }

    fn apply(at: &mut Self::S, mv: Self::M) -> Option<Self::S> {
        let state = mv.map_or_else(|| at.state.clone(), |mv| at.rules.play(&at.state, mv));
        Some(Alternating { rules: at.rules, state, side: !at.side })
    }

    fn get_winner(_: &Self::S) -> Option<Winner> {
        None
    }

    fn zobrist_hash(at: &Self::S) -> u64 {
        let passes = at.rules.side(&at.state) != at.side;
        let rest = (at.rules.banked(&at.state) as u64) << 1 | u64::from(passes);
        combine(at.rules.key(&at.state).expect("these games have keys"), rest)
    }

    fn table_index(mv: Self::M) -> u16 {
        mv.map_or(0, |mv| mv.0 as u16 % 512)
    }

    fn max_table_index() -> u16 {
        511
    }
}

impl<R: FastRules> Evaluator for Adapter<'_, R> {
    type G = Self;

    fn evaluate(&self, at: &Alternating<R>) -> Evaluation {
        let lead = at.rules.banked(&at.state) as Evaluation;
        if at.rules.side(&at.state) == at.side { lead } else { -lead }
    }
}

/// `plies` is enough to reach the end of a case's game, passes included.
fn race<P: Format>(criterion: &mut Criterion, cases: &[P], plies: fn(&P) -> u8) {
    let positions: Vec<P::Position> = cases.iter().map(P::position).collect();
    let ours = || -> Vec<Score> {
        let mut solver = Tuned::<P>::default();
        let solve = |position| solver.value(position, Window::FULL, Budget::UNLIMITED);
        positions.iter().map(solve).map(|searched| searched.expect("no limit").value).collect()
    };
    // The crate's answers are held to these, so each side checks the other.
    let values = ours();
    let mut group = criterion.benchmark_group(format!("peer/{}", P::NAME));
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("prunecheck", |bencher| bencher.iter(|| assert_eq!(ours(), values)));

    let fast: Vec<_> = positions.iter().map(P::Fast::new).collect();
    let usual = IterativeOptions::new().with_table_byte_size(16 << 20).with_double_step_increment();
    for (name, options) in [
        ("minimax crate, PVS", usual),
        ("minimax crate, PVS and countermoves", usual.with_countermoves()),
        ("minimax crate, MTD(f)", usual.with_mtdf()),
    ] {
        let theirs = |search: &mut IterativeSearch<_>| {
            for ((case, (rules, state)), &value) in cases.iter().zip(&fast).zip(&values) {
                let side = case.position().side_to_move();
                search.set_max_depth(plies(case));
                search.choose_move(&Alternating { rules, state: state.clone(), side });
                assert_eq!(Score::from(search.root_value()) * side.sign(), value);
            }
        };
        let fresh = || IterativeSearch::new(Adapter::<P::Fast>(PhantomData), options);
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(fresh, theirs, BatchSize::PerIteration);
        });
    }
}

pub fn bench(criterion: &mut Criterion) {
    let armies: Vec<ThreeKingdom> = crate::hard_cases(10, u64::MAX);
    race(criterion, &armies, |case| case.turns);

    let games = (1000..).map(|index| Generator::<TriangleWar>::mixed(1).case(index));
    let games: Vec<TriangleWar> = games.filter(|game| game.edges_left() > 0).take(500).collect();
    race(criterion, &games, |game| {
        let unclaimed = 9 - game.position().owned.iter().sum::<u8>();
        game.edges_left() as u8 + unclaimed - 1
    });
}
