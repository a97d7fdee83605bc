//! The steps by which a failing case shrinks.

use arbitrary::Unstructured;
use prunecheck::internal::contest::CaseFile;
use prunecheck::internal::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};

use crate::Build;
use crate::input::{testing, written_case};

/// Every shrink step is smaller, and is a case that the reader accepts.
///
/// A file is tested for its own game. Any other bytes are a recipe, and the first picks the game.
pub fn shrink_steps_are_legal(bytes: &[u8]) {
    let games = [test::<ThreeKingdom>, test::<TriangleWar>, test::<ConnectFour>, test::<Tree>];
    let Some((&first, recipe)) = bytes.split_first() else { return };
    for (place, test) in games.iter().enumerate() {
        test(bytes, (usize::from(first) % games.len() == place).then_some(recipe));
    }
}

fn test<P: Build>(bytes: &[u8], recipe: Option<&[u8]>) {
    let built = || P::build(&mut Unstructured::new(recipe?)).ok();
    let Some(case) = written_case(bytes).or_else(built) else { return };
    testing(bytes, &case, || {
        let (steps, size) = (CaseFile::plain(case.smaller().collect()), case.size());
        assert!(steps.cases.iter().all(|step| step.size() < size));
        if !steps.cases.is_empty() {
            assert_eq!(CaseFile::read(steps.write().as_bytes(), &mut Vec::new()), Ok(steps));
        }
    });
}
