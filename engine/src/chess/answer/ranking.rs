//! A position in a game, with every move ranked.

use std::cmp::Reverse;

use fourmen_rules::{
    Counters, Error, Game, MAX_MEN, Metric, Move, Obstacle, Position, TableKey, Value, Wdl,
};

use super::inquiry::{FiftyMoves, Inquiry};
use super::outlook::{Basis, NO_PACE, Outlook, Source};
use crate::chess::tablebase::castling::{self, Known};
use crate::chess::tablebase::{Allowance, Extent, Generate, Tablebase};

/// Room for the moves of most endings, so that the list seldom has to grow.
const USUAL_MOVES: usize = 32;

/// The whole answer to a position in a game, from [`Tablebase::rank`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ranking {
    /// The position.
    pub position: Position,
    /// Its clock and move number.
    pub counters: Counters,
    /// What the position is worth.
    pub value: Outlook,
    /// Every legal move, best first, by category. Within one, the winner takes the fastest mate that
    /// fits the clock, or else the least distance to zeroing, and the loser the reverse. Of the
    /// draws the most testing comes first, and one that gives a man away last. Other equal moves are in the
    /// order of their UCI text. In a proved win the first move makes progress, but
    /// need not be the fastest.
    pub moves: Vec<RatedMove>,
    /// What ended the search for proofs with the position, or a move that was asked for, still unknown.
    pub obstacle: Option<Obstacle>,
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
    /// It is asked for no position with a right to castle.
    pub fn by_mate(
        game: &Game,
        mut probe: impl FnMut(&Position) -> Result<Value, Error>,
    ) -> Result<Ranking, Error> {
        let mut known = Known::default();
        let mut look_up = |it: &Position, _| {
            castling::solve(it, Metric::Dtm, &mut known, &mut probe, &mut |_| Ok(()))
                .map(Outlook::of_mate)
        };
        Ranking::new(game, look_up(game.position(), 0)?, look_up)
    }

    /// The moves that are as good as the first.
    pub fn best_moves(&self) -> &[RatedMove] {
        self.moves_like_the_first(Outlook::merit)
    }

    /// The moves that keep the result, however slowly.
    pub fn sound_moves(&self) -> &[RatedMove] {
        self.moves_like_the_first(Outlook::result)
    }

    /// The move to find, if there is a choice and all others are known to give away the win or the draw.
    pub fn only_move(&self) -> Option<&RatedMove> {
        let (first, others) = self.moves.split_first()?;
        let most = others.iter().map(|it| it.worth.at_most.result()).max()?;
        (most < first.worth.at_least.result()).then_some(first)
    }

    /// False if it is won, but the first move is not known to bring the win any nearer. Syzygy's files of
    /// results do not tell, without those of distances.
    pub fn knows_progress(&self) -> bool {
        let makes_progress =
            |it: &RatedMove| it.worth.pace != NO_PACE || it.worth.basis == Basis::Mate;
        self.value.at_least < Wdl::Win || self.moves.first().is_none_or(makes_progress)
    }

    /// Some of the moves in algebraic notation.
    pub fn sans(&self, moves: &[RatedMove]) -> Vec<String> {
        moves.iter().map(|it| self.position.san(it.mv)).collect()
    }

    /// The table for want of which the result is unknown, or else the distance to mate. Where Syzygy's files
    /// have the result, none is wanted.
    pub fn missing_table(&self) -> Option<TableKey> {
        let metric = match self.value.category() {
            _ if self.value.mate.is_none() && self.value.source != Source::Syzygy => Metric::Dtm,
            None => Metric::Dtz(self.value.rule?),
            Some(_) => return None,
        };
        Some(TableKey::of(&self.position, metric)).filter(|key| key.material.men() <= MAX_MEN)
    }

    /// For a result that is unknown: what stopped the proof, or else the table that is missing.
    pub fn lack(&self) -> Option<Error> {
        let unproved = self.obstacle.map(Error::Unproved);
        unproved.or(self.missing_table().map(Error::MissingTable))
    }

    pub(super) fn resisting(inquiry: Inquiry, allowance: &Allowance) -> Result<Ranking, Error> {
        let mut ranking = Ranking::of(inquiry, allowance)?;
        inquiry.resist(&mut ranking, allowance)?;
        Ok(ranking)
    }

    /// With the draws in the order of their UCI text.
    pub(super) fn of(inquiry: Inquiry, allowance: &Allowance) -> Result<Ranking, Error> {
        let Inquiry { game, fifty, .. } = inquiry;
        let mut ranking = Ranking::unclaimed(inquiry, allowance)?;
        if fifty.allows_claim(game) && !ranking.moves.is_empty() {
            for rated in &mut ranking.moves {
                rated.after.claim();
                rated.worth.claim();
            }
            ranking.value.claim();
            if !fifty.has_run_out(game) {
                ranking.value.basis = Basis::Repetition;
            }
        }
        Ok(ranking)
    }

    /// The answer if nobody claims a draw that is there to be claimed already.
    fn unclaimed(inquiry: Inquiry, allowance: &Allowance) -> Result<Ranking, Error> {
        let by_tables = match inquiry.tablebase.proves_all() {
            true => Err(Error::TooManyMen(inquiry.game.position().material())),
            false => Ranking::by_tables(inquiry),
        };
        let is_open = |it: &Ranking| {
            it.value.category().is_none()
                || allowance.extent == Extent::Play && !it.knows_progress()
        };
        if !(by_tables.as_ref()).map_or_else(Error::wants_table, is_open) {
            return by_tables;
        }
        match (inquiry.prove(allowance)?, by_tables) {
            // The refusal says how much memory would do.
            (Some(proved), Err(refusal @ Error::NotEnoughMemory { .. }))
                if proved.value.category().is_none() =>
            {
                Err(refusal)
            }
            (proved, by_tables) => proved.map_or(by_tables, Ok),
        }
    }

    pub(super) fn by_tables(mut inquiry: Inquiry) -> Result<Ranking, Error> {
        let game = inquiry.game;
        let value = inquiry.look_up(game.position(), game.counters().clock)?;
        let is_syzygy = value.source == Source::Syzygy;
        if value.mate.is_none() || is_syzygy {
            inquiry.mates = inquiry.mates.and(Some(Generate::Never));
        }
        if value.dtz.is_none() || is_syzygy {
            inquiry.zeroings = Generate::Never;
        }
        let ranking = Ranking::new(game, value, |position, clock| {
            inquiry.look_up(position, clock)
        })?;
        // A large file is not held to its checksum first, so this is what shows its damage.
        let side = |it: &Outlook| it.at_least.cmp(&Wdl::Draw);
        match ranking.moves.first() {
            Some(best) if is_syzygy && side(&best.worth) != side(&value) => {
                Err(inquiry.tablebase.inconsistency(game.position()))
            }
            _ => Ok(ranking),
        }
    }

    pub(super) fn new(
        game: &Game,
        mut value: Outlook,
        mut look_up: impl FnMut(&Position, u32) -> Result<Outlook, Error>,
    ) -> Result<Ranking, Error> {
        let (position, counters) = (*game.position(), game.counters());
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        // The two outlooks are stand-ins until the next loop, which can fail.
        position.for_each_move(|mv, after| {
            moves.push(RatedMove {
                mv,
                is_zeroing: position.is_zeroing(mv),
                position: after,
                after: value,
                worth: value,
            });
        });
        for rated in &mut moves {
            let clock = counters.after(position.turn(), rated.is_zeroing).clock;
            rated.after = look_up(&rated.position, clock)?;
            rated.worth = rated.after.back_up(rated.is_zeroing);
        }
        moves.sort_by_cached_key(|rated| (Reverse(rated.worth.merit()), rated.mv.uci_order()));
        if let (None, Some(best)) = (value.category(), moves.first()) {
            let most = moves.iter().map(|rated| rated.worth.at_most).max();
            value.at_least = value.at_least.max(best.worth.at_least);
            value.at_most = value.at_most.min(most.unwrap_or(value.at_most));
        }
        Ok(Ranking {
            position,
            counters,
            value,
            moves,
            obstacle: None,
        })
    }

    fn moves_like_the_first<K: PartialEq>(&self, key: impl Fn(&Outlook) -> K) -> &[RatedMove] {
        let mut runs = self.moves.chunk_by(|a, b| key(&a.worth) == key(&b.worth));
        runs.next().unwrap_or_default()
    }
}

impl Tablebase {
    /// The value of a game and of each of its moves, with its rights, its clock and its history.
    ///
    /// Where a draw [can be claimed](FiftyMoves::allows_claim), every win is cursed and every loss
    /// blessed, unless the mate is on the board.
    ///
    /// A missing table beyond four men is solved only if the position itself needs its metric. So where
    /// the best mate fits the clock, the result of a slower one may stay unknown.
    ///
    /// Where no table has the result, it is [proved](super::Source::Proof) within the tablebase's
    /// [allowance](Tablebase::allowance), if the position has few pieces besides kings and pawns: three on
    /// 8x8. What is not proved by then is unknown, with its bounds.
    ///
    /// ```
    /// # use fourmen_engine::chess::{FiftyMoves, Tablebase, input::Entry};
    /// let game = "2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120".parse::<Entry>()?.game();
    /// let ranking = Tablebase::default().rank(&game, FiftyMoves::default())?;
    /// assert_eq!(ranking.only_move().map(|it| it.mv.to_string()).as_deref(), Some("b3b5"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rank(&self, game: &Game, fifty: FiftyMoves) -> Result<Ranking, Error> {
        self.rank_within(game, fifty, &self.allowance())
    }

    /// [`Tablebase::rank`] with an allowance for any proofs. What they have solved is kept, so a second
    /// call goes on where the first stopped, and the next move of a game costs little.
    pub fn rank_within(
        &self,
        game: &Game,
        fifty: FiftyMoves,
        allowance: &Allowance,
    ) -> Result<Ranking, Error> {
        Ranking::resisting(Inquiry::new(self, game, fifty), allowance)
    }

    /// [`Tablebase::rank_within`] for a job that does not mind which draw comes first.
    pub(crate) fn rate(
        &self,
        game: &Game,
        fifty: FiftyMoves,
        allowance: &Allowance,
    ) -> Result<Ranking, Error> {
        Ranking::of(Inquiry::new(self, game, fifty), allowance)
    }

    /// The same with no large table solved. `None` if nothing may answer.
    pub(crate) fn rate_at_hand(
        &self,
        game: &Game,
        fifty: FiftyMoves,
        allowance: &Allowance,
    ) -> Result<Option<Ranking>, Error> {
        let inquiry = Inquiry::new(self, game, fifty).without_large_solves();
        match Ranking::of(inquiry, allowance) {
            Err(lack) if lack.wants_table() => Ok(None),
            ranking => ranking.map(Some),
        }
    }

    /// [`Tablebase::rank`] for a position by itself, without the fifty-move rule.
    pub fn analyse(&self, position: &Position) -> Result<Ranking, Error> {
        self.rank(&Game::from(*position), FiftyMoves::Ignore)
    }
}
