//! Elapsed time, which is 0 in WebAssembly: it has no clock.

use std::time::Instant;

pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch((!cfg!(target_family = "wasm")).then(Instant::now))
    }

    pub fn micros(&self) -> u64 {
        self.0.map_or(0, |start| start.elapsed().as_micros() as u64)
    }
}
