//! What matters here of the arguments of `go`; limits of time and depth do not.

use anyhow::{Result, ensure};
use fourmen_engine::chess::{FiftyMoves, Move, Position};

use super::note;

const KEYWORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

#[derive(Clone)]
pub struct Request {
    pub is_endless: bool,
    /// The words after `searchmoves`, if that was there.
    candidates: Option<Vec<String>>,
    pub lines_wanted: usize,
    pub fifty: FiftyMoves,
}

impl Request {
    pub fn parse(arguments: &str, lines_wanted: usize, fifty: FiftyMoves) -> Self {
        let mut request = Request {
            is_endless: false,
            candidates: None,
            lines_wanted,
            fifty,
        };
        let mut keyword = "";
        for word in arguments.split_whitespace() {
            let named = KEYWORDS
                .into_iter()
                .find(|it| it.eq_ignore_ascii_case(word));
            keyword = named.unwrap_or(keyword);
            request.is_endless |= matches!(keyword, "infinite" | "ponder");
            if keyword == "searchmoves" {
                (request.candidates.get_or_insert_default())
                    .extend(named.is_none().then(|| word.into()));
            }
        }
        request
    }

    /// The legal moves that `searchmoves` allows. What is wrong with its words goes into `infos`.
    pub fn allowed(&self, position: &Position, infos: &mut Vec<String>) -> Result<Vec<Move>> {
        let (legal, mut allowed) = (position.legal_moves(), Vec::new());
        let Some(candidates) = &self.candidates else {
            return Ok(legal);
        };
        if candidates.is_empty() {
            infos.push(note("`searchmoves` names no move, so all of them count"));
            return Ok(legal);
        }
        for text in candidates {
            match position.parse_move(text) {
                Ok(mv) => allowed.push(mv),
                Err(error) => infos.push(note(format_args!("after `searchmoves`, {error}"))),
            }
        }
        ensure!(
            !allowed.is_empty() || legal.is_empty(),
            "no move after `searchmoves` is legal"
        );
        Ok(allowed)
    }
}
