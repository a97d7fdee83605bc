//! Turns a subject's panic into a failure, without the noise of one message for each shrink step.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::core::{Discrepancy, Verdict};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`. Panics on other threads, and outside this call, reach the usual hook as before.
/// It is cheap enough to wrap each call of a game's rules.
#[inline]
pub fn catching<T>(work: impl FnOnce() -> T) -> Result<T, Discrepancy> {
    static HOOK: Once = Once::new();
    HOOK.call_once(wrap_hook);
    let outer = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(outer);
    result.map_err(|_| {
        let message = MESSAGE.take().unwrap_or_else(|| "a panic".to_owned());
        Discrepancy::new(Verdict::Panic, "an answer", message.replace('\n', " "))
    })
}

fn wrap_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_CATCHING.get() { MESSAGE.set(Some(info.to_string())) } else { usual(info) }
    }));
}
