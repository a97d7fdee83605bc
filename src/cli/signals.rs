//! Ctrl-C and its kin ask the work to stop, so that what was found can be kept. A second ends it at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

use prunecheck::internal::core::Budget;
use signal_hook::consts::signal;
use signal_hook::flag;

use crate::Status;

/// `timeout` and its like send one signal twice, to the process and then to its group. So a
/// signal counts as a second one only after this long.
const SAME_SIGNAL: Duration = Duration::from_millis(20);

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The flag that the signals raise, once they are listened for.
pub fn stop() -> &'static AtomicBool {
    &STOP
}

/// No limit but that flag.
pub fn budget() -> Budget<'static> {
    Budget::UNLIMITED.until(stop())
}

pub fn interrupted() -> bool {
    stop().load(Ordering::Relaxed)
}

/// Until this is called a signal ends the process, which is best while there is nothing to keep.
pub fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        let is_second = Arc::<AtomicBool>::default();
        for signal in [signal::SIGINT, signal::SIGTERM].into_iter().chain(hang_up()) {
            // Without the handlers the signal just ends the process.
            let status = Status::NoVerdict as i32;
            let _ = flag::register_conditional_shutdown(signal, status, Arc::clone(&is_second));
            let _ = flag::register(signal, Arc::clone(&STOP));
        }
        let _ = std::thread::Builder::new().spawn(move || {
            while !interrupted() {
                std::thread::sleep(SAME_SIGNAL);
            }
            std::thread::sleep(SAME_SIGNAL);
            is_second.store(true, Ordering::SeqCst);
        });
    });
}

/// SIGHUP, unless it is ignored, as under `nohup`.
#[cfg(target_os = "linux")]
fn hang_up() -> Option<i32> {
    let ignored = procfs::process::Process::myself().ok()?.status().ok()?.sigign;
    (ignored & 1 << (signal::SIGHUP - 1) == 0).then_some(signal::SIGHUP)
}

/// Other systems do not tell whether SIGHUP is ignored, so it is left as it is.
#[cfg(not(target_os = "linux"))]
fn hang_up() -> Option<i32> {
    None
}
