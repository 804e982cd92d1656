//! The checks that only the distance to zeroing has.

use anyhow::{Result, ensure};
use fourmen_compare::ending::{Keys as _, board, small_materials};
use fourmen_compare::solvers;
use fourmen_compare::zeroing::solvers::reference_solver;
use fourmen_compare::zeroing::{metrics, play, probes};
use fourmen_engine::chess::{FiftyMoves, Material, Metric, TableKey};

use super::Zeroing;
use crate::chess::moves::sum_up;
use crate::game::battery_rows;
use crate::gate::{Context, Tier};

const POSITIONS_A_ROW: usize = 4000;
const GAMES_A_ROW: usize = 300;

/// Under the real rule: a mate that takes two thirds of it, and pawns that reset it.
const PLAYED_ON_8X8: [&str; 3] = ["KBNvK", "KRvKP", "KPvKP"];

pub fn moves(cx: &Context) -> Result<String> {
    let count = match cx.tier {
        Tier::Quick => POSITIONS_A_ROW / 8,
        _ => POSITIONS_A_ROW,
    };
    let tallies = cx.each(&battery_rows::<Zeroing>(cx.tier), |&row| {
        probes::moves(row, count, reference_solver(row)?)
    })?;
    sum_up(cx, &tallies)
}

pub fn metrics_are_tied(cx: &Context) -> Result<String> {
    let under = |endings: Vec<TableKey>, rule| endings.into_iter().map(move |it| it.under(rule));
    let mut endings = TableKey::in_zeroing_battery();
    for rule in [2, 9, 100] {
        endings.extend(under(
            TableKey::each_on(board("5x4"), small_materials()),
            rule,
        ));
    }
    endings.extend(under(
        TableKey::each_on(board("3x3"), Material::with_men(5)),
        3,
    ));
    let drawn = cx.each(&endings, |&ending| tie(ending, ending))?;
    let drawn: u64 = drawn.iter().sum();
    ensure!(drawn > 0, "the rule drew no position");
    Ok(format!(
        "{} tables, with {drawn} positions that the rule draws",
        endings.len()
    ))
}

fn tie(to_mate: TableKey, to_zeroing: TableKey) -> Result<u64> {
    let to_mate = TableKey {
        metric: Metric::Dtm,
        ..to_mate
    };
    metrics::require_tied(
        to_zeroing,
        &solvers::stream(to_mate)?,
        &solvers::stream(to_zeroing)?,
    )
}

pub fn play(cx: &Context) -> Result<String> {
    let mut endings = TableKey::in_zeroing_battery();
    endings.extend(PLAYED_ON_8X8.map(|material| TableKey::named(material, "8x8").under(100)));
    let games = cx.each(&endings, |&ending| {
        let rule = ending.metric.rule().unwrap_or_default();
        play::games(ending, GAMES_A_ROW, FiftyMoves::Obey(rule))
    })?;
    ensure!(!games.contains(&0), "a table has no win to play");
    Ok(format!(
        "{} games end as they should",
        games.iter().sum::<usize>()
    ))
}

#[cfg(test)]
mod tests {
    use fourmen_broken_reference::chess::zeroing::WrongRule;

    use super::*;
    use crate::support::expect::assert_red;

    fn pawn() -> TableKey {
        TableKey::named("KPvK", "3x8").under(6)
    }

    #[test]
    fn a_wrong_distance_or_category_is_red() {
        let solver = |name| WrongRule::named(name).unwrap().solver(6).unwrap();
        assert_red(
            probes::values(&[pawn()], solver("pawn-move-does-not-zero")),
            "the shallowest is",
        );
        for name in [
            "pawn-move-does-not-zero",
            "limit-one-short",
            "limit-one-long",
        ] {
            assert_red(probes::moves(pawn(), 200, solver(name)), "differs: ");
        }
    }

    #[test]
    fn another_result_or_a_zeroing_beyond_the_mate_is_red() {
        let [queen, rook] =
            ["KQvK", "KRvK"].map(|material| TableKey::named(material, "4x4").under(100));
        assert_red(tie(queen, rook), "to mate, but a");
        // A win in 1 ply to mate, and in 3 to zeroing.
        assert_red(
            metrics::require_tied(queen, &[3], &[7]),
            "win in 1 ply to mate, but a win in 3",
        );
        assert_red(
            metrics::require_tied(queen, &[3], &[203]),
            "but a win in 101",
        );
    }

    #[test]
    fn play_that_ignores_the_clock_is_red() {
        let ending = TableKey::named("KRvKP", "4x5").under(10);
        assert_red(
            play::games(ending, 300, FiftyMoves::Ignore),
            "the game from",
        );
    }
}
