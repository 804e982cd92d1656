//! The answer to `go`. There is nothing to search: every value is looked up.

use anyhow::{Context, Result, ensure};
use fourmen_engine::chess::{Basis, Dtz, FiftyMoves, Game, Move, Outlook, RatedMove, Value, Wdl};

use super::note;
use crate::chess::oracle::Oracle;
use crate::chess::{caveats, outlook};
use crate::words;

/// The score of a win whose mate is not known, less its distance to zeroing. GUIs read such
/// scores as wins from a tablebase.
const WON_CENTIPAWNS: i32 = 20_000;

/// What matters here of the arguments of `go`; limits of time and depth do not.
pub struct Request {
    pub is_endless: bool,
    /// The moves to choose from; all if empty.
    candidates: Vec<String>,
    lines_wanted: usize,
    fifty: FiftyMoves,
}

impl Request {
    pub fn parse(arguments: &str, lines_wanted: usize, fifty: FiftyMoves) -> Self {
        let words = || arguments.split_whitespace();
        let candidates = words().skip_while(|word| *word != "searchmoves").skip(1);
        // The next keyword ends them, and no keyword has a digit.
        let candidates = candidates.take_while(|word| word.contains(char::is_numeric));
        Self {
            is_endless: words().any(|word| matches!(word, "infinite" | "ponder")),
            candidates: candidates.map(str::to_owned).collect(),
            lines_wanted,
            fifty,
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
    let mut ranking = oracle.rank(game, request.fifty)?;
    (ranking.moves).retain(|rated| request.allows(&rated.mv.to_string()));
    if game.has_castling_rights() {
        infos.push(note(caveats::CASTLING));
    }
    if let Some(rule) = request.fifty.rule() {
        if ranking.outlook.basis == Basis::Unchecked {
            infos.push(note(caveats::not_checked(game.position(), rule, oracle)?));
        }
        oracle.with(|tablebase| tablebase.heed_repetition(game, &mut ranking))?;
    }

    for (rank, rated) in (1..=request.lines_wanted).zip(&ranking.moves) {
        let line = best_line(game, rated, request.fifty, oracle)?;
        let (depth, score) = (line.len(), score(&rated.worth));
        infos.push(format!(
            "info depth {depth} multipv {rank} score {score} pv {}",
            words::joined(line, " ")
        ));
    }
    if let Some(best) = ranking.moves.first() {
        return Ok(best.mv.to_string());
    }
    // The tables stop at a dead position, but a GUI may play on; any move draws.
    let moves = game.uci_moves();
    let any_move = moves.iter().find(|uci| request.allows(uci));
    ensure!(
        any_move.is_some() || moves.is_empty(),
        "no move after `searchmoves` is legal"
    );
    infos.push(format!("info depth 0 score {}", score(&ranking.outlook)));
    Ok(any_move.map_or("(none)", String::as_str).to_owned())
}

/// `first` and then best play to mate; a drawing move stands alone.
fn best_line(
    game: &Game,
    first: &RatedMove,
    fifty: FiftyMoves,
    oracle: &Oracle,
) -> Result<Vec<Move>> {
    let (mut game, mut line) = (game.clone(), vec![first.mv]);
    if matches!(first.worth.category, Wdl::Win | Wdl::Loss) {
        game.play_move(first.mv)?;
        let rest = oracle.with(|tablebase| tablebase.best_line(&game, fifty))?;
        line.extend(rest.iter().map(|step| step.mv));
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
