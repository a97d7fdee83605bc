//! Many cases in little memory.

use std::marker::PhantomData;

use super::{CaseFile, Format, Layout};
use crate::mix::digest_on;

/// Cases kept as text, which for a graph takes a sixth of the memory. Each is read when it is wanted.
#[derive(Debug)]
pub struct Packed<P> {
    files: Vec<Box<str>>,
    problem: PhantomData<fn() -> P>,
}

impl<P> Default for Packed<P> {
    fn default() -> Self {
        Self { files: Vec::new(), problem: PhantomData }
    }
}

impl<P: Format> Packed<P> {
    pub fn push(&mut self, case: &P) {
        self.files.push(Layout::Plain.write(std::slice::from_ref(case)).as_str().into());
    }

    pub fn len(&self) -> usize {
        self.files.len()
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// A file that holds this case alone.
    pub fn file(&self, index: usize) -> &str {
        &self.files[index]
    }

    pub fn get(&self, index: usize) -> P {
        let file = CaseFile::read(self.files[index].as_bytes(), &mut Vec::new());
        file.ok().and_then(|mut file| file.cases.pop()).expect("a written case reads back")
    }

    /// The digest of a text that goes on with all the cases, as a plain file.
    pub fn digest_on(&self, so_far: u64) -> u64 {
        let ((head, foot), (own_head, own_foot)) = (P::frame(self.len() as u64), P::frame(1));
        let cases =
            self.files.iter().map(|file| &file[own_head.len()..file.len() - own_foot.len()]);
        [head.as_str()].into_iter().chain(cases).chain([foot]).fold(so_far, digest_on)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = P> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl<P: Format> FromIterator<P> for Packed<P> {
    fn from_iter<I: IntoIterator<Item = P>>(cases: I) -> Self {
        let mut packed = Self::default();
        cases.into_iter().for_each(|case| packed.push(&case));
        packed
    }
}
