//! The prover's answers against whole tables, against the reference, and against its own audit.

use std::iter::Sum;

use anyhow::{Result, bail, ensure};
use fourmen_engine::chess::{
    Allowance, Board, Color, Counters, Extent, FiftyMoves, Game, Options, Outlook, Placements,
    Position, ProverFault, Ranking, Role, Rule, Source, Square, Tablebase,
};
use fourmen_reference::chess::single;

use crate::games::questions::Dice;

/// Enough for any position on the boards that are checked whole.
const AMPLE_WORK: u64 = 2_000_000_000;

/// How many answers had each category, from a loss to a win.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub by_category: [usize; 5],
    /// The positions that audits have checked.
    pub audited: u64,
}

/// A tablebase that has no table.
pub struct Prover {
    pub engine: Tablebase,
    pub tally: Tally,
}

impl Prover {
    pub fn new(fault: Option<ProverFault>) -> Prover {
        Prover {
            engine: Tablebase::new(Options::default().threads(1).prove_all(fault)),
            tally: Tally::default(),
        }
    }

    fn rank(&mut self, game: &Game, fifty: FiftyMoves, extent: Extent) -> Result<Ranking> {
        let allowance = Allowance::of_work(AMPLE_WORK).extent(extent);
        let ranking = self.engine.rank_within(game, fifty, &allowance)?;
        ensure!(
            ranking.value.source == Source::Proof,
            "{} is not from a proof",
            game.fen()
        );
        self.tally.by_category[(ranking.value.at_least.signed() + 2) as usize] += 1;
        Ok(ranking)
    }

    /// The position and each move are proved, and have the results of the `tables`.
    pub fn agrees_with(
        &mut self,
        tables: &Tablebase,
        game: &Game,
        fifty: FiftyMoves,
    ) -> Result<()> {
        let truth = tables.rank(game, fifty.rule().map_or(fifty, FiftyMoves::Measure))?;
        let proved = self.rank(game, fifty, Extent::AllMoves)?;
        agree(&proved, &truth)?;
        (proved.obstacle).map_or(Ok(()), |it| {
            bail!("{} is left open under {fifty:?}: {it}", game.fen())
        })
    }

    /// The same for every `step`th position of an ending, at seeded clocks.
    pub fn agrees_throughout(
        &mut self,
        tables: &Tablebase,
        placements: &Placements,
        step: usize,
        fifty: FiftyMoves,
    ) -> Result<()> {
        let (mut dice, plies) = (
            Dice(1),
            fifty.rule().map_or(1, |it| usize::from(it.plies())),
        );
        let numbers = (0..placements.count()).step_by(step);
        let mut positions = Vec::from_iter(numbers.filter_map(|it| placements.position(it)));
        // Those of one slice share most of their work.
        positions.sort_by_key(|it| Color::ALL.map(|color| it.set_of(Role::Pawn.of(color))));
        for position in positions {
            let clock = dice.below(plies + 1) * dice.below(2);
            self.agrees_with(
                tables,
                &Game::new(position, Counters::new(clock as u32, 1)),
                fifty,
            )?;
        }
        Ok(())
    }

    /// The position is proved, and has the category that the [`reference()`] gave.
    pub fn has_result(&mut self, game: &Game, rule: Rule, truth: &str) -> Result<()> {
        let value = self
            .rank(game, FiftyMoves::Obey(rule), Extent::Position)?
            .value;
        ensure!(
            value.category().is_some_and(|it| it.to_string() == truth),
            "{} differs: the reference has {truth}, and the proof {}",
            game.fen(),
            bounds(&value)
        );
        Ok(())
    }

    /// Of what has been proved of the game.
    pub fn audit(&mut self, game: &Game, rule: Option<Rule>) -> Result<()> {
        let Some(audit) = self
            .engine
            .audit_proof(game, rule, &Allowance::of_work(1))?
        else {
            bail!("{} has no proof to audit", game.fen());
        };
        if let Some((position, reason)) = audit.flaw {
            bail!("{} fails its audit at {position}: {reason}", game.fen());
        }
        self.tally.audited += audit.positions;
        Ok(())
    }
}

/// The reference's category, unless that takes it more than `cap` positions.
pub fn reference(game: &Game, rule: Rule, cap: usize) -> Result<Option<&'static str>> {
    let found = single::Solver::new(rule.plies(), cap)?.probe(&game.fen())?;
    Ok(found.map(|it| it.category))
}

/// All that is `proved` holds in the `truth`.
pub fn agree(proved: &Ranking, truth: &Ranking) -> Result<()> {
    let fen = || proved.position.fen(proved.counters);
    let fits = |what: &dyn Fn() -> String, proved: &Outlook, truth: &Outlook| {
        let is_within = proved.at_least <= truth.at_least && truth.at_most <= proved.at_most;
        ensure!(
            is_within && proved.mate.is_none_or(|it| Some(it) == truth.mate),
            "{} differs: for {} the tables have {truth}, and the proof {}",
            fen(),
            what(),
            bounds(proved)
        );
        Ok(())
    };
    fits(&|| "the position".into(), &proved.value, &truth.value)?;
    ensure!(
        proved.moves.len() == truth.moves.len(),
        "{} differs in its moves",
        fen()
    );
    for rated in &truth.moves {
        let Some(own) = proved.moves.iter().find(|it| it.mv == rated.mv) else {
            bail!("{} differs: {} is not ranked", fen(), rated.mv);
        };
        fits(&|| rated.mv.to_string(), &own.worth, &rated.worth)?;
    }
    let first = proved.moves.first().map_or(proved.value, |it| it.worth);
    ensure!(
        first.at_least == proved.value.at_least,
        "{}: the first move is not the best",
        fen()
    );
    Ok(())
}

fn bounds(outlook: &Outlook) -> String {
    format!("{} to {}", outlook.at_least, outlook.at_most)
}

/// A legal position with so many pawns and pieces, shared about evenly. Pawns keep to their own half as
/// often as not, so that play lasts.
pub fn scattered(dice: &mut Dice, board: Board, [pawns, pieces]: [usize; 2]) -> Position {
    let (width, height) = (usize::from(board.width()), usize::from(board.height()));
    loop {
        let men = (0..2 + pawns + pieces).filter_map(|number| {
            let color = Color::ALL[number % 2];
            let (role, rank) = match number {
                0 | 1 => (Role::King, dice.below(height)),
                _ if number < 2 + pawns => (
                    Role::Pawn,
                    1 + dice.below(height - 2).min(dice.below(height - 2)),
                ),
                _ => (dice.among(&Role::PROMOTIONS), dice.below(height)),
            };
            let rank = [rank, height - 1 - rank][color as usize];
            Some((
                Square::new(dice.below(width) as u8, rank as u8)?,
                role.of(color),
            ))
        });
        let men = Vec::from_iter(men);
        if let Ok(position) = Position::new(board, dice.among(&Color::ALL), men) {
            return position;
        }
    }
}

impl Tally {
    pub fn proved(&self) -> usize {
        self.by_category.iter().sum()
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |sum, it| Tally {
            by_category: std::array::from_fn(|at| sum.by_category[at] + it.by_category[at]),
            audited: sum.audited + it.audited,
        })
    }
}
