//! `fourmen uci`: perfect play for chess GUIs and match runners.

mod inbox;
mod options;
mod request;
mod search;
mod session;

use std::io::{self, Read, Write};
use std::time::Duration;

use anyhow::Result;
use fourmen_console::exit::Status;
use fourmen_console::lookup::TableDir;
use fourmen_console::resources::Resources;
use fourmen_console::syzygy::SyzygyDirs;
use fourmen_console::terminal::printable;
use fourmen_engine::chess::input::Lines;

use self::inbox::Inbox;
pub(super) use self::options::Settings;
use self::session::Session;
use super::settings::Clock;

/// The longest command in bytes: room for a game of a hundred thousand moves.
const LINE_LIMIT: usize = 1 << 20;

/// Play perfectly in a chess GUI or match runner, over the UCI protocol
///
/// Up to four men nothing need be stored. Larger tables are read from the folder and never
/// solved on the clock: make them first with `fourmen generate --metric both`, or give Syzygy files with
/// the option SyzygyPath. A position with few
/// pieces that no table has is proved within the time for the move. If no move is proved to be
/// safe, it answers with the null move.
///
/// It obeys the fifty-move rule and lets no won game repeat, unless `--no-fifty` or the option
/// FiftyMoveRule or Syzygy50MoveRule says otherwise. Past the fiftieth move it goes by the seventy-five-move rule.
///
/// The option TablePath is the folder of stored tables. Hash is the budget of memory in MiB: 0 sets
/// none, less than 128 counts as 128, and --memory is never exceeded. Move Overhead is the milliseconds
/// that come off the time for a move. The other options have their usual meanings.
///
/// For a GUI that cannot pass an argument, `fourmen` alone does the same when it is spoken to
/// through a pipe.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  printf 'position fen 7k/8/1R6/R7/8/8/8/4K3 w - - 0 1\\ngo\\n' | fourmen uci
  fourmen uci --dir tables")]
pub struct Args {
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    dir: TableDir,
    #[command(flatten)]
    syzygy: SyzygyDirs,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Result<Status> {
    let lines = Lines::new("standard input", io::stdin(), LINE_LIMIT, None);
    let mut settings = Settings::new(args.resources, args.dir.path().ok(), args.clock.fifty());
    settings.syzygy = args.syzygy.paths().to_vec();
    converse(settings, Duration::MAX, lines, io::stdout().lock())
}

pub(super) fn converse(
    settings: Settings,
    most_proof_time: Duration,
    lines: Lines<impl Read + Send + 'static>,
    mut out: impl Write,
) -> Result<Status> {
    let (mut session, mut inbox) = (Session::new(settings, most_proof_time), Inbox::open(lines)?);
    while let Some(command) = inbox.next()? {
        let replies = match command {
            Ok(command) if command.name == "go" => {
                let request = session.request(&command.arguments);
                let answer =
                    inbox.attend_while(session.search(request.clone()), request.time, &mut out)?;
                Ok(session.conclude(&request, answer))
            }
            Ok(command) => session.obey(&command),
            Err(error) => session.lose_position(error.into()),
        };
        for reply in replies.unwrap_or_else(|error| vec![note(&error)]) {
            writeln!(out, "{reply}")?;
        }
    }
    Ok(Status::Success)
}

/// The protocol's way to tell the user something.
fn note(message: impl std::fmt::Display) -> String {
    format!("info string {}", printable(&format!("{message:#}")))
}
