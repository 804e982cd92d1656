//! The answer to `go`. There is nothing to search: every value is looked up.

use anyhow::{Context, Result, ensure};
use fourmen_engine::chess::{Game, Move, RankedMove, Value};

use super::note;
use crate::chess::caveats;
use crate::chess::oracle::Oracle;
use crate::words;

/// What matters here of the arguments of `go`; limits of time and depth do not.
pub struct Request {
    pub is_endless: bool,
    /// The moves to choose from; all if empty.
    candidates: Vec<String>,
    lines_wanted: usize,
}

impl Request {
    pub fn parse(arguments: &str, lines_wanted: usize) -> Self {
        let words = || arguments.split_whitespace();
        let candidates = words().skip_while(|word| *word != "searchmoves").skip(1);
        // The next keyword ends them, and no keyword has a digit.
        let candidates = candidates.take_while(|word| word.contains(char::is_numeric));
        Self {
            is_endless: words().any(|word| matches!(word, "infinite" | "ponder")),
            candidates: candidates.map(str::to_owned).collect(),
            lines_wanted,
        }
    }

    fn allows(&self, uci: &str) -> bool {
        self.candidates.is_empty() || self.candidates.iter().any(|candidate| candidate == uci)
    }
}

/// The `info` lines and the `bestmove` line. What cannot be known gets the null move, not a guess.
pub fn answer(game: Option<&Game>, request: &Request, oracle: &Oracle) -> (Vec<String>, String) {
    let mut infos = Vec::new();
    let game = game.context("no position is set");
    let chosen = game.and_then(|game| choose(game, request, oracle, &mut infos));
    let chosen = chosen.unwrap_or_else(|error| {
        infos.push(note(error));
        "0000".to_owned()
    });
    (infos, format!("bestmove {chosen}"))
}

fn choose(
    game: &Game,
    request: &Request,
    oracle: &Oracle,
    infos: &mut Vec<String>,
) -> Result<String> {
    let analysis = oracle.analyse(game.position())?;
    if game.has_castling_rights() {
        infos.push(note(caveats::CASTLING));
    }
    infos.extend(caveats::fifty_moves(game.counters(), analysis.value).map(note));

    let allowed = |ranked: &&RankedMove| request.allows(&ranked.mv.to_string());
    let ranking: Vec<&RankedMove> = analysis.moves.iter().filter(allowed).collect();
    for (rank, ranked) in (1..=request.lines_wanted).zip(&ranking) {
        let line = best_line(ranked, oracle)?;
        let (depth, score) = (line.len(), score(ranked.worth()));
        infos.push(format!(
            "info depth {depth} multipv {rank} score {score} pv {}",
            words::joined(line, " ")
        ));
    }
    if let Some(best) = ranking.first() {
        return Ok(best.mv.to_string());
    }
    // The tables stop at a dead position, but a GUI may play on; any move draws.
    let moves = game.uci_moves();
    let any_move = moves.iter().find(|uci| request.allows(uci));
    ensure!(
        any_move.is_some() || moves.is_empty(),
        "no move after `searchmoves` is legal"
    );
    infos.push(format!("info depth 0 score {}", score(analysis.value)));
    Ok(any_move.map_or("(none)", String::as_str).to_owned())
}

/// `first` and then best play to mate; a drawing move stands alone.
fn best_line(first: &RankedMove, oracle: &Oracle) -> Result<Vec<Move>> {
    let mut line = vec![first.mv];
    if first.value != Value::Draw {
        let rest = oracle.with(|tablebase| tablebase.best_line(&first.position))?;
        line.extend(rest.iter().map(|step| step.mv));
    }
    Ok(line)
}

fn score(value: Value) -> String {
    match value.mate_score() {
        Some(moves) => format!("mate {moves}"),
        None => "cp 0".to_owned(),
    }
}
