//! Puts the same questions to the WebAssembly, under Node.js, and to the native solvers.

use std::fs;

use anyhow::{Result, ensure};
use fourmen_compare::ending::Keys as _;
use fourmen_engine::chess::{FiftyMoves, TableKey, Wdl};
use serde_json::{Value as Json, json};
use xshell::cmd;

use super::{node, wasm};
use crate::clients::agreement::{self, Case};
use crate::release::agreement::Question;
use crate::support::text::require_none;
use crate::support::tools::capture;

pub fn check() -> Result<String> {
    // This one has to differ, which shows that the comparison can fail.
    let control = Question::Chess(TableKey::named("KQvK", "3x3"));
    let mut wrong = request(control);
    (wrong["call"], wrong["wrong_rule"]) = ("reference".into(), "stalemate-as-mate".into());
    let questions = Question::all();
    let requests = Json::from_iter(questions.iter().copied().map(request).chain([wrong]));
    let answers = ask(&requests)?;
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

/// The page lists no move once a draw can be claimed.
pub fn agreement() -> Result<String> {
    let cases = agreement::cases()?;
    let is_open =
        |it: &Case| !FiftyMoves::default().allows_claim(&it.game) && !it.game.position().is_dead();
    let agrees = |by: &str, cases: &[&Case]| {
        let request = |Case { question, .. }: &&Case| json!({ "call": "position", "by": by, "start": question.fen, "moves": question.moves });
        let said = ask(&cases.iter().map(request).collect())?;
        agreement::require(
            "WebAssembly",
            cases,
            said.iter().map(agreement::answer_in).collect(),
            |it| match is_open(it) {
                true => it.answer(),
                false => format!("{} -", it.ranking.value.at_least),
            },
        )
    };
    // The page's reference leaves the clock out, which shows that the comparison can fail.
    let is_late = |it: &&Case| {
        it.game.position().board().area() <= 16 && it.ranking.value.at_least == Wdl::CursedWin
    };
    let control = agrees(
        "reference",
        &Vec::from_iter(cases.iter().filter(is_late).take(1)),
    );
    ensure!(
        control.is_err_and(|it| it.to_string().contains("says `win")),
        "the control passed"
    );
    // The module keeps few tables, so the questions on each come together.
    let mut cases = Vec::from_iter(&cases);
    cases.sort_by_key(|it| {
        (
            it.game.position().board(),
            it.game.position().material().canonical(),
        )
    });
    agrees("engine", &cases)
}

fn ask(requests: &Json) -> Result<Vec<Json>> {
    let (sh, module) = (node::shell()?, tempfile::NamedTempFile::new()?);
    fs::write(&module, wasm::Builder::find()?.latest()?)?;
    let path = module.path();
    let answers = capture(cmd!(sh, "npm run --silent ask -- {path}").stdin(requests.to_string()))?;
    Ok(serde_json::from_str(&answers)?)
}

fn request(question: Question) -> Json {
    match question {
        Question::Chess(TableKey {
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
