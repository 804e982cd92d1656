//! The ranked moves of a probe against the reference, en passant rights included.
//!
//! Tables hold no such rights, so neither a fingerprint nor the sweep sees how they are probed.

use anyhow::{Context as _, Result, bail, ensure};
use fourmen_engine::chess::{Options, Position, Tablebase};
use fourmen_reference::chess::{self as reference, Solver};

use super::stream::{cell_of, describe};
use super::{Ending, solvers};
use crate::game::Facts;
use crate::shard::Shard;
use crate::verify::{Check, Context, Outcome, Tier};

pub const CHECK: Check = Check::new(
    "moves",
    Tier::Default,
    "in every battery position the moves and their values are the reference's, best first",
    run,
);

/// One row is far larger than the rest, so rows are shared out in this many parts.
const PARTS: usize = 4;

fn run(cx: &Context) -> Result<Outcome> {
    let rows = Ending::in_batteries().into_iter();
    let parts: Vec<_> = rows
        .flat_map(|row| Shard::all(PARTS).map(move |part| (row, part)))
        .collect();
    let tallies = cx.each(&parts, |&(row, part)| {
        compare(row, part, solvers::reference_solver(row))
    })?;
    let positions: usize = tallies.iter().map(|tally| tally.positions).sum();
    let rights: usize = tallies.iter().map(|tally| tally.en_passant_rights).sum();
    ensure!(
        rights > 0,
        "no position with an en passant right was reached"
    );
    Ok(Outcome::Pass(format!(
        "{positions} positions, and {rights} with an en passant right"
    )))
}

#[derive(Debug, Default)]
struct Tally {
    positions: usize,
    en_passant_rights: usize,
}

fn compare(ending: Ending, part: Shard, mut solver: Solver) -> Result<Tally> {
    let engine = solvers::tablebase(Options::default());
    let table = solvers::solve_with(&mut solver, ending)?;
    let valid =
        (0..table.values().len()).filter(|&at| table.value(at) != reference::Value::Invalid);
    let mut tally = Tally::default();
    for fen in part
        .select(valid)
        .into_iter()
        .filter_map(|index| table.fen(index))
    {
        tally.positions += 1;
        let probe = compare_at(&fen, &engine, &mut solver)?;
        for after in probe
            .moves
            .iter()
            .filter(|after| !after.fen.ends_with("- - 0 1"))
        {
            tally.en_passant_rights += 1;
            compare_at(&after.fen, &engine, &mut solver)?;
        }
    }
    Ok(tally)
}

fn compare_at(fen: &str, engine: &Tablebase, solver: &mut Solver) -> Result<reference::Probe> {
    let position: Position = fen
        .parse()
        .with_context(|| format!("the engine refuses {fen}"))?;
    let (analysis, probe) = (engine.analyse(&position)?, solver.probe(fen)?);
    let merits = analysis.moves.iter().map(|ranked| ranked.value.back_up());
    ensure!(
        merits.is_sorted_by(|one, next| one >= next),
        "{fen}: the moves are not best first"
    );

    let mut found: Vec<_> = analysis
        .moves
        .iter()
        .map(|it| (it.mv.to_string(), Some(it.value)))
        .collect();
    found.sort();
    let mut expected: Vec<_> = probe
        .moves
        .iter()
        .map(|it| (it.uci.clone(), cell_of(it.value)))
        .collect();
    for (name, value) in [
        ("analysis", analysis.value),
        ("probe", engine.probe(&position)?),
    ] {
        found.push((name.to_owned(), Some(value)));
        expected.push((name.to_owned(), cell_of(probe.value)));
    }
    if found != expected {
        let [found, expected] = [found, expected].map(|list| {
            list.iter().fold(Facts::default(), |facts, (name, cell)| {
                facts.with(name, describe(*cell))
            })
        });
        bail!(
            "{fen} differs: {}",
            found
                .differences(&expected, ["engine", "reference"])
                .join("; ")
        );
    }
    Ok(probe)
}

#[cfg(test)]
mod tests {
    use fourmen_broken_reference::chess::WrongRule;

    use super::*;
    use crate::verify::assert_red;

    #[test]
    fn a_missing_move_is_red() {
        let solver = WrongRule::named("queen-promotion-only").unwrap().solver();
        assert_red(
            compare(Ending::named("KPvK", "3x3"), Shard::WHOLE, solver),
            "engine draw, reference nothing",
        );
    }
}
