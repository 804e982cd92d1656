//! The position before each mistake, to be solved again.

use fourmen_rules::{Error, Game, LineMove, Wdl};
use fourmen_text::input::{Entry, PgnGame, Token};
use fourmen_text::output::{Epd, Pgn};

use super::{Finding, Review};
use crate::chess::answer::{Basis, FiftyMoves, Mistake, Outlook, Ranking, Source};
use crate::chess::tablebase::{Allowance, Tablebase};

/// A position in which the side to move could have done better.
#[derive(Debug)]
pub(super) struct Exercise {
    pub game: Game,
    value: Outlook,
    first: LineMove,
    /// Every move that keeps the result.
    sound: Vec<String>,
    is_proved: bool,
}

/// An exercise, and the move that was played in it, unless the game ended there.
type Drill<'a> = (&'a Exercise, Option<&'a Finding>);

impl Review {
    /// A game of PGN for each result that was thrown away in `game`, with the task and its solution.
    pub fn drills(&self, game: &PgnGame, tablebase: &Tablebase) -> Result<Vec<String>, Error> {
        let drill = |(exercise, mistake): Drill| {
            let mut pgn = Pgn::new(exercise.game.clone());
            for name in ["Event", "Site", "Date", "Round", "White", "Black"] {
                game.tag(name).inspect(|value| pgn.set_tag(name, value));
            }
            let played = mistake.map_or("no further".into(), Finding::played);
            pgn.comment(&format!(
                "{}. The game went {played}",
                exercise.task(mistake)
            ));
            exercise.play_solution(&mut pgn, tablebase)?;
            Ok(pgn.finish("*"))
        };
        self.drilled().map(drill).collect()
    }

    /// The same as lines of EPD. Where the result was thrown away, every move that keeps it is a solution.
    pub fn drills_as_epd(&self) -> Vec<String> {
        let drill = |(exercise, mistake): Drill| {
            let slower = mistake.filter(|it| !it.kind.changes_result());
            let epd = Epd::new(exercise.game.position())
                .counters(exercise.game.counters())
                .moves("am", Vec::from_iter(mistake.map(|it| it.san.clone())))
                .moves("bm", slower.map_or(&exercise.sound, |it| &it.best).clone())
                .text("c0", &exercise.task(mistake))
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
        let operations = Vec::from_iter(entry.operations.iter().skip_while(|it| it.0 == "am"));
        matches!(operations[..], [("bm", _), ("c0", task), ("fmvn", _), ("hmvc", _), ("id", title)]
            if is_task(task) && title.starts_with("Game "))
    }

    /// A position by itself does not show what has been repeated.
    fn drilled(&self) -> impl Iterator<Item = Drill<'_>> {
        let mistakes = (self.mistakes.iter())
            .filter(|it| it.after.basis >= Basis::Zeroing)
            .filter(|it| it.kind.changes_result() || self.drills_slower_mates);
        let end =
            (self.concession.iter()).filter(|it| it.side == it.exercise.game.position().turn());
        let drills = mistakes.map(|it| (&it.exercise, Some(it)));
        (drills.chain(end.map(|it| (&it.exercise, None))))
            .filter(|it| it.0.value.basis >= Basis::Zeroing)
    }
}

impl Exercise {
    /// The `ranking` has a move.
    pub fn new(game: Game, ranking: &Ranking, is_proved: bool) -> Exercise {
        Exercise {
            game,
            value: ranking.moves[0].worth,
            first: LineMove::new(ranking.moves[0].mv, ranking.only_move().is_some()),
            sound: ranking.sans(ranking.sound_moves()),
            is_proved: is_proved || ranking.value.source == Source::Proof,
        }
    }

    /// Best play to mate, or one move: that which holds a draw, or which a proof gives.
    pub fn play_solution(&self, pgn: &mut Pgn, tablebase: &Tablebase) -> Result<(), Error> {
        let fifty = FiftyMoves::obeying(self.value.rule);
        let mut line = Vec::new();
        if self.value.at_least == Wdl::Win && !self.is_proved {
            line = tablebase.best_line_within(&self.game, fifty, &Allowance::none())?;
        }
        line.extend(line.is_empty().then_some(self.first));
        pgn.play_line(&line);
        Ok(())
    }

    /// `White to play and win`
    fn task(&self, mistake: Option<&Finding>) -> String {
        let goal = match (mistake.map(|it| it.kind), self.value.at_least) {
            (Some(Mistake::LengthenedMate), _) => &self.value.prospect(),
            (_, Wdl::Win) => "win",
            _ => "draw",
        };
        format!("{} to play and {goal}", self.game.position().turn())
    }
}

fn is_task(text: &str) -> bool {
    text.starts_with("White to play and ") || text.starts_with("Black to play and ")
}
