//! `fourmen review`: the mistakes in the endings of real games.

pub(super) mod page;
pub(super) mod replay;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fourmen_engine::chess::input::PgnFile;

use super::input;
use super::settings::{Clock, Lookup};
use crate::exit::Status;
use crate::terminal;

/// Find the mistakes in the endings of a PGN file's games
///
/// Once five men or fewer are left, or six whose table is stored, each move that threw away a win
/// or a draw is marked `??`, and each that lengthened the mate `?!`, with the right move. Only main
/// lines are reviewed.
///
/// The fifty-move rule counts: letting the clock run out throws the win away, and a slower mate that
/// was needed to beat the clock is no mistake.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen review games.pgn
  fourmen review --json - < games.pgn")]
pub struct Args {
    /// PGN files; `-` is standard input
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args) -> Result<Status> {
    let oracle = args.lookup.oracle();
    let mut out = terminal::stdout();
    let mut status = Status::Success;
    let mut totals = page::Totals::default();
    for path in &args.files {
        let (name, source) = input::open(path)?;
        let mut file = PgnFile::new(&name, source)?;
        let mut number = 0;
        while let Some(game) = file.next_game()? {
            number += 1;
            let review = replay::review(&name, number, &game, &oracle, args.clock.fifty());
            totals.add(&review);
            if args.json {
                terminal::write_json(&mut out, &review)?;
            } else {
                page::write_game(&mut out, &review, args.files.len() > 1)?;
            }
            out.flush()?;
            if let Some(error) = &review.error {
                terminal::error(format_args!("{name}, game {number}: {error}"));
            }
            status = status.max(review.status);
        }
        ensure!(number > 0, "{name} holds no PGN game");
    }
    if !args.json {
        totals.write(&mut out)?;
    }
    out.flush()?;
    Ok(status)
}
