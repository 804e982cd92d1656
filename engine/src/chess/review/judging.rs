//! Takes a game's moves to the tables, and those that they leave to the prover, from the end backwards.

use std::collections::VecDeque;

use fourmen_rules::{Error, Game, MAX_MEN, Metric, Move, Position, TableKey, Wdl};
use fourmen_text::input::PgnGame;

use super::{Concession, Review, Scope};
use crate::chess::answer::{FiftyMoves, Verdict};
use crate::chess::report::{Gap, misplayed};
use crate::chess::tablebase::{Allowance, Tablebase};

/// The last moves of a game that may wait for a proof. No allowance that people give gets further back.
const MOST_WAITING: usize = 1000;

/// A move of the main line.
struct Played {
    ply: usize,
    before: Game,
    mv: Move,
    /// What counts if no draw is claimed after it.
    unclaimed: FiftyMoves,
}

/// Why the tables have no verdict.
#[derive(Clone, Copy)]
enum Lack {
    TooManyMen,
    Table(TableKey),
    /// The one that would tell the move's worth under the rule.
    Zeroing(TableKey),
}

impl Review {
    pub(super) fn follow(
        &mut self,
        pgn: &PgnGame,
        is_wanted: [bool; 2],
        scope: &Scope,
        tablebase: &Tablebase,
    ) -> Result<(), Error> {
        let (allowance, mut waiting) =
            (tablebase.allowance_or(Review::USUAL_TIME), VecDeque::new());
        let is_asked = |position: &Position| {
            is_wanted[position.turn() as usize]
                && (position.material().men() <= MAX_MEN
                    || tablebase.has_syzygy_for(position)
                    || allowance.covers(position))
        };
        let followed = for_each_move(pgn, scope.fifty, &is_asked, &mut |played| {
            match played.by_tables(scope, tablebase)? {
                Ok(verdict) => {
                    let place = (played.ply, &played.before, played.mv);
                    self.add(place, &verdict, scope, (tablebase, &Allowance::none()))?
                }
                Err(lack) => waiting.push_back((played, lack)),
            }
            if waiting.len() > MOST_WAITING {
                waiting.pop_front().inspect(|it| self.leave_out(it));
            }
            Ok(())
        });
        let followed = followed.and_then(|end| {
            let means = (tablebase, &allowance.sparing(2));
            self.concession = Concession::of(pgn, end, (is_wanted, scope.fifty), means)?;
            Ok(())
        });
        let proved = self.prove_backwards(&mut waiting, scope, tablebase, &allowance);
        waiting.iter().for_each(|it| self.leave_out(it));
        self.mistakes.sort_by_key(|it| it.ply);
        self.judged.sort_by_key(|it| it.ply);
        followed.and(proved)
    }

    /// Takes out of `waiting` what it proves.
    fn prove_backwards(
        &mut self,
        waiting: &mut VecDeque<(Played, Lack)>,
        scope: &Scope,
        tablebase: &Tablebase,
        allowance: &Allowance,
    ) -> Result<(), Error> {
        for at in (0..waiting.len()).rev() {
            let played = &waiting[at].0;
            match played.judge(scope.fifty, &|fifty| {
                tablebase.judge_by_proof(&played.before, played.mv, fifty, allowance)
            }) {
                Ok(None) => {}
                Ok(Some(verdict)) => {
                    (self.proved, self.proved_from) =
                        (self.proved + 1, Some(played.before.label()));
                    let place = (played.ply, &played.before, played.mv);
                    self.add(place, &verdict, scope, (tablebase, &allowance.sparing(2)))?;
                    waiting.remove(at);
                }
                Err(cause @ Error::Unproved(_)) => {
                    self.unproved = Some(Gap::new(played.before.label(), &cause));
                    break;
                }
                Err(other) => return Err(other),
            }
        }
        Ok(())
    }

    fn leave_out(&mut self, (played, lack): &(Played, Lack)) {
        match *lack {
            Lack::TooManyMen => {}
            Lack::Table(key) => self
                .unreviewed
                .add(played.before.label(), &Error::MissingTable(key)),
            Lack::Zeroing(key) => self
                .unchecked
                .add(played.before.label(), &Error::MissingTable(key)),
        }
    }
}

/// Gives the game as it ends.
fn for_each_move(
    pgn: &PgnGame,
    fifty: FiftyMoves,
    is_asked: &dyn Fn(&Position) -> bool,
    visit: &mut dyn FnMut(Played) -> Result<(), Error>,
) -> Result<Game, Error> {
    let (mut game, mut moves) = (pgn.start()?, pgn.moves().enumerate().peekable());
    let is_decided = matches!(pgn.result(), Some("1-0" | "0-1"));
    while let Some((ply, (line, text))) = moves.next() {
        let before = is_asked(game.position()).then(|| game.clone());
        let mv = game
            .play(text)
            .map_err(|cause| misplayed(line, &game, cause))?;
        if let Some(before) = before {
            let goes_on = is_decided || moves.peek().is_some();
            let unclaimed = fifty.unclaimed(if goes_on { &game } else { &before });
            visit(Played {
                ply,
                before,
                mv,
                unclaimed,
            })?;
        }
    }
    Ok(game)
}

impl Played {
    /// A table of more men than the `scope` has is never made for a review.
    fn by_tables(
        &self,
        scope: &Scope,
        tablebase: &Tablebase,
    ) -> Result<Result<Verdict, Lack>, Error> {
        let position = self.before.position();
        let (men, key) = (position.material().men(), |metric| {
            TableKey::of(position, metric)
        });
        let mut metrics = (scope.fifty.rule().map(Metric::Dtz).into_iter()).chain([Metric::Dtm]);
        let has_syzygy = tablebase.has_syzygy_for(position);
        if men > MAX_MEN && !has_syzygy {
            return Ok(Err(Lack::TooManyMen));
        } else if men > scope.men && !has_syzygy && !metrics.any(|it| tablebase.has_table(key(it)))
        {
            return Ok(Err(Lack::Table(key(Metric::Dtm).canonical())));
        }
        match self.judge(scope.fifty, &|fifty| {
            tablebase
                .judge_by_tables(&self.before, self.mv, fifty)
                .map(Some)
        }) {
            Err(Error::MissingTable(key)) => Ok(Err(Lack::Table(key))),
            verdict => {
                let verdict = verdict?.expect("the tables give one or fail");
                Ok(verdict.missing.map(Lack::Zeroing).map_or(Ok(verdict), Err))
            }
        }
    }

    /// A move that runs the clock out saves its player only if the draw is then claimed.
    fn judge(
        &self,
        fifty: FiftyMoves,
        judge: &dyn Fn(FiftyMoves) -> Result<Option<Verdict>, Error>,
    ) -> Result<Option<Verdict>, Error> {
        let verdict = judge(fifty)?;
        if (verdict.as_ref()).is_some_and(|it| it.mistake.is_none() && it.worth.at_most < Wdl::Draw)
            && ![fifty, fifty.unclaimed(&self.before)].contains(&self.unclaimed)
        {
            let played_on = judge(self.unclaimed)?;
            return Ok(played_on
                .filter(|it| it.mistake.is_some() || it.missing.is_some())
                .or(verdict));
        }
        Ok(verdict)
    }
}
