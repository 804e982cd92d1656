//! Long work without the GIL, which Ctrl-C can stop.
//!
//! Python runs a signal's handler only when it is asked to, and only on its main thread. So the work
//! goes to a thread of its own, and the caller's waits and asks.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(50);

/// If a handler raises an exception, that is the result, once `cancel` has brought `work` to its end.
pub fn run<T: Send>(
    py: Python<'_>,
    cancel: impl FnOnce() + Send,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (working, is_done) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let _working = working;
                work()
            })?;
            let mut signals = Ok(());
            while signals.is_ok() && is_done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                signals = Python::attach(|py| py.check_signals());
            }
            if signals.is_err() {
                cancel();
            }
            let outcome = worker
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic));
            signals.map(|()| outcome)
        })
    })
}
