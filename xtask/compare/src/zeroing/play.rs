//! Games played by the engine's advice, with the clock as late as a win allows.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use fourmen_engine::chess::{Counters, Dtz, FiftyMoves, Game, Options, Rule, TableKey, Tablebase};

use crate::solvers;

/// Plays `count` won positions out against two defences, the best and an arbitrary one. With no ply
/// to spare the winner must mate, in time and without a repetition. With the clock one ply later,
/// the best defence must draw. Returns the number of games.
pub fn games(ending: TableKey, count: usize, fifty: FiftyMoves) -> Result<usize> {
    let (engine, rule) = (
        solvers::tablebase(Options::default()),
        ending.metric.rule().unwrap_or_default(),
    );
    let table = engine.table_in(ending.material, ending.board, ending.metric)?;
    let is_won = |value| matches!(value, Dtz::Win(plies) if plies.0 <= rule.plies());
    let mut games = 0;
    for position in table.sample_dtz(1, |it| is_won(it.value)).take(count) {
        let distance = engine.probe_dtz(&position, rule)?.signed().unsigned_abs();
        let clock = u32::from(rule.plies()) - distance;
        for (clock, is_best_defence, must_mate) in [
            (clock, true, true),
            (clock, false, true),
            (clock + 1, true, false),
        ] {
            let start = Game::new(position, Counters::new(clock, 1));
            let fen = position.fen(start.counters());
            let end = play(&engine, start, (rule, fifty), is_best_defence)?;
            let is_mate = end.position().is_checkmate() && end.position().turn() != position.turn();
            let end = end.position().fen(end.counters());
            ensure!(
                is_mate == must_mate,
                "{ending}: the game from {fen} ends at {end}"
            );
            games += 1;
        }
    }
    Ok(games)
}

/// Until the game is over, the clock runs out or a position comes again.
fn play(
    engine: &Tablebase,
    mut game: Game,
    (rule, fifty): (Rule, FiftyMoves),
    is_best_defence: bool,
) -> Result<Game> {
    let (winner, mut seen) = (game.position().turn(), HashSet::new());
    while game.counters().clock < rule.plies().into() && seen.insert(*game.position()) {
        let moves = engine.rank(&game, fifty)?.moves;
        let is_best = is_best_defence || game.position().turn() == winner;
        let choice = if is_best {
            0
        } else {
            seen.len() % moves.len().max(1)
        };
        let Some(rated) = moves.get(choice) else {
            break;
        };
        game.play_move(rated.mv)?;
    }
    Ok(game)
}
