//! Probing a file: each line is answered as it is read, and a bad one stops no other.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use fourmen_console::exit::{self, Status};
use fourmen_console::oracle::{Oracle, is_beyond_the_tables};
use fourmen_console::source::{POSITIONS, Source};
use fourmen_console::terminal::{self, Patient};
use fourmen_console::words;
use fourmen_engine::chess::input::{Entry, PositionFile, Record};
use fourmen_engine::chess::{Extent, Metric, Obstacle, Source as Origin, TableKey};
use serde::Serialize;

use super::check::{Checker, beyond_the_tables};
use super::thrift::Thrift;
use super::{Args, answer, audit};
use crate::chess::supply;

pub fn run(path: &Path, args: &Args, arguments: &[OsString]) -> Result<Status> {
    let source = Source::new(path, args.supply.is_asked_for())?;
    let oracle = &args.oracle(&|oracle| {
        for_each_record(&source, args, &|| (), &mut |record| {
            (record.entry.iter()).try_for_each(|entry| args.rehearse(entry, oracle))
        })
    })?;
    let batch = Batch {
        oracle,
        args,
        checker: args.checker(),
        lacking: HashSet::new(),
        unknown: 0,
        thrift: Thrift::default(),
        audits: Status::Success,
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
    /// The lacks that have been warned of.
    lacking: HashSet<(Option<TableKey>, Option<Obstacle>)>,
    unknown: u64,
    thrift: Thrift,
    /// The worst so far.
    audits: Status,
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

/// A reader that says when it may have to wait.
struct Announcing<'a> {
    text: &'a mut dyn Read,
    before_wait: &'a dyn Fn(),
}

impl Read for Announcing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before_wait)();
        self.text.read(buffer)
    }
}

fn for_each_record(
    source: &Source,
    args: &Args,
    before_wait: &dyn Fn(),
    visit: &mut dyn FnMut(Record) -> Result<()>,
) -> Result<()> {
    let mut texts = 0;
    source.for_each_text(POSITIONS, &mut |name, text| {
        texts += 1;
        if texts > 1 {
            before_wait();
            source.warn(format_args!(
                "the lines of {name} follow, numbered from 1 again"
            ));
        }
        let text = Announcing { text, before_wait };
        let mut file = PositionFile::in_dialect(name, text, args.dialect.get());
        loop {
            let record = file.next_record();
            file.take_warnings().iter().for_each(|it| source.warn(it));
            match record? {
                Some(record) => visit(record)?,
                None => return Ok(()),
            }
        }
    })
}

impl Batch<'_> {
    fn answer_all(mut self, source: &Source, out: impl Write, status: &mut Status) -> Result<()> {
        let (out, args) = (RefCell::new(out), self.args);
        // A program that feeds lines needs their answers. A later write meets any error again.
        let flush = || drop(out.borrow_mut().flush());
        let (mut bad_lines, mut skippable, mut skipped) = (0, 0, 0);
        for_each_record(source, args, &flush, &mut |record| {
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
            Ok(())
        })?;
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
        *status = verdict
            .transpose()?
            .unwrap_or(*status)
            .max(*status)
            .max(self.audits);
        Ok(())
    }

    fn answer(&mut self, out: &mut impl Write, line: u64, entry: &Entry) -> Result<()> {
        let Batch { args, oracle, .. } = *self;
        let allowance = oracle.allowance();
        // A line of text names only one move.
        let wanted = if args.json {
            args.for_moves(&allowance)
        } else {
            allowance.extent(Extent::Position)
        };
        let ranking = args.rank(entry, oracle, &wanted)?;
        let is_unknown = ranking.value.category().is_none();
        self.unknown += u64::from(is_unknown);
        let is_short = !ranking.knows_progress() || args.fifty && ranking.value.dtz.is_none();
        let ending = is_short.then(|| TableKey::of(&ranking.position, Metric::Dtm));
        let lack = (
            ranking.missing_table().or(ending),
            ranking.obstacle.filter(|_| is_unknown),
        );
        if (lack != (None, None) || ranking.value.source == Origin::Proof)
            && self.lacking.insert(lack)
        {
            (args.lack(&ranking, oracle)?)
                .inspect(|it| terminal::warn(format_args!("line {line}: {it}")));
        }
        if let Some(checker) = &mut self.checker {
            checker.check(out, line, entry, &ranking, (oracle, &allowance))?;
        }
        let audited = args
            .audit
            .then(|| audit::run(entry, &ranking, oracle, args))
            .transpose()?;
        self.audits = audited
            .iter()
            .map(|it| it.status())
            .fold(self.audits, Status::max);
        match (args.check, args.json) {
            (false, true) => {
                terminal::write_json(out, &audit::Answered::new(&ranking, audited.as_ref(), args))?
            }
            (false, false) => answer::write_line(out, &ranking, args.fifty)?,
            _ => {}
        }
        if ranking.value.source == Origin::Proof || args.audit {
            // The next line may take a minute.
            out.flush()?;
            let advice =
                self.thrift
                    .add(&ranking, Duration::from_micros(allowance.spent()), oracle)?;
            let audited = audited
                .filter(|_| args.check || !args.json)
                .map(|it| it.to_string());
            (audited.into_iter().chain(advice))
                .for_each(|it| terminal::note(format_args!("line {line}: {it}")));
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
