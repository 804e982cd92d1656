//! `fourmen dump`: a table's value stream.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Result, ensure};
use fourmen_console::exit::Status;
use fourmen_console::lookup::Fresh;

use super::settings::{Ending, OneMetric};

/// Write an ending's value stream, one byte a position
///
/// The bytes: 0 invalid, 1 draw, otherwise 2 + plies to mate; from 253 plies on, 255 and then the
/// plies as a little-endian u16. White to move comes first; then the men are nested loops over
/// their squares: white king, White's others, Black's others, black king.
///
/// With `--metric dtz`, a win at distance d is 2d + 1 and a loss 2d + 2; from 255 on, 255 and then
/// that code as a little-endian u16.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen dump KQK > kqk.bin
  fourmen dump KRK --board 4x4 | sha256sum")]
pub struct Args {
    #[command(flatten)]
    ending: Ending,
    #[command(flatten)]
    metric: OneMetric,
    #[command(flatten)]
    fresh: Fresh,
}

pub fn run(args: &Args) -> Result<Status> {
    ensure!(
        !io::stdout().is_terminal(),
        "the value stream is binary: send it to a file or a pipe"
    );
    let oracle = args.fresh.oracle(|options| options);
    let solution = oracle.solve(
        args.ending.material,
        args.ending.board,
        args.metric.metric()?,
    )?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    solution.table().write_stream(&mut out)?;
    out.flush()?;
    Ok(Status::Success)
}
