//! What the engine remembers between commands: its options and the position.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, bail};
use fourmen_console::oracle::Oracle;
use fourmen_console::resources::MOST_THREADS;
use fourmen_console::terminal::printable;
use fourmen_console::words::quote;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{FiftyMoves, Game, Generate, Options, Rule};

use super::inbox::Command;
use super::request::Request;
use super::search::{self, Answer};

/// More than any position has moves.
const MOST_LINES: u16 = 256;

pub struct Session {
    options: Options,
    dir: Option<PathBuf>,
    oracle: Arc<Oracle>,
    lines_wanted: usize,
    rule: Rule,
    obeys_rule: bool,
    /// `None` after a position that could not be read, so that no older one is answered for.
    game: Option<Game>,
    /// The `bestmove` of an endless search, which must wait for `stop`.
    held_move: Option<String>,
}

impl Session {
    pub fn new(options: Options, dir: Option<PathBuf>, fifty: FiftyMoves) -> Self {
        Self {
            oracle: Oracle::new(options.clone(), dir.clone(), Generate::Never).into(),
            options,
            dir,
            lines_wanted: 1,
            rule: fifty.rule().unwrap_or_default(),
            obeys_rule: fifty.rule().is_some(),
            game: Some(Game::default()),
            held_move: None,
        }
    }

    /// Any command but `go`.
    pub fn obey(&mut self, command: &Command) -> Result<Vec<String>> {
        let (command, arguments) = (command.name.as_str(), command.arguments.as_str());
        match command {
            "uci" => return Ok(self.introduction()),
            "isready" => return Ok(vec!["readyok".to_owned()]),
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
            format!("option name MultiPV type spin default 1 min 1 max {MOST_LINES}"),
            format!("option name Threads type spin default {cores} min 1 max {MOST_THREADS}"),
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

    pub fn request(&self, arguments: &str) -> Request {
        Request::parse(arguments, self.lines_wanted, self.fifty())
    }

    /// The work of a `go`, for another thread.
    pub fn search(&self, request: Request) -> impl FnOnce() -> Answer + Send + use<> {
        let (game, oracle) = (self.game.clone(), self.oracle.clone());
        move || search::answer(game.as_ref(), &request, &oracle)
    }

    /// The replies to a `go`. There is no `answer` if it was stopped too soon.
    pub fn conclude(&mut self, request: &Request, answer: Option<Answer>) -> Vec<String> {
        let Answer {
            mut infos,
            best_move,
        } = answer.unwrap_or_else(|| Answer::none("stopped before the table was ready"));
        let best_move = format!("bestmove {best_move}");
        if request.is_endless {
            self.held_move = Some(best_move);
        } else {
            infos.push(best_move);
        }
        infos
    }

    pub fn lose_position(&mut self, error: anyhow::Error) -> Result<Vec<String>> {
        self.game = None;
        Err(error)
    }

    fn set_option(&mut self, arguments: &str) -> Result<()> {
        let (name, value) = arguments.split_once(" value").unwrap_or((arguments, ""));
        let (name, value) = (name.trim().trim_start_matches("name").trim(), value.trim());
        match name.to_ascii_lowercase().as_str() {
            "multipv" => self.lines_wanted = read_spin(name, value, MOST_LINES)?,
            "fiftymoverule" => {
                let value = value.to_ascii_lowercase().parse().ok();
                self.obeys_rule = value.with_context(|| format!("{name} must be true or false"))?;
            }
            "threads" => {
                self.options = self
                    .options
                    .clone()
                    .threads(read_spin(name, value, MOST_THREADS)?);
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
        self.oracle = Oracle::new(self.options.clone(), self.dir.clone(), Generate::Never).into();
    }
}

fn read_spin(name: &str, value: &str, most: u16) -> Result<usize> {
    let number = value
        .parse()
        .ok()
        .filter(|number| (1..=most).contains(number));
    number
        .map(usize::from)
        .with_context(|| format!("{name} must be 1 to {most}"))
}

/// Reads `startpos` or `fen FEN`, and then perhaps `moves ...`. [`Entry`] would play the moves too,
/// but it takes what follows a comma for another column, where here every word must be a move.
fn read_position(arguments: &str) -> Result<Game> {
    let (start, moves) = arguments.split_once("moves").unwrap_or((arguments, ""));
    let mut game = match start.trim() {
        "startpos" => Game::default(),
        fen => fen.parse::<Entry>()?.game(),
    };
    moves
        .split_whitespace()
        .try_for_each(|text| game.play(text).map(drop))?;
    Ok(game)
}
