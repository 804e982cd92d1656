//! A file of drills as a series of positions to practise. Any solutions in it are left out.

use fourmen_engine::chess::Game;
use fourmen_engine::chess::input::{InputError, PgnFile, PositionFile};
use fourmen_engine::chess::report::Heading;
use serde::Serialize;
use serde_json::json;

use crate::protocol::{Fallible, Reply};

/// A series is kept in the browser's history, which has little room.
const MOST_DRILLS: usize = 500;
const MOST_FLAWS: usize = 5;

#[derive(Serialize)]
struct Drill {
    name: String,
    start: String,
    /// EPD's `c1`, which the first hint gives.
    idea: Option<String>,
}

/// The drills of a file, each perhaps with what is wrong with it in its place.
type Read = Vec<Result<Drill, String>>;

pub fn read(name: &str, file: &[u8]) -> Reply {
    let mut all = from_games(name, file)?;
    if !all.iter().any(Result::is_ok) && !name.to_lowercase().ends_with(".pgn") {
        all = from_positions(name, file)?;
    }
    let is_cut = all.len() > MOST_DRILLS;
    all.truncate(MOST_DRILLS);
    let drills = Vec::from_iter(all.iter().flatten());
    let flaws = Vec::from_iter(all.iter().filter_map(|it| it.as_ref().err()));
    if drills.is_empty() {
        let cause = flaws.first().map(|it| format!(": {it}"));
        return Err(format!("{name} holds no drill{}", cause.unwrap_or_default()).into());
    }
    let mut notes =
        Vec::from_iter((flaws.iter().take(MOST_FLAWS)).map(|it| format!("left out {it}")));
    if flaws.len() > MOST_FLAWS {
        notes.push(format!("left out {} more", flaws.len() - MOST_FLAWS));
    }
    notes.extend(is_cut.then(|| format!("only the first {MOST_DRILLS} are read")));
    Ok(json!({ "name": name, "drills": drills, "notes": notes }))
}

fn from_games(name: &str, file: &[u8]) -> Fallible<Read> {
    let (mut games, mut all) = (PgnFile::new(name, file)?, Vec::new());
    while let Some(game) = games.next_game()?.filter(|_| all.len() <= MOST_DRILLS) {
        let number = all.len() + 1;
        let title = Heading::new(name, number as u64, &game).title("Drill");
        all.push(match game.tag("FEN") {
            Some(_) => (game.start().map(|start| Drill::new(title, &start, None)))
                .map_err(|cause| format!("game {number}: {cause}")),
            None => Err(format!(
                "game {number}: it has no FEN tag; a whole game belongs in Review"
            )),
        });
    }
    Ok(all)
}

fn from_positions(name: &str, file: &[u8]) -> Fallible<Read> {
    let (mut records, mut all) = (PositionFile::new(name, file)?, Vec::new());
    while let Some(record) = records.next_record()?.filter(|_| all.len() <= MOST_DRILLS) {
        let misread = |cause: InputError| format!("line {}: {cause}", record.line);
        all.push(record.entry.map_err(misread).map(|entry| {
            let [id, idea] = ["id", "c1"].map(|it| entry.operations.get(it).map(str::to_owned));
            let name = id.unwrap_or_else(|| format!("Line {}", record.line));
            Drill::new(name, &entry.game(), idea)
        }));
    }
    Ok(all)
}

impl Drill {
    fn new(name: String, game: &Game, idea: Option<String>) -> Drill {
        let start = game.fen_with_history();
        Drill { name, start, idea }
    }
}
