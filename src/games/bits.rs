//! Sets of small numbers, held as bits.

/// The members of a set, least first.
#[inline]
pub fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        let least = rest.trailing_zeros() as usize;
        (rest != 0).then(|| {
            rest &= rest - 1;
            least
        })
    })
}
