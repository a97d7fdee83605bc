//! Lost pruning leaves every answer right, so only node counts show it. After a deliberate change
//! to the search, accept the new counts with `INSTA_UPDATE=always cargo test`.

use prunecheck::internal::cases::{Generator, Scale, Tuned};
use prunecheck::internal::contest::Format;
use prunecheck::internal::core::{Budget, Stats, Window};
use prunecheck::internal::search::{FastRules, Techniques};

crate::for_each_game!(node_counts_are_unchanged);

fn node_counts_are_unchanged<P: Format>() {
    let scale = Scale { percent: 99, cost: 300_000 };
    let cases: Vec<P> = (0..60).map(|index| Generator::mixed(1).case_at(index, scale)).collect();
    let hard = [Generator::of_profile(1, "hard").unwrap().case(0)];
    let row = |name: &str, cases: &[P], techniques: Techniques| {
        let mut stats = Stats::default();
        for case in cases {
            stats += Tuned::<P>::new(techniques)
                .value(&case.position(), Window::FULL, Budget::nodes(5_000_000))
                .unwrap()
                .stats;
        }
        format!("{name}: {stats:?}\n")
    };
    let mut signature = row("hard", &hard, Techniques::ALL)
        + &row("all", &cases, Techniques::ALL)
        + &row("none", &cases, Techniques::NONE);
    for technique in P::Fast::TECHNIQUES.iter() {
        signature += &row(
            &format!("without {}", technique.name()),
            &cases,
            Techniques::ALL.without(technique),
        );
    }
    insta::assert_snapshot!(format!("nodes-{}", P::NAME), signature);
}
