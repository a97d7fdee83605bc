//! Alpha-beta against naive minimax.

use arbitrary::{Result, Unstructured};
use prunecheck::internal::campaign::window_holds;
use prunecheck::internal::cases::{Tuned, lightened};
use prunecheck::internal::core::{Budget, Window};
use prunecheck::internal::search::Techniques;
use prunecheck::minimax;

use crate::Build;
use crate::input::{case_of, testing};

/// The estimated nodes in the naive tree of most cases, and of a large one.
const USUAL_COST: u64 = 400;
const LARGE_COST: u64 = 3000;

/// Alpha-beta meets its contract with any techniques, table size and windows.
pub fn solvers_agree<P: Build>(bytes: &[u8]) {
    let mut choices = Unstructured::new(bytes);
    let Some(case) = case_of(bytes, &mut choices, |case: P| case.cut_to(USUAL_COST)) else {
        return;
    };
    let case = lightened(case, LARGE_COST);
    testing(bytes, &case, || windows_hold(&case, &mut choices).unwrap_or(()));
}

fn windows_hold<P: Build>(case: &P, choices: &mut Unstructured) -> Result<()> {
    let position = case.position();
    let Ok(naive) = minimax(&position, Budget::nodes(10_000)) else { return Ok(()) };
    let value = i64::from(naive.value);
    let off: Vec<bool> =
        Techniques::ALL.iter().map(|_| choices.arbitrary()).collect::<Result<_>>()?;
    let techniques: Techniques = Techniques::ALL
        .iter()
        .zip(off)
        .filter_map(|(technique, off)| (!off).then_some(technique))
        .collect();
    let mut solver = Tuned::<P>::with_table(techniques, 1 << choices.int_in_range(0..=16)?);
    let alpha = value + i64::from(choices.arbitrary::<i8>()?);
    for window in [Window { alpha, beta: alpha + choices.int_in_range(1..=200)? }, Window::FULL] {
        let result =
            solver.value(&position, window, Budget::UNLIMITED).expect("there is no limit").value;
        assert_eq!(window_holds(window, result, naive.value), Ok(()), "with {techniques}");
    }
    Ok(())
}
