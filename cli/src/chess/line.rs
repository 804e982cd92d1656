//! `fourmen line`: best play as a PGN game.

use std::io::Write;

use anyhow::Result;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{Analysis, Board, Color, Game, Position, Value};

use super::oracle::Oracle;
use super::settings::Lookup;
use super::{caveats, input, show};
use crate::exit::Status;
use crate::terminal;

/// The PGN standard's longest line of moves.
const LINE_WIDTH: usize = 79;

/// Print best play to mate as PGN
///
/// The winner mates as fast as can be and the loser holds out longest. `!` marks an only-move:
/// every other move gives away the win, or the draw.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen line '8/k1P5/8/1K6/8/8/8/8 w'
  fourmen line '8/8/8/4k3/8/8/8/KBN5 w' > bishop-and-knight.pgn")]
pub struct Args {
    /// FEN, EPD or the address of a Lichess analysis board
    #[arg(required = true)]
    fen: Vec<String>,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args) -> Result<Status> {
    let entry = input::entry(&args.fen)?;
    let oracle = args.lookup.oracle();
    let analysis = oracle.analyse(&entry.position)?;
    let result = result(entry.position.turn(), analysis.value);

    let mut words = opening_comment(&entry.position, &analysis);
    words.extend(moves(&oracle, entry.game())?);
    words.push(result.to_owned());

    let mut out = terminal::stdout();
    for (name, value) in tags(&entry, result) {
        writeln!(out, "[{name} \"{value}\"]")?;
    }
    writeln!(out, "\n{}\n", wrap(&words))?;
    out.flush()?;

    caveats::warn(&entry, analysis.value);
    if entry.position.board() != Board::STANDARD {
        terminal::warn("other chess programs read PGN only for the 8x8 board");
    }
    Ok(Status::Success)
}

fn result(turn: Color, value: Value) -> &'static str {
    match (value, turn) {
        (Value::Draw, _) => "1/2-1/2",
        (Value::Win(_), Color::White) | (Value::Loss(_), Color::Black) => "1-0",
        (Value::Win(_), Color::Black) | (Value::Loss(_), Color::White) => "0-1",
    }
}

fn tags(entry: &Entry, result: &str) -> [(&'static str, String); 10] {
    let event = format!("{}, best play", entry.position.material());
    [
        ("Event", event.as_str()),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "-"),
        ("White", "?"),
        ("Black", "?"),
        ("Result", result),
        ("Annotator", "fourmen"),
        ("SetUp", "1"),
        ("FEN", &entry.position.fen(entry.counters)),
    ]
    .map(|(name, value)| (name, value.to_owned()))
}

fn opening_comment(position: &Position, analysis: &Analysis) -> Vec<String> {
    let mut comment = show::verdict(position, analysis.value);
    if analysis.value == Value::Draw && !analysis.moves.is_empty() {
        let holding = show::sans(position, analysis.sound_moves());
        comment = format!("{comment}, held by {}", show::alternatives(&holding));
    }
    format!("{{{comment}.}}")
        .split(' ')
        .map(str::to_owned)
        .collect()
}

/// The numbered moves of best play.
fn moves(oracle: &Oracle, mut game: Game) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for step in oracle.with(|tablebase| tablebase.best_line(game.position()))? {
        let mark = if step.is_only_move { "!" } else { "" };
        let san = game.position().san(step.mv);
        words.push(match game.position().turn() {
            Color::Black if !words.is_empty() => format!("{san}{mark}"),
            turn => format!("{} {san}{mark}", game.counters().label(turn)),
        });
        game.play_move(step.mv)?;
    }
    Ok(words)
}

fn wrap(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= LINE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.clone()),
        }
    }
    lines.join("\n")
}
