//! The control: with any one wrong rule in the reference, the battery must go red.

use anyhow::{Context as _, Result, ensure};
use fourmen_compare::facts::Facts;

use super::battery::agreed_answer;
use super::contract::{Battery, Game, batteries_in};
use crate::gate::Context;
use crate::snapshot::{Rows, Snapshot};

/// Every wrong rule is caught, and by exactly the rows that the snapshot records.
pub fn check<G: Game>(cx: &Context) -> Result<String> {
    let mut rules = 0;
    for battery in batteries_in::<G>(cx.tier) {
        rules += snapshot(battery).compare(cx)?;
    }
    ensure!(rules > 0, "there is no wrong rule to try");
    Ok(format!("all {rules} wrong rules turn a row red"))
}

/// The table of which rows catch which rule. Taking it fails on a survivor, so none can be blessed.
pub(super) fn snapshot<G: Game>(battery: Battery<G>) -> Snapshot {
    Snapshot {
        name: format!("controls/{}", battery.name),
        tier: None,
        take: Box::new(move |cx| table(cx, &battery)),
        confirm: Box::new(|_, _| Ok(())),
    }
}

fn table<G: Game>(cx: &Context, battery: &Battery<G>) -> Result<Rows> {
    // A row that is red anyway would seem to catch every rule.
    let answers = cx
        .each(&battery.rows, |(name, row)| agreed_answer::<G>(name, row))
        .context("the battery is red without a wrong rule")?;
    let catches = |rule: &G::WrongRule| Ok((rule.to_string(), catchers(battery, &answers, rule)?));
    cx.each(&battery.wrong_rules, catches).map(Rows)
}

/// The rows that `rule` turns red: those whose fingerprint changes, and those where only counts do.
fn catchers<G: Game>(
    battery: &Battery<G>,
    answers: &[Facts],
    rule: &G::WrongRule,
) -> Result<Facts> {
    let (mut by_fingerprint, mut by_counts) = (Vec::new(), Vec::new());
    for ((name, row), right) in battery.rows.iter().zip(answers) {
        let wrong = G::broken(row, rule).with_context(|| format!("{rule} on row {name}"))?;
        if wrong.get("fingerprint") != right.get("fingerprint") {
            by_fingerprint.push(name);
        } else if wrong != *right {
            by_counts.push(name);
        }
    }
    ensure!(
        !by_fingerprint.is_empty() || !by_counts.is_empty(),
        "the wrong rule {rule} survives: no row of the battery {} goes red",
        battery.name
    );
    Ok(Facts::default()
        .with_list("red", by_fingerprint)
        .with_list("red_in_counts_only", by_counts))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::toy::{self, Toy};
    use crate::support::expect::assert_red;

    fn table_of<G: Game>() -> Result<Rows> {
        table(&Context::quick(), &G::batteries()[0])
    }

    #[test]
    fn the_table_names_the_rows_that_catch_a_rule() {
        let rows = table_of::<Toy<{ toy::SOUND }>>().unwrap();
        assert_eq!(rows.to_string(), "1: red=pile-5 red_in_counts_only=-\n");
    }

    #[test]
    fn a_survivor_is_red() {
        assert_red(
            table_of::<Toy<{ toy::SURVIVOR }>>(),
            "the wrong rule 3 survives",
        );
    }

    #[test]
    fn a_red_battery_catches_nothing() {
        assert_red(
            table_of::<Toy<{ toy::WRONG_ENGINE }>>(),
            "red without a wrong rule",
        );
    }
}
