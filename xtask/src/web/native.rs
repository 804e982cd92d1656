//! Puts the same questions to the WebAssembly, under Node.js, and to the native solvers.

use std::fs;

use anyhow::{Result, ensure};
use fourmen_compare::ending::Ending;
use serde_json::{Value as Json, json};
use xshell::cmd;

use super::{node, wasm};
use crate::release::agreement::Question;
use crate::support::text::require_none;
use crate::support::tools::capture;

pub fn check() -> Result<String> {
    let (sh, module) = (node::shell()?, tempfile::NamedTempFile::new()?);
    fs::write(&module, wasm::Builder::find()?.latest()?)?;

    // This one has to differ, which shows that the comparison can fail.
    let control = Question::Chess(Ending::named("KQvK", "3x3"));
    let mut wrong = request(control);
    (wrong["call"], wrong["wrong_rule"]) = ("reference".into(), "stalemate-as-mate".into());
    let questions = Question::all();
    let requests = Json::from_iter(questions.iter().copied().map(request).chain([wrong]));
    let path = module.path();
    let answers = capture(cmd!(sh, "npm run --silent ask -- {path}").stdin(requests.to_string()))?;
    let answers: Vec<Json> = serde_json::from_str(&answers)?;
    ensure!(
        answers.len() == questions.len() + 1,
        "only {} requests were answered",
        answers.len()
    );

    let mut differences = Vec::new();
    for (question, answer) in questions.iter().chain([&control]).zip(&answers) {
        differences.push(question.differences(answer.get("report").unwrap_or(answer))?);
    }
    ensure!(
        differences
            .pop()
            .iter()
            .flatten()
            .any(|line| line.contains(": fingerprint is \"")),
        "the control passed: the broken reference in WebAssembly matches the native engine"
    );
    require_none(differences.concat())?;
    Ok(format!(
        "{} solves agree, and a wrong rule does not",
        questions.len()
    ))
}

fn request(question: Question) -> Json {
    match question {
        Question::Chess(Ending {
            material,
            board,
            metric,
        }) => {
            let (material, board) = (material.to_string(), board.to_string());
            let rule_plies = metric.rule().map(|rule| rule.plies());
            json!({ "call": "engine", "material": material, "board": board, "rule_plies": rule_plies, "segments": 1, "audit": false })
        }
        Question::Chomp(rows) => json!({ "call": "chomp", "rows": rows }),
    }
}
