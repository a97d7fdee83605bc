//! Scrambling of numbers, for keys and seeds. The results are the same on every platform.

use rand::SeedableRng;

/// The one random generator in use: unlike `StdRng`, its stream is portable.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// SplitMix64's step: one to one, and every input bit reaches every output bit.
pub const fn mix(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// One number that stands for an ordered pair.
pub const fn combine(first: u64, second: u64) -> u64 {
    mix(mix(first).wrapping_add(second))
}

/// One number that stands for a text.
pub fn digest(text: &str) -> u64 {
    digest_on(0, text)
}

/// The digest of a text that goes on with more.
pub fn digest_on(so_far: u64, more: &str) -> u64 {
    more.bytes().fold(so_far, |digest, byte| mix(digest ^ u64::from(byte)))
}

/// Stream `index` of `seed`. Each case has its own, so it does not depend on the cases before it.
pub fn stream(seed: u64, index: u64) -> Random {
    Random::seed_from_u64(combine(seed, index))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mix_gives_the_first_output_of_splitmix64() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn a_pair_is_ordered() {
        assert_ne!(combine(1, 2), combine(2, 1));
    }
}
