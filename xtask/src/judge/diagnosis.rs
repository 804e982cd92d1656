//! Naming a solver's mistake: which catalogued wrong rule writes the very same streams?

use anyhow::Result;
use fourmen_broken_reference::chess::{Row, WRONG_RULES, WrongRule};

use crate::gate::Context;
use fourmen_compare::ending::Ending;
use fourmen_compare::solvers;

/// Trying the whole catalogue on a larger row would take minutes.
const SMALL_ROW: u64 = 200_000;

/// A well-formed stream from the solver.
pub struct Answer {
    pub row: Row,
    pub stream: Vec<u8>,
    pub is_right: bool,
}

/// Lines that say what the wrong answers have in common; none if all are right.
pub fn diagnose(cx: &Context, answers: &[Answer]) -> Result<Vec<String>> {
    if answers.iter().all(|answer| answer.is_right) {
        return Ok(Vec::new());
    }
    // Small rows first: they rule out most of the catalogue for next to nothing.
    let mut answers: Vec<&Answer> = answers.iter().collect();
    answers.sort_by_key(|answer| answer.ending().positions());

    let exact = cx.each(WRONG_RULES, |rule| {
        Ok(explains_all(rule, &answers)?.then(|| format!("  {}: {}", rule.name, rule.description)))
    })?;
    if let Some(lines) = section(
        "Every stream, right or wrong, is what this mistake gives:",
        exact,
    ) {
        return Ok(lines);
    }
    answers.retain(|answer| !answer.is_right && answer.ending().positions() <= SMALL_ROW);
    let partial = cx.each(WRONG_RULES, |rule| explains_some(rule, &answers))?;
    let partial = section(
        "No one mistake explains every row, but some rows are what these give:",
        partial,
    );
    Ok(partial.unwrap_or_else(|| vec!["\nNo catalogued mistake gives this output.".to_owned()]))
}

fn explains_all(rule: &WrongRule, answers: &[&Answer]) -> Result<bool> {
    for answer in answers {
        if !answer.follows(rule)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn explains_some(rule: &WrongRule, answers: &[&Answer]) -> Result<Option<String>> {
    let mut rows = Vec::new();
    for answer in answers {
        rows.extend(answer.follows(rule)?.then_some(answer.row.name));
    }
    Ok((!rows.is_empty()).then(|| {
        format!(
            "  {} ({}): {}",
            rule.name,
            rows.join(", "),
            rule.description
        )
    }))
}

fn section(heading: &str, lines: Vec<Option<String>>) -> Option<Vec<String>> {
    let lines: Vec<String> = lines.into_iter().flatten().collect();
    (!lines.is_empty()).then(|| [vec![format!("\n{heading}")], lines].concat())
}

impl Answer {
    fn ending(&self) -> Ending {
        Ending::of(&self.row)
    }

    fn follows(&self, rule: &WrongRule) -> Result<bool> {
        Ok(solvers::broken(self.ending(), rule)?.stream() == self.stream)
    }
}
