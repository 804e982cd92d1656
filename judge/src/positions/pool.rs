//! Where positions are found by their values.

use std::sync::Arc;

use anyhow::Result;
use fourmen_engine::chess::{Color, FiftyMoves, Game, Plies, Position, Table, Value};

use super::space::Space;
use crate::truth::Truth;

/// The positions of each side to move that stand for an ending in Syzygy's files.
const DRAWN: usize = 25_000;

pub enum Pool {
    /// With whether it has the colours the other way round.
    Table(Arc<Table>, bool),
    /// Their distances may be a ply short.
    Drawn(Vec<(Position, Value)>),
}

impl Pool {
    pub fn of(truth: Truth, seed: u64) -> Result<Pool> {
        if let Some(table) = truth.table()? {
            let is_flipped = table.material() != truth.ending.material;
            return Ok(Pool::Table(table, is_flipped));
        }
        let valued = |position: Position| {
            let outlook = (truth.oracle)
                .with(|it| it.outlook(&Game::from(position), FiftyMoves::default()))?;
            let distance = outlook
                .dtz
                .or(outlook.rounded_dtz())
                .map(|it| it.distance());
            Ok((
                position,
                distance.map_or_else(|| truth.quick().value(&position), Ok)?,
            ))
        };
        let [white, black] =
            Color::ALL.map(|turn| Space::new(truth.ending, turn).positions(seed).take(DRAWN));
        let positions = white.zip(black).flat_map(<[_; 2]>::from);
        positions
            .map(valued)
            .collect::<Result<_>>()
            .map(Pool::Drawn)
    }

    /// `wanted` is given the side to move as the pool has it, whose colours may be the other way.
    pub fn valued<'a>(
        &'a self,
        seed: u64,
        wanted: impl Fn(Color, Value) -> bool + Copy + 'a,
    ) -> Box<dyn Iterator<Item = Position> + 'a> {
        match self {
            Pool::Table(table, is_flipped) => {
                let mates = table.sample(seed, move |it| wanted(it.turn, it.value));
                let zeroings =
                    table.sample_dtz(seed, move |it| wanted(it.turn, it.value.distance()));
                Box::new(
                    mates
                        .chain(zeroings)
                        .map(|it| if *is_flipped { it.flipped() } else { it }),
                )
            }
            Pool::Drawn(all) => Box::new(
                all.iter()
                    .filter(move |it| wanted(it.0.turn(), it.1))
                    .map(|it| it.0),
            ),
        }
    }

    /// The longest win and the longest loss with `turn` to move.
    pub fn longest(&self, turn: Color) -> [Option<Value>; 2] {
        match self {
            Pool::Table(table, _) => {
                let histogram = table.histogram(turn);
                let last = |counts: &[u64]| Some(Plies(counts.len().checked_sub(1)? as u16));
                [
                    last(&histogram.wins).map(Value::Win),
                    last(&histogram.losses).map(Value::Loss),
                ]
            }
            Pool::Drawn(all) => {
                let values = all.iter().filter(|it| it.0.turn() == turn).map(|it| it.1);
                let (wins, losses) = (
                    values.clone().filter(|&it| it > Value::Draw),
                    values.filter(|&it| it < Value::Draw),
                );
                [wins.min(), losses.max()]
            }
        }
    }
}
