//! The battery: engine and reference agree on every row, and no two rows have one answer.

use std::collections::BTreeMap;

use anyhow::{Context as _, Result};
use fourmen_compare::facts::Facts;

use super::contract::{Battery, Game, batteries_in, confirm, solve};
use crate::gate::Context;
use crate::support::text::require_none;

pub fn check<G: Game>(cx: &Context) -> Result<String> {
    let batteries = batteries_in::<G>(cx.tier);
    let rows: Vec<_> = batteries.iter().flat_map(|battery| &battery.rows).collect();
    let answers = cx.each(&rows, |(name, row)| agreed_answer::<G>(name, row))?;
    require_distinct(rows.iter().map(|(name, _)| name.as_str()).zip(&answers))?;
    let size = |battery: &Battery<G>| format!("{} {}", battery.rows.len(), battery.name);
    let sizes: Vec<String> = batteries.iter().map(size).collect();
    Ok(format!(
        "{} rows agree, all fingerprints differ",
        sizes.join(" and ")
    ))
}

/// The engine's answer for a battery row, once the reference has confirmed it.
pub(super) fn agreed_answer<G: Game>(name: &str, row: &G::Row) -> Result<Facts> {
    let facts = solve::<G>(row)?;
    confirm::<G>(row, &facts).with_context(|| format!("row {name}"))?;
    Ok(facts)
}

/// Equal fingerprints would mean a row that adds nothing, or a hash that ignores its input.
fn require_distinct<'a>(answers: impl Iterator<Item = (&'a str, &'a Facts)>) -> Result<()> {
    let mut seen = BTreeMap::new();
    require_none(answers.filter_map(|(name, facts)| {
        let Some(fingerprint) = facts.get("fingerprint") else {
            return Some(format!("row {name} has no fingerprint"));
        };
        let twin = seen.insert(fingerprint, name)?;
        Some(format!(
            "rows {twin} and {name} have the same fingerprint, {fingerprint}"
        ))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::toy::{self, Toy};
    use crate::support::expect::assert_red;

    #[test]
    fn a_sound_game_is_green() {
        check::<Toy<{ toy::SOUND }>>(&Context::quick()).unwrap();
    }

    #[test]
    fn a_wrong_engine_is_red() {
        let result = check::<Toy<{ toy::WRONG_ENGINE }>>(&Context::quick());
        assert_red(
            result,
            "row pile-5: 5: engine and reference differ\n  lost: engine 3, reference 2",
        );
    }

    #[test]
    fn rows_with_one_fingerprint_are_red() {
        let result = check::<Toy<{ toy::CONSTANT_HASH }>>(&Context::quick());
        assert_red(result, "rows pile-1 and pile-5 have the same fingerprint");
    }
}
