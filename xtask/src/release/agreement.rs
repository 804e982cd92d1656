//! The questions on which a build that ships must agree with the gate's own.
//!
//! The gate's engine is the one that the reference confirms, but it is built with overflow checks.

use anyhow::Result;
use fourmen_compare::ending::{Keys as _, board, small_materials};
use fourmen_compare::solvers;
use fourmen_engine::chess::TableKey;
use fourmen_engine::chomp;
use serde_json::{Map, Value as Json, json};

/// A lone king, an armed defender and a pawn, where every bit of a word is in use.
const FULL_BOARD: [&str; 3] = ["KBBvK", "KQvKR", "KPvK"];
const SMALL_BOARD: &str = "5x4";
const CHOMP: [&[u32]; 3] = [&[5, 3, 2], &[7; 4], &[14; 10]];
/// The fields of a report that may differ between builds.
pub const COST: [&str; 4] = ["rounds", "operations", "threads", "solve_micros"];

#[derive(Clone, Copy, Debug)]
pub enum Question {
    Chess(TableKey),
    /// The lengths of the rows.
    Chomp(&'static [u32]),
}

impl Question {
    pub fn all() -> Vec<Question> {
        let endings = [
            TableKey::in_batteries(),
            TableKey::each_on(board(SMALL_BOARD), small_materials()),
            FULL_BOARD
                .map(|material| TableKey::named(material, "8x8"))
                .into(),
            TableKey::in_zeroing_battery(),
            FULL_BOARD
                .map(|material| TableKey::named(material, "8x8").under(20))
                .into(),
        ];
        let chess = endings.into_iter().flatten().map(Question::Chess);
        chess.chain(CHOMP.map(Question::Chomp)).collect()
    }

    /// A line for each field of the gate's answer that is otherwise in `answer`.
    pub fn differences(self, answer: &Json) -> Result<Vec<String>> {
        let (name, ours) = match self {
            Question::Chess(ending) => (ending.to_string(), json!(solvers::report(ending)?)),
            Question::Chomp(rows) => {
                let game =
                    chomp::Game::new(chomp::Position::from_rows(rows)?, chomp::Rules::default())?;
                let fingerprint = game.solve(&chomp::Options::default())?.fingerprint();
                (format!("{rows:?}"), json!({ "fingerprint": fingerprint }))
            }
        };
        let fields = serde_json::from_value::<Map<_, _>>(ours)?.into_iter();
        Ok(fields
            .filter(|(field, value)| {
                !COST.contains(&field.as_str()) && answer.get(field) != Some(value)
            })
            .map(|(field, value)| {
                format!(
                    "{name}: {field} is {} there and {value} here",
                    answer[&field]
                )
            })
            .collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_or_missing_field_is_named() {
        let ending = TableKey::named("KRvK", "3x3");
        let differences = |answer: &Json| {
            Question::Chess(ending)
                .differences(answer)
                .unwrap()
                .join("\n")
        };
        let mut answer = json!(solvers::report(ending).unwrap());
        assert_eq!(differences(&answer), "");
        answer["won"] = 1.into();
        answer.as_object_mut().unwrap().remove("fingerprint");
        let found = differences(&answer);
        assert!(
            found.contains("won is 1 there") && found.contains("fingerprint is null there"),
            "{found}"
        );
    }
}
