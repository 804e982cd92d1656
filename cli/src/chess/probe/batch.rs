//! Probing a file: each line is answered as it is read, and a bad one stops no other.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::Result;
use fourmen_console::exit::{self, Status};
use fourmen_console::oracle::{Oracle, is_beyond_the_tables};
use fourmen_console::terminal::{self, Patient};
use fourmen_console::words;
use fourmen_engine::chess::input::{Entry, PositionFile};
use fourmen_engine::chess::{Answer, TableKey};
use serde::Serialize;

use super::check::{Checker, beyond_the_tables};
use super::{Args, answer, lack};
use crate::chess::input::Source;
use crate::chess::supply;

pub fn run(path: &Path, args: &Args, arguments: &[OsString]) -> Result<Status> {
    let source = Source::new(path, args.supply.is_asked_for())?;
    let oracle = &args.supply.oracle(&args.lookup, &|oracle| {
        let (name, reader) = source.open()?;
        let mut file = PositionFile::new(&name, reader)?;
        while let Some(record) = file.next_record()? {
            record
                .entry
                .iter()
                .try_for_each(|entry| args.rehearse(entry, oracle))?;
        }
        Ok(())
    })?;
    let batch = Batch {
        oracle,
        args,
        checker: args.checker(),
        lacking: HashSet::new(),
        unknown: 0,
    };
    let mut out: Box<dyn Write> = match args.json {
        // JSON holds no colours, so it need not be searched for them.
        true => Box::new(io::stdout().lock()),
        false => Box::new(anstream::stdout().lock()),
    };
    if args.check {
        out = Box::new(Patient(out));
    }
    let out = BufWriter::with_capacity(1 << 16, out);
    let outcome = exit::so_far(|status| batch.answer_all(&source, out, status));
    if let Some(offer) = supply::offer(oracle, arguments)? {
        terminal::note(offer);
    }
    outcome
}

struct Batch<'a> {
    oracle: &'a Oracle,
    args: &'a Args,
    checker: Option<Checker>,
    /// The tables whose lack has been warned of.
    lacking: HashSet<TableKey>,
    unknown: u64,
}

#[derive(Serialize)]
struct BadLine {
    line: u64,
    error: String,
}

#[derive(Serialize)]
struct SkippedLine {
    line: u64,
    skipped: String,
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
    fn answer_all(mut self, source: &Source, out: impl Write, status: &mut Status) -> Result<()> {
        let ((name, source), out) = (source.open()?, RefCell::new(out));
        let mut file = PositionFile::new(&name, Flushing { source, out: &out })?;
        let (mut bad_lines, mut skippable, mut skipped) = (0, 0, 0);
        loop {
            let record = file.next_record();
            file.take_warnings().iter().for_each(terminal::warn);
            let Some(record) = record? else { break };
            let (line, out) = (record.line, &mut *out.borrow_mut());
            let entry = record.entry.map_err(anyhow::Error::from);
            match entry.and_then(|entry| self.answer(out, line, &entry)) {
                Ok(()) => {}
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) if self.args.skip_large && is_beyond_the_tables(&error) => {
                    skipped += 1;
                    if self.args.json {
                        let skipped = error.to_string();
                        terminal::write_json(out, &SkippedLine { line, skipped })?;
                    }
                }
                Err(error) => {
                    *status = exit::status_of(&error).max(*status);
                    skippable += u64::from(is_beyond_the_tables(&error));
                    bad_lines += 1;
                    self.report(out, line, &error)?;
                }
            }
        }
        let mut out = out.borrow_mut();
        let is_summed_up = self.args.check && !self.args.json;
        let verdict = self
            .checker
            .map(|checker| checker.finish(&mut *out, skipped));
        out.flush()?;
        if self.unknown > 0 {
            let positions = words::counted(self.unknown, "position");
            terminal::warn(format_args!("the result of {positions} is unknown"));
            if !self.args.skip_large {
                *status = Status::BadInput;
            }
        }
        if skipped > 0 && !is_summed_up {
            terminal::note(beyond_the_tables(skipped));
        }
        if bad_lines > 0 {
            let lines = words::counted(bad_lines, "line");
            let hint = if skippable > 0 {
                "; --skip-large passes over what is beyond the tables"
            } else {
                ""
            };
            terminal::error(format_args!("{lines} could not be answered{hint}"));
        }
        *status = verdict.transpose()?.unwrap_or(*status).max(*status);
        Ok(())
    }

    fn answer(&mut self, out: &mut impl Write, line: u64, entry: &Entry) -> Result<()> {
        let ranking = self.args.rank(entry, self.oracle)?;
        self.unknown += u64::from(ranking.value.category().is_none());
        if ranking
            .missing_table()
            .is_some_and(|key| self.lacking.insert(key))
        {
            lack(&ranking, self.oracle)?
                .inspect(|it| terminal::warn(format_args!("line {line}: {it}")));
        }
        match &mut self.checker {
            Some(checker) => checker.check(out, line, entry, &ranking, self.oracle)?,
            None if self.args.json => terminal::write_json(out, &Answer::new(&ranking))?,
            None => answer::write_line(out, &ranking, self.args.fifty)?,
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
