//! Long work without the GIL, which Ctrl-C can stop.
//!
//! Python runs a signal's handler only when it is asked to, and only on its main thread. So the work
//! goes to a thread of its own, and the caller's waits and asks. Where the address space cannot spare
//! a thread, the work stays on the caller's, and asks through [`poll`].

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use fourmen_machine::workers::spare_threads;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::room;

const POLL: Duration = Duration::from_millis(50);

/// A thread that has ended leaves its address space to the next, which then costs none.
static HAS_HAD_THREAD: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Whether this is a caller's thread that is doing the work itself.
    static IS_WORKING: Cell<bool> = const { Cell::new(false) };
    static WATCH: Cell<Option<Watch>> = const { Cell::new(None) };
}

struct Watch {
    cancel: Box<dyn Fn() + Send>,
    asked: Instant,
    signals: PyResult<()>,
}

/// If a handler raises an exception, that is the result, once `cancel` has brought `work` to its end.
pub fn run<T: Send>(
    py: Python<'_>,
    cancel: impl Fn() + Send + 'static,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    if IS_WORKING.get() {
        // It would wait for the locks of the work that it interrupted.
        return Err(PyRuntimeError::new_err(
            "with so little memory, a signal's handler cannot start work while other work is under way",
        ));
    }
    room::require(0)?;
    let watch = Watch {
        cancel: Box::new(cancel),
        asked: Instant::now(),
        signals: Ok(()),
    };
    match HAS_HAD_THREAD.load(Relaxed) || spare_threads(0) > 0 {
        true => py.detach(|| on_own_thread(watch, work)),
        false => py.detach(|| on_this_thread(watch, work)),
    }
}

/// For work to call now and then. It does nothing on any thread but the caller's.
pub fn poll() {
    if let Some(mut watch) = WATCH.take() {
        if watch.asked.elapsed() >= POLL {
            watch.ask();
        }
        WATCH.set(Some(watch));
    }
}

fn on_own_thread<T: Send>(mut watch: Watch, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    thread::scope(|scope| {
        let (working, is_done) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn_scoped(scope, || {
            let _working = working;
            work()
        })?;
        HAS_HAD_THREAD.store(true, Relaxed);
        while watch.signals.is_ok() && is_done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout)
        {
            watch.ask();
        }
        let outcome = worker
            .join()
            .unwrap_or_else(|panic| panic::resume_unwind(panic));
        watch.signals.map(|()| outcome)
    })
}

fn on_this_thread<T>(watch: Watch, work: impl FnOnce() -> T) -> PyResult<T> {
    WATCH.set(Some(watch));
    IS_WORKING.set(true);
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(work));
    IS_WORKING.set(false);
    let signals = WATCH.take().map_or(Ok(()), |watch| watch.signals);
    let outcome = outcome.unwrap_or_else(|panic| panic::resume_unwind(panic));
    signals.map(|()| outcome)
}

impl Watch {
    fn ask(&mut self) {
        if self.signals.is_ok() {
            self.signals = Python::attach(|py| py.check_signals());
            self.asked = Instant::now();
            if self.signals.is_err() {
                (self.cancel)();
            }
        }
    }
}
