//! From naive minimax to everything on, one technique at a time, at three depths.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use prunecheck::internal::cases::Tuned;
use prunecheck::internal::contest::Format;
use prunecheck::internal::core::Window;
use prunecheck::internal::search::FastRules;
use prunecheck::{Budget, Searched, Stopped, Techniques, memo, minimax};

const COSTS: [u64; 3] = [10_000, 500_000, 25_000_000];
/// Naive minimax is left out above this cost.
const NAIVE_COST: u64 = 500_000;

pub fn bench<P: Format>(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("ladder/{}", P::NAME));
    group.sampling_mode(SamplingMode::Flat);
    for cost in COSTS {
        let case: P = crate::hard_cases(1, cost).remove(0);
        let (position, depth, budget) = (case.position(), case.depth(), Budget::UNLIMITED);
        let value = memo(&position, budget).map(|searched| searched.value);
        let mut row = |name: &str, solve: &dyn Fn(&P::Position) -> Result<Searched, Stopped>| {
            group.bench_function(BenchmarkId::new(name, depth), |bencher| {
                bencher.iter(|| assert_eq!(solve(black_box(&position)).map(|s| s.value), value));
            });
        };
        let tuned = |on: Techniques| {
            move |position: &P::Position| Tuned::<P>::new(on).value(position, Window::FULL, budget)
        };
        if cost <= NAIVE_COST {
            row("minimax", &|position| minimax(position, budget));
        }
        row("memo", &|position| memo(position, budget));
        let mut on = Techniques::NONE;
        row("alpha-beta", &tuned(on));
        for technique in P::Fast::TECHNIQUES.iter() {
            on = on.with(technique);
            row(&format!("+ {}", technique.name()), &tuned(on));
        }
    }
}
