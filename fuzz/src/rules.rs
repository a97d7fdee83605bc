//! Fast rules against plain ones.

use arbitrary::Unstructured;
use prunecheck::internal::builtin;

use crate::Build;
use crate::input::{case_of, testing};

/// Plain and fast rules agree along any game, keys included.
pub fn rules_agree<P: Build>(bytes: &[u8]) {
    let mut choices = Unstructured::new(bytes);
    let Some(case) = case_of(bytes, &mut choices, P::shortened) else { return };
    testing(bytes, &case, || {
        let choose = |moves: usize| choices.choose_index(moves).unwrap_or(0);
        assert_eq!(builtin::rules_agree::<P::Fast>(&case.position(), choose), Ok(()));
    });
}
