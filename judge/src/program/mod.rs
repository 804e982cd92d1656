//! Running someone else's program, which may crash, hang or never stop writing.

mod custody;
mod dialogue;
mod family;
mod output;
#[cfg(unix)]
mod watcher;

use std::ffi::OsString;
use std::io::Read;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context as _, Result};
use fourmen_console::interrupt;

pub use self::dialogue::Dialogue;
use self::family::Family;

const POLL: Duration = Duration::from_millis(5);
/// How long a program that is on its way out gets to finish.
const GRACE: Duration = Duration::from_secs(2);
/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 2000;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Program {
    /// How long the program may take over one answer [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// The program and its own arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// How a program failed to give an answer. That is a verdict on it, and no error of the judge's.
#[derive(Clone, Debug)]
pub struct Fault(pub String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A process that is killed when this is dropped, with all that it has started, unless it has ended.
struct Running {
    child: Child,
    family: Family,
    stderr: Receiver<Vec<u8>>,
}

impl Program {
    /// The words of its command, any of which may name a file that it needs.
    pub fn files(&self) -> Vec<&std::path::Path> {
        self.command.iter().map(AsRef::as_ref).collect()
    }

    fn timeout(&self) -> Duration {
        (self.timeout).map_or(DEFAULT_TIMEOUT, |seconds| {
            Duration::from_secs(seconds.into())
        })
    }

    fn start(&self, arguments: &[String], stdin: Stdio) -> Result<(Running, ChildStdout)> {
        let (program, own_arguments) =
            self.command.split_first().context("no command was given")?;
        let mut command = Command::new(program);
        command
            .args(own_arguments)
            .args(arguments)
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let (mut child, family) = custody::start(&mut command)
            .with_context(|| format!("cannot start {}", program.display()))?;
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (stdout, stderr) = pipes.context("the program has no pipes")?;
        let stderr = read_aside(stderr, STDERR_BYTES);
        Ok((
            Running {
                child,
                family,
                stderr,
            },
            stdout,
        ))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        custody::end();
    }
}

impl Running {
    /// Its status, if it ends by the `deadline`.
    fn wait_until(&mut self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(POLL),
                status => return status.ok().flatten(),
            }
        }
    }

    /// `what` happened, and under it the end of standard error. It stops the program.
    fn fault(&mut self, what: String) -> Fault {
        self.stop();
        let stderr = self.stderr.recv_timeout(GRACE).unwrap_or_default();
        let text = format!("{what}\n{}", String::from_utf8_lossy(&stderr));
        Fault(text.trim_end().to_owned())
    }

    fn stop(&mut self) {
        // Ctrl-C reaches the program too, which then has not crashed.
        interrupt::heed();
        if let Ok(None) = self.child.try_wait() {
            self.family.kill();
            // Either fails only if the child is gone already.
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
        custody::release(&self.child);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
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
