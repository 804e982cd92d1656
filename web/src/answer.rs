//! The answer to a line, as the page draws it: the library's own JSON, and what the page's words need.

use fourmen_engine::chess::{Answer, Error, Game, MAX_MEN, Obstacle, Outlook, Ranking};
use serde_json::{Value as Json, json};

use crate::line::{Played, described_move};
use crate::protocol::{MEMORY_MEGABYTES, extend};

pub fn ranked(played: &Played, mut ranking: Ranking) -> Json {
    if played.end().is_some() {
        ranking.moves.clear();
    }
    let mut answer = json!(Answer::new(&ranking));
    let mut moves = answer["moves"].take();
    for (i, rated) in ranking.moves.iter().enumerate() {
        extend(&mut moves[i], described_move(&played.game, rated.mv));
        moves[i]["worth"] = worth(&rated.worth);
    }
    extend(&mut answer, played.setup());
    (answer["moves"], answer["worth"]) = (moves, worth(&ranking.value));
    if ranking.value.result().is_none() {
        let lack = ranking.lack().unwrap_or(Error::Unproved(Obstacle::Time));
        answer["unproved"] = advice(&played.game, &lack);
    }
    answer
}

/// Where no table may be made and no proof tried, the moves can still be played.
pub fn unranked(played: &Played, lack: &Error) -> Json {
    let mut answer = played.setup();
    answer["unproved"] = advice(&played.game, lack);
    answer
}

pub fn worth(outlook: &Outlook) -> Json {
    let mut worth = json!(outlook);
    let more = json!({
        "bounds": [outlook.at_least.result(), outlook.at_most.result()],
        "mate_fits": outlook.sure_mate().is_some(),
        "cause": outlook.cause(),
    });
    extend(&mut worth, more);
    worth
}

/// Why the page has no result.
pub fn shortfall(lack: &Error) -> String {
    match lack {
        Error::Unproved(Obstacle::Memory) | Error::NotEnoughMemory { .. } => {
            format!("it needs more than the {MEMORY_MEGABYTES} MB of memory that the page allows itself")
        }
        Error::MissingTable(key) => format!(
            "it needs the table of {} on {}, which is too much for the page",
            key.material, key.board
        ),
        Error::TooManyMen(_) => {
            "it has too many pieces; a proof takes any number of pawns, and on 8x8 up to three pieces besides the kings".into()
        }
        other => other.to_string(),
    }
}

/// That, and the command that has a better chance, if any has.
fn advice(game: &Game, lack: &Error) -> Json {
    let position = game.position();
    let men = position.material().men();
    let options = match lack {
        Error::Unproved(Obstacle::Time | Obstacle::Memory) => Some("--time 600".to_owned()),
        _ if men <= MAX_MEN => Some(format!("--generate={men}")),
        _ if men == 7 && position.board().area() == 64 => Some("--syzygy FOLDER".to_owned()),
        _ => None,
    };
    let command = |options| format!("fourmen probe {options} \"{}\"", game.fen_with_history());
    json!({ "reason": shortfall(lack), "command": options.map(command) })
}
