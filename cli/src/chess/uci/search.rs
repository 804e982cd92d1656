//! The answer to `go`. There is nothing to search: every value is looked up.

use anyhow::{Context, Result};
use fourmen_engine::chess::{Basis, Dtz, FiftyMoves, Game, Outlook, Position, Ranking, Value, Wdl};

use super::note;
use super::request::Request;
use crate::chess::oracle::Oracle;
use crate::chess::{caveats, outlook};

/// The score of a win whose mate is not known, less its distance to zeroing. GUIs read such
/// scores as wins from a tablebase.
const WON_CENTIPAWNS: i32 = 20_000;

const LATER_CASTLING: &str =
    "castling rights are ignored after this move: the tables leave them out";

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
    let mut ranking = oracle.rank(game, request.fifty)?;
    let destinations = request.destinations(game, infos)?;
    let is_allowed = |after: &Position| destinations.as_ref().is_none_or(|it| it.contains(after));
    ranking.moves.retain(|rated| is_allowed(&rated.position));
    if game.has_castling_rights() {
        infos.push(note(LATER_CASTLING));
    }
    if let Some(rule) = request.fifty.rule() {
        if ranking.outlook.basis == Basis::Unchecked {
            infos.push(note(caveats::not_checked(game.position(), rule, oracle)?));
        }
        oracle.with(|tablebase| tablebase.heed_repetition(game, &mut ranking))?;
    }

    let mut lines = Vec::new();
    for (uci, worth) in all_moves(game, &ranking, oracle)? {
        let mut after = game.clone();
        after.play(&uci)?;
        if is_allowed(after.position()) {
            lines.push((
                best_line(uci, &after, &worth, request.fifty, oracle)?,
                worth,
            ));
        }
        if lines.len() == request.lines_wanted {
            break;
        }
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
        infos.push(format!("info depth 0 score {}", score(&ranking.outlook)));
    }
    Ok(lines
        .first()
        .map_or("(none)", |(line, _)| &line[0])
        .to_owned())
}

/// The ranked moves, and those that a ranking leaves out, best first.
fn all_moves(game: &Game, ranking: &Ranking, oracle: &Oracle) -> Result<Vec<(String, Outlook)>> {
    // The tables stop at a dead position, but a GUI may play on; any move draws.
    if game.position().is_dead() {
        return Ok(game
            .uci_moves()
            .into_iter()
            .map(|uci| (uci, ranking.outlook))
            .collect());
    }
    let mut moves = Vec::from_iter(
        ranking
            .moves
            .iter()
            .map(|rated| (rated.mv.to_string(), rated.worth)),
    );
    for castling in oracle.with(|tablebase| tablebase.rate_castlings(game, ranking.fifty))? {
        let place = moves.partition_point(|(_, worth)| !castling.1.is_better_than(worth));
        moves.insert(place, castling);
    }
    Ok(moves)
}

/// The `first` move and then best play to mate; a drawing move stands alone.
fn best_line(
    first: String,
    after: &Game,
    worth: &Outlook,
    fifty: FiftyMoves,
    oracle: &Oracle,
) -> Result<Vec<String>> {
    let mut line = vec![first];
    if matches!(worth.category, Wdl::Win | Wdl::Loss) {
        let rest = oracle.with(|tablebase| tablebase.best_line(after, fifty))?;
        line.extend(rest.iter().map(|step| step.mv.to_string()));
    }
    Ok(line)
}

/// A mate is claimed only where the rule is known not to change it, or was not checked.
fn score(worth: &Outlook) -> String {
    let dtz = worth.dtz.map_or(0, Dtz::signed);
    match (
        outlook::pure_mate(worth).and_then(Value::mate_score),
        worth.category,
    ) {
        (Some(moves), _) => format!("mate {moves}"),
        (None, Wdl::Win) => format!("cp {}", WON_CENTIPAWNS - dtz),
        (None, Wdl::Loss) => format!("cp {}", -WON_CENTIPAWNS - dtz),
        (None, _) => "cp 0".to_owned(),
    }
}
