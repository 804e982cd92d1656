//! What the engine and the reference say about a game, in one form.

use anyhow::{Context as _, Result};
use fourmen_compare::facts::Facts;
use fourmen_engine::chomp::{self as engine, Cell, Options, Player, Position};
use fourmen_reference::chomp::{self as reference, Rules};

use super::row::{Row, cell};

pub struct Engine {
    start: Position,
    solved: Solved,
}

enum Solved {
    Impartial(
        engine::Solution,
        Box<engine::Lengths>,
        Option<Box<engine::Grundy>>,
    ),
    Partisan(engine::Solution),
    Stochastic(engine::Chances),
}

pub struct Reference {
    solution: reference::Solution,
    grundy: bool,
}

/// The first position of `row` on which the engine differs from the reference under `rules`.
pub fn first_difference(row: &Row, rules: &dyn Rules) -> Result<Option<String>> {
    let engine = Engine::solve(row)?;
    for (rows, theirs) in Reference::solve(row, rules)?.positions() {
        let position = engine.position(rows)?;
        let lines = (engine.facts(&position)?).differences(&theirs, ["engine", "reference"]);
        if !lines.is_empty() {
            return Ok(Some(format!("at {position}, {}", lines.join("; "))));
        }
    }
    Ok(None)
}

impl Engine {
    pub fn solve(row: &Row) -> Result<Self> {
        let (game, options) = (row.game()?, Options::default());
        let solved = if row.variant.slip.is_some() {
            Solved::Stochastic(game.chances(&options)?)
        } else if row.variant.partisan.is_some() {
            Solved::Partisan(game.solve(&options)?)
        } else {
            let grundy = row.grundy.then(|| game.grundy(&options)).transpose()?;
            Solved::Impartial(
                game.solve(&options)?,
                Box::new(game.lengths(&options)?),
                grundy.map(Box::new),
            )
        };
        let start = game.start().clone();
        Ok(Self { start, solved })
    }

    pub fn summary(&self) -> Result<Facts> {
        let (lost, fingerprint) = match &self.solved {
            Solved::Impartial(solution, _, Some(grundy)) => (Some(solution), grundy.fingerprint()),
            Solved::Impartial(solution, ..) | Solved::Partisan(solution) => {
                (Some(solution), solution.fingerprint())
            }
            Solved::Stochastic(chances) => (None, chances.fingerprint()),
        };
        let lost = lost.map(engine::Solution::p_position_count);
        Ok(summary(self.facts(&self.start)?, lost, &fingerprint))
    }

    fn facts(&self, position: &Position) -> Result<Facts> {
        let facts = Facts::default();
        Ok(match &self.solved {
            Solved::Impartial(solution, lengths, grundy) => {
                let grundy = grundy.as_ref().map(|grundy| grundy.value(position));
                (facts.with("outcome", solution.outcome(position)?))
                    .with_list("winning_bites", solution.winning_bites(position)?)
                    .with("length", lengths.length(position)?)
                    .with_option("grundy", grundy.transpose()?)
            }
            Solved::Partisan(solution) => facts
                .with("outcome", solution.outcome(position)?)
                .with_list(
                    "left_bites",
                    solution.winning_bites_for(Player::Left, position)?,
                )
                .with_list(
                    "right_bites",
                    solution.winning_bites_for(Player::Right, position)?,
                ),
            Solved::Stochastic(chances) => facts
                .with("win_probability", chances.win_probability(position)?)
                .with_list("best_bites", chances.best_bites(position)?),
        })
    }

    /// The position in which the start's rows have these lengths.
    fn position(&self, rows: &[usize]) -> Result<Position> {
        let row_starts = (self.start.cells()).filter(|cell| cell.coordinates().ends_with(&[1]));
        let mut position = self.start.clone();
        for (first, &length) in row_starts.zip(rows) {
            let (_, row) = first.coordinates().split_last().context("no coordinates")?;
            let past_the_end = Cell::new([row, &[length as u32 + 1]].concat());
            if position.contains(&past_the_end) {
                position = position.bite(&past_the_end)?;
            }
        }
        Ok(position)
    }
}

impl Reference {
    pub fn solve(row: &Row, rules: &dyn Rules) -> Result<Self> {
        let solution = reference::solve_with(rules, &row.start.parse()?, &row.variant)?;
        let grundy = row.grundy;
        Ok(Self { solution, grundy })
    }

    pub fn summary(&self) -> Facts {
        let lost = match &self.solution {
            reference::Solution::Impartial(table) => Some(table.p_positions().count() as u64),
            reference::Solution::Partisan(table) => Some(table.p_positions().count() as u64),
            reference::Solution::Stochastic(_) => None,
        };
        let grundy = self.grundy.then(|| self.solution.grundy_fingerprint());
        let fingerprint = grundy
            .flatten()
            .unwrap_or_else(|| self.solution.fingerprint());
        let (_, start) = self.positions().pop().expect("the start comes last");
        summary(start, lost, &fingerprint)
    }

    fn positions(&self) -> Vec<(&[usize], Facts)> {
        let bites = |cells: &[reference::Cell]| Vec::from_iter(cells.iter().map(|at| cell(at)));
        match &self.solution {
            reference::Solution::Impartial(table) => describe(table, |facts, value| {
                (facts.with("outcome", value.outcome().letter()))
                    .with_list("winning_bites", bites(&value.verdict.winning_bites))
                    .with("length", value.verdict.length)
                    .with_option("grundy", value.grundy.filter(|_| self.grundy))
            }),
            reference::Solution::Partisan(table) => describe(table, |facts, value| {
                (facts.with("outcome", value.outcome().letter()))
                    .with_list("left_bites", bites(&value.left.winning_bites))
                    .with_list("right_bites", bites(&value.right.winning_bites))
            }),
            reference::Solution::Stochastic(table) => describe(table, |facts, value| {
                let (wins, of) = (value.win_probability.numer(), value.win_probability.denom());
                (facts.with("win_probability", format_args!("{wins}/{of}")))
                    .with_list("best_bites", bites(&value.best_bites))
            }),
        }
    }
}

fn describe<V>(
    table: &reference::Table<V>,
    facts: impl Fn(Facts, &V) -> Facts,
) -> Vec<(&[usize], Facts)> {
    (table.positions())
        .map(|(rows, value)| (rows, facts(Facts::default(), value)))
        .collect()
}

fn summary(start: Facts, p_positions: Option<u64>, fingerprint: &str) -> Facts {
    start
        .with_option("p_positions", p_positions)
        .with("fingerprint", fingerprint)
}
