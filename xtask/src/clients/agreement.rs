//! Every front end gives the library's result and best move, whatever the rights, clock and history.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fourmen_compare::games::questions::{Question, seeded};
use fourmen_compare::solvers;
use fourmen_engine::chess::output::Pgn;
use fourmen_engine::chess::{Allowance, Extent, FiftyMoves, Game, Options, Ranking, Rule};
use serde_json::Value as Json;
use xshell::cmd;

use crate::support::packages::built_command;
use crate::support::text::require_none;
use crate::support::workspace::{root, shell};

const QUESTIONS: usize = 96;

/// A question with the library's answers.
pub struct Case {
    pub question: Question,
    pub game: Game,
    pub ranking: Ranking,
    /// With any draw first that gives nothing away.
    brief: Ranking,
    /// For a game that goes on past the fiftieth move.
    unclaimed: Ranking,
}

pub fn cases() -> Result<Vec<Case>> {
    let (engine, fifty) = (
        solvers::tablebase(Options::default()),
        FiftyMoves::default(),
    );
    let case = |question: Question| {
        let game = question.game()?;
        Ok(Case {
            ranking: engine.rank(&game, fifty)?,
            brief: engine.rank_within(&game, fifty, &Allowance::none().extent(Extent::Position))?,
            unclaimed: engine.rank(&game, fifty.unclaimed(&game))?,
            question,
            game,
        })
    };
    seeded(&engine, Rule::FIFTY_MOVES, QUESTIONS)?
        .into_iter()
        .map(case)
        .collect()
}

impl Case {
    /// `cursed-win Kb2`
    pub fn answer(&self) -> String {
        format!("{} {}", self.ranking.value.at_least, best(&self.ranking))
    }
}

fn best(ranking: &Ranking) -> String {
    (ranking.moves.first()).map_or("-".into(), |it| ranking.position.san(it.mv))
}

/// The same from the JSON of `probe`.
pub fn answer_in(json: &Json) -> String {
    let word = |it: &Json| it.as_str().unwrap_or("-").to_owned();
    format!(
        "{} {}",
        word(&json["category"]),
        word(&json["moves"][0]["san"])
    )
}

/// What a front end `said` of each case must be as `expected`.
pub fn require(
    name: &str,
    cases: &[&Case],
    said: Vec<String>,
    expected: impl Fn(&Case) -> String,
) -> Result<String> {
    ensure!(
        said.len() == cases.len() && !said.is_empty(),
        "{name} gave {} answers for {}",
        said.len(),
        cases.len()
    );
    let wrong = cases
        .iter()
        .zip(said)
        .filter(|(case, said)| *said != expected(case));
    require_none(wrong.map(|(case, said)| {
        format!(
            "{}: {name} says `{said}`, the library `{}`",
            case.question,
            expected(case)
        )
    }))?;
    Ok(format!("{name} {}", cases.len()))
}

pub fn command() -> Result<String> {
    let (cases, program) = (cases()?, built_command(&root())?);
    let agreed = FRONT_ENDS
        .map(|front_end| front_end(&cases, &|arguments, input| run(&program, arguments, input)));
    Ok(agreed.into_iter().collect::<Result<Vec<_>>>()?.join(", "))
}

type Command<'a> = &'a dyn Fn(&[&str], String) -> Result<String>;
type FrontEnd = fn(&[Case], Command) -> Result<String>;

const FRONT_ENDS: [FrontEnd; 6] = [probe_json, probe_text, check, line, review, uci];

fn run(program: &Path, arguments: &[&str], input: String) -> Result<String> {
    let sh = shell()?;
    let no_tables = sh.create_temp_dir()?;
    let command = cmd!(sh, "{program} {arguments...}").env("FOURMEN_DIR", no_tables.path());
    Ok(command
        .stdin(input)
        .quiet()
        .ignore_status()
        .ignore_stderr()
        .read()?)
}

fn each(cases: &[&Case], text: impl Fn(&Case) -> String) -> String {
    cases.iter().map(|case| text(case) + "\n").collect()
}

fn from_json(printed: &str, said: impl Fn(&Json) -> String) -> Result<Vec<String>> {
    printed
        .lines()
        .map(|line| Ok(said(&serde_json::from_str(line)?)))
        .collect()
}

fn probe_json(cases: &[Case], run: Command) -> Result<String> {
    let cases = Vec::from_iter(cases);
    let printed = run(
        &["probe", "--json", "-"],
        each(&cases, |it| it.question.to_string()),
    )?;
    require(
        "JSON",
        &cases,
        from_json(&printed, answer_in)?,
        Case::answer,
    )
}

fn probe_text(cases: &[Case], run: Command) -> Result<String> {
    let cases = Vec::from_iter(cases);
    let printed = run(&["probe", "-"], each(&cases, |it| it.question.to_string()))?;
    require(
        "text",
        &cases,
        printed.lines().map(Into::into).collect(),
        |Case { game, brief, .. }| {
            format!(
                "{}\t{}\t{}",
                game.fen(),
                brief.value.describe(game.position()),
                best(brief)
            )
        },
    )
}

fn check(cases: &[Case], run: Command) -> Result<String> {
    let cases = Vec::from_iter(cases.iter().filter(|it| !it.ranking.moves.is_empty()));
    let claims = |it: &Case| {
        format!(
            "{} result {};",
            it.question,
            it.answer().replace(' ', "; bm ")
        )
    };
    let printed = run(&["probe", "--check", "--json", "-"], each(&cases, claims))?;
    let said = |it: &Json| {
        format!(
            "{} {} {}",
            it["category"], it["claims"][0]["correct"], it["claims"][1]["correct"]
        )
    };
    require("--check", &cases, from_json(&printed, said)?, |it| {
        format!("\"{}\" true true", it.ranking.value.at_least)
    })
}

/// A process for each question, so it gets fewer.
fn line(cases: &[Case], run: Command) -> Result<String> {
    let cases = Vec::from_iter(
        cases
            .iter()
            .filter(|it| !it.ranking.moves.is_empty() && !it.game.position().is_dead())
            .step_by(3),
    );
    let said = cases.iter().map(|case| {
        let pgn = run(&["line", &case.question.to_string()], String::new())?;
        let words = Vec::from_iter(pgn.split_once('}').context("no line")?.1.split_whitespace());
        Ok(format!(
            "{} {}",
            words.last().unwrap_or(&""),
            words.get(1).unwrap_or(&"-")
        ))
    });
    require(
        "line",
        &cases,
        said.collect::<Result<_>>()?,
        |Case { game, ranking, .. }| {
            let result = Pgn::result(ranking.value.at_least.winner(game.position().turn()));
            let is_over = FiftyMoves::default().allows_claim(game);
            format!(
                "{result} {}",
                if is_over { "-".into() } else { best(ranking) }
            )
        },
    )
}

/// Each game ends with a move that throws the result away.
fn review(cases: &[Case], run: Command) -> Result<String> {
    let blunder = |it: &Case| {
        let worst = it
            .unclaimed
            .moves
            .last()
            .filter(|_| it.game.occurrences() < 3);
        worst
            .filter(|worst| worst.worth.result() < it.unclaimed.value.result())
            .map(|it| it.mv)
    };
    let cases = Vec::from_iter(cases.iter().filter(|it| blunder(it).is_some()));
    let pgn = |it: &Case| {
        let last = blunder(it).map(|mv| mv.to_string()).unwrap_or_default();
        format!(
            "[FEN \"{}\"]\n{} {last} *",
            it.question.fen,
            it.question.moves.join(" ")
        )
    };
    let said = |review: &Json| {
        let last = review["mistakes"]
            .as_array()
            .and_then(|it| it.last())
            .unwrap_or(&Json::Null);
        format!(
            "{} {} {}",
            last["fen"], last["before"]["category"], last["best"][0]
        )
        .replace('"', "")
    };
    let printed = run(&["review", "--json", "-"], each(&cases, pgn))?;
    require(
        "review",
        &cases,
        from_json(&printed, said)?,
        |Case {
             game, unclaimed, ..
         }| {
            format!(
                "{} {} {}",
                game.fen(),
                unclaimed.value.at_least,
                best(unclaimed)
            )
        },
    )
}

fn uci(cases: &[Case], run: Command) -> Result<String> {
    let cases = Vec::from_iter(cases.iter().filter(|it| !it.ranking.moves.is_empty()));
    let printed = run(
        &["uci"],
        each(&cases, |it| format!("position fen {}\ngo", it.question)),
    )?;
    let lines = Vec::from_iter(printed.lines());
    let said = lines.chunks_exact(2).map(|lines| {
        let score = lines[0]
            .split(' ')
            .nth(7)
            .and_then(|it| it.parse::<i32>().ok());
        format!("{:?} {}", score.map(i32::signum), lines[1])
    });
    require(
        "uci",
        &cases,
        said.collect(),
        |Case { unclaimed, .. }| {
            let sign = unclaimed.value.result().map(|it| it.signed().signum());
            format!("{sign:?} bestmove {}", unclaimed.moves[0].mv)
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn each_front_end_is_red_if_it_leaves_out_the_clock_and_repetition() {
        let (cases, program) = (cases().unwrap(), built_command(&root()).unwrap());
        let careless = |arguments: &[&str], input| {
            run(&program, &[arguments, &["--no-fifty"]].concat(), input)
        };
        for front_end in FRONT_ENDS {
            assert_red(front_end(&cases, &careless), "`, the library `");
        }
    }
}
