//! Ctrl-C and its kin ask the work to stop, so that what was found can be kept.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;

const SIGNALS: &[i32] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGHUP,
];

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::default();
    for &signal in SIGNALS {
        // Without the handler the signal just ends the process.
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag
});

/// The flag that the signals raise. Until it is first asked for they end the process, so ask only
/// once the input is read.
pub fn stop() -> &'static AtomicBool {
    &STOP
}

pub fn interrupted() -> bool {
    stop().load(Ordering::Relaxed)
}
