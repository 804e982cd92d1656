//! The longest mate of every ending on 8x8 against the published figures.
//!
//! The gate solves those of up to four men. `cargo xtask longest-mates DIR` takes up to six from
//! stored tables, which the gate never reads.

use anyhow::{Context as _, Result, ensure};
use fourmen_compare::ending::Keys as _;
use fourmen_compare::solvers;
use fourmen_engine::chess::{Color, Material, Metric, Options, Plies, TableKey, Tablebase, Value};

use super::stored::Stored;
use crate::gate::Context;
use crate::support::tsv;

const PUBLISHED: &str = include_str!("../../evidence/longest-mates.tsv");

/// White's longest win, and a position that takes that long. Both are `-` if there is none.
struct Row<'a> {
    ending: TableKey,
    plies: &'a str,
    fen: &'a str,
}

pub fn check(cx: &Context) -> Result<String> {
    check_small(cx, PUBLISHED)
}

pub fn run(stored: &Stored) -> Result<()> {
    let summary = Context::shown("longest-mates", |cx| check_folder(cx, stored, PUBLISHED))?;
    println!("{summary}");
    Ok(())
}

fn check_small(cx: &Context, published: &str) -> Result<String> {
    let (engine, mut rows) = (solvers::tablebase(Options::default()), parse(published)?);
    rows.retain(|row| row.ending.material.men() <= 4);
    compare(cx, &engine, &rows, |it| longest_white_win(&engine, it))
}

/// Reads only each file's header, and the part that holds the published position.
fn check_folder(cx: &Context, stored: &Stored, published: &str) -> Result<String> {
    let (folder, mut rows) = (stored.folder(), parse(published)?);
    let materials = Vec::from_iter(rows.iter().map(|row| row.ending.material));
    let [stock] = stored.stock(&materials, [Metric::Dtm])?;
    rows.retain(|row| {
        let kept = row.ending.material.canonical();
        stock.present.iter().any(|it| it.material == kept)
    });
    let matched = compare(cx, &stored.tablebase(), &rows, |ending| {
        let header = folder.describe(&folder.path_of(ending))?;
        Ok(header.longest_win(white_in_table(ending.material)))
    })?;
    Ok(format!("{matched}; tables: {stock}"))
}

fn parse(published: &str) -> Result<Vec<Row<'_>>> {
    let rows = tsv::rows(published)?.into_iter();
    rows.map(|[material, plies, fen]| {
        let ending = TableKey::parse(material, "8x8")?;
        Ok(Row { ending, plies, fen })
    })
    .collect()
}

fn compare(
    cx: &Context,
    engine: &Tablebase,
    rows: &[Row],
    longest: impl Fn(TableKey) -> Result<Option<Plies>>,
) -> Result<String> {
    cx.each_in_turn(rows, |row| {
        let compared = longest(row.ending).and_then(|found| compare_row(engine, row, found));
        compared.with_context(|| row.ending.material.to_string())
    })?;
    Ok(format!("{} published figures match", rows.len()))
}

fn compare_row(engine: &Tablebase, row: &Row, longest: Option<Plies>) -> Result<()> {
    let &Row { plies, fen, .. } = row;
    let found = longest.map_or_else(|| "-".to_owned(), |plies| plies.0.to_string());
    ensure!(
        found == plies,
        "longest win in plies: engine {found}, published {plies}"
    );
    if let Some(longest) = longest {
        let value = engine.probe(&fen.parse()?)?;
        ensure!(
            value == Value::Win(longest),
            "{fen}: engine {value}, published win in {plies}"
        );
    }
    Ok(())
}

pub fn longest_white_win(engine: &Tablebase, ending: TableKey) -> Result<Option<Plies>> {
    let table = engine.table(ending.material, ending.board)?;
    Ok(table.longest_win(white_in_table(ending.material)))
}

/// One table serves both colours, so it may have White's men as Black's.
fn white_in_table(material: Material) -> Color {
    match material.canonical() == material {
        true => Color::White,
        false => Color::Black,
    }
}

#[cfg(test)]
mod tests {
    use fourmen_engine::chess::Position;

    use super::*;
    use crate::support::expect::assert_red;

    fn compare_in_memory(row: &str) -> Result<String> {
        check_small(&Context::quick(), &format!("heading\n{row}"))
    }

    #[test]
    fn a_folder_is_checked_as_far_as_it_goes() {
        let dir = tempfile::tempdir().unwrap();
        let check = |stored: &Stored, text: &str| check_folder(&Context::quick(), stored, text);
        let empty = Stored::with_rook(dir.path(), &[]);
        assert_red(check(&empty, PUBLISHED), "nothing to check");

        let stored = Stored::with_rook(dir.path(), &[Metric::Dtm]);
        assert_eq!(
            check(&stored, PUBLISHED).unwrap(),
            "2 published figures match; tables: 1 checked, 509 absent"
        );
        let with = |right, wrong| check(&stored, &PUBLISHED.replace(right, wrong));
        assert_red(with("\nKRvK\t31", "\nKRvK\t33"), "engine 31, published 33");
        assert_red(with("\nKvKR\t-", "\nKvKR\t31"), "engine -, published 31");
        assert_red(
            with("7K/8/8/8/8/8/2k5/1R6", "k7/8/1K6/8/8/8/8/7R"),
            "engine win in 1 ply, published win in 31",
        );
    }

    #[test]
    fn each_published_position_has_the_men_of_its_row() {
        let rows = parse(PUBLISHED).unwrap();
        assert_eq!(rows.len(), 1000);
        for row in rows.iter().filter(|row| row.plies != "-") {
            let position: Position = row.fen.parse().unwrap();
            assert_eq!(position.material(), row.ending.material);
        }
    }

    #[test]
    fn a_different_length_is_red() {
        assert_red(compare_in_memory("KRvK\t33\t-"), "engine 31, published 33");
        assert_red(compare_in_memory("KvKR\t31\t-"), "engine -, published 31");
    }

    #[test]
    fn a_position_of_another_length_is_red() {
        let result = compare_in_memory("KRvK\t31\tk7/8/1K6/8/8/8/8/7R w - -");
        assert_red(result, "engine win in 1 ply, published win in 31");
    }
}
