//! Padding for what the threads of one search share.

/// Keeps what several threads read out of the cache lines that one of them writes. Without it, two
/// threads are hardly faster than one.
#[repr(align(128))]
pub struct Apart<T>(pub T);
