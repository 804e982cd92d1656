//! `fourmen line`: best play as a PGN game.

use std::io::Write;

use anyhow::Result;
use fourmen_console::exit::Status;
use fourmen_console::lookup::Lookup;
use fourmen_console::terminal;
use fourmen_engine::chess::input::Letters;
use fourmen_engine::chess::{Board, Generate};

use super::input;
use super::settings::{Clock, ProofTime};

/// Print best play to the end of the game as PGN
///
/// The winner mates as fast as can be and the loser holds out longest. `$1`, which programs show as
/// `!`, marks an only-move: every other move gives away the win, or the draw. The winner
/// takes the fastest mate that fits the fifty-move clock, and a win that the rule or a repetition
/// spoils is played until the draw. In a draw each side sets the hardest test, and `$1` shows the moves
/// that have to be found. Where no table is at hand the moves come from Syzygy's files or
/// a proof: the win is sure, but there may be a faster one.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen line '8/k1P5/8/1K6/8/8/8/8 w'
  fourmen line '2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120'
  fourmen line '8/8/8/4k3/8/8/8/KBN5 w' > bishop-and-knight.pgn")]
pub struct Args {
    /// FEN, EPD or the address of a Lichess analysis board
    #[arg(required = true)]
    fen: Vec<String>,
    /// The piece letters of any `moves`: a language such as de, or five letters in place of KQRBN
    #[arg(long, value_name = "LANGUAGE")]
    letters: Option<Letters>,
    /// Play under the fifty-move rule, as is the default
    #[arg(long, conflicts_with = "no_fifty")]
    fifty: bool,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    time: ProofTime,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args) -> Result<Status> {
    let (game, mut out) = (
        input::entry(&args.fen, args.letters)?.game(),
        terminal::stdout(),
    );
    let oracle = (args.lookup).proving_oracle(Generate::Small, args.time.given());
    let best = oracle.with(|it| it.best_game(&game, args.clock.fifty()))?;
    out.write_all(best.pgn.as_bytes())?;
    out.flush()?;
    if game.position().board() != Board::STANDARD {
        terminal::warn("other chess programs read PGN only for the 8x8 board");
    }
    Ok(Status::Success)
}
