//! The dead-position rule covers what it should, and throws no mate away.

use anyhow::{Context as _, Result, ensure};
use fourmen_broken_reference::chess::WrongRule;
use fourmen_compare::ending::Keys as _;
use fourmen_compare::solvers;
use fourmen_engine::chess::{Board, Material, Role, TableKey};
use proptest::prelude::any;
use proptest::sample::Index;

use super::cases;
use crate::gate::Context;
use crate::support::property::holds;
use crate::support::text::require_none;

const DEAD: [&str; 5] = ["KvK", "KBvK", "KNvK", "KvKB", "KvKN"];

pub fn check(cx: &Context) -> Result<String> {
    require_exactly_dead(Material::is_dead)?;
    positions_are_dead_with_bishops_of_one_colour_too()?;
    let minors: [Material; 2] = ["KBvK".parse()?, "KNvK".parse()?];
    let endings: Vec<_> = Board::all()
        .flat_map(|board| TableKey::each_on(board, minors.into_iter()))
        .collect();
    cx.each(&endings, |&ending| require_no_mate(ending))?;
    Ok(format!(
        "no other material is dead; no mate in {} tables",
        endings.len()
    ))
}

fn is_listed(material: Material) -> bool {
    DEAD.contains(&material.to_string().as_str())
}

fn require_exactly_dead(is_dead: impl Fn(Material) -> bool) -> Result<()> {
    let materials = cases::materials().chain(["KvK".parse()?]);
    let wrong = materials.filter(|&material| is_dead(material) != is_listed(material));
    require_none(wrong.map(|material| format!("{material}: dead is {}", is_dead(material))))
}

fn positions_are_dead_with_bishops_of_one_colour_too() -> Result<()> {
    let strategy = (
        cases::ending(|ending| ending.material.men() <= 4),
        any::<Index>(),
    );
    holds("dead positions", 1000, strategy, |(ending, from)| {
        let Some(position) = cases::legal_from(&cases::placements(ending), from) else {
            return Ok(());
        };
        let bishops = position
            .pieces()
            .filter(|(_, man)| man.role == Role::Bishop);
        let colours = Vec::from_iter(bishops.map(|(at, _)| (at.file() + at.rank()) % 2));
        let dead =
            is_listed(ending.material) || matches!(colours[..], [one, other] if one == other);
        ensure!(position.is_dead() == dead, "{position}: dead is {}", !dead);
        Ok(())
    })
}

fn require_no_mate(ending: TableKey) -> Result<()> {
    let rule_off =
        WrongRule::named("no-dead-positions").context("the rule is not in the catalogue")?;
    let table = solvers::broken(ending, rule_off)?;
    let mate = table
        .values()
        .iter()
        .position(|value| value.plies() == Some(0));
    require_none(
        mate.and_then(|index| table.fen(index))
            .map(|fen| format!("{ending} has a mate: {fen}")),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_rule_stretched_or_dropped_is_red() {
        let stretched = |material: Material| material.is_dead() || material.to_string() == "KNNvK";
        assert_red(require_exactly_dead(stretched), "KNNvK: dead is true");
        assert_red(require_exactly_dead(|_| false), "KvKB: dead is false");
    }

    #[test]
    fn an_ending_with_a_mate_is_red() {
        assert_red(
            require_no_mate(TableKey::named("KNNvK", "3x3")),
            "KNNvK 3x3 has a mate",
        );
    }
}
