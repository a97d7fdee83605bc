//! The references that judge a case keep to their budgets.

use prunecheck::internal::cases::Generator;
use prunecheck::internal::contest::AnyCase;
use prunecheck::internal::games::ThreeKingdom;
use prunecheck::internal::reference::QUICK_NODES;
use prunecheck::{Budget, Stopped};

#[test]
fn a_case_too_large_for_both_references_gets_no_value() {
    let case = Generator::<ThreeKingdom>::hard(1).case(0);
    let judged = AnyCase::new(case).unpruned(Budget::nodes(QUICK_NODES));
    assert_eq!(judged.err(), Some(Stopped::Nodes));
}
