//! The mistakes in the ending of a game that was played. Start from [`Tablebase::review`].

mod annotation;
mod concession;
mod drills;
mod judging;
mod scope;
mod summary;

use std::time::Duration;

pub use concession::{Concession, ConcessionKind};
use fourmen_rules::{Color, Error, Game, Material, Move, Position, Role, Square, Wdl};
use fourmen_text::input::PgnGame;
pub use scope::Scope;
use serde::Serialize;
pub use summary::{Row, Summary, Tables, Tally};

use self::drills::Exercise;
use crate::chess::answer::{Explanation, FiftyMoves, Mistake, Outlook, Source, Verdict, either};
use crate::chess::report::{Gap, Gaps, Heading};
use crate::chess::tablebase::{Allowance, Tablebase};

/// The result of [`Tablebase::review`]. It serialises to the JSON of `fourmen review`.
#[derive(Debug, Serialize)]
pub struct Review {
    /// Which game it is.
    #[serde(flatten)]
    pub heading: Heading,
    /// How many moves were judged, each side's counted apart.
    pub reviewed: u64,
    /// In the order of play.
    pub mistakes: Vec<Finding>,
    /// A resignation or an agreed draw that gave the result away.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub concession: Option<Concession>,
    /// How many of the moves were judged by proofs, which give results and no distances.
    #[serde(skip_serializing_if = "is_zero")]
    pub proved: u64,
    /// The number of the first of them, such as `52...`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved_from: Option<String>,
    /// Where the proofs stopped on their way back from the end, if they did before the pieces grew too many.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unproved: Option<Gap>,
    /// The moves with few enough men for a table that have none, and no proof.
    pub unreviewed: Gaps,
    /// Those whose worth under the rule is unknown, for want of the distances to zeroing.
    pub unchecked: Gaps,
    /// Why the game could not be followed to its end.
    pub error: Option<Error>,
    /// Each move that was judged, in the order of play.
    #[serde(skip)]
    pub judged: Vec<Judged>,
    #[serde(skip)]
    drills_slower_mates: bool,
}

/// A move that was judged.
#[derive(Debug)]
pub struct Judged {
    /// Its place in the main line, from 0.
    pub ply: usize,
    /// For the side that moved, with best play.
    pub before: Outlook,
    /// For the other side, which is then to move.
    pub after: Outlook,
    side: Color,
    material: Material,
    mistake: Option<Mistake>,
}

/// A move that did harm.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// Such as `61...`.
    pub number: String,
    /// The move in algebraic notation.
    pub san: String,
    /// The same in UCI's.
    pub uci: String,
    /// The position before it.
    pub fen: String,
    /// Its ending, as books name it.
    pub ending: String,
    /// The harm.
    pub kind: Mistake,
    /// For the side that moved, with best play.
    pub before: Outlook,
    /// With the move played.
    pub after: Outlook,
    /// The best moves.
    pub best: Vec<String>,
    /// The refutation of a move that changes the result, if any of it is known.
    pub why: Option<Explanation>,
    /// The move's place in the main line, from 0.
    #[serde(skip)]
    pub ply: usize,
    #[serde(skip)]
    exercise: Exercise,
}

impl Tablebase {
    /// Judges each move of a game's main line that is within the `scope`. `None` if the game is
    /// between other players.
    ///
    /// Moves that no table has are judged by proofs, from the end backwards, for [`Review::USUAL_TIME`]
    /// unless [the options](crate::chess::Options::proof_time) say otherwise.
    pub fn review(&self, heading: Heading, game: &PgnGame, scope: &Scope) -> Option<Review> {
        let mut review = Review {
            heading,
            reviewed: 0,
            proved: 0,
            proved_from: None,
            unproved: None,
            mistakes: Vec::new(),
            concession: None,
            drills_slower_mates: scope.drills_slower_mates,
            unreviewed: Gaps::default(),
            unchecked: Gaps::default(),
            error: None,
            judged: Vec::new(),
        };
        let is_wanted = Color::ALL.map(|side| scope.has_player(review.player(side)));
        is_wanted.contains(&true).then(|| {
            review.error = review.follow(game, is_wanted, scope, self).err();
            review
        })
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Review {
    /// What the proofs of one game may take by default.
    pub const USUAL_TIME: Duration = Duration::from_secs(15);

    /// Whether any move was proved, or made with few enough men for a table.
    pub fn reached_ending(&self) -> bool {
        self.reviewed + self.unreviewed.moves() + self.unchecked.moves() > 0
            || self.concession.is_some()
    }

    fn player(&self, side: Color) -> Option<&str> {
        [&self.heading.white, &self.heading.black][side as usize].as_deref()
    }

    fn add(
        &mut self,
        (ply, game, mv): (usize, &Game, Move),
        verdict: &Verdict,
        scope: &Scope,
        (tablebase, allowance): (&Tablebase, &Allowance),
    ) -> Result<(), Error> {
        let (ranking, mistake) = (&verdict.ranking, scope.mistake_in(verdict));
        let position = &ranking.position;
        self.reviewed += 1;
        let played = ranking.moves.iter().find(|it| it.mv == mv);
        self.judged.push(Judged {
            ply,
            before: ranking.value,
            after: played.expect("it has a verdict").after,
            side: position.turn(),
            material: position.material().canonical(),
            mistake,
        });
        let Some(kind) = mistake else {
            return Ok(());
        };
        let explain = || tablebase.explain((game, mv), (verdict.worth, mistake), allowance);
        let why = match kind.changes_result().then(explain).transpose() {
            Err(lack) if lack.wants_table() => None,
            why => why?.filter(|it| it.point.is_some() || !it.line.is_empty()),
        };
        // Without the rule the history does not count, and a game may be of any length.
        let start = match scope.fifty {
            FiftyMoves::Ignore => Game::new(*position, game.counters()),
            _ => game.clone(),
        };
        self.mistakes.push(Finding {
            number: game.label(),
            san: position.san(mv),
            uci: mv.to_string(),
            fen: game.fen(),
            ending: ending_of(position),
            kind,
            before: verdict.before,
            after: verdict.worth,
            best: ranking.sans(ranking.best_moves()),
            why,
            ply,
            exercise: Exercise::new(start, ranking, verdict.worth.source == Source::Proof),
        });
        Ok(())
    }
}

/// Books tell the endings with a bishop each apart by their colours.
fn ending_of(position: &Position) -> String {
    let shade = |at: Square| (at.file() + at.rank()) % 2;
    let is_piece = |role| !matches!(role, Role::King | Role::Pawn);
    let pieces = Vec::from_iter(position.pieces().filter(|(_, man)| is_piece(man.role)));
    let colours = match pieces[..] {
        [(a, one), (b, other)] if one.role == Role::Bishop && other == one.role.of(!one.color) => {
            [", on the same colour", ", on opposite colours"][usize::from(shade(a) != shade(b))]
        }
        _ => "",
    };
    position.material().in_words() + colours
}

impl Finding {
    /// `61. Qc6??`
    pub fn played(&self) -> String {
        format!("{} {}{}", self.number, self.san, self.kind.glyph())
    }

    /// `threw away the win (draw); right was Ka6 or Qa4 (mate in 2)`
    pub fn remark(&self) -> String {
        let [before, after] = [self.before, self.after].map(|it| match it.category() {
            Some(Wdl::CursedWin | Wdl::BlessedLoss) => format!("draw by {}", it.cause()),
            _ => it.prospect(),
        });
        format!(
            "{} ({after}); right was {} ({before})",
            self.kind,
            either(&self.best)
        )
    }
}
