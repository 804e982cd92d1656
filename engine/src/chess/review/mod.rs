//! The mistakes in the ending of a game that was played. Start from [`Tablebase::review`].

mod annotation;
mod drills;
mod scope;
mod summary;

use fourmen_rules::{Color, Error, Game, MAX_MEN, Material, Metric, Move, Position, TableKey, Wdl};
use fourmen_text::input::PgnGame;
pub use scope::Scope;
use serde::Serialize;
pub use summary::{Row, Summary, Tables, Tally};

use crate::chess::answer::{FiftyMoves, Mistake, Outlook, Verdict, either};
use crate::chess::report::{Gaps, Heading, misplayed};
use crate::chess::tablebase::Tablebase;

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
    /// The moves with few enough men that have no table.
    pub unreviewed: Gaps,
    /// Those whose worth under the rule is unknown, for want of the distances to zeroing.
    pub unchecked: Gaps,
    /// Why the game could not be followed to its end.
    pub error: Option<Error>,
    /// Each move that was judged: whose it was, in which ending, and what was wrong with it.
    #[serde(skip)]
    judged: Vec<(Color, Material, Option<Mistake>)>,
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
    /// The harm.
    pub kind: Mistake,
    /// For the side that moved, with best play.
    pub before: Outlook,
    /// With the move played.
    pub after: Outlook,
    /// The best moves.
    pub best: Vec<String>,
    /// Every move that keeps the result.
    #[serde(skip)]
    sound: Vec<String>,
    /// The move's place in the main line, from 0, and the game before it.
    #[serde(skip)]
    ply: usize,
    #[serde(skip)]
    game: Game,
}

impl Tablebase {
    /// Judges each move of a game's main line that is within the `scope`. `None` if the game is
    /// between other players.
    pub fn review(&self, heading: Heading, game: &PgnGame, scope: &Scope) -> Option<Review> {
        let mut review = Review {
            heading,
            reviewed: 0,
            mistakes: Vec::new(),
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

    /// A table of more men than the `scope` has is never made for a review.
    fn has_table_for(&self, position: &Position, scope: &Scope) -> bool {
        let mut metrics = scope
            .fifty
            .rule()
            .map(Metric::Dtz)
            .into_iter()
            .chain([Metric::Dtm]);
        position.material().men() <= scope.men
            || metrics.any(|it| self.has_table(TableKey::of(position, it)))
    }

    /// A move that runs the clock out saves its player only if the draw is then claimed.
    fn judge_played(
        &self,
        game: &Game,
        mv: Move,
        fifty: FiftyMoves,
        unclaimed: FiftyMoves,
    ) -> Result<Verdict, Error> {
        let verdict = self.judge(game, mv, fifty)?;
        if verdict.mistake.is_none()
            && verdict.worth.at_most < Wdl::Draw
            && ![fifty, fifty.unclaimed(game)].contains(&unclaimed)
        {
            let played_on = self.judge(game, mv, unclaimed)?;
            if played_on.mistake.is_some() || played_on.missing.is_some() {
                return Ok(played_on);
            }
        }
        Ok(verdict)
    }
}

impl Review {
    /// Whether any move was made with few enough men.
    pub fn reached_ending(&self) -> bool {
        self.reviewed + self.unreviewed.moves() + self.unchecked.moves() > 0
    }

    fn player(&self, side: Color) -> Option<&str> {
        [&self.heading.white, &self.heading.black][side as usize].as_deref()
    }

    fn follow(
        &mut self,
        pgn: &PgnGame,
        is_wanted: [bool; 2],
        scope: &Scope,
        tablebase: &Tablebase,
    ) -> Result<(), Error> {
        let (mut game, mut moves) = (pgn.start()?, pgn.moves().enumerate().peekable());
        let is_decided = matches!(pgn.result(), Some("1-0" | "0-1"));
        while let Some((ply, (line, text))) = moves.next() {
            let position = *game.position();
            let is_asked =
                is_wanted[position.turn() as usize] && position.material().men() <= MAX_MEN;
            let before = is_asked.then(|| game.clone());
            let mv = game
                .play(text)
                .map_err(|cause| misplayed(line, &game, cause))?;
            let Some(before) = before else { continue };
            if !tablebase.has_table_for(&position, scope) {
                let key = TableKey::of(&position, Metric::Dtm).canonical();
                self.unreviewed
                    .add(before.label(), &Error::MissingTable(key));
                continue;
            }
            let goes_on = is_decided || moves.peek().is_some();
            let unclaimed = scope.fifty.unclaimed(if goes_on { &game } else { &before });
            match tablebase.judge_played(&before, mv, scope.fifty, unclaimed) {
                Err(cause @ Error::MissingTable(_)) => self.unreviewed.add(before.label(), &cause),
                verdict => self.add(ply, before, mv, &verdict?, scope),
            }
        }
        Ok(())
    }

    fn add(&mut self, ply: usize, game: Game, mv: Move, verdict: &Verdict, scope: &Scope) {
        if let Some(key) = verdict.missing {
            return self.unchecked.add(game.label(), &Error::MissingTable(key));
        }
        let (ranking, mistake) = (&verdict.ranking, scope.mistake_in(verdict));
        let position = &ranking.position;
        self.reviewed += 1;
        self.judged
            .push((position.turn(), position.material().canonical(), mistake));
        self.mistakes.extend(mistake.map(|kind| Finding {
            number: game.label(),
            san: position.san(mv),
            uci: mv.to_string(),
            fen: game.fen(),
            kind,
            before: verdict.before,
            after: verdict.worth,
            best: ranking.sans(ranking.best_moves()),
            sound: ranking.sans(ranking.sound_moves()),
            ply,
            // Without the rule the history does not count, and a game may be of any length.
            game: match scope.fifty {
                FiftyMoves::Ignore => Game::new(*position, game.counters()),
                _ => game,
            },
        }));
    }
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
