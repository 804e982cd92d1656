//! One run of a program, for all that it writes.

use std::io::Read;
use std::process::Stdio;
use std::time::Instant;

use anyhow::Result;

use super::{Fault, Program, read_aside};

impl Program {
    /// Runs the command with `arguments` added. It is an error only if it cannot be started.
    pub fn output(&self, arguments: &[String], most_bytes: u64) -> Result<Result<Vec<u8>, Fault>> {
        let deadline = Instant::now() + self.timeout();
        let (mut running, stdout) = self.start(arguments, Stdio::null())?;
        let stdout = read_aside(stdout.take(most_bytes + 1), usize::MAX);
        let output = stdout.recv_timeout(self.timeout()).ok();
        if (output.as_ref()).is_some_and(|bytes| bytes.len() as u64 > most_bytes) {
            let flood = "long stream: stopped after more bytes than the positions can take";
            return Ok(Err(Fault(flood.into())));
        }
        Ok(match output.zip(running.wait_until(deadline)) {
            Some((bytes, status)) if status.success() => Ok(bytes),
            Some((_, status)) => Err(running.fault(format!("crashed ({status})"))),
            None => Err(running.fault(format!(
                "timed out after {} s; --timeout allows more",
                self.timeout().as_secs()
            ))),
        })
    }
}
