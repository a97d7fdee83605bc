//! Where the choices come from when positions are drawn: a seed, or a fuzzer's bytes.

use std::convert::Infallible;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, TryRng};

use crate::core::{Random, stream};

/// Each choice takes a byte while there are any, so a small change in them is a small change in
/// what is drawn. The seeded stream makes the rest.
pub struct Choices<'a> {
    bytes: &'a [u8],
    seeded: Random,
}

impl<'a> Choices<'a> {
    /// Stream `index` of a seed.
    pub fn seeded(seed: u64, index: u64) -> Self {
        Self { bytes: &[], seeded: stream(seed, index) }
    }

    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        Self { bytes, ..Self::seeded(0, 0) }
    }

    pub fn bytes_left(&self) -> usize {
        self.bytes.len()
    }

    /// Any number. It takes four bytes.
    pub fn number(&mut self) -> u32 {
        let Some((number, rest)) = self.bytes.split_first_chunk() else { return self.random() };
        self.bytes = rest;
        u32::from_le_bytes(*number)
    }

    /// The places below `count` in some order. A byte chooses the first, or two do among over 256.
    pub fn order(&mut self, count: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        match self.bytes.split_off(..self.bytes.len().min(1 + usize::from(count > 256))) {
            None | Some([]) => order.shuffle(self),
            Some(bytes) => {
                let first = bytes.iter().rfold(0, |high, &byte| high << 8 | usize::from(byte));
                order.rotate_left(first % count);
            }
        }
        order
    }

    /// The next byte, repeated: the high bits of a word are what a range looks at.
    fn spread(&mut self) -> Option<u64> {
        self.bytes.split_off_first().map(|&byte| u64::from_le_bytes([byte; 8]))
    }
}

impl TryRng for Choices<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.spread().map_or_else(|| self.seeded.next_u32(), |word| word as u32))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.spread().unwrap_or_else(|| self.seeded.next_u64()))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.seeded.try_fill_bytes(bytes)
    }
}
