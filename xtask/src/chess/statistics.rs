//! Tables on 8x8 against Syzygy's published statistics: distances to zeroing bin for bin, and
//! distances to mate by their totals.
//!
//! The gate solves a few. `cargo xtask statistics DIR` takes stored tables, which the gate never reads.

use anyhow::{Context as _, Result};
use fourmen_compare::ending::{Keys as _, small_materials};
use fourmen_compare::facts::Facts;
use fourmen_compare::{solvers, statistics};
use fourmen_engine::chess::{Board, Color, Metric, Options, Rule, TableKey, Tablebase};

use super::stored::Stored;
use crate::gate::{Context, Tier};
use crate::support::text::require_none;
use crate::support::tsv;

const PUBLISHED: &str = include_str!("../../evidence/syzygy-statistics.tsv");
const METRICS: [Metric; 2] = [Metric::Dtm, Metric::Dtz(Rule::FIFTY_MOVES)];
/// For each metric, the lowest tier that solves KRPvKR, the commonest ending of real games. Its mates
/// take twice as long, and only their totals are published.
const WITH_ROOK_ENDING: [Tier; 2] = [Tier::Full, Tier::Ci];

pub fn check(cx: &Context) -> Result<String> {
    let materials = small_materials().chain(super::cursed_five_men(cx.tier));
    let endings = TableKey::each_on(Board::STANDARD, materials);
    let mut counts = Vec::new();
    for (metric, tier) in METRICS.into_iter().zip(WITH_ROOK_ENDING) {
        let rook_ending = (cx.tier >= tier).then(|| TableKey::named("KRPvKR", "8x8"));
        let endings = [&endings, rook_ending.as_slice()].concat();
        let engine = solvers::tablebase(Options::default());
        cx.each_in_turn(&endings, |&it| {
            compare(&engine, TableKey { metric, ..it }, PUBLISHED)
        })?;
        counts.push(endings.len());
    }
    Ok(format!(
        "{} endings match in every bin, and the mates of {} in the totals",
        counts[1], counts[0]
    ))
}

pub fn run(stored: &Stored) -> Result<()> {
    let summary = Context::shown("statistics", |cx| check_folder(cx, stored, PUBLISHED))?;
    println!("{summary}");
    Ok(())
}

fn check_folder(cx: &Context, stored: &Stored, published: &str) -> Result<String> {
    let rows = tsv::rows::<9>(published)?;
    let materials = rows.iter().map(|row| row[0].parse());
    let [mates, zeroings] = stored.stock(&materials.collect::<Result<Vec<_>, _>>()?, METRICS)?;
    // A tablebase for each, so that only one table is held at a time.
    cx.each_in_turn(
        &[&mates.present[..], &zeroings.present].concat(),
        |&ending| compare(&stored.tablebase(), ending, published),
    )?;
    Ok(format!(
        "dtz tables match in every bin: {zeroings}; dtm tables in their totals: {mates}"
    ))
}

fn compare(engine: &Tablebase, ending: TableKey, published: &str) -> Result<()> {
    let table = engine.table_in(ending.material, ending.board, ending.metric)?;
    let mut lines = Vec::new();
    for turn in Color::ALL {
        let expected =
            published_facts(published, ending, turn).with_context(|| ending.to_string())?;
        let found = statistics::of_table(&table, turn).with_context(|| ending.to_string())?;
        let differences = found
            .differences(&expected, ["engine", "published"])
            .into_iter();
        lines.extend(differences.map(|line| format!("{ending}, {turn} to move: {line}")));
    }
    require_none(lines)
}

fn published_facts(published: &str, ending: TableKey, turn: Color) -> Result<Facts> {
    // Syzygy has a few endings with the colours the other way round.
    let names = [(ending.material, turn), (ending.material.flipped(), !turn)];
    let names = names.map(|(men, turn)| [men.to_string(), ["w", "b"][turn as usize].to_owned()]);
    let rows = tsv::rows::<9>(published)?;
    let row = names
        .iter()
        .find_map(|name| rows.iter().find(|row| row[..2] == *name));
    let &[
        _,
        _,
        wins,
        cursed,
        draws,
        blessed,
        losses,
        win_plies,
        loss_plies,
    ] = row.context("no figures are published for it")?;
    let facts = Facts::default().with("draws", draws);
    let sum = |one: &str, other: &str| anyhow::Ok(one.parse::<u64>()? + other.parse::<u64>()?);
    Ok(match ending.metric {
        Metric::Dtm => facts
            .with("won", sum(wins, cursed)?)
            .with("lost", sum(losses, blessed)?),
        _ => facts
            .with("wins", wins)
            .with("cursed_wins", cursed)
            .with("blessed_losses", blessed)
            .with("losses", losses)
            .with("win_plies", win_plies)
            .with("loss_plies", loss_plies),
    })
}

#[cfg(test)]
mod tests {
    use fourmen_engine::chess::{Plies, Value};

    use super::*;
    use crate::support::expect::assert_red;

    fn rook(metric: Metric) -> TableKey {
        TableKey {
            metric,
            ..TableKey::named("KRvK", "8x8")
        }
    }

    #[test]
    fn another_total_or_bin_is_red_in_a_folder() {
        let dir = tempfile::tempdir().unwrap();
        let check = |stored: &Stored, text: &str| check_folder(&Context::quick(), stored, text);
        let empty = Stored::with_rook(dir.path(), &[]);
        assert_red(check(&empty, PUBLISHED), "nothing to check");

        let stored = Stored::with_rook(dir.path(), &METRICS);
        assert_eq!(
            check(&stored, PUBLISHED).unwrap(),
            "dtz tables match in every bin: 1 checked, 509 absent; \
             dtm tables in their totals: 1 checked, 509 absent"
        );
        let with = |right, wrong| check(&stored, &PUBLISHED.replace(right, wrong));
        assert_red(
            with("\t21959\t", "\t21960\t"),
            "KRvK 8x8, White to move: won: engine 21959",
        );
        assert_red(
            with("0,189,0,587,", "0,188,0,588,"),
            "win_plies: engine [1]=189, published [1]=188",
        );
        assert_red(with("\nKRvK\tb", "\nKRvK\tx"), "no figures are published");
    }

    #[test]
    fn six_men_are_found_in_either_colour() {
        let won = |material, turn| {
            let facts = published_facts(PUBLISHED, TableKey::named(material, "8x8"), turn).unwrap();
            facts.get("won").map(str::to_owned)
        };
        assert_eq!(won("KRRvKNN", Color::White).unwrap(), "3681796448");
        assert_eq!(won("KNNvKRR", Color::Black).unwrap(), "3681796448");
    }

    #[test]
    fn one_wrong_value_is_red() {
        for (metric, complaint) in METRICS
            .into_iter()
            .zip(["won: engine 21958", "wins: engine 21958"])
        {
            let engine = solvers::tablebase(Options::default());
            let mut table = rook(metric).solve(&engine).unwrap().into_table();
            // Ka1, Rb1 and the black king on h8.
            assert!(table.plant(64 + 63, Some(Value::Loss(Plies(2)))));
            engine.plant_table(table);
            assert_red(compare(&engine, rook(metric), PUBLISHED), complaint);
        }
    }
}
