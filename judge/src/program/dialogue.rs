//! Talking to a program line by line. Threads do the reading and writing, so that the judge never
//! waits on a pipe.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use fourmen_console::terminal;

use super::{Fault, GRACE, Program, Running, family};

/// A longer line comes in pieces.
const LINE_BYTES: u64 = 1 << 16;
/// Lines, and texts, that may wait in each direction.
const QUEUE: usize = 1 << 10;
/// How often a silent program is looked at.
const TICK: Duration = Duration::from_millis(400);
/// How long it may neither answer nor work until the user is told, and until the judge gives up.
const IDLE_WARNING: Duration = Duration::from_secs(3);
const IDLE_LIMIT: Duration = Duration::from_secs(15);

pub struct Dialogue {
    input: Option<SyncSender<String>>,
    lines: Receiver<String>,
    running: Running,
    timeout: Duration,
    /// A program that waits on a network looks idle, so a timeout that was asked for is kept whole.
    idle_limit: Duration,
    has_answered: bool,
}

impl Program {
    pub fn dialogue(&self) -> Result<Dialogue> {
        let (mut running, stdout) = self.start(&[], Stdio::piped())?;
        let mut stdin = (running.child.stdin.take()).context("the program has no pipes")?;
        let (input, texts) = mpsc::sync_channel::<String>(QUEUE);
        thread::spawn(move || (texts.iter()).try_for_each(|it| stdin.write_all(it.as_bytes())));
        Ok(Dialogue {
            input: Some(input),
            lines: lines_of(stdout),
            running,
            timeout: self.timeout(),
            idle_limit: self.timeout.map_or(IDLE_LIMIT, |_| Duration::MAX),
            has_answered: false,
        })
    }
}

impl Dialogue {
    /// Sends some whole lines. A program that does not read them is found out by its answers.
    pub fn say(&self, lines: String) {
        if let Some(input) = &self.input {
            let _ = input.try_send(lines);
        }
    }

    /// The next line. The time allowed for it runs from `start`, which may be yet to come.
    pub fn hear(&mut self, start: Instant) -> Result<String, Fault> {
        let (mut work_done, mut idle) = (Duration::ZERO, Duration::ZERO);
        while start.elapsed() < self.timeout && idle < self.idle_limit {
            match self.lines.recv_timeout(TICK) {
                Ok(line) => {
                    self.has_answered = true;
                    return Ok(line);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.ended()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let before = work_done;
            work_done = family::work_done(self.running.child.id());
            // A runtime does a little even while its program waits.
            let is_working = work_done.abs_diff(before) > TICK / 20 || Instant::now() < start;
            idle = if is_working {
                Duration::ZERO
            } else {
                idle + TICK
            };
            if !self.has_answered && (IDLE_WARNING..IDLE_WARNING + TICK).contains(&idle) {
                terminal::warn(
                    "the program is idle and silent: if it buffers its output, it must flush each answer",
                );
            }
        }
        Err(self.stalled(start.elapsed(), !idle.is_zero()))
    }

    /// Stops the program, for a reason that its last words may explain.
    pub fn fault(&mut self, what: String) -> Fault {
        self.running.fault(what)
    }

    fn ended(&mut self) -> Fault {
        let what = match self.running.wait_until(Instant::now() + GRACE) {
            Some(status) if status.success() => "the program ended without answering".into(),
            Some(status) => format!("the program crashed ({status})"),
            None => "the program closed its output without answering".into(),
        };
        self.fault(what)
    }

    /// The end of its input makes a program give up what it has held back.
    fn stalled(&mut self, waited: Duration, is_idle: bool) -> Fault {
        self.input = None;
        let buffers = is_idle && !self.has_answered && self.lines.recv_timeout(GRACE).is_ok();
        self.fault(match buffers {
            true => "the program buffers its output: it answered only when its input was closed. \
                     It must read one line at a time, and flush each answer with its newline \
                     (Python: print(answer, flush=True); C: fflush(stdout))"
                .into(),
            false => format!(
                "timed out after {} s: the program must flush each answer, and --timeout allows it longer",
                waited.as_secs()
            ),
        })
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        self.input = None;
        self.running.wait_until(Instant::now() + GRACE);
    }
}

fn lines_of(stdout: ChildStdout) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(QUEUE);
    thread::spawn(move || {
        let (mut reader, mut bytes) = (BufReader::new(stdout), Vec::new());
        while let Ok(1..) = (&mut reader).take(LINE_BYTES).read_until(b'\n', &mut bytes) {
            let line = String::from_utf8_lossy(&bytes);
            // PowerShell and .NET begin their output with a byte order mark.
            let line = line.trim_start_matches('\u{feff}').trim();
            if sender.send(line.to_owned()).is_err() {
                break;
            }
            bytes.clear();
        }
    });
    lines
}
