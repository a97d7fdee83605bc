//! Move generation, parsing, and the whole of `compare`.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use prunecheck::Game;
use prunecheck::internal::builtin::TunedCheck;
use prunecheck::internal::campaign::Campaign;
use prunecheck::internal::cases::Generator;
use prunecheck::internal::contest::{CaseFile, Format, any_game};
use prunecheck::internal::search::{FastRules, MoveList, Stage};

pub fn moves<P: Format>(criterion: &mut Criterion) {
    let plain: Vec<P::Position> = crate::hard_cases(20, u64::MAX).iter().map(P::position).collect();
    let fast: Vec<_> = plain.iter().map(P::Fast::new).collect();
    let by_plain =
        || black_box(&plain).iter().map(|position| position.moves().len()).sum::<usize>();
    let (total, mut list) = (by_plain(), MoveList::default());

    let mut group = criterion.benchmark_group(format!("moves/{}", P::NAME));
    group.throughput(Throughput::Elements(total as u64));
    group.bench_function("plain", |bencher| bencher.iter(|| assert_eq!(by_plain(), total)));
    group.bench_function("fast", |bencher| {
        bencher.iter(|| {
            list.truncate(0);
            for (rules, state) in black_box(&fast) {
                for stage in Stage::ALL {
                    rules.generate(state, stage, None, &mut list);
                }
            }
            assert_eq!(list.codes().count(), total);
        });
    });
}

pub fn parsing<P: Format>(criterion: &mut Criterion) {
    let file =
        CaseFile::<P>::plain((0..1000).map(|index| Generator::mixed(1).case(index)).collect());
    let text = file.write();
    let read = || CaseFile::read(black_box(text.as_bytes()), &mut Vec::new());
    criterion
        .benchmark_group(format!("parsing/{}", P::NAME))
        .throughput(Throughput::Bytes(text.len() as u64))
        .bench_function("read", |bencher| bencher.iter(|| assert_eq!(read().as_ref(), Ok(&file))));
}

/// The first cases of a default run, on one thread.
pub fn compare<P: Format>(criterion: &mut Criterion) {
    const CASES: u64 = 500;
    let subject = TunedCheck::<P>::new(None);
    let run = || {
        let mut finding = None;
        let outcome = Campaign::of(CASES).run(
            &|index| any_game::<P>().case(1, index),
            &subject,
            &mut finding,
        );
        assert!(finding.is_none() && outcome.coverage.compared > CASES * 95 / 100);
    };
    criterion
        .benchmark_group(format!("compare/{}", P::NAME))
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(CASES))
        .bench_function("one thread", |bencher| bencher.iter(run));
}
