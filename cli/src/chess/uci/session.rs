//! What the engine remembers between commands: its options and the position.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, bail};
use fourmen_console::oracle::Oracle;
use fourmen_console::words::quote;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Allowance, Color, Game, Generate, Options};

use super::inbox::Command;
use super::options::Settings;
use super::request::Request;
use super::search::{self, Answer};

pub struct Session {
    settings: Settings,
    oracle: Arc<Oracle>,
    /// `None` after a position that could not be read, so that no older one is answered for.
    game: Option<Game>,
    /// The `bestmove` of an endless search, which must wait for `stop`.
    held_move: Option<String>,
    most_proof_time: Duration,
}

impl Session {
    pub fn new(settings: Settings, most_proof_time: Duration) -> Self {
        Self {
            oracle: oracle_for(&settings),
            settings,
            game: Some(Game::default()),
            held_move: None,
            most_proof_time,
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
            "setoption" => return self.set_option(arguments),
            "" | "ucinewgame" | "debug" | "register" => {}
            _ => bail!("unknown command {}", quote(command)),
        }
        Ok(Vec::new())
    }

    fn introduction(&self) -> Vec<String> {
        let identity = [
            format!("id name fourmen {}", env!("CARGO_PKG_VERSION")),
            "id author the fourmen project".to_owned(),
        ];
        let lines = identity.into_iter().chain(self.settings.offer());
        lines.chain(["uciok".to_owned()]).collect()
    }

    pub fn request(&self, arguments: &str) -> Request {
        let turn = (self.game.as_ref()).map_or(Color::White, |game| game.position().turn());
        Request::parse(arguments, turn, self.settings.clone())
    }

    /// The work of a `go`, for another thread.
    pub fn search(
        &self,
        request: Request,
    ) -> impl FnOnce(&dyn Fn(Answer), Arc<AtomicBool>) -> Answer + Send + use<> {
        let (game, oracle) = (self.game.clone(), self.oracle.clone());
        let allowance = Allowance::new(request.proof_time().min(self.most_proof_time));
        move |draft, stop| {
            search::answer(
                game.as_ref(),
                &request,
                (&oracle, &allowance.stop_flag(stop)),
                draft,
            )
        }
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

    /// GUIs send their options again for each game, and the tables outlast that.
    fn set_option(&mut self, arguments: &str) -> Result<Vec<String>> {
        let sources = |it: &Settings| (it.resources(), it.dir.clone(), it.syzygy.clone());
        let (before, notes) = (sources(&self.settings), self.settings.set(arguments)?);
        if before != sources(&self.settings) {
            self.oracle = oracle_for(&self.settings);
        }
        Ok(notes)
    }
}

fn oracle_for(settings: &Settings) -> Arc<Oracle> {
    let options =
        (settings.syzygy.iter()).fold(settings.resources().chess_options(), Options::syzygy);
    Oracle::new(options, settings.dir.clone(), Generate::Never).into()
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
