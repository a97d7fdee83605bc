//! Many cases in little memory.

use super::{AnyCase, AnyGame, Layout};
use crate::campaign::Cases;
use crate::core::digest_on;

/// Cases kept as text, which for a graph takes a sixth of the memory. Each is read when it is wanted.
pub struct Packed {
    pub game: &'static dyn AnyGame,
    /// For each case, a file that holds it alone.
    pub files: Vec<Box<str>>,
}

impl Packed {
    pub fn new(game: &'static dyn AnyGame, cases: impl IntoIterator<Item = AnyCase>) -> Self {
        let mut packed = Self { game, files: Vec::new() };
        cases.into_iter().for_each(|case| packed.push(case));
        packed
    }

    pub fn push(&mut self, case: AnyCase) {
        self.files.push(self.game.write(&Layout::Plain, &[case]).as_str().into());
    }

    pub fn count(&self) -> u64 {
        self.files.len() as u64
    }

    /// The digest of a text that goes on with all the cases, as a plain file.
    pub fn digest_on(&self, so_far: u64) -> u64 {
        let (head, foot) = self.game.frame(self.count());
        let (own_head, own_foot) = self.game.frame(1);
        let cases =
            self.files.iter().map(|file| &file[own_head.len()..file.len() - own_foot.len()]);
        [head.as_str()].into_iter().chain(cases).chain([foot]).fold(so_far, digest_on)
    }

    pub fn iter(&self) -> impl Iterator<Item = AnyCase> {
        (0..self.count()).map(|index| self.case(index))
    }
}

impl Cases<AnyCase> for Packed {
    fn case(&self, index: u64) -> AnyCase {
        let cases = self.game.read(self.files[index as usize].as_bytes());
        cases.ok().and_then(|mut cases| cases.pop()).expect("a written case reads back")
    }
}
