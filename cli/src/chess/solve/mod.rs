//! `fourmen solve`: solve one ending afresh and report on it.

mod page;

use std::io::{Read, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fourmen_console::exit::Status;
use fourmen_console::lookup::Fresh;
use fourmen_console::output::{Overwrite, start_of};
use fourmen_console::terminal;
use fourmen_engine::chess::Report;

use super::settings::{Ending, OneMetric};

/// Solve an ending and report its counts, deepest mate and fingerprint
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen solve KBBK
  fourmen solve KQvKR --board 6x6 --audit
  fourmen solve KBNK --metric dtz --rule-plies 60
  fourmen solve KRK --json --record krk.bin")]
pub struct Args {
    #[command(flatten)]
    ending: Ending,
    #[command(flatten)]
    metric: OneMetric,
    /// Derive every value again from one ply of forward moves; exit 1 on a violation
    #[arg(long)]
    audit: bool,
    /// Cut the work into N ranges that meet only between rounds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    segments: Option<u16>,
    /// Also write the report as a 640-byte record
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    fresh: Fresh,
}

pub fn run(args: &Args) -> Result<Status> {
    let metric = args.metric.metric()?;
    ensure!(
        args.record.is_none() || metric.rule().is_none(),
        "a record holds only the distance to mate: with --metric dtz use --json"
    );
    let [record] =
        (args.overwrite).claim([("--record", args.record.as_deref(), is_record)], &[])?;
    let oracle = args.fresh.oracle(|options| match args.segments {
        Some(segments) => options.segments(segments.into()),
        None => options,
    });
    let solution = oracle.solve(args.ending.material, args.ending.board, metric)?;
    let mut report = terminal::while_busy("counting", || solution.report());
    if args.audit {
        let audit = || oracle.with(|tablebase| tablebase.audit(solution.table()));
        report.audit_violations = Some(terminal::while_busy("auditing", audit)?);
    }

    // Neither output waits on the other: a solve can be too long to lose to a full disk.
    let recorded = (args.record.as_ref()).map(|_| record.save(report.to_record()));
    let mut out = terminal::verdict_stdout();
    if args.json {
        terminal::write_json(&mut out, &report)?;
    } else {
        page::write(&mut out, &report)?;
    }
    out.flush()?;
    recorded.transpose()?;
    Ok(Status::of_check(report.audit_violations.unwrap_or(0) == 0))
}

fn is_record(file: &mut dyn Read) -> bool {
    Report::from_record(&start_of(file)).is_ok()
}
