//! Which tables are compared with the reference position by position.

use std::cmp::Reverse;

use anyhow::Result;
use fourmen_compare::ending::{Keys as _, board, small_materials};
use fourmen_compare::positions::{one, sharing_tables};
use fourmen_engine::chess::{Board, Material, TableKey};
use fourmen_reference::chess::Solver;

use crate::gate::Context;

const ENDING_BOARDS: [&str; 5] = ["4x4", "3x5", "4x3", "3x4", "3x3"];

pub fn small_boards(cx: &Context) -> Result<String> {
    each_alone(
        cx,
        &classes_on(Board::all().filter(|board| board.area() <= 25)),
    )
}

pub fn every_board(cx: &Context) -> Result<String> {
    each_alone(cx, &cx.shard.select(classes_on(Board::all())))
}

/// Largest first, which keeps every core busy to the end.
fn classes_on(boards: impl Iterator<Item = Board>) -> Vec<TableKey> {
    let mut pairs: Vec<_> = boards
        .flat_map(|board| TableKey::each_on(board, Material::classes()))
        .collect();
    pairs.sort_by_key(|ending| Reverse(ending.positions()));
    pairs
}

fn each_alone(cx: &Context, endings: &[TableKey]) -> Result<String> {
    cx.each(endings, |&ending| one(ending))?;
    Ok(passed(endings))
}

pub fn endings(cx: &Context) -> Result<String> {
    let mut both_colors: Vec<_> = small_materials()
        .flat_map(|it| [it, it.flipped()])
        .collect();
    both_colors.dedup();
    let mut groups = vec![TableKey::each_on(board("3x3"), Material::with_men(5))];
    groups.extend(
        ENDING_BOARDS.map(|text| TableKey::each_on(board(text), both_colors.iter().copied())),
    );
    cx.each(&groups, |group| sharing_tables(group, Solver::new()))?;
    Ok(passed(&groups.concat()))
}

pub fn passed(endings: &[TableKey]) -> String {
    let positions: u64 = endings.iter().map(|ending| ending.positions()).sum();
    format!("{positions} positions of {} tables agree", endings.len())
}

#[cfg(test)]
mod tests {
    use fourmen_broken_reference::chess::WrongRule;

    use super::*;
    use crate::support::expect::assert_red;

    fn compare_with(rule: &str, material: &str) -> Result<()> {
        let solver = WrongRule::named(rule).unwrap().solver();
        sharing_tables(&[TableKey::named(material, "3x3")], solver)
    }

    #[test]
    fn a_wrong_value_is_red_with_the_shallowest_fen_and_both_values() {
        assert_red(
            compare_with("stalemate-as-mate", "KQvK"),
            "the shallowest is k2/3/KQ1 b - - 0 1 (engine: draw; reference: loss in 0 plies)",
        );
    }

    #[test]
    fn a_wrong_validity_is_red() {
        assert_red(
            compare_with("kings-may-touch", "KRvK"),
            "(engine: invalid; reference: ",
        );
    }

    #[test]
    fn a_wrong_count_is_red() {
        assert_red(
            compare_with("no-dead-positions", "KBvK"),
            "but not unique_defence_draws",
        );
    }
}
