//! Running someone else's program, which may crash, hang or never stop writing.

use std::ffi::OsString;
use std::io::Read;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};

use crate::support::text::printable;

const POLL: Duration = Duration::from_millis(5);
/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 2000;

pub struct Program {
    pub command: Vec<OsString>,
    pub timeout: Duration,
}

/// How one run ended.
#[derive(Debug)]
pub enum Run {
    Output(Vec<u8>),
    Crashed {
        status: ExitStatus,
        stderr: String,
    },
    TimedOut,
    /// It wrote more than any answer can hold, and was stopped.
    Flooded,
}

impl Program {
    /// Runs the command with `arguments` added. It is an error only if it cannot be started.
    pub fn run(&self, arguments: &[String], most_bytes: u64) -> Result<Run> {
        let deadline = Instant::now() + self.timeout;
        let (program, own_arguments) =
            self.command.split_first().context("no command was given")?;
        let mut child = Command::new(program)
            .args(own_arguments)
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let run = watch(&mut child, deadline, most_bytes);
        // Killing a child that has already exited does nothing.
        child.kill()?;
        child.wait()?;
        run
    }
}

fn watch(child: &mut Child, deadline: Instant, most_bytes: u64) -> Result<Run> {
    let stdout = child.stdout.take().context("no pipe for standard output")?;
    let stderr = child.stderr.take().context("no pipe for standard error")?;
    let stdout = read_aside(stdout.take(most_bytes + 1), usize::MAX);
    let stderr = read_aside(stderr, STDERR_BYTES);
    let time_left = || deadline.saturating_duration_since(Instant::now());

    let Ok(output) = stdout.recv_timeout(time_left()) else {
        return Ok(Run::TimedOut);
    };
    if output.len() as u64 > most_bytes {
        return Ok(Run::Flooded);
    }
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(Run::Output(output)),
            Some(status) => {
                let stderr = stderr.recv_timeout(time_left()).unwrap_or_default();
                return Ok(Run::Crashed {
                    status,
                    stderr: printable(String::from_utf8_lossy(&stderr).trim_end()),
                });
            }
            None if time_left().is_zero() => return Ok(Run::TimedOut),
            None => thread::sleep(POLL),
        }
    }
}

/// Reads `pipe` to its end on a thread of its own, and sends the last `kept` bytes. Nothing waits
/// for the thread: a process that the program left behind may hold the pipe open for ever.
fn read_aside(mut pipe: impl Read + Send + 'static, kept: usize) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut bytes, mut buffer) = (Vec::new(), [0; 1 << 16]);
        while let Ok(read @ 1..) = pipe.read(&mut buffer) {
            bytes.extend_from_slice(&buffer[..read]);
            bytes.drain(..bytes.len().saturating_sub(kept));
        }
        sender.send(bytes)
    });
    receiver
}
