//! A verdict for people, for scripts and for a CI service.

mod junit;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use fourmen_console::output::{OutputFile, Overwrite, Request, is_junit};
use fourmen_console::terminal::{self, BAD, GOOD};
use fourmen_engine::chess::{Board, Position, Square};
use serde::Serialize;

pub use self::junit::Case;
use crate::program::{Fault, Program};

/// How many wrong positions are drawn.
pub const DRAWN: usize = 3;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Output {
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// Also write it as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

impl Output {
    pub fn junit_request(&self) -> Request<'_> {
        ("--junit", self.junit.as_deref(), |file| {
            is_junit(file, "fourmen-judge")
        })
    }

    /// For a mode that writes no other file.
    pub fn claim_junit(&self, program: &Program) -> Result<OutputFile> {
        let [junit] = (self.overwrite).claim([self.junit_request()], &program.files())?;
        Ok(junit)
    }

    /// Prints a part of the verdict, unless JSON is wanted.
    pub fn tell(&self, text: &str) -> Result<()> {
        let mut out = terminal::verdict_stdout();
        if !self.json {
            out.write_all(text.as_bytes())?;
        }
        Ok(out.flush()?)
    }

    pub fn finish(
        &self,
        verdict: &impl Serialize,
        mode: &str,
        cases: &[Case],
        junit: OutputFile,
    ) -> Result<()> {
        if self.json {
            let mut out = terminal::verdict_stdout();
            terminal::write_json(&mut out, verdict)?;
            out.flush()?;
        }
        junit.save(junit::render(mode, cases)?)
    }
}

pub fn status(passed: bool) -> String {
    match passed {
        true => format!("{GOOD}PASS{GOOD:#}"),
        false => format!("{BAD}FAIL{BAD:#}"),
    }
}

/// Tells standard error why the judging stopped.
pub fn complain(fault: &Fault) {
    let mut lines = fault.0.lines();
    terminal::error(lines.next().unwrap_or_default());
    lines.for_each(terminal::relay);
}

/// A board with a caption beside it, and an empty line above.
pub fn diagram(
    board: Board,
    man_on: impl Fn(Square) -> Option<char>,
    caption: &[String],
) -> String {
    let mut text = b"\n".to_vec();
    fourmen_console::diagram::draw(&mut text, board, man_on, caption)
        .expect("a vector takes any bytes");
    String::from_utf8_lossy(&text).into_owned()
}

pub fn position(position: &Position, caption: &[String]) -> String {
    let man_on = |square| position.piece_at(square).map(|man| man.char());
    diagram(position.board(), man_on, caption)
}

pub fn both(yours: impl ToString, correct: impl ToString) -> String {
    format!(
        "yours: {}; correct: {}",
        yours.to_string(),
        correct.to_string()
    )
}
