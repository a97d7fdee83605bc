//! Turns a subject's panic into a failure, without the noise of one message for each shrink step.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::{Discrepancy, Verdict};

thread_local! {
    /// Present while this thread runs a subject. Takes the message of its panic.
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`. Panics on other threads, and outside this call, reach the usual hook as before.
pub fn catching<T>(work: impl FnOnce() -> T) -> Result<T, Discrepancy> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let taken = MESSAGE.try_with(|message| {
                message.borrow_mut().as_mut().map(|text| *text = info.to_string())
            });
            if !matches!(taken, Ok(Some(()))) {
                usual(info);
            }
        }));
    });
    let outer = MESSAGE.replace(Some("a panic".to_owned()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = MESSAGE.replace(outer).unwrap_or_default();
    result.map_err(|_| Discrepancy::new(Verdict::Panic, "an answer", message.replace('\n', " ")))
}
