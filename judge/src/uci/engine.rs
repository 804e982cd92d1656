//! The engine's side of UCI.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fourmen_console::words::quote;
use fourmen_engine::chess::{Game, Move, Ranking, RatedMove};

use crate::program::{Dialogue, Fault, Program};

const DEFAULT_MOVETIME: u32 = 100;

#[derive(clap::Args)]
#[command(next_help_heading = "The engine")]
pub struct Settings {
    /// Milliseconds for each move [default: 100, unless --depth or --nodes is given]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Plies to search for each move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Nodes to search for each move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    nodes: Option<u32>,
    /// Set one of the engine's options; may be given several times
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    option: Vec<(String, String)>,
}

pub struct Engine<'a> {
    pub name: Option<String>,
    dialogue: Dialogue,
    settings: &'a Settings,
}

pub struct Reply {
    /// As the engine wrote it.
    pub best_move: String,
    /// The last exact score of its best line, if that is a mate: in moves, negative if it is mated.
    pub mate: Option<i32>,
}

impl Reply {
    /// Its move, if that is legal.
    pub fn move_in<'a>(&self, ranking: &'a Ranking) -> Option<&'a RatedMove> {
        let is_played = |rated: &&RatedMove| rated.mv.to_string() == self.best_move;
        ranking.moves.iter().find(is_played)
    }
}

impl<'a> Engine<'a> {
    pub fn start(program: &Program, settings: &'a Settings) -> Result<Result<Engine<'a>, Fault>> {
        let mut engine = Engine {
            name: None,
            dialogue: program.dialogue()?,
            settings,
        };
        let (mut name, mut options) = (None, Vec::new());
        let greeted = engine.exchange("uci", "uciok", Duration::ZERO, |words| match words {
            ["id", "name", rest @ ..] => name = Some(rest.join(" ")),
            ["option", "name", rest @ ..] => {
                options.extend(rest.split(|it| *it == "type").next().map(|it| it.join(" ")))
            }
            _ => {}
        });
        if let Err(fault) = greeted {
            return Ok(Err(fault));
        }
        for (name, value) in &settings.option {
            // An engine ignores a misspelt option, and would be judged without it.
            let known = options.iter().find(|it| it.eq_ignore_ascii_case(name));
            let known =
                known.with_context(|| format!("the engine has no option {}", quote(name)))?;
            engine
                .dialogue
                .say(format!("setoption name {known} value {value}\n"));
        }
        engine.name = name;
        Ok(Ok(engine))
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.dialogue.say("ucinewgame\n".into());
        self.exchange("isready", "readyok", Duration::ZERO, |_| {})
            .map(drop)
    }

    pub fn search(&mut self, start: &Game, moves: &[Move]) -> Result<Reply, Fault> {
        let Settings {
            movetime,
            depth,
            nodes,
            ..
        } = *self.settings;
        let movetime = movetime.or(depth.or(nodes).is_none().then_some(DEFAULT_MOVETIME));
        let mut position = format!("position fen {}", start.fen());
        if !moves.is_empty() {
            position += " moves";
            position.extend(moves.iter().map(|mv| format!(" {mv}")));
        }
        let mut go = "go".to_owned();
        for (name, limit) in [("movetime", movetime), ("depth", depth), ("nodes", nodes)] {
            go.extend(limit.map(|limit| format!(" {name} {limit}")));
        }
        self.dialogue.say(position + "\n");
        let (mut mate, thinking) = (None, Duration::from_millis(movetime.unwrap_or(0).into()));
        let best_move = self.exchange(&go, "bestmove", thinking, |words| {
            mate = exact_score(words).unwrap_or(mate);
        })?;
        Ok(Reply { best_move, mate })
    }

    /// Sends a `command`, shows `note` each line before the `awaited` one, and returns the word after that.
    fn exchange(
        &mut self,
        command: &str,
        awaited: &str,
        thinking: Duration,
        mut note: impl FnMut(&[&str]),
    ) -> Result<String, Fault> {
        self.dialogue.say(format!("{command}\n"));
        let start = Instant::now() + thinking;
        loop {
            let line = self.dialogue.hear(start);
            let line =
                line.map_err(|fault| Fault(format!("no `{awaited}` after `{command}`: {fault}")))?;
            match &Vec::from_iter(line.split_whitespace())[..] {
                [first, rest @ ..] if *first == awaited => {
                    return Ok(rest.first().copied().unwrap_or_default().into());
                }
                words => note(words),
            }
        }
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        self.dialogue.say("quit\n".into());
    }
}

/// If a line scores the best move exactly: the moves to mate, or `None` for centipawns.
fn exact_score(words: &[&str]) -> Option<Option<i32>> {
    let fields = words
        .strip_prefix(&["info"])?
        .split(|it| *it == "string")
        .next()?;
    let after = |name: &str| {
        fields
            .iter()
            .position(|it| *it == name)
            .map(|at| &fields[at + 1..])
    };
    let is_best_line = after("multipv").is_none_or(|rest| rest.first() == Some(&"1"));
    let is_exact = after("lowerbound").or(after("upperbound")).is_none();
    match after("score").filter(|_| is_best_line && is_exact)? {
        ["mate", moves, ..] => moves.parse().ok().map(Some),
        ["cp", ..] => Some(None),
        _ => None,
    }
}

fn parse_option(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("give it as NAME=VALUE")?;
    ensure!(
        !text.contains(char::is_control),
        "it must be one line of text"
    );
    Ok((name.trim().into(), value.trim().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_exact_score_of_the_best_line_counts() {
        for (line, score) in [
            (
                "info depth 9 multipv 1 score mate -3 nodes 5 pv a1a2",
                Some(Some(-3)),
            ),
            ("info score cp 900", Some(None)),
            ("info multipv 2 score mate 3", None),
            ("info score mate 3 lowerbound", None),
            ("info string score mate 3", None),
            ("info score mate", None),
            ("score mate 3", None),
        ] {
            assert_eq!(
                exact_score(&Vec::from_iter(line.split(' '))),
                score,
                "{line}"
            );
        }
    }
}
