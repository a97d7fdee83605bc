//! Times each variant on the positions that `gains` measures: `cargo bench`

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use engine::{Board, Engine, check, variants};

const DEPTH: u32 = 5;

fn time_variants(criterion: &mut Criterion) {
    let boards = check(DEPTH).measured_positions().unwrap();
    for (name, on) in variants().iter() {
        let engines = || Vec::from_iter(boards.iter().map(|&board| (Engine::new(on), board)));
        let think =
            |(engine, board): &mut (Engine, Board)| engine.think(board, DEPTH, -i32::MAX, i32::MAX);
        criterion.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                engines,
                |all| Vec::from_iter(all.iter_mut().map(think)),
                BatchSize::LargeInput,
            );
        });
    }
}

criterion_group!(benches, time_variants);
criterion_main!(benches);
