//! Judges the claims that a proof or Syzygy's files must judge in their own way, since they have no mates.

use anyhow::Result;
use fourmen_console::oracle::is_beyond_the_tables;
use fourmen_engine::chess::{Extent, FiftyMoves, Game, Move, Ranking, Source, Wdl};

use super::claims::{GREATEST_CENTIPAWNS, Judge, Ruling, number, wdl_given, wdl_named};

pub(super) const UNPROVED: &str = "no proof was found; allow more with --time SECONDS";
const NO_DISTANCE: &str = "the result is right, but there is no table to tell the distance";
const MAY_BE_SLOWER: &str =
    "there is no table to tell the fastest win; --lenient goes by the result";

impl Judge<'_> {
    /// `None` where the usual ruling will do, as for text that is no move or no number.
    pub(super) fn ruling_by_result(&self, opcode: &str, operand: &str) -> Result<Option<Ruling>> {
        if !self.has_results_only() {
            return Ok(None);
        }
        let (position, value) = (&self.ranking.position, self.ranking.value);
        let distance = match (opcode, operand.strip_prefix('#')) {
            ("dm" | "bm", Some(moves)) => number(moves),
            ("dm" | "dtm" | "dtz", None) => number(operand),
            ("ce", _) => {
                number(operand).filter(|it| it.unsigned_abs() > GREATEST_CENTIPAWNS.unsigned_abs())
            }
            _ => None,
        };
        let is_mate_known = value.mate.is_some() && opcode != "dtz";
        Ok(match (opcode, distance, position.parse_move(operand)) {
            (_, Some(_), _) if is_mate_known || self.finds_distance(opcode)? => None,
            (_, Some(distance), _) => Some(match value.category().map(|it| it.signed().signum()) {
                None => Err(UNPROVED),
                Some(0) if distance == 0 => Ok(None),
                Some(sign) if sign == distance.signum() || position.is_checkmate() => {
                    Err(NO_DISTANCE)
                }
                Some(_) => Ok(Some(value.describe(position))),
            }),
            ("bm" | "pm" | "am", _, Ok(mv)) => Some(self.keeps_result(mv, opcode != "am")?),
            ("wdl", ..) => self.has_wdl_by_result(operand)?,
            ("result", ..) if value.category().is_none() => {
                wdl_named(operand).map(|_| Err(UNPROVED))
            }
            _ => None,
        })
    }

    /// Beside Syzygy's files, a table is made for a claim as it would be without them.
    fn finds_distance(&self, opcode: &str) -> Result<bool> {
        if self.ranking.value.source != Source::Syzygy {
            return Ok(false);
        }
        match if opcode == "dtz" {
            self.dtz().map(drop)
        } else {
            self.mate().map(drop)
        } {
            Err(error) if is_beyond_the_tables(&error) => Ok(false),
            found => found.map(|()| true),
        }
    }

    /// A move that keeps the result counts as best. That it is not the best is then not known.
    fn keeps_result(&self, mv: Move, is_claimed_best: bool) -> Result<Ruling> {
        let ranking = self.ranked(Extent::Move(mv))?;
        let Ranking {
            position,
            value,
            moves,
            ..
        } = &ranking;
        let worth = moves
            .iter()
            .find(|it| it.mv == mv)
            .map_or(*value, |it| it.worth);
        let is_worse = worth.at_most.result() < value.at_least.result();
        let is_sound = worth.at_least.result() >= value.at_most.result();
        let is_best = self.strictness.lenient
            || value.result() == Some(Wdl::Draw)
            || worth.sure_mate().is_some_and(|it| Some(it) == value.mate);
        Ok(match (is_claimed_best, is_worse, is_sound) {
            (true, true, _) => {
                let (better, best) = (position.san(moves[0].mv), moves[0].worth.prospect());
                Ok(Some(format!(
                    "{} after it, {best} after {better}",
                    worth.prospect()
                )))
            }
            (false, true, _) | (true, _, true) => Ok(None),
            (false, _, true) if is_best => {
                Ok(Some(format!("it is a best move ({})", worth.prospect())))
            }
            (false, _, true) => Err(MAY_BE_SLOWER),
            _ => Err(UNPROVED),
        })
    }

    pub(super) fn is_complete_by_result(&self, listed: &[&str]) -> Result<Ruling> {
        let ranking = &self.ranked(Extent::AllMoves)?;
        let left_out = Judge { ranking, ..*self }.is_complete(listed);
        Ok(match (left_out, ranking.value.result()) {
            (Some(truth), Some(result)) if result == Wdl::Draw || self.strictness.lenient => {
                Ok(Some(truth))
            }
            (Some(_), Some(_)) => Err(MAY_BE_SLOWER),
            _ if ranking.obstacle.is_some() => Err(UNPROVED),
            _ => Ok(None),
        })
    }

    pub(super) fn ranked(&self, extent: Extent) -> Result<Ranking> {
        let allowance = self.allowance.extent(extent);
        self.oracle
            .with(|it| it.rank_within(self.game, self.fifty(), &allowance))
    }

    /// `wdl` is for a clock of zero.
    fn has_wdl_by_result(&self, text: &str) -> Result<Option<Ruling>> {
        let Some(claimed) = wdl_given(text) else {
            return Ok(None);
        };
        let (game, allowance) = (
            Game::from(self.ranking.position),
            self.allowance.extent(Extent::Position),
        );
        let ranking = self
            .oracle
            .with(|it| it.rank_within(&game, FiftyMoves::Obey(self.rule()), &allowance))?;
        let truth = |wdl: Wdl| (wdl != claimed).then(|| format!("it is {} ({wdl})", wdl.signed()));
        Ok(Some(ranking.value.category().map(truth).ok_or(UNPROVED)))
    }

    pub(super) fn fifty(&self) -> FiftyMoves {
        FiftyMoves::obeying(self.ranking.value.rule)
    }
}
