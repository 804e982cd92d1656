//! A position in a game, with every move ranked.

use std::cmp::Reverse;

use fourmen_rules::{Counters, Error, Game, Move, Position, Value};

use super::outlook::{Allowance, FiftyMoves, Outlook};
use crate::chess::tablebase::{Generate, Tablebase};

/// Room for the moves of most endings, so that the list seldom has to grow.
const USUAL_MOVES: usize = 32;

/// The result of [`Tablebase::rank`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranking {
    /// The position.
    pub position: Position,
    /// Its clock and move number.
    pub counters: Counters,
    /// What was made of the rule.
    pub fifty: FiftyMoves,
    /// What the position is worth.
    pub outlook: Outlook,
    /// The legal moves, best first, by category. Within one, the winner takes the fastest mate that
    /// fits the clock, or else the least distance to zeroing, and the loser the reverse. Equal
    /// moves are in the order of their UCI text.
    pub moves: Vec<RatedMove>,
}

/// A legal move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move.
    pub mv: Move,
    /// Whether it is a capture or a pawn's.
    pub is_zeroing: bool,
    /// The position after it.
    pub position: Position,
    /// The outlook there, for the opponent, who is then to move.
    pub after: Outlook,
    /// The worth of the move to the side that plays it, the move itself counted.
    pub worth: Outlook,
}

impl Ranking {
    /// Ranks the moves without the rule, by the values that `probe` gives, be they another program's.
    pub fn by_mate<E>(
        game: &Game,
        mut probe: impl FnMut(&Position) -> Result<Value, E>,
    ) -> Result<Ranking, E> {
        let outlook = Outlook::of_mate(probe(game.position())?);
        Ranking::new(game, FiftyMoves::Ignore, outlook, |position, _| {
            probe(position).map(Outlook::of_mate)
        })
    }

    /// The moves that are as good as the first.
    pub fn best_moves(&self) -> &[RatedMove] {
        self.moves_like_the_first(Outlook::merit)
    }

    /// The moves that keep the result, however slowly.
    pub fn sound_moves(&self) -> &[RatedMove] {
        self.moves_like_the_first(|worth| worth.category.result())
    }

    /// The move to find, if there is a choice and all others give away the win or the draw.
    pub fn only_move(&self) -> Option<&RatedMove> {
        match self.sound_moves() {
            [only] if self.moves.len() > 1 => Some(only),
            _ => None,
        }
    }

    pub(super) fn sort(&mut self) {
        (self.moves)
            .sort_by_cached_key(|rated| (Reverse(rated.worth.merit()), rated.mv.uci_order()));
    }

    fn new<E>(
        game: &Game,
        fifty: FiftyMoves,
        outlook: Outlook,
        mut look_up: impl FnMut(&Position, u32) -> Result<Outlook, E>,
    ) -> Result<Ranking, E> {
        let (position, counters) = (*game.position(), game.counters());
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        if !position.is_dead() {
            // The two outlooks are stand-ins until the next loop, which can fail.
            position.for_each_move(|mv, after| {
                moves.push(RatedMove {
                    mv,
                    is_zeroing: position.is_zeroing(mv),
                    position: after,
                    after: outlook,
                    worth: outlook,
                });
            });
        }
        for rated in &mut moves {
            let clock = counters.after(position.turn(), rated.is_zeroing).clock;
            rated.after = look_up(&rated.position, clock)?;
            rated.worth = rated.after.back_up(fifty, rated.is_zeroing);
        }
        let mut ranking = Ranking {
            position,
            counters,
            fifty,
            outlook,
            moves,
        };
        ranking.sort();
        Ok(ranking)
    }

    fn moves_like_the_first<K: PartialEq>(&self, key: impl Fn(&Outlook) -> K) -> &[RatedMove] {
        let mut runs = self.moves.chunk_by(|a, b| key(&a.worth) == key(&b.worth));
        runs.next().unwrap_or_default()
    }
}

impl Tablebase {
    /// The outlook of a game and of each of its moves.
    ///
    /// A missing table beyond four men is solved only if the position itself needs its metric. So where
    /// the best mate fits the clock, a slower one may stay [unchecked](super::Basis::Unchecked).
    ///
    /// ```
    /// # use fourmen_engine::chess::{FiftyMoves, Rule, Tablebase, input::Entry};
    /// let game = "2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120".parse::<Entry>()?.game();
    /// let ranking = Tablebase::default().rank(&game, FiftyMoves::Obey(Rule::FIFTY_MOVES))?;
    /// assert_eq!(ranking.only_move().map(|it| it.mv.to_string()).as_deref(), Some("b3b5"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rank(&self, game: &Game, fifty: FiftyMoves) -> Result<Ranking, Error> {
        let allow = |is_needed| {
            if is_needed {
                self.may_generate()
            } else {
                Generate::Never
            }
        };
        let allowance = |mate, dtz| Allowance {
            mate: allow(mate),
            dtz: allow(dtz),
        };
        let outlook = self.look_up(
            game.position(),
            game.counters().clock,
            fifty,
            allowance(true, true),
        )?;
        let for_moves = allowance(outlook.mate.is_some(), outlook.dtz.is_some());
        Ranking::new(game, fifty, outlook, |position, clock| {
            self.look_up(position, clock, fifty, for_moves)
        })
    }

    /// The castlings that [`Tablebase::rank`] leaves out, in UCI notation, each with its worth to the
    /// side that plays it. That is the worth of the position after it, where nobody castles.
    pub fn rate_castlings(
        &self,
        game: &Game,
        fifty: FiftyMoves,
    ) -> Result<Vec<(String, Outlook)>, Error> {
        let rate = |(uci, after): (String, Game)| {
            Ok((uci, self.rank(&after, fifty)?.outlook.back_up(fifty, false)))
        };
        game.castlings().map(rate).collect()
    }
}
