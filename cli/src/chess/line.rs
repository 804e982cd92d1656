//! `fourmen line`: best play as a PGN game.

use std::io::Write;

use anyhow::{Result, bail};
use fourmen_engine::chess::output::Pgn;
use fourmen_engine::chess::{Basis, Board, Color, FiftyMoves, Ranking, Wdl};

use super::settings::{Lookup, RuleLength};
use super::{caveats, input, outlook, show};
use crate::exit::Status;
use crate::terminal;

/// Print best play to mate as PGN
///
/// The winner mates as fast as can be and the loser holds out longest. `$1`, which programs show as
/// `!`, marks an only-move: every other move gives away the win, or the draw. With `--fifty` the
/// winner takes the fastest mate that fits the clock, and a win that the rule spoils is played until
/// the clock runs out.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen line '8/k1P5/8/1K6/8/8/8/8 w'
  fourmen line --fifty '2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120'
  fourmen line '8/8/8/4k3/8/8/8/KBN5 w' > bishop-and-knight.pgn")]
pub struct Args {
    /// FEN, EPD or the address of a Lichess analysis board
    #[arg(required = true)]
    fen: Vec<String>,
    /// Play under the fifty-move rule, from the FEN's clock
    #[arg(long)]
    fifty: bool,
    #[command(flatten)]
    length: RuleLength,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args) -> Result<Status> {
    let entry = input::entry(&args.fen)?;
    let oracle = args.lookup.oracle();
    let fifty = match args.fifty || args.length.is_given() {
        true => FiftyMoves::Obey(args.length.rule()),
        false => FiftyMoves::Ignore,
    };
    let ranking = oracle.rank(&entry.game(), fifty)?;
    if let Some(rule) = fifty
        .rule()
        .filter(|_| ranking.outlook.basis == Basis::Unchecked)
    {
        bail!(caveats::not_checked(&entry.position, rule, &oracle)?);
    }
    let mut pgn = Pgn::new(entry.game());
    pgn.set_tag(
        "Event",
        &format!("{}, best play", entry.position.material()),
    );
    pgn.comment(&opening_comment(&ranking));
    pgn.play_line(&oracle.with(|tablebase| tablebase.best_line(&entry.game(), fifty))?);
    let mut out = terminal::stdout();
    let result = result(entry.position.turn(), ranking.outlook.category);
    out.write_all(pgn.finish(result).as_bytes())?;
    out.flush()?;

    caveats::Tally::new(&oracle, false).note(None, &entry, &ranking)?;
    if entry.position.board() != Board::STANDARD {
        terminal::warn("other chess programs read PGN only for the 8x8 board");
    }
    Ok(Status::Success)
}

fn result(turn: Color, category: Wdl) -> &'static str {
    match (category, turn) {
        (Wdl::Win, Color::White) | (Wdl::Loss, Color::Black) => "1-0",
        (Wdl::Win, Color::Black) | (Wdl::Loss, Color::White) => "0-1",
        _ => "1/2-1/2",
    }
}

fn opening_comment(ranking: &Ranking) -> String {
    let verdict = outlook::verdict(ranking);
    if ranking.outlook.category != Wdl::Draw || ranking.moves.is_empty() {
        return format!("{verdict}.");
    }
    let holding = show::sans(&ranking.position, ranking.sound_moves());
    format!("{verdict}, held by {}.", show::alternatives(&holding))
}
