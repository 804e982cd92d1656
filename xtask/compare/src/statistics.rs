//! A table counted as Syzygy's published statistics count it.
//!
//! They tell identical men apart, and count mirror images once.

use std::collections::HashMap;

use anyhow::{Context as _, Result, ensure};
use fourmen_engine::chess::{Color, Piece, Plies, Position, Square, Table, Value};

use crate::facts::Facts;

/// The published histograms end here.
const LIMIT: usize = 100;

/// The figures of a side to move that the published ones can be held against. A table of distances
/// to mate gives only totals, in which cursed wins are wins.
pub fn of_table(table: &Table, turn: Color) -> Result<Facts> {
    let (material, histogram) = (table.material(), table.histogram(turn));
    let men = Vec::from_iter(material.pieces());
    let factorial = |run: &[Piece]| (1..=run.len() as u64).product::<u64>();
    let orders: u64 = men.chunk_by(Piece::eq).map(factorial).product();
    // Without pawns a position has eight images, or four if all its men are on one long diagonal.
    let (images, twice) = match material.has_pawns() {
        true => (2, HashMap::new()),
        false => (8, on_long_diagonals(table, turn, &men)?),
    };
    let fold = |value: Value, positions: u64| {
        let all = positions * orders + twice.get(&value).unwrap_or(&0);
        ensure!(
            all.is_multiple_of(images),
            "mirror images differ: {all} times a {value}"
        );
        Ok(all / images)
    };
    let fold_list = |list: &[u64], value: fn(Plies) -> Value| {
        let folded = (0..)
            .zip(list)
            .map(|(plies, &count)| fold(value(Plies(plies)), count));
        folded.collect::<Result<Vec<u64>>>()
    };
    let wins = fold_list(&histogram.wins, Value::Win)?;
    let losses = fold_list(&histogram.losses, Value::Loss)?;
    let sum = |list: &[u64]| list.iter().sum::<u64>();
    let draws = Facts::default().with("draws", fold(Value::Draw, histogram.draws)?);
    if table.metric().rule().is_none() {
        return Ok(draws.with("won", sum(&wins)).with("lost", sum(&losses)));
    }
    let ((wins, cursed), (losses, blessed)) = (split(&wins), split(&losses));
    Ok(draws
        .with("wins", sum(wins))
        .with("cursed_wins", sum(cursed))
        .with("blessed_losses", sum(blessed))
        .with("losses", sum(losses))
        .with_list("win_plies", wins)
        .with_list("loss_plies", losses))
}

/// The distances that are in time, up to the last that occurs, and the rest.
fn split(list: &[u64]) -> (&[u64], &[u64]) {
    let in_time = &list[..list.len().min(LIMIT + 1)];
    list.split_at(
        in_time
            .iter()
            .rposition(|&count| count > 0)
            .map_or(0, |last| last + 1),
    )
}

/// By value: the placements with every man on one long diagonal, identical men told apart.
fn on_long_diagonals(table: &Table, turn: Color, men: &[Piece]) -> Result<HashMap<Value, u64>> {
    let mut counts = HashMap::new();
    for number in 0..8u32.pow(men.len() as u32) {
        let place = |(i, &man): (usize, _)| {
            let at = (number >> (3 * i)) as u8 % 8;
            Square::new(at, at).map(|square| (square, man))
        };
        if let Ok(position) = Position::new(
            table.board(),
            turn,
            men.iter().enumerate().filter_map(place),
        ) {
            let value = table
                .probe(&position)
                .or_else(|| Some(table.probe_dtz(&position)?.distance()));
            // The other diagonal is its mirror image.
            *counts
                .entry(value.with_context(|| format!("{position} has no value"))?)
                .or_default() += 2;
        }
    }
    Ok(counts)
}
