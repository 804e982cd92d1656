//! A study's check as people read it.

use std::cmp::Reverse;
use std::io::{self, Write};

use fourmen_console::terminal::{BAD, DIM, GOOD, NOTABLE};
use fourmen_console::words::{count, counted};
use fourmen_engine::chess::either;
use fourmen_engine::chess::study::{Finding, Goal, Kind, Problem, Soundness, Study, Variation};

use crate::chess::report::{write_gaps, write_heading};

/// The solutions of a helpmate that are printed. JSON has more.
const SHOWN: usize = 20;

pub fn write_study(out: &mut impl Write, study: &Study, with_file: bool) -> io::Result<()> {
    let (Some(fen), Some(stipulation)) = (&study.fen, study.stipulation) else {
        return Ok(());
    };
    write_heading(out, &study.heading, "Study", with_file)?;
    writeln!(out, "  {DIM}{fen}{DIM:#}")?;
    match study.holds {
        Some(true) => writeln!(out, "  {stipulation}: {GOOD}that holds{GOOD:#}")?,
        Some(false) => writeln!(out, "  {stipulation}: {BAD}that does not hold{BAD:#}")?,
        None if stipulation.stated => writeln!(
            out,
            "  {stipulation}: {NOTABLE}that was not checked{NOTABLE:#}"
        )?,
        None => writeln!(
            out,
            "  {stipulation}: taken from the tables, since the study has no stipulation"
        )?,
    }
    if let Some(problem) = &study.problem {
        write_problem(out, problem, stipulation.goal)?;
    }
    let mut variation: &[String] = &[];
    for finding in &study.findings {
        let shared = variation
            .iter()
            .zip(&finding.variation)
            .take_while(|(a, b)| a == b)
            .count();
        variation = &finding.variation;
        for (depth, first_move) in variation.iter().enumerate().skip(shared) {
            if depth + 1 < variation.len() || Some(first_move) != finding.name.as_ref() {
                writeln!(out, "  {}({first_move})", "  ".repeat(depth))?;
            }
        }
        write_finding(out, finding)?;
    }
    write_gaps(out, &study.unchecked, "not checked")?;
    write_verdict(out, study)
}

fn write_problem(out: &mut impl Write, problem: &Problem, goal: Goal) -> io::Result<()> {
    let mut lines = Vec::from_iter(problem.lines.iter().map(|it| it.join(" ")));
    let mut name = counted(problem.solutions, "solution");
    if let Goal::Mate(_) = goal {
        name = if lines.len() == 1 { "key" } else { "keys" }.into();
        lines = Vec::from_iter((!lines.is_empty()).then(|| lines.join(", ")));
    } else if lines.len() > SHOWN {
        lines.truncate(SHOWN);
        lines.push(format!(
            "and {} more",
            count(problem.solutions - SHOWN as u64)
        ));
    }
    let threat = (!problem.threat.is_empty()).then(|| problem.threat.join(" or "));
    let mut defences = Vec::from_iter(&problem.play);
    let all = defences.len();
    defences.retain(|it| {
        !it.replies
            .iter()
            .any(|reply| problem.threat.contains(reply))
    });
    let others = (defences.len() < all).then(|| "any other: the threat".to_owned());
    for (name, rows) in [
        (&*name, lines),
        ("threat", Vec::from_iter(threat)),
        ("play", Vec::from_iter(grouped(defences).chain(others))),
        (
            "set play",
            Vec::from_iter(grouped(Vec::from_iter(&problem.set_play))),
        ),
    ] {
        let width = name.len().max(14);
        for (name, row) in [name].into_iter().chain(std::iter::repeat("")).zip(rows) {
            writeln!(out, "  {name:<width$} {row}")?;
        }
    }
    Ok(())
}

/// `Ka7, Kb8: Qb7#`
fn grouped(mut variations: Vec<&Variation>) -> impl Iterator<Item = String> {
    variations.sort_by_key(|it| (Reverse(it.mate_in), &it.replies));
    let row = |alike: &[&Variation]| {
        let defences = Vec::from_iter(alike.iter().map(|it| it.defence.as_str()));
        let length = (alike[0].mate_in > 1).then(|| format!(" (mate in {})", alike[0].mate_in));
        format!(
            "{}: {}{}",
            defences.join(", "),
            either(&alike[0].replies),
            length.unwrap_or_default()
        )
    };
    Vec::from_iter(
        variations
            .chunk_by(|a, b| (a.mate_in, &a.replies) == (b.mate_in, &b.replies))
            .map(row),
    )
    .into_iter()
}

/// The first move of a variation is in brackets, and what follows it is indented.
fn write_finding(out: &mut impl Write, finding: &Finding) -> io::Result<()> {
    let (name, depth) = (
        finding.name.as_deref().unwrap_or("at the start"),
        finding.variation.len(),
    );
    let place = match finding.variation.last() {
        Some(first_move) if first_move == name => format!("{}({name})", "  ".repeat(depth - 1)),
        _ => format!("{}{name}", "  ".repeat(depth)),
    };
    let style = match finding.kind {
        _ if finding.fault => BAD,
        Kind::TimeLoss | Kind::Try => DIM,
        _ => NOTABLE,
    };
    writeln!(
        out,
        "  {place:<14} {style}{}{style:#}: {}",
        finding.kind.name(),
        finding.text
    )
}

fn write_verdict(out: &mut impl Write, study: &Study) -> io::Result<()> {
    let mut faults = Vec::from_iter(
        study
            .findings
            .iter()
            .filter(|it| it.fault)
            .map(|it| it.kind),
    );
    faults.sort();
    faults.dedup();
    let faults = Vec::from_iter(faults.into_iter().map(Kind::name)).join(", ");
    let (style, faults) = match study.verdict {
        Soundness::Sound => (GOOD, end_of_uniqueness(study).unwrap_or_default()),
        Soundness::Incomplete => (NOTABLE, faults),
        _ => (BAD, format!(" ({faults})")),
    };
    let name = study.verdict.name();
    let (moves, claims) = (counted(study.moves, "move"), counted(study.claims, "claim"));
    writeln!(
        out,
        "  {style}{name}{style:#}{faults}; {moves} and {claims} checked\n"
    )
}

fn end_of_uniqueness(study: &Study) -> Option<String> {
    let is_late = |it: &&Finding| it.kind == Kind::LateDual && it.variation.is_empty();
    let first = study.findings.iter().find(is_late)?;
    Some(format!(
        " if the solution ends before {}",
        first.name.as_ref()?
    ))
}

/// `3 studies: 2 sound, 1 unsound`
pub fn totals(verdicts: &[Soundness]) -> String {
    let mut verdicts = verdicts.to_vec();
    verdicts.sort();
    let part = |alike: &[Soundness]| format!("{} {}", count(alike.len() as u64), alike[0].name());
    let parts = Vec::from_iter(verdicts.chunk_by(Soundness::eq).map(part));
    format!(
        "{}: {}",
        counted(verdicts.len() as u64, "study"),
        parts.join(", ")
    )
}
