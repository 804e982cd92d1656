//! The engine against the figures in `xtask/evidence/`, which come from outside the project.

use anyhow::{Context as _, Result, bail, ensure};
use fourmen_compare::ending::{Keys as _, small_materials};
use fourmen_compare::solvers;
use fourmen_engine::chess::{Metric, Options, Plies, Position, TableKey, Value};
use serde_json::{Map, Value as Json};

use super::longest_mates::longest_white_win;
use crate::gate::Context;
use crate::support::text::require_none;
use crate::support::tsv;

const FINGERPRINTS: &str = include_str!("../../evidence/gaviota-fingerprints.tsv");
pub const COUNTS: &str = include_str!("../../evidence/independent-counts.jsonl");
pub const SIX_COUNTS: &str = include_str!("../../evidence/independent-six-counts.jsonl");
pub const DTZ_COUNTS: &str = include_str!("../../evidence/independent-dtz-counts.jsonl");
pub const PROBES: &str = include_str!("../../evidence/probes.tsv");
pub const CASTLING: &str = include_str!("../../evidence/castling.tsv");
pub const MATES: &str = include_str!("../../evidence/square-board-mates.tsv");

pub fn all_fingerprints(cx: &Context) -> Result<String> {
    require_every_ending(FINGERPRINTS)?;
    fingerprints(cx, FINGERPRINTS)
}

fn fingerprints(cx: &Context, text: &str) -> Result<String> {
    let rows = cx.each(&tsv::rows(text)?, |&[material, expected]| {
        let found = solvers::report(TableKey::parse(material, "8x8")?)?
            .fingerprint
            .to_string();
        ensure!(
            found == expected,
            "{material}: engine {found}, Gaviota {expected}"
        );
        Ok(())
    })?;
    Ok(format!("{} endings match", rows.len()))
}

fn require_every_ending(text: &str) -> Result<()> {
    let rows = tsv::rows::<2>(text)?;
    let unlisted = small_materials().filter(|it| rows.iter().all(|row| row[0] != it.to_string()));
    require_none(unlisted.map(|material| format!("{material} has no Gaviota fingerprint")))
}

pub fn counts(cx: &Context, text: &str) -> Result<String> {
    let rows: Vec<Map<String, Json>> = text
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?;
    cx.each(&rows, |row| {
        let text = |name| {
            row.get(name)
                .and_then(Json::as_str)
                .with_context(|| format!("a row has no {name}"))
        };
        let mut ending = TableKey::parse(text("material")?, text("board")?)?;
        if let Some(plies) = row.get("rule_plies") {
            ending.metric = Metric::Dtz(plies.to_string().parse()?);
        }
        let report = serde_json::to_value(solvers::report(ending)?)?;
        let wrong = row
            .iter()
            .filter(|(name, expected)| report.get(name) != Some(expected));
        require_none(wrong.map(|(name, expected)| {
            format!(
                "{ending}: {name}: engine {}, evidence {expected}",
                report[name]
            )
        }))
    })?;
    Ok(format!("{} tables match in every field", rows.len()))
}

pub fn probes(cx: &Context, text: &str) -> Result<String> {
    let engine = solvers::tablebase(Options::default());
    let rows = cx.each_in_turn(&tsv::rows(text)?, |&[fen, value, trap]| {
        let (position, expected) = (fen.parse::<Position>()?, parse_value(value)?);
        let analysis = engine.analyse(&position)?;
        let by_best_move = analysis.moves.first().and_then(|best| best.worth.mate);
        let answers = [
            Some(engine.probe(&position)?),
            analysis.value.mate,
            by_best_move,
        ];
        for found in answers.into_iter().flatten() {
            ensure!(
                found == expected,
                "{fen}: engine {found}, Gaviota {expected} ({trap})"
            );
        }
        Ok(())
    })?;
    Ok(format!("{} positions match", rows.len()))
}

fn parse_value(text: &str) -> Result<Value> {
    Ok(match text.split_once(' ') {
        None if text == "draw" => Value::Draw,
        Some(("win", plies)) => Value::Win(Plies(plies.parse()?)),
        Some(("loss", plies)) => Value::Loss(Plies(plies.parse()?)),
        _ => bail!("`{text}` is no value"),
    })
}

pub fn square_board_mates(cx: &Context, text: &str) -> Result<String> {
    let rows = cx.each_in_turn(
        &tsv::rows(text)?,
        |&[material, board, expected, sequence]| {
            let ending = TableKey::parse(material, board)?;
            let longest = longest_white_win(&solvers::tablebase(Options::default()), ending)?;
            let found = longest.map_or(0, Plies::moves);
            ensure!(
                found == expected.parse::<u16>()?,
                "{ending}: engine mate in {found}, {sequence} {expected}"
            );
            Ok(())
        },
    )?;
    Ok(format!("{} published figures match", rows.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_different_fingerprint_is_red() {
        assert_red(
            fingerprints(&Context::quick(), "\nKQvK\t00"),
            "KQvK: engine 0864f8e4",
        );
    }

    #[test]
    fn an_ending_left_out_is_red() {
        assert_red(
            require_every_ending("\nKQvK\t00"),
            "KRvK has no Gaviota fingerprint",
        );
    }

    #[test]
    fn a_different_or_unknown_count_is_red() {
        let row = r#"{"material":"KQvK","board":"3x3","positions":1,"colour":null}"#;
        assert_red(
            counts(&Context::quick(), row),
            "positions: engine 1458, evidence 1",
        );
        assert_red(counts(&Context::quick(), row), "KQvK 3x3: colour");
    }

    #[test]
    fn a_different_count_of_cursed_wins_is_red() {
        let row = DTZ_COUNTS
            .lines()
            .find(|row| row.contains(":16224,"))
            .unwrap();
        let result = counts(&Context::quick(), &row.replace(":16224,", ":16225,"));
        assert_red(result, "KBNvK 4x4 dtz 6: cursed_wins: engine 16224");
    }

    #[test]
    fn a_different_count_of_six_men_is_red() {
        let row = SIX_COUNTS.lines().next().unwrap();
        let result = counts(&Context::quick(), &row.replace(":30304,", ":30305,"));
        assert_red(result, "KRRvKNN 3x4: won: engine 30304, evidence 30305");
    }

    #[test]
    fn a_different_value_is_red() {
        let result = probes(&Context::quick(), "\nk2/2Q/1K1 w\twin 3\tnone");
        assert_red(result, "engine win in 1 ply, Gaviota win in 3 plies");
    }

    #[test]
    fn a_different_longest_mate_is_red() {
        let result = square_board_mates(&Context::quick(), "\nKRvK\t4x4\t8\tA225552");
        assert_red(result, "engine mate in 7, A225552 8");
    }

    #[test]
    fn a_malformed_or_empty_file_is_red() {
        assert_red(
            fingerprints(&Context::quick(), "\nKQvK 00"),
            "does not have 2 columns",
        );
        assert_red(
            fingerprints(&Context::quick(), "heading\n"),
            "nothing to check",
        );
    }
}
