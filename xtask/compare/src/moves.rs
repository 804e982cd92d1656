//! The ranked moves of a probe against the reference, en passant rights included.
//!
//! Tables hold no such rights, so neither a fingerprint nor the `positions` check sees how they are probed.

use anyhow::{Context as _, Result, bail, ensure};
use fourmen_engine::chess::{
    Allowance, Extent, FiftyMoves, Options, Position, TableKey, Tablebase,
};
use fourmen_reference::chess::{self as reference, Solver};

use crate::facts::Facts;
use crate::solvers;
use crate::stream::{cell_of, describe};

#[derive(Debug, Default)]
pub struct Tally {
    pub positions: usize,
    pub en_passant_rights: usize,
}

/// Compares every `parts`th valid position, from number `part` on.
pub fn compare(ending: TableKey, part: usize, parts: usize, mut solver: Solver) -> Result<Tally> {
    let engine = solvers::tablebase(Options::default());
    let table = solvers::solve_with(&mut solver, ending)?;
    let valid =
        (0..table.values().len()).filter(|&at| table.value(at) != reference::Value::Invalid);
    let mut tally = Tally::default();
    for fen in valid
        .skip(part)
        .step_by(parts)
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
    let brief = Allowance::none().extent(Extent::Position);
    let analysis = engine.rank_within(&position.into(), FiftyMoves::Ignore, &brief)?;
    let probe = solver.probe(fen)?;
    let merits = analysis.moves.iter().map(|ranked| ranked.worth.mate);
    ensure!(
        merits.is_sorted_by(|one, next| one >= next),
        "{fen}: the moves are not best first"
    );

    let mut found: Vec<_> = analysis
        .moves
        .iter()
        .map(|it| (it.mv.to_string(), it.after.mate))
        .collect();
    // The reference's tables end the game in a dead position; `games` compares the moves there.
    found.retain(|_| !probe.dead);
    found.sort();
    let mut expected: Vec<_> = probe
        .moves
        .iter()
        .map(|it| (it.uci.clone(), cell_of(it.value)))
        .collect();
    for (name, value) in [
        ("analysis", analysis.value.mate),
        ("probe", Some(engine.probe(&position)?)),
    ] {
        found.push((name.to_owned(), value));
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
