//! Puts the same questions to the WebAssembly, under Node.js, and to the native solvers.

use std::fs;

use anyhow::{Result, ensure};
use fourmen_engine::chomp;
use serde_json::{Value as Json, json};
use xshell::cmd;

use super::node;
use crate::chess::{Ending, small_materials, solvers};
use crate::verify::require_none;
use crate::workspace::capture;

/// A lone king, an armed defender and a pawn, where every bit of a word is in use.
const FULL_BOARD: [&str; 3] = ["KBBvK", "KQvKR", "KPvK"];
const SMALL_BOARD: &str = "5x4";
const CHOMP: [&[u32]; 3] = [&[5, 3, 2], &[7; 4], &[14; 10]];
/// The fields of a report that may differ between builds.
const COST: [&str; 4] = ["rounds", "operations", "threads", "solve_micros"];

/// A request to the module, and the fields that its answer must hold.
struct Case {
    request: Json,
    native: Json,
}

pub fn check(module: &[u8]) -> Result<String> {
    let (control, cases) = (control()?, cases()?);
    let requests = [&control]
        .into_iter()
        .chain(&cases)
        .map(|case| &case.request);
    let answers = ask(module, &requests.cloned().collect())?;
    ensure!(
        answers.len() == 1 + cases.len(),
        "only {} requests were answered",
        answers.len()
    );
    ensure!(
        !differences(&control, &answers[0]).is_empty(),
        "the control passed: the broken reference in WebAssembly matches the native engine"
    );
    let pairs = cases.iter().zip(&answers[1..]);
    require_none(pairs.flat_map(|(case, answer)| differences(case, answer)))?;
    Ok(format!(
        "{} solves agree, and a wrong rule does not",
        cases.len()
    ))
}

fn cases() -> Result<Vec<Case>> {
    let endings = [
        Ending::in_batteries(),
        Ending::each_on(SMALL_BOARD.parse()?, small_materials()),
        FULL_BOARD
            .map(|material| Ending::named(material, "8x8"))
            .into(),
    ];
    let endings = endings.into_iter().flatten();
    endings.map(chess).chain(CHOMP.map(bar)).collect()
}

/// A case that has to differ, which shows that the comparison can fail.
fn control() -> Result<Case> {
    let Case {
        mut request,
        native,
    } = chess(Ending::named("KQvK", "3x3"))?;
    request["call"] = "reference".into();
    request["wrong_rule"] = "stalemate-as-mate".into();
    Ok(Case {
        request,
        native: json!({ "fingerprint": native["fingerprint"] }),
    })
}

fn chess(ending: Ending) -> Result<Case> {
    let report = solvers::report(ending)?;
    let mut native: serde_json::Map<String, Json> = serde_json::from_value(json!(report))?;
    native.retain(|field, _| !COST.contains(&field.as_str()));
    let (material, board) = (ending.material.to_string(), ending.board.to_string());
    Ok(Case {
        request: json!({ "call": "engine", "material": material, "board": board, "segments": 1, "audit": false }),
        native: native.into(),
    })
}

fn bar(rows: &[u32]) -> Result<Case> {
    let game = chomp::Game::new(chomp::Position::from_rows(rows)?, chomp::Rules::default())?;
    let fingerprint = game.solve(&chomp::Options::default())?.fingerprint();
    Ok(Case {
        request: json!({ "call": "chomp", "rows": rows }),
        native: json!({ "fingerprint": fingerprint }),
    })
}

fn ask(module: &[u8], requests: &Json) -> Result<Vec<Json>> {
    let file = tempfile::NamedTempFile::new()?;
    let (sh, path) = (node::shell()?, file.path());
    fs::write(path, module)?;
    let command = cmd!(sh, "npm run --silent ask -- {path}").stdin(requests.to_string());
    Ok(serde_json::from_str(&capture(command)?)?)
}

fn differences(Case { request, native }: &Case, answer: &Json) -> Vec<String> {
    let answer = answer.get("report").unwrap_or(answer);
    let fields = native.as_object().into_iter().flatten();
    fields
        .filter(|&(field, value)| answer.get(field) != Some(value))
        .map(|(field, value)| {
            format!(
                "{request}: {field} is {} in WebAssembly and {value} natively",
                answer[field]
            )
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_or_missing_field_is_named() {
        let case = chess(Ending::named("KRvK", "3x3")).unwrap();
        let mut answer = json!({ "report": case.native });
        assert_eq!(differences(&case, &answer), [""; 0]);
        answer["report"]["won"] = 1.into();
        answer["report"]
            .as_object_mut()
            .unwrap()
            .remove("fingerprint");
        let found = differences(&case, &answer).join("\n");
        assert!(found.contains("won is 1 in WebAssembly"), "{found}");
        assert!(
            found.contains("fingerprint is null in WebAssembly"),
            "{found}"
        );
    }
}
