//! Naming a mistake, or else showing where it starts.
//!
//! A name is given only if it accounts for every answer that was examined, right or wrong.

mod convention;
mod inquiry;
mod origin;
mod wrong_rules;

use std::fmt::Write;

use anyhow::Result;
use fourmen_engine::chess::Position;
use serde::Serialize;

pub use self::convention::Convention;
pub use self::inquiry::Ask;
use self::inquiry::{Inquiry, Reach};
use self::origin::Origin;
use crate::truth::Truth;

/// More slips at once are likelier to fit by chance than to have been made.
pub const MOST_SLIPS: usize = 3;

#[derive(Default, Serialize)]
pub struct Diagnosis {
    #[serde(rename = "diagnosis")]
    pub name: Option<String>,
    pub hints: Vec<Hint>,
    pub origin: Option<Origin>,
    /// What the hints are to the answers.
    #[serde(skip)]
    heading: &'static str,
}

#[derive(Clone, Serialize)]
pub struct Hint {
    pub name: &'static str,
    pub description: String,
    /// The rows that it accounts for, unless that is all of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<String>,
}

impl Hint {
    pub fn new(name: &'static str, description: impl Into<String>) -> Hint {
        Hint {
            name,
            description: description.into(),
            rows: Vec::new(),
        }
    }
}

impl Diagnosis {
    /// The program makes all these slips together.
    pub fn of_slips(hints: Vec<Hint>) -> Diagnosis {
        Diagnosis {
            name: Some(Vec::from_iter(hints.iter().map(|it| it.name)).join("+")),
            heading: "The values are right, but for this:",
            hints,
            origin: None,
        }
    }

    /// Each of these wrong rules would give the answers.
    pub fn of_rules(hints: Vec<Hint>) -> Diagnosis {
        Diagnosis {
            name: hints.first().map(|hint| hint.name.into()),
            heading: match hints.len() {
                1 => "The answers, right and wrong, are what this mistake gives:",
                _ => "The answers, right and wrong, are what each of these mistakes gives:",
            },
            hints,
            origin: None,
        }
    }

    pub fn of_some_rows(hints: Vec<Hint>, origin: Option<Origin>) -> Diagnosis {
        Diagnosis {
            name: None,
            heading: "No one mistake explains every row, but some rows are what these give:",
            hints,
            origin,
        }
    }

    /// Asks the program on from positions that it has `wrong`, the shallowest first. The `others`
    /// stand for the rest of its answers.
    pub fn by_asking(
        truth: Truth,
        ask: Ask,
        wrong: &[Position],
        others: &[Position],
    ) -> Result<Self> {
        // Whether a win is cursed does not follow from the results one ply on.
        if truth.terms.obeys_rule {
            return Ok(Diagnosis::default());
        }
        let (mut inquiry, mut origin) = (Inquiry::new(truth, ask), None);
        for reach in Reach::ALL {
            inquiry.reach = reach;
            let origins = origin::find_all(&mut inquiry, wrong)?;
            let starts = Vec::from_iter(origins.iter().map(|origin| origin.position));
            let rules = wrong_rules::fitting(&mut inquiry, &starts, &[wrong, others].concat())?;
            origin = origins.into_iter().next().or(origin);
            if !rules.is_empty() {
                return Ok(Diagnosis::of_rules(rules).starting_at(origin));
            }
        }
        Ok(Diagnosis::default().starting_at(origin))
    }

    pub fn starting_at(self, origin: Option<Origin>) -> Diagnosis {
        Diagnosis { origin, ..self }
    }

    /// The hints and the origin, without a drawing.
    pub fn lines(&self) -> Vec<String> {
        let origin = self.origin.iter().flat_map(Origin::lines);
        self.hints.iter().map(Hint::line).chain(origin).collect()
    }

    /// For a program that has given a wrong answer.
    pub fn page(&self) -> String {
        let mut page = match self.hints[..] {
            [] => "\nNo catalogued mistake gives these answers.\n".to_owned(),
            _ => format!("\n{}\n", self.heading),
        };
        for hint in &self.hints {
            let _ = writeln!(page, "  {}", hint.line());
        }
        page + &self.origin.as_ref().map(Origin::page).unwrap_or_default()
    }
}

impl Hint {
    fn line(&self) -> String {
        match self.rows[..] {
            [] => format!("{}: {}", self.name, self.description),
            _ => format!(
                "{} ({}): {}",
                self.name,
                self.rows.join(", "),
                self.description
            ),
        }
    }
}

/// Every order of the numbers below `count`, the ascending one first.
pub fn permutations(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |shorter, last| {
        let with_last = |order: Vec<usize>| {
            let at = move |place| [&order[..place], &[last], &order[place..]].concat();
            (0..=last).rev().map(at)
        };
        shorter.into_iter().flat_map(with_last).collect()
    })
}
