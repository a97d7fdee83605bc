//! A tiny opening book. Its move is searched first.

use crate::board::Column;

pub fn book(played: &[Column]) -> Option<Column> {
    Some(match played {
        [] | [3] | [3, 3] | [3, 3, 3] => 3,
        [3, 2] => 5,
        [3, 4] => 1,
        [3, 3, 3, 3] | [3, 3, 3, 3, 3] => 3,
        [3, 3, 3, 3, 3, 3] => 2,
        [3, 3, 3, 3, 3, 3, 2] => 1,
        [3, 3, 3, 3, 3, 3, 2, 1] => 4,
        [3, 3, 3, 3, 3, 3, 2, 1, 4] => 5,
        // The typo names a column that is full.
        [3, 3, 3, 3, 3, 3, 2, 1, 4, 5] if cfg!(feature = "typo") => 3,
        [3, 3, 3, 3, 3, 3, 2, 1, 4, 5] => 2,
        _ => return None,
    })
}
