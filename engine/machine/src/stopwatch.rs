//! Elapsed time. WebAssembly has no clock of its own, so there it is 0 until the host lends one.

use std::sync::{LazyLock, OnceLock};
use std::time::Instant;

static LENT: OnceLock<Box<dyn Fn() -> u64 + Send + Sync>> = OnceLock::new();

/// Gives WebAssembly a clock, which counts microseconds from any moment. Without one, no time is
/// measured there and no proof is tried. Only the first call counts.
pub fn lend_clock(micros: impl Fn() -> u64 + Send + Sync + 'static) {
    LENT.get_or_init(|| Box::new(micros));
}

pub fn has_clock() -> bool {
    now().is_some()
}

fn now() -> Option<u64> {
    static FIRST_USE: LazyLock<Instant> = LazyLock::new(Instant::now);
    match cfg!(target_family = "wasm") {
        true => LENT.get().map(|clock| clock()),
        false => Some(FIRST_USE.elapsed().as_micros() as u64),
    }
}

pub struct Stopwatch(Option<u64>);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(now())
    }

    pub fn micros(&self) -> u64 {
        (now().zip(self.0)).map_or(0, |(now, start)| now.saturating_sub(start))
    }
}
