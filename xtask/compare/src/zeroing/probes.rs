//! The engine's answers under the rule against the reference, with clocks and en passant rights.

use anyhow::{Result, ensure};
use fourmen_engine::chess::{
    Counters, Dtz, FiftyMoves, Game, Options, Outlook, Position, Ranking, TableKey, Tablebase,
};
use fourmen_reference::chess as reference;
use fourmen_reference::chess::zeroing::Solver;

use super::solvers::solve_with;
use crate::facts::Facts;
use crate::moves::Tally;
use crate::stream::{self, cell_of, describe};
use crate::{mismatch, solvers};

/// Every position of these endings, which share one rule, has the reference's value.
pub fn values(endings: &[TableKey], mut solver: Solver) -> Result<()> {
    endings.iter().try_for_each(|&ending| {
        let table = solve_with(&mut solver, ending)?;
        let found = solvers::stream(ending)?;
        let pairs = stream::cells_in(ending.metric, &found).zip(table.values());
        let pairs = pairs.map(|(found, &expected)| [found, cell_of(expected)]);
        mismatch::require_equal(ending, ["engine", "reference"], pairs)
    })
}

/// In about `count` positions, spread over the table, and after their double steps, the moves and
/// their categories are the reference's at the clocks where the result turns.
pub fn moves(ending: TableKey, count: usize, mut solver: Solver) -> Result<Tally> {
    let engine = solvers::tablebase(Options::default());
    let table = solve_with(&mut solver, ending)?;
    let is_valid = |&index: &usize| table.values()[index] != reference::Value::Invalid;
    let valid = Vec::from_iter((0..table.values().len()).filter(is_valid));
    let chosen = valid.iter().step_by(valid.len().div_ceil(count));
    let mut tally = Tally::default();
    for fen in chosen.filter_map(|&index| table.fen(index)) {
        let position: Position = fen.parse()?;
        let after = position
            .legal_moves()
            .into_iter()
            .map(|mv| position.play(mv));
        let with_right = Vec::from_iter(after.filter(|after| after.en_passant().is_some()));
        tally.positions += 1;
        tally.en_passant_rights += with_right.len();
        for position in with_right.into_iter().chain([position]) {
            compare_at(ending, position, &engine, &mut solver)?;
        }
    }
    Ok(tally)
}

fn compare_at(
    ending: TableKey,
    position: Position,
    engine: &Tablebase,
    solver: &mut Solver,
) -> Result<()> {
    let rule = ending.metric.rule().unwrap_or_default();
    let distance = engine.probe_dtz(&position, rule)?.plies();
    let last_in_time = rule
        .plies()
        .saturating_sub(distance.map_or(0, |plies| plies.0));
    for clock in [0, last_in_time, last_in_time + 1] {
        let game = Game::new(position, Counters::new(clock.into(), 1));
        let fen = position.fen(game.counters());
        let measured = engine.rank(&game, FiftyMoves::Measure(rule))?;
        let lines = facts(&measured).differences(&expected(&fen, solver)?, ["engine", "reference"]);
        ensure!(lines.is_empty(), "{fen} differs: {}", lines.join("; "));

        let order = |ranking: &Ranking| {
            let moves = ranking.moves.iter().map(|it| (it.mv, it.after.at_least));
            (ranking.value.at_least, Vec::from_iter(moves))
        };
        ensure!(
            order(&engine.rank(&game, FiftyMoves::Obey(rule))?) == order(&measured),
            "{fen}: the answer changes where the mate is taken to fit the clock"
        );
        ensure!(
            measured.moves.is_sorted_by_key(|it| it.after.at_least),
            "{fen}: the moves are not best first"
        );
    }
    Ok(())
}

fn facts(ranking: &Ranking) -> Facts {
    let words = |it: &Outlook| format!("{}, {}", describe(it.dtz.map(Dtz::distance)), it.at_least);
    let start = Facts::default().with("value", words(&ranking.value));
    ranking.moves.iter().fold(start, |facts, it| {
        facts.with(
            &it.mv.to_string(),
            words(&it.after) + zeroing_mark(it.is_zeroing),
        )
    })
}

fn expected(fen: &str, solver: &mut Solver) -> Result<Facts> {
    let probe = solver.probe(fen)?;
    let words = |value, category: &str| format!("{}, {category}", describe(cell_of(value)));
    let start = Facts::default().with("value", words(probe.value, probe.category));
    Ok(probe.moves.iter().fold(start, |facts, it| {
        facts.with(
            &it.uci,
            words(it.value, it.category) + zeroing_mark(it.zeroing),
        )
    }))
}

fn zeroing_mark(is_zeroing: bool) -> &'static str {
    if is_zeroing { ", zeroing" } else { "" }
}
