//! Standard output for results, standard error for the rest. Colour and progress appear only
//! on a terminal.
//!
//! Nothing here uses `println!`, which panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use fourmen_engine::chess::output::escaped;
pub use fourmen_engine::chess::output::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();

/// Buffered standard output for text, to be flushed at the end. Styles, written as in
/// `"{BOLD}mate{BOLD:#}"`, are dropped off a terminal and under `NO_COLOR`.
pub fn stdout() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

/// [`stdout`] for a command whose exit status is a verdict. A reader that goes away, as `head` does,
/// must not change that, so the work goes on and the rest of the output is dropped.
pub fn verdict_stdout() -> impl Write {
    BufWriter::new(Patient(anstream::stdout().lock()))
}

/// A stream on which a closed pipe is no error.
pub struct Patient<W>(pub W);

impl<W: Write> Write for Patient<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush())
    }
}

fn unless_closed(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Writes `value` as one line of JSON.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_string(value)?;
    // JSON itself has escaped only the first 32 control characters.
    if !line.is_ascii() || line.contains('\x7f') {
        line = escaped(&line, |symbol| format!("\\u{:04x}", u32::from(symbol)));
    }
    line.push('\n');
    out.write_all(line.as_bytes())
}

pub fn error(message: impl Display) {
    tell(BAD, "error", message);
}

pub fn warn(message: impl Display) {
    tell(NOTABLE, "warning", message);
}

/// For a log, where a progress line cannot be drawn.
pub fn log_progress(message: impl Display) {
    tell(DIM, "progress", message);
}

/// What a person would want to know, where standard output is taken.
pub fn note(message: impl Display) {
    tell(DIM, "note", message);
}

/// A line that another program has said.
pub fn relay(line: &str) {
    tell(DIM, "it said", line);
}

fn tell(style: Style, label: &str, message: impl Display) {
    let message = printable(&message.to_string());
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

/// A progress line on standard error, laid out by an indicatif `template`. It clears itself
/// when dropped; off a terminal it is hidden and costs nothing.
pub fn progress(template: &str) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(template)
        .expect("progress templates are constants")
        .progress_chars("=> ")
        // For work of unknown length, `{spinner}` is a bar that swings to and fro.
        .tick_strings(&[
            "[==    ]", "[ ==   ]", "[  ==  ]", "[   == ]", "[    ==]", "[   == ]", "[  ==  ]",
            "[ ==   ]", "",
        ]);
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    // The ticks take a thread.
    if fourmen_machine::workers::spare_threads(0) > 0 {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Runs `job` with a spinner that says what is being done.
pub fn while_busy<T>(doing: &'static str, job: impl FnOnce() -> T) -> T {
    let _spinner = progress("{spinner} {elapsed} {msg}").with_message(doing);
    job()
}
