//! What matters here of the arguments of `go`; limits of depth do not.

use std::time::Duration;

use anyhow::{Result, ensure};
use fourmen_engine::chess::{Allowance, Color, Move, Position};

use super::note;
use super::options::Settings;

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

/// How many moves a clock is taken to last for.
const MOVES_TO_GO: u64 = 20;

const PROOF_MARGIN: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Request {
    pub is_endless: bool,
    /// The words after `searchmoves`, if that was there.
    candidates: Option<Vec<String>>,
    /// What the move may take, less the overhead.
    pub time: Option<Duration>,
    pub settings: Settings,
}

impl Request {
    pub fn parse(arguments: &str, turn: Color, settings: Settings) -> Self {
        let mut request = Request {
            is_endless: false,
            candidates: None,
            time: None,
            settings,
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
            let millis = word.parse::<i64>().ok().map(|it| it.max(0).unsigned_abs());
            let share = match (keyword, turn) {
                ("movetime", _) => millis,
                ("wtime", Color::White) | ("btime", Color::Black) => {
                    millis.map(|it| it / MOVES_TO_GO)
                }
                _ => None,
            };
            let time =
                share.map(|it| Duration::from_millis(it).saturating_sub(request.settings.overhead));
            request.time = request.time.into_iter().chain(time).min();
        }
        request.time.take_if(|_| request.is_endless);
        request
    }

    /// The time for a proof. Some is held back, since a round of the solver cannot be cut short.
    pub fn proof_time(&self) -> Duration {
        match self.time {
            Some(time) => (time - time / 10)
                .saturating_sub(PROOF_MARGIN)
                .max(Duration::from_millis(1)),
            None if self.is_endless => Duration::MAX,
            None => Allowance::USUAL_TIME,
        }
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

#[cfg(test)]
mod tests {
    use fourmen_console::resources::Resources;
    use fourmen_engine::chess::FiftyMoves;

    use super::*;

    #[test]
    fn the_overhead_comes_off_the_time_for_the_move() {
        let (threads, memory) = (None, None);
        let mut settings = Settings::new(Resources { threads, memory }, None, FiftyMoves::Ignore);
        settings.set("name Move Overhead value 100").unwrap();
        for (arguments, millis) in [
            ("movetime 250", Some(150)),
            ("wtime 1000 btime 60000 winc 9 binc 9", Some(2900)),
            ("btime -5 movetime 250", Some(0)),
            ("depth 5", None),
            ("ponder btime 60000", None),
        ] {
            let request = Request::parse(arguments, Color::Black, settings.clone());
            assert_eq!(
                request.time,
                millis.map(Duration::from_millis),
                "{arguments}"
            );
        }
    }
}
