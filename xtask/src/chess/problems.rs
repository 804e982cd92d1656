//! Directmates and helpmates, against the reference and against their published solutions.

use anyhow::{Result, ensure};
use fourmen_compare::problems::{Task, seeded};
use fourmen_compare::solvers;
use fourmen_engine::chess::Options;

use crate::gate::{Context, Tier};
use crate::support::text::require_none;
use crate::support::tsv;

pub const PUBLISHED: &str = include_str!("../../evidence/problems.tsv");

pub fn against_reference(cx: &Context) -> Result<String> {
    let mut tasks = seeded(if cx.tier == Tier::Full { 8000 } else { 240 })?;
    for [fen, formula, ..] in tsv::rows::<8>(PUBLISHED)? {
        let is_quick = formula == "#2" || cx.tier == Tier::Full && ["#3", "h#2"].contains(&formula);
        tasks.extend(is_quick.then(|| task(fen, formula)));
    }
    let engine = solvers::tablebase(Options::default());
    let solved = cx.each(&tasks, |task| {
        let study = task.solve(&engine)?;
        task.compare(&study)?;
        Ok(usize::from(study.holds == Some(true)))
    })?;
    let solved: usize = solved.into_iter().sum();
    ensure!(
        solved > 0 && solved < tasks.len(),
        "{solved} of {} have a solution",
        tasks.len()
    );
    Ok(format!(
        "{} problems agree, {solved} of them with a solution",
        tasks.len()
    ))
}

/// Where the source is wrong, its row has what is `found`, and the reference must confirm that if it
/// can in seconds.
pub fn published(cx: &Context, text: &str) -> Result<String> {
    let is_wanted = |row: &[&str; 8]| cx.tier == Tier::Full || !["h#3", "h#4"].contains(&row[1]);
    let (rows, engine) = (
        tsv::rows::<8>(text)?,
        solvers::tablebase(Options::default()),
    );
    let rows = Vec::from_iter(rows.into_iter().filter(is_wanted));
    let faults = cx.each(
        &rows,
        |&[fen, formula, _, first_moves, composer, _, _, found]| {
            let task = task(fen, formula);
            let study = task.solve(&engine)?;
            let ours = task.first_moves(&study)?.join(" ");
            let ours = if ours.is_empty() { "none" } else { &ours };
            if found != "-" && formula != "h#3" {
                task.compare(&study)?;
            }
            let expected = if found == "-" { first_moves } else { found };
            Ok((ours != expected).then(|| {
                format!("{composer}, {fen} {formula}: engine `{ours}`, published `{expected}`")
            }))
        },
    )?;
    require_none(faults.into_iter().flatten())?;
    let others = rows.iter().filter(|it| it[7] != "-").count();
    Ok(format!(
        "{} have their published solutions, and {others} the known others",
        rows.len() - others
    ))
}

fn task(fen: &str, formula: &str) -> Task {
    Task {
        fen: fen.into(),
        formula: formula.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_solution_without_a_right_or_of_another_length_is_red() {
        let engine = solvers::tablebase(Options::default());
        let (castling, morphy) = (
            "8/8/8/8/8/8/6Q1/1k2K2R w K - 0 1",
            "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1",
        );
        for (right, wrong, fact) in [
            (
                task(castling, "#1"),
                task(&castling.replace("w K", "w -"), "#1"),
                "solutions",
            ),
            (task(morphy, "#2"), task(morphy, "#3"), "short"),
            (
                task("k2/2Q/1K1 w - - 0 1", "h#1.5"),
                task("k2/2Q/1K1 w - - 0 1", "h#0.5"),
                "count",
            ),
        ] {
            right.compare(&right.solve(&engine).unwrap()).unwrap();
            assert_red(right.compare(&wrong.solve(&engine).unwrap()), fact);
        }
    }

    #[test]
    fn a_wrong_key_is_red() {
        let text = Vec::from_iter(PUBLISHED.lines().take(2)).join("\n");
        published(&Context::quick(), &text).unwrap();
        assert_red(
            published(&Context::quick(), &text.replace("b1b5", "b1b4")),
            "published `b1b4`",
        );
    }
}
