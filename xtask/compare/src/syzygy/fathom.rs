//! Fathom, the reader that most chess programs use, as a child process.
//!
//! `fathom.c` is compiled only when it is wanted, so the workspace builds without that library.

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fourmen_engine::chess::{Color, Position};

/// The most positions in one call.
pub const BATCH: usize = 1 << 20;

pub const ADVICE: &str = "no C compiler with tbprobe.h: on Debian, install gcc and libfathom-dev";

/// A program that answers as `fathom.c` does.
pub struct Fathom(pub PathBuf);

/// `None` where the probe failed.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// From -2 for a loss to 2 for a win.
    pub result: Option<i32>,
    /// In plies, without a sign; 0 if it was not asked for.
    pub distance: Option<i32>,
}

impl Fathom {
    pub fn is_installed() -> bool {
        run(cc().args(["-E", "-x", "c", "-"]), b"#include <tbprobe.h>\n").is_ok()
    }

    /// Builds the program in `scratch`. `None` if this machine cannot.
    pub fn compile(scratch: &Path) -> Result<Option<Fathom>> {
        if !Fathom::is_installed() {
            return Ok(None);
        }
        let (program, mut build) = (scratch.join("fathom"), cc());
        build.args(["-O2", "-x", "c", "-", "-lfathom", "-pthread", "-o"]);
        run(build.arg(&program), include_bytes!("fathom.c"))?;
        Ok(Some(Fathom(program)))
    }

    /// The answers from the files in `folder`, and how long the probes took.
    pub fn ask(
        &self,
        folder: &Path,
        positions: &[Position],
        with_distance: bool,
    ) -> Result<(Vec<Answer>, Duration)> {
        Fathom::hear(Command::new(&self.0).arg(folder), positions, with_distance)
    }

    /// The same for the results on so many threads, once the files are open and in memory.
    pub fn race(
        &self,
        folder: &Path,
        positions: &[Position],
        threads: usize,
    ) -> Result<(Vec<Answer>, Duration)> {
        Fathom::hear(
            Command::new(&self.0).arg(folder).arg(threads.to_string()),
            positions,
            false,
        )
    }

    fn hear(
        command: &mut Command,
        positions: &[Position],
        with_distance: bool,
    ) -> Result<(Vec<Answer>, Duration)> {
        let words = positions.iter().flat_map(|it| question(it, with_distance));
        let questions = Vec::from_iter(words.map(u64::to_ne_bytes));
        let printed = run(command, questions.as_flattened())?;
        let (answers, time) = printed
            .split_last_chunk()
            .context("Fathom gave no answer")?;
        ensure!(
            answers.len() == 4 * positions.len(),
            "Fathom's answers are not one a position"
        );
        let number = |bytes| Some(i16::from_ne_bytes(bytes)).filter(|&it| it != i16::MAX);
        let answer = |&[a, b, c, d]: &[u8; 4]| Answer {
            result: number([a, b]).map(i32::from),
            distance: number([c, d]).map(i32::from),
        };
        let answers = answers.as_chunks().0.iter().map(answer).collect();
        Ok((answers, Duration::from_nanos(u64::from_ne_bytes(*time))))
    }
}

fn cc() -> Command {
    Command::new(env::var_os("CC").unwrap_or_else(|| "cc".into()))
}

/// The fields of `Question` in `fathom.c`, whose sets are in the order of `Color` and `Role`.
fn question(position: &Position, with_distance: bool) -> [u64; 11] {
    let mut words = [0; 11];
    for (square, man) in position.pieces() {
        let bit = 1 << (8 * square.rank() + square.file());
        words[man.color as usize] |= bit;
        words[2 + man.role as usize] |= bit;
    }
    words[8] = (position.en_passant()).map_or(0, |at| u64::from(8 * at.rank() + at.file()));
    (words[9], words[10]) = (
        (position.turn() == Color::White).into(),
        with_distance.into(),
    );
    words
}

/// For programs that read all their input before they print.
fn run(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let pipes = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let child = pipes.stderr(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot run {command:?}"))?;
    // If it ends early, its status says more than the broken pipe.
    child.stdin.take().map(|mut stdin| stdin.write_all(input));
    let Output {
        status,
        stdout,
        stderr,
    } = child.wait_with_output()?;
    let complaint = String::from_utf8_lossy(&stderr);
    ensure!(
        status.success(),
        "{command:?} failed ({status}): {}",
        complaint.trim()
    );
    Ok(stdout)
}
