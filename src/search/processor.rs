//! Lays memory out to suit the processor. This has the one unsafe call of the crate.

/// Keeps what several threads read out of the cache lines that one of them writes. Without it, two
/// threads are hardly faster than one.
#[repr(align(128))]
pub struct Apart<T>(pub T);

/// The size of a large page on x86 and on most ARM systems.
#[cfg(target_os = "linux")]
const LARGE_PAGE: usize = 2 << 20;

/// An empty list whose memory comes in large pages, where Linux has them. A probe of a large
/// table then seldom waits for its address to be looked up.
pub fn in_large_pages<T>(capacity: usize) -> Vec<T> {
    let mut list = Vec::<T>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        let start = list.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(LARGE_PAGE);
        let bytes = (capacity * size_of::<T>()).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        let (first, advice) = (start.wrapping_add(skipped), rustix::mm::Advice::LinuxHugepage);
        if bytes > 0 {
            // SAFETY: the range lies within the list's own allocation, and this advice changes
            // neither what memory holds nor whether it may be used.
            #[expect(unsafe_code)]
            let _refused_where_there_are_none =
                unsafe { rustix::mm::madvise(first.cast(), bytes, advice) };
        }
    }
    list
}
