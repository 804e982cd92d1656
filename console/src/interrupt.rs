//! Ctrl-C and SIGTERM. They end the process at once, but for a job that stores tables, which first
//! finishes the file in hand and clears its drafts away. A second signal does not wait for that.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    ends_at_once: Arc<AtomicBool>,
    cancel: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals {
        ends_at_once: Arc::new(true.into()),
        cancel: Arc::default(),
        received: Arc::default(),
    };
    for signal in [SIGINT, SIGTERM] {
        // Where this fails the signal keeps its default, which is safe too.
        let _ = flag::register_conditional_default(signal, signals.ends_at_once.clone())
            .and_then(|_| flag::register(signal, signals.ends_at_once.clone()))
            .and_then(|_| flag::register_usize(signal, signals.received.clone(), signal as usize))
            .and_then(|_| flag::register(signal, signals.cancel.clone()));
    }
    signals
});

/// The flag that a signal raises during [`held_back`].
pub fn cancel_flag() -> Arc<AtomicBool> {
    SIGNALS.cancel.clone()
}

/// Runs `job` to its end, which it should hasten if the flag is raised, and then lets a signal act.
pub fn held_back<T>(job: impl FnOnce() -> T) -> T {
    SIGNALS.ends_at_once.store(false, SeqCst);
    let outcome = job();
    SIGNALS.ends_at_once.store(true, SeqCst);
    if SIGNALS.cancel.load(SeqCst) {
        let _ = low_level::emulate_default_handler(SIGNALS.received.load(SeqCst) as i32);
    }
    outcome
}
