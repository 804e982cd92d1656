//! The positions that a program is asked about.

mod kind;
mod pool;
mod space;

use std::collections::HashSet;

use anyhow::Result;
use fourmen_engine::chess::{Placements, Position, TableKey};

pub use self::kind::Kind;
use self::pool::Pool;
use crate::truth::Truth;

/// One kind fills at most this part of a sample, which leaves over half to the rest.
const SHARES: usize = 16;

/// Every valid position in the order of the value stream, each followed by those with an en passant
/// right that it leads to. It gives the place in the stream too.
pub fn all(ending: TableKey) -> Result<impl Iterator<Item = (u64, Position)>> {
    let placements = Placements::new(ending.material, ending.board)?;
    let may_have_rights = kind::may_have_en_passant(ending);
    let valid = (0..placements.count()).filter_map(move |at| Some((at, placements.position(at)?)));
    Ok(valid.flat_map(move |(at, position)| {
        let rights = may_have_rights.then(|| kind::with_en_passant_after(&position));
        let positions = [position].into_iter().chain(rights.into_iter().flatten());
        positions.map(move |position| (at, position))
    }))
}

/// So many different positions, or all that there are. Each of the hard `kinds` that the ending has
/// is among them, even if that takes more.
pub fn sample(
    truth: Truth,
    size: usize,
    seed: u64,
    kinds: &[Kind],
) -> Result<Vec<(Kind, Position)>> {
    let pool = Pool::of(truth, seed)?;
    let (mut sample, mut seen) = (Vec::new(), HashSet::new());
    for &kind in kinds.iter().chain([&Kind::Other]) {
        let wanted = match kind {
            Kind::Other => size.saturating_sub(sample.len()),
            _ => (size / SHARES).max(1),
        };
        let found = kind.find(truth.quick(), &pool, seed);
        let new = found.filter(|found| found.as_ref().map_or(true, |&it| seen.insert(it)));
        for position in new.take(wanted) {
            sample.push((kind, position?));
        }
    }
    Ok(sample)
}
