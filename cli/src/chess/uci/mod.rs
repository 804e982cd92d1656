//! `fourmen uci`: perfect play for chess GUIs and match runners.

mod search;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, bail};
use fourmen_engine::chess::input::{Entry, Lines};
use fourmen_engine::chess::{FiftyMoves, Game, Generate, Options, Rule};

use self::search::Request;
use super::oracle::Oracle;
use super::settings::{Clock, TableDir};
use crate::exit::Status;
use crate::resources::Resources;
use crate::terminal::printable;
use crate::words::quote;

/// The longest command in bytes: room for a game of a hundred thousand moves.
const LINE_LIMIT: usize = 1 << 20;

/// Play perfectly in a chess GUI or match runner, over the UCI protocol
///
/// Up to four men nothing need be stored. Larger tables are read from the folder and never
/// solved on the clock: make them first with `fourmen generate --metric both`.
///
/// It obeys the fifty-move rule and lets no won game repeat, unless `--no-fifty` or the option
/// FiftyMoveRule says otherwise.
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
    resources: Resources,
}

pub fn run(args: &Args) -> Result<Status> {
    let lines = Lines::new("standard input", io::stdin(), LINE_LIMIT)?;
    converse(
        args.resources.chess_options(),
        args.dir.path().ok(),
        args.clock.fifty(),
        lines,
        io::stdout().lock(),
    )
}

pub(super) fn converse(
    options: Options,
    dir: Option<PathBuf>,
    fifty: FiftyMoves,
    mut lines: Lines<impl Read>,
    mut out: impl Write,
) -> Result<Status> {
    let mut session = Session::new(options, dir, fifty);
    while let Some(line) = lines.next_line()? {
        let replies = match line.text {
            Ok(command) if command.trim() == "quit" => break,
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

struct Session {
    options: Options,
    dir: Option<PathBuf>,
    oracle: Oracle,
    lines_wanted: usize,
    rule: Rule,
    obeys_rule: bool,
    /// `None` after a position that could not be read, so that no older one is answered for.
    game: Option<Game>,
    /// The `bestmove` of an endless search, which must wait for `stop`.
    held_move: Option<String>,
}

impl Session {
    fn new(options: Options, dir: Option<PathBuf>, fifty: FiftyMoves) -> Self {
        Self {
            oracle: Oracle::new(options.clone(), dir.clone(), Generate::Never),
            options,
            dir,
            lines_wanted: 1,
            rule: fifty.rule().unwrap_or_default(),
            obeys_rule: fifty.rule().is_some(),
            game: Some(Game::default()),
            held_move: None,
        }
    }

    fn obey(&mut self, line: &str) -> Result<Vec<String>> {
        let line = line.trim();
        let (command, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match command {
            "uci" => return Ok(self.introduction()),
            "isready" => return Ok(vec!["readyok".to_owned()]),
            "go" => {
                return Ok(self.go(&Request::parse(arguments, self.lines_wanted, self.fifty())));
            }
            "stop" | "ponderhit" => return Ok(self.held_move.take().into_iter().collect()),
            "position" => match read_position(arguments) {
                Ok(game) => self.game = Some(game),
                Err(error) => return self.lose_position(error),
            },
            "setoption" => self.set_option(arguments)?,
            "" | "ucinewgame" | "debug" | "register" => {}
            _ => bail!("unknown command {}", quote(command)),
        }
        Ok(Vec::new())
    }

    fn introduction(&self) -> Vec<String> {
        let dir = self
            .dir
            .as_deref()
            .map_or("<empty>".into(), Path::to_string_lossy);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        vec![
            format!("id name fourmen {}", env!("CARGO_PKG_VERSION")),
            "id author the fourmen project".to_owned(),
            format!(
                "option name TablePath type string default {}",
                printable(&dir)
            ),
            "option name MultiPV type spin default 1 min 1 max 256".to_owned(),
            format!("option name Threads type spin default {cores} min 1 max 1024"),
            format!(
                "option name FiftyMoveRule type check default {}",
                self.obeys_rule
            ),
            "uciok".to_owned(),
        ]
    }

    fn fifty(&self) -> FiftyMoves {
        match self.obeys_rule {
            true => FiftyMoves::Obey(self.rule),
            false => FiftyMoves::Ignore,
        }
    }

    fn go(&mut self, request: &Request) -> Vec<String> {
        let (mut replies, best_move) = search::answer(self.game.as_ref(), request, &self.oracle);
        if request.is_endless {
            self.held_move = Some(best_move);
        } else {
            replies.push(best_move);
        }
        replies
    }

    fn lose_position(&mut self, error: anyhow::Error) -> Result<Vec<String>> {
        self.game = None;
        Err(error)
    }

    fn set_option(&mut self, arguments: &str) -> Result<()> {
        let (name, value) = arguments.split_once(" value").unwrap_or((arguments, ""));
        let (name, value) = (name.trim().trim_start_matches("name").trim(), value.trim());
        match name.to_ascii_lowercase().as_str() {
            "multipv" => self.lines_wanted = read_spin(name, value, 256)?,
            "fiftymoverule" => {
                let value = value.to_ascii_lowercase().parse().ok();
                self.obeys_rule = value.with_context(|| format!("{name} must be true or false"))?;
            }
            "threads" => {
                self.options = self.options.clone().threads(read_spin(name, value, 1024)?);
                self.renew_oracle();
            }
            "tablepath" => {
                self.dir = (!matches!(value, "" | "<empty>")).then(|| value.into());
                self.renew_oracle();
            }
            _ => bail!("there is no option {}", quote(name)),
        }
        Ok(())
    }

    fn renew_oracle(&mut self) {
        self.oracle = Oracle::new(self.options.clone(), self.dir.clone(), Generate::Never);
    }
}

fn read_spin(name: &str, value: &str, most: usize) -> Result<usize> {
    let number = value
        .parse()
        .ok()
        .filter(|number| (1..=most).contains(number));
    number.with_context(|| format!("{name} must be 1 to {most}"))
}

/// Reads `startpos` or `fen FEN`, and then perhaps `moves ...`.
fn read_position(arguments: &str) -> Result<Game> {
    let (start, moves) = arguments.split_once("moves").unwrap_or((arguments, ""));
    let mut game = match start.trim() {
        "startpos" => Game::default(),
        fen => fen.parse::<Entry>()?.game(),
    };
    moves
        .split_whitespace()
        .try_for_each(|text| game.play(text))?;
    Ok(game)
}
