//! A ranking from proofs, where the tables have none.

use fourmen_prover::{Bounds, Case, Finding, Wish};
use fourmen_rules::{
    Error, MAX_MEN, Metric, Plies, Position, QUICK_MEN, Role, TableKey, Value, Wdl,
};

use super::inquiry::{FiftyMoves, Inquiry, if_available};
use super::outlook::{Basis, NO_PACE, Outlook, Source};
use super::ranking::Ranking;
use crate::chess::tablebase::{Allowance, Extent, Generate};

impl Inquiry<'_> {
    /// Proves the position, and then the moves that the allowance says.
    /// `None` if no proof may be tried.
    pub fn prove(self, allowance: &Allowance) -> Result<Option<Ranking>, Error> {
        let Inquiry {
            tablebase,
            game,
            fifty,
            ..
        } = self;
        if matches!(fifty, FiftyMoves::Measure(_)) || !allowance.covers(game.position()) {
            return Ok(None);
        }
        let (position, counters, rule) = (game.position(), game.counters(), fifty.rule());
        let mut case = tablebase
            .kept_case(game, rule)
            .unwrap_or_else(|| Case::new(game, rule));
        let for_moves = match allowance.extent {
            Extent::Position | Extent::Play => None,
            Extent::Move(mv) => Some(Wish::Move(mv)),
            Extent::SomeMoves | Extent::AllMoves => Some(Wish::Moves),
        };
        let mut stored = Vec::new();
        for finding in &mut case.moves {
            let is_zeroing = position.is_zeroing(finding.mv);
            let clock = counters.after(position.turn(), is_zeroing).clock;
            let outlook = self.at_hand(&finding.after, clock, for_moves == Some(Wish::Moves))?;
            if let Some(worth) = outlook.map(|it| it.back_up(is_zeroing)) {
                let wants_proof = worth.pace == NO_PACE && allowance.extent == Extent::Play;
                finding.assume(Bounds {
                    at_least: worth
                        .at_least
                        .min(if wants_proof { Wdl::Draw } else { Wdl::Win }),
                    at_most: worth.at_most,
                });
            }
            stored.push(outlook);
        }
        tablebase.prove(&mut case, Wish::Position, allowance)?;
        if let Some(wish) = for_moves.filter(|_| case.obstacle.is_none()) {
            tablebase.prove(&mut case, wish, allowance)?;
        } else if allowance.extent == Extent::Play && case.bounds() == Bounds::exactly(Wdl::Draw) {
            // The draw that is easiest to prove may give a man away.
            tablebase.prove(&mut case, Wish::Moves, allowance)?;
            case.obstacle = None;
        }
        tablebase.keep_case(&case, game, rule);
        let own = self.at_hand(position, counters.clock, false)?;
        let mate = match position.is_checkmate() {
            true => Some(Value::Loss(Plies(0))),
            false => position.has_mate_in_one().then_some(Value::Win(Plies(1))),
        };
        let value = self.outlook(case.bounds(), mate, own);
        let mut afters = (case.moves.iter().zip(stored))
            .map(|(finding, stored)| self.outlook_after(finding, stored));
        let ranking = Ranking::new(game, value, |_, _| {
            Ok(afters.next().expect("the moves come in one order"))
        })?;
        Ok(Some(Ranking {
            obstacle: case.obstacle,
            ..ranking
        }))
    }

    /// The outlook from tables that are there, or that `may_solve` in moments.
    fn at_hand(
        self,
        position: &Position,
        clock: u32,
        may_solve: bool,
    ) -> Result<Option<Outlook>, Error> {
        let men = position.material().men();
        let mut metrics = [Metric::Dtm]
            .into_iter()
            .chain(self.fifty.rule().map(Metric::Dtz));
        let is_there = |metric| {
            self.tablebase
                .has_table(TableKey::of(position, metric).canonical())
        };
        let has_table = men <= MAX_MEN && (may_solve && men <= QUICK_MEN || metrics.any(is_there));
        if self.tablebase.proves_all() || !has_table && !self.tablebase.has_syzygy_for(position) {
            return Ok(None);
        }
        Ok(if_available(self.without_large_solves().look_up(position, clock))?.ok())
    }

    fn outlook_after(self, finding: &Finding, stored: Option<Outlook>) -> Outlook {
        let Bounds { at_least, at_most } = finding.bounds;
        let mate = finding
            .after
            .is_checkmate()
            .then_some(Value::Loss(Plies(0)));
        let bounds = Bounds {
            at_least: -at_most,
            at_most: -at_least,
        };
        let outlook = self.outlook(bounds, mate, stored);
        // Of two moves that win as soon, the one that gains more leaves less to prove.
        let gains_little = match finding.mv.promotion() {
            Some(role) => 2 * u16::from(role != Role::Queen),
            None => u16::from(finding.after.material() == self.game.position().material()),
        };
        let pace = finding.plies.unwrap_or(0).saturating_mul(3);
        let pace = pace.saturating_add(gains_little * u16::from(at_least > Wdl::Draw));
        match outlook.source {
            Source::Proof => Outlook { pace, ..outlook },
            Source::Table | Source::Syzygy => outlook,
        }
    }

    /// A table's outlook is the fuller one, if it has the result.
    fn outlook(self, bounds: Bounds, mate: Option<Value>, stored: Option<Outlook>) -> Outlook {
        let is_fuller = |it: &Outlook| match it.source {
            Source::Syzygy if !bounds.is_settled() => true,
            _ => it.category().is_some() && (it.pace != NO_PACE || it.basis == Basis::Mate),
        };
        if let Some(stored) = stored.filter(is_fuller) {
            return stored;
        }
        let Bounds { at_least, at_most } = bounds;
        let mate = mate.or((bounds == Bounds::exactly(Wdl::Draw)).then_some(Value::Draw));
        let may_repeat = self.fifty.rule().is_some() && !self.game.repeated_positions().is_empty();
        let is_decisive = bounds.is_settled() && at_least.result() != Wdl::Draw;
        Outlook {
            at_least,
            at_most,
            basis: match mate {
                Some(mate) if mate.category() == at_least => Basis::Mate,
                _ if may_repeat && !is_decisive => Basis::RepetitionOrZeroing,
                _ => Basis::Zeroing,
            },
            source: Source::Proof,
            mate: mate.or(stored.and_then(|it| it.mate)),
            dtz: None,
            rule: self.fifty.rule(),
            pace: 0,
            span: stored.and_then(|it| it.span),
        }
    }

    /// One that solves no table of more than four men.
    pub fn without_large_solves(self) -> Self {
        Inquiry {
            mates: self.mates.and(Some(Generate::Never)),
            zeroings: Generate::Never,
            ..self
        }
    }
}
