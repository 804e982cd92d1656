//! Figures from elsewhere, in `xtask/evidence/chomp.tsv`, which no `bless` can change.

use anyhow::{Context as _, Result, bail, ensure};
use fourmen_engine::chomp::{Game, Options, Position, Rules, Solution};

use crate::gate::Context;
use crate::support::text::require_none;
use crate::support::tsv;

pub const FIGURES: &str = include_str!("../../evidence/chomp.tsv");

struct Figure<'a> {
    bar: &'a str,
    kind: &'a str,
    value: &'a str,
    source: &'a str,
}

/// Compares the figures that the table gives to `tier`.
pub fn check(cx: &Context, table: &str, tier: &str) -> Result<String> {
    let mut figures = Vec::new();
    for [bar, kind, value, wanted, source] in tsv::rows(table)? {
        ensure!(
            ["default", "full"].contains(&wanted),
            "{bar}: no check runs the tier `{wanted}`"
        );
        if wanted == tier {
            figures.push(Figure {
                bar,
                kind,
                value,
                source,
            });
        }
    }
    // Neighbours about one bar share a solve.
    let bars: Vec<&[Figure]> = figures.chunk_by(|a, b| a.bar == b.bar).collect();
    cx.each_in_turn(&bars, |figures| check_bar(figures))?;
    Ok(format!("{} figures agree", figures.len()))
}

fn check_bar(figures: &[Figure]) -> Result<()> {
    let game = Game::new(figures[0].bar.parse()?, Rules::default())?;
    let solution = game.solve(&Options::default())?;
    let mut problems = Vec::new();
    for Figure {
        bar,
        kind,
        value,
        source,
    } in figures
    {
        let ours = measure(kind, &game, &solution).with_context(|| format!("{bar}, {kind}"))?;
        if ours != *value {
            problems.push(format!("{bar}, {kind}: engine {ours}, {source} {value}"));
        }
    }
    require_none(problems)
}

fn measure(kind: &str, game: &Game, solution: &Solution) -> Result<String> {
    let start = game.start();
    let words: Vec<String> = match kind {
        "winning bites" => (solution
            .winning_bites(start)?
            .iter()
            .map(ToString::to_string))
        .collect(),
        "P-positions" => vec![solution.p_position_count().to_string()],
        "Grundy value" => vec![game.grundy(&Options::default())?.value(start)?.to_string()],
        "bars without exactly one winning bite" => exceptional_bars(start, solution)?,
        _ => bail!("no such kind of figure"),
    };
    Ok(words.join(" "))
}

/// `RxC:N` for each bar inside `start` with N ≠ 1 winning bites. A transpose is not named again.
fn exceptional_bars(start: &Position, solution: &Solution) -> Result<Vec<String>> {
    ensure!(start.sides().len() == 2, "it needs two dimensions");
    let bites = |sides: &[u32]| anyhow::Ok(solution.winning_bites(&Position::bar(sides)?)?.len());
    let mut bars = Vec::new();
    for corner in start.cells() {
        let (rows, columns) = (corner.coordinates()[0], corner.coordinates()[1]);
        let count = bites(&[rows, columns])?;
        let expected = if rows > columns {
            bites(&[columns, rows])?
        } else {
            1
        };
        if count != expected {
            bars.push(format!("{rows}x{columns}:{count}"));
        }
    }
    Ok(bars)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    fn check_one(bar: &str, kind: &str, value: &str) -> Result<String> {
        let table = format!("heads\n{bar}\t{kind}\t{value}\tdefault\tthe book");
        check(&Context::quick(), &table, "default")
    }

    #[test]
    fn each_kind_of_figure_is_red_when_wrong() {
        for (kind, right, wrong) in [
            ("winning bites", "(2,3)", "(2,3) (3,2)"),
            ("P-positions", "7", "8"),
            ("Grundy value", "9", "0"),
            (
                "bars without exactly one winning bite",
                "1x1:0",
                "1x1:0 3x4:2",
            ),
        ] {
            check_one("3x4", kind, right).unwrap();
            assert_red(check_one("3x4", kind, wrong), &format!("the book {wrong}"));
        }
    }

    #[test]
    fn a_line_that_means_nothing_is_red() {
        assert_red(check_one("2x2", "flavour", "mint"), "no such kind");
        assert_red(
            check(&Context::quick(), "heads\n2x2", "default"),
            "`2x2` does not have 5 columns",
        );
        assert_red(
            check(
                &Context::quick(),
                "heads\n2x2\tP-positions\t2\tsoon\tus",
                "default",
            ),
            "no check runs the tier `soon`",
        );
    }
}
