//! The position before each mistake, to be solved again.

use fourmen_rules::{Error, Wdl};
use fourmen_text::input::{Entry, PgnGame, Token};
use fourmen_text::output::{Epd, Pgn};

use super::{Finding, Review};
use crate::chess::answer::{Basis, Mistake};
use crate::chess::tablebase::Tablebase;

impl Review {
    /// A game of PGN for each mistake in `game`, with the task and its solution.
    pub fn drills(&self, game: &PgnGame, tablebase: &Tablebase) -> Result<Vec<String>, Error> {
        let drill = |mistake: &Finding| {
            let mut pgn = Pgn::new(mistake.game.clone());
            for name in ["Event", "Site", "Date", "Round", "White", "Black"] {
                game.tag(name).inspect(|value| pgn.set_tag(name, value));
            }
            pgn.comment(&format!(
                "{}. The game went {}",
                mistake.task(),
                mistake.played()
            ));
            mistake.play_right_line(&mut pgn, tablebase)?;
            Ok(pgn.finish("*"))
        };
        self.drilled().map(drill).collect()
    }

    /// The same as lines of EPD. Where the result was thrown away, every move that keeps it is a solution.
    pub fn drills_as_epd(&self) -> Vec<String> {
        let drill = |it: &Finding| {
            let solutions = if it.kind.changes_result() {
                &it.sound
            } else {
                &it.best
            };
            let epd = Epd::new(it.game.position())
                .counters(it.game.counters())
                .moves("am", vec![it.san.clone()])
                .moves("bm", solutions.clone())
                .text("c0", &it.task())
                .text("id", &self.heading.title("Game"));
            epd.sorted().line()
        };
        self.drilled().map(drill).collect()
    }

    /// Whether a game is one of [`Review::drills`], with no note or variation added since.
    pub fn is_drill(game: &PgnGame) -> bool {
        let is_play = |it: &(u64, Token)| matches!(it.1, Token::Move(_) | Token::Glyph(Pgn::GOOD));
        matches!(game.tokens(), [(_, Token::Comment(task)), play @ ..]
            if is_task(task) && task.contains(". The game went ") && play.iter().all(is_play))
    }

    /// The same for [`Review::drills_as_epd`].
    pub fn is_epd_drill(entry: &Entry) -> bool {
        let operations = Vec::from_iter(entry.operations.iter());
        matches!(operations[..], [("am", _), ("bm", _), ("c0", task), ("fmvn", _), ("hmvc", _), ("id", title)]
            if is_task(task) && title.starts_with("Game "))
    }

    /// A position by itself does not show what has been repeated.
    fn drilled(&self) -> impl Iterator<Item = &Finding> {
        (self.mistakes.iter()).filter(|it| it.before.basis.min(it.after.basis) >= Basis::Zeroing)
    }
}

impl Finding {
    /// `White to play and win`
    fn task(&self) -> String {
        let goal = match (self.kind, self.before.at_least) {
            (Mistake::LengthenedMate, _) => &self.before.prospect(),
            (_, Wdl::Win) => "win",
            _ => "draw",
        };
        format!("{} to play and {goal}", self.game.position().turn())
    }
}

fn is_task(text: &str) -> bool {
    text.starts_with("White to play and ") || text.starts_with("Black to play and ")
}
