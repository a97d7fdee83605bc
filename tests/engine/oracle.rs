//! The references that judge a case keep to their budgets.

use prunecheck::cases::{Case, Generator};
use prunecheck::games::ThreeKingdom;
use prunecheck::reference::Oracle;
use prunecheck::{Budget, Stopped};

#[test]
fn a_case_too_large_for_both_references_gets_no_value() {
    let case = Generator::<ThreeKingdom>::hard(1).case(0);
    let judged = Oracle::quick(Budget::UNLIMITED).value(&case, case.cost());
    assert_eq!(judged.err(), Some(Stopped::Nodes));
}
