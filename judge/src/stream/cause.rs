//! What the wrong streams have in common.

use anyhow::Result;
use fourmen_console::oracle::Oracle;
use fourmen_engine::chess::{Metric, Placements, Position, shuffled};

use super::codes::{self, Codes};
use super::row::Judged;
use super::{order, wrong_rules};
use crate::claim::Claim;
use crate::diagnosis::Diagnosis;
use crate::truth::{Terms, Truth};

/// So many right answers, and so many wrong ones, stand for all of a large row.
const EXAMINED: usize = 2000;

/// `None` if no row has a wrong value, and nothing explains those that have no values.
pub fn find(oracle: &Oracle, judged: &[Judged]) -> Result<Option<Diagnosis>> {
    let mut rows = Vec::from_iter(
        judged
            .iter()
            .filter_map(|it| Some((it, it.theirs.as_ref()?))),
    );
    rows.sort_by_key(|(row, _)| row.passed);
    if rows.first().is_none_or(|(row, _)| row.passed) {
        return Ok(None);
    } else if let Some(slips) = order::slips(&rows)? {
        return Ok(Some(Diagnosis::of_slips(slips)));
    }
    rows.retain(|(row, _)| row.error.is_none());
    let Some(&(first, theirs)) = rows.first().filter(|(row, _)| !row.passed) else {
        return Ok(None);
    };
    let can_solve = |(row, _): &(&Judged, _)| row.row.point.is_some() || wrong_rules::is_small(row);
    if !rows.iter().all(can_solve) {
        return by_asking_each(oracle, &rows).map(Some);
    }
    let rules = wrong_rules::of_all(&rows)?;
    Ok(Some(match rules[..] {
        [] => Diagnosis::of_some_rows(
            wrong_rules::of_some(&rows)?,
            by_asking(oracle, first, theirs)?.origin,
        ),
        _ => Diagnosis::of_rules(rules),
    }))
}

/// The rules that fit every wrong row, and the origin in the first.
fn by_asking_each(oracle: &Oracle, rows: &[(&Judged, &Codes)]) -> Result<Diagnosis> {
    let mut first = by_asking(oracle, rows[0].0, rows[0].1)?;
    for (row, theirs) in rows[1..].iter().filter(|(row, _)| !row.passed) {
        let hints = by_asking(oracle, row, theirs)?.hints;
        (first.hints).retain(|hint| hints.iter().any(|other| other.name == hint.name));
    }
    Ok(Diagnosis::of_rules(first.hints).starting_at(first.origin))
}

fn by_asking(oracle: &Oracle, row: &Judged, theirs: &Codes) -> Result<Diagnosis> {
    let ending = row.row.ending;
    let truth = Truth::new(oracle, ending, Terms::distances(Metric::Dtm))?;
    let placements = Placements::new(ending.material, ending.board)?;
    let mut ask = |fen: &str| {
        let position: Position = fen.parse().ok()?;
        let is_in_table = truth.holds(&position) && !position.has_rights();
        let squares = is_in_table.then(|| position.squares())?;
        let index = placements.index_of(position.turn(), &squares)?;
        codes::value(theirs.get(index)).map(Claim::of)
    };
    let wrong = Vec::from_iter(
        row.examples
            .iter()
            .filter_map(|it| placements.position(it.index)),
    );
    let some = |are_right| {
        let indices = shuffled(row.asked, 0).take(1 << 22);
        let indices = indices.filter(move |&it| (theirs.get(it) == row.right.get(it)) == are_right);
        indices
            .filter_map(|it| placements.position(it))
            .take(EXAMINED)
    };
    let others = Vec::from_iter(some(false).chain(some(true)));
    Diagnosis::by_asking(truth, &mut ask, &wrong, &others)
}
