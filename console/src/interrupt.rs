//! Ctrl-C and SIGTERM. They end the process at once, but for a job that stores tables, which first
//! finishes the file in hand and clears its drafts away. A second signal does not wait for that.
//! A signal that the process was started ignoring stays ignored.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Once, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{SigId, flag, low_level};

use crate::ignored::is_ignored;

/// Those that a job may hold back.
const PATIENT: [i32; 2] = [SIGINT, SIGTERM];

#[derive(Default)]
struct Signals {
    ends_at_once: Arc<AtomicBool>,
    cancel: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
    is_held_back: AtomicBool,
    /// The handlers that end the process, with no time for a farewell.
    #[cfg_attr(not(unix), expect(dead_code))]
    abrupt: Vec<SigId>,
    farewell: OnceLock<fn(i32)>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let (ends_at_once, mut abrupt) = (Arc::new(AtomicBool::new(true)), Vec::new());
    let (received, cancel) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
    for signal in PATIENT.into_iter().filter(|&it| !is_ignored(it)) {
        // Where this fails the signal keeps its default, which is safe too.
        let _ = flag::register_conditional_default(signal, ends_at_once.clone())
            .map(|handler| abrupt.push(handler))
            .and_then(|()| flag::register(signal, ends_at_once.clone()))
            .and_then(|_| flag::register_usize(signal, received.clone(), signal as usize))
            .and_then(|_| flag::register(signal, cancel.clone()));
    }
    Signals {
        ends_at_once,
        cancel,
        received,
        abrupt,
        ..Signals::default()
    }
});

/// The flag that a signal raises during [`held_back`].
pub fn cancel_flag() -> Arc<AtomicBool> {
    SIGNALS.cancel.clone()
}

/// Runs `job` to its end, which it should hasten if the flag is raised, and then lets a signal act.
pub fn held_back<T>(job: impl FnOnce() -> T) -> T {
    hold_back(true);
    let outcome = job();
    hold_back(false);
    heed();
    outcome
}

fn hold_back(is_held_back: bool) {
    SIGNALS.ends_at_once.store(!is_held_back, SeqCst);
    SIGNALS.is_held_back.store(is_held_back, SeqCst);
}

/// Does not return if a signal has come, so that nothing is concluded from what the signal did.
pub fn heed() {
    match SIGNALS.received.load(SeqCst) {
        0 => {}
        signal => end_by(signal as i32),
    }
}

fn end_by(signal: i32) {
    // Any other thread waits here for the end.
    static END: Once = Once::new();
    END.call_once(|| {
        (SIGNALS.farewell.get()).inspect(|farewell| farewell(signal));
        let _ = low_level::emulate_default_handler(signal);
    });
}

/// From now on `farewell` runs before the process ends by one of these signals, by SIGHUP or by
/// SIGQUIT. It is given the signal. A process has only one.
#[cfg(unix)]
pub fn before_the_end(farewell: fn(i32)) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};

    if SIGNALS.farewell.set(farewell).is_err() {
        return Ok(());
    }
    let mut heard = vec![SIGINT, SIGTERM, SIGHUP, SIGQUIT];
    heard.retain(|&it| !is_ignored(it));
    let mut signals = signal_hook::iterator::Signals::new(&heard)?;
    std::thread::Builder::new().spawn(move || {
        for (earlier, signal) in signals.forever().enumerate() {
            if earlier > 0 || !PATIENT.contains(&signal) || !SIGNALS.is_held_back.load(SeqCst) {
                end_by(signal);
            }
        }
    })?;
    for signal in heard.into_iter().filter(|it| !PATIENT.contains(it)) {
        flag::register_usize(signal, SIGNALS.received.clone(), signal as usize)?;
    }
    for &handler in &SIGNALS.abrupt {
        low_level::unregister(handler);
    }
    Ok(())
}
