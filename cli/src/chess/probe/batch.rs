//! Probing a file: each line is answered as it is read, and a bad one stops no other.

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::Result;
use fourmen_engine::chess::input::{Entry, PositionFile};
use serde::Serialize;

use super::check::Checker;
use super::{Args, answer};
use crate::chess::oracle::Oracle;
use crate::chess::{caveats, input};
use crate::exit::{self, Status};
use crate::{terminal, words};

pub fn run(path: &Path, oracle: &Oracle, args: &Args) -> Result<Status> {
    let batch = Batch {
        oracle,
        args,
        checker: args.check.then(|| Checker::new(args.json, args.lenient)),
        caveats: caveats::Tally::new(oracle, args.clock.no_fifty),
    };
    if args.json {
        // JSON holds no colours, so it need not be searched for them.
        batch.answer_all(path, BufWriter::with_capacity(1 << 16, io::stdout().lock()))
    } else {
        batch.answer_all(path, terminal::stdout())
    }
}

struct Batch<'a> {
    oracle: &'a Oracle,
    args: &'a Args,
    checker: Option<Checker>,
    caveats: caveats::Tally<'a>,
}

#[derive(Serialize)]
struct BadLine {
    line: u64,
    error: String,
}

/// Sends the answers on before it waits for more lines, as a program that feeds them needs.
struct Flushing<'a, W> {
    source: Box<dyn Read>,
    out: &'a RefCell<W>,
}

impl<W: Write> Read for Flushing<'_, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A later write meets the same error, and names it rightly.
        let _ = self.out.borrow_mut().flush();
        self.source.read(buffer)
    }
}

impl Batch<'_> {
    fn answer_all(mut self, path: &Path, out: impl Write) -> Result<Status> {
        let ((name, source), out) = (input::open(path)?, RefCell::new(out));
        let mut file = PositionFile::new(&name, Flushing { source, out: &out })?;
        let mut status = Status::Success;
        let mut bad_lines = 0;
        loop {
            let record = file.next_record();
            file.take_warnings().iter().for_each(terminal::warn);
            let Some(record) = record? else { break };
            let (line, out) = (record.line, &mut *out.borrow_mut());
            let entry = record.entry.map_err(anyhow::Error::from);
            match entry.and_then(|entry| self.answer(out, line, &entry)) {
                Ok(()) => {}
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => {
                    status = status.max(exit::status_of(&error));
                    bad_lines += 1;
                    self.report(out, line, &error)?;
                }
            }
        }
        let mut out = out.borrow_mut();
        if let Some(checker) = self.checker {
            status = status.max(checker.finish(&mut *out)?);
        }
        out.flush()?;
        self.caveats.finish();
        if bad_lines > 0 {
            let lines = words::counted(bad_lines, "line");
            terminal::error(format_args!("{lines} could not be answered"));
        }
        Ok(status)
    }

    fn answer(&mut self, out: &mut impl Write, line: u64, entry: &Entry) -> Result<()> {
        let ranking = self
            .oracle
            .rank(&entry.game(), self.args.fifty_for(entry))?;
        self.caveats.note(Some(line), entry, &ranking)?;
        match &mut self.checker {
            Some(checker) => checker.check(out, line, entry, &ranking, self.oracle)?,
            None if self.args.json => answer::write_json(out, &ranking)?,
            None => answer::write_line(out, &ranking)?,
        }
        Ok(())
    }

    fn report(&self, out: &mut impl Write, line: u64, error: &anyhow::Error) -> io::Result<()> {
        let error = format!("{error:#}");
        if self.args.json {
            return terminal::write_json(out, &BadLine { line, error });
        }
        out.flush()?;
        terminal::error(format_args!("line {line}: {error}"));
        Ok(())
    }
}
