//! Every benchmark builds its positions outside the timed loop, and asserts its answer inside it.

mod ladder;
mod peer;
mod throughput;

use std::time::Duration;

use criterion::Criterion;
use prunecheck::internal::cases::{Generator, lightened};
use prunecheck::internal::contest::Format;
use prunecheck::internal::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};

/// Some of the statement's worst cases, cut down to a naive tree of about `cost` nodes.
fn hard_cases<P: Format>(count: u64, cost: u64) -> Vec<P> {
    let generator = Generator::hard(1);
    (0..count).map(|index| lightened(generator.case(index), cost)).collect()
}

fn game<P: Format>(criterion: &mut Criterion) {
    ladder::bench::<P>(criterion);
    throughput::moves::<P>(criterion);
    throughput::parsing::<P>(criterion);
    throughput::compare::<P>(criterion);
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    game::<ThreeKingdom>(&mut criterion);
    game::<TriangleWar>(&mut criterion);
    game::<ConnectFour>(&mut criterion);
    game::<Tree>(&mut criterion);
    peer::bench(&mut criterion);
    criterion.final_summary();
}
