//! The answer to `go`. There is nothing to search: every value is looked up.

use anyhow::{Context, Result};
use fourmen_console::oracle::Oracle;
use fourmen_engine::chess::{Dtz, Game, Outlook, Value, Wdl};

use super::note;
use super::request::Request;

/// The score of a win whose mate is not known, less its distance to zeroing. GUIs read such
/// scores as wins from a tablebase.
const WON_CENTIPAWNS: i32 = 20_000;

pub struct Answer {
    pub infos: Vec<String>,
    pub best_move: String,
}

impl Answer {
    /// What cannot be known gets the null move, not a guess.
    pub fn none(reason: impl std::fmt::Display) -> Answer {
        Answer {
            infos: vec![note(reason)],
            best_move: "0000".into(),
        }
    }
}

pub fn answer(game: Option<&Game>, request: &Request, oracle: &Oracle) -> Answer {
    let mut infos = Vec::new();
    let game = game.context("no position is set");
    match game.and_then(|game| choose(game, request, oracle, &mut infos)) {
        Ok(best_move) => Answer { infos, best_move },
        Err(error) => {
            let mut answer = Answer::none(error);
            answer.infos.splice(..0, infos);
            answer
        }
    }
}

fn choose(
    game: &Game,
    request: &Request,
    oracle: &Oracle,
    infos: &mut Vec<String>,
) -> Result<String> {
    let fifty = request.fifty.unclaimed(game);
    let ranking = oracle.rank(game, fifty)?;
    let allowed = request.allowed(game.position(), infos)?;
    if let (None, Some(key)) = (ranking.value.category(), ranking.missing_table()) {
        let missing = oracle.missing(key)?;
        infos.push(note(format_args!(
            "the result under the rule is not known: {missing}"
        )));
    }
    let mut lines = Vec::new();
    let moves = ranking.moves.iter().filter(|it| allowed.contains(&it.mv));
    for rated in moves.take(request.lines_wanted) {
        // A move that does not decide the game stands alone.
        let (mut line, mut after) = (vec![rated.mv.to_string()], game.clone());
        if matches!(rated.worth.category(), Some(Wdl::Win | Wdl::Loss)) {
            after.play_move(rated.mv)?;
            let rest = oracle.with(|tablebase| tablebase.best_line(&after, fifty))?;
            line.extend(rest.iter().map(|step| step.mv.to_string()));
        }
        lines.push((line, rated.worth));
    }
    // Some GUIs show a set of lines only if they all have one depth.
    let depth = lines.iter().map(|(line, _)| line.len()).max().unwrap_or(0);
    for (rank, (line, worth)) in (1..).zip(&lines) {
        let (score, line) = (score(worth), line.join(" "));
        infos.push(format!(
            "info depth {depth} multipv {rank} score {score} pv {line}"
        ));
    }
    if lines.is_empty() {
        infos.push(format!("info depth 0 score {}", score(&ranking.value)));
    }
    Ok(lines
        .first()
        .map_or("(none)", |(line, _)| &line[0])
        .to_owned())
}

/// A mate is claimed only where it is known to come in time.
fn score(worth: &Outlook) -> String {
    let (mate, dtz) = (
        worth.sure_mate().and_then(Value::mate_score),
        worth.dtz.map_or(0, Dtz::signed),
    );
    match (mate, worth.result()) {
        (Some(moves), _) => format!("mate {moves}"),
        (_, Some(Wdl::Win)) => format!("cp {}", WON_CENTIPAWNS - dtz),
        (_, Some(Wdl::Loss)) => format!("cp {}", -WON_CENTIPAWNS - dtz),
        (_, Some(_)) => "cp 0".to_owned(),
        _ if worth.at_most == Wdl::Win => "cp 0 lowerbound".to_owned(),
        _ => "cp 0 upperbound".to_owned(),
    }
}
