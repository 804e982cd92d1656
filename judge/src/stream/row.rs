//! One table for the program to write, and the verdict on it.

use std::time::Instant;

use anyhow::{Context, Result};
use fourmen_broken_reference::chess as broken;
use fourmen_console::terminal::printable;
use fourmen_engine::chess::{Board, Metric, Piece, Placements, Position, Square, TableKey};
use serde::Serialize;

use super::codes::{self, Codes};
use crate::claim::Claim;
use crate::diagnosis::Diagnosis;
use crate::program::{Fault, Program};
use crate::report::{self, Case, DRAWN};

/// How many wrong positions are kept.
const SHALLOWEST: usize = 12;

pub struct Row {
    name: String,
    pub ending: TableKey,
    /// Why a battery has it.
    pub point: Option<&'static str>,
}

/// What the program wrote, and in how many seconds.
pub type Run = (Result<Vec<u8>, Fault>, f64);

#[derive(Serialize)]
pub struct Judged {
    pub name: String,
    ending: String,
    board: String,
    pub passed: bool,
    pub asked: u64,
    /// All of them, if the stream cannot be matched with the positions.
    pub wrong: u64,
    /// The shallowest first.
    pub examples: Vec<Example>,
    pub error: Option<String>,
    seconds: f64,
    #[serde(skip)]
    pub row: Row,
    #[serde(skip)]
    pub right: Codes,
    /// It may have the wrong length.
    #[serde(skip)]
    pub theirs: Option<Codes>,
}

#[derive(Serialize)]
pub struct Example {
    pub index: u64,
    /// `None` for an invalid position.
    fen: Option<String>,
    men: String,
    expected: String,
    answered: String,
    #[serde(skip)]
    placed: Vec<(Square, Piece)>,
}

impl Row {
    pub fn of_battery(row: &broken::Row) -> Result<Row> {
        let ending = TableKey::new(
            row.material.parse()?,
            Board::new(row.width, row.height)?,
            Metric::Dtm,
        );
        Ok(Row {
            name: row.name.into(),
            ending,
            point: Some(row.why),
        })
    }

    pub fn of_ending(ending: TableKey) -> Row {
        Row {
            name: ending.material.to_string(),
            ending,
            point: None,
        }
    }

    /// It is an error only if the program cannot be started.
    pub fn run(&self, program: &Program) -> Result<Run> {
        let TableKey {
            material, board, ..
        } = self.ending;
        let arguments = [material.to_string(), "--board".into(), board.to_string()];
        // A stream with identical men in every order is let through, so that it can be named.
        let unordered = 2 * (board.area() as u64).pow(material.men() as u32);
        let most_bytes = (codes::WIDEST * self.ending.positions()).max(unordered.min(1 << 32));
        let start = Instant::now();
        let output = program.output(&arguments, most_bytes)?;
        Ok((output, start.elapsed().as_secs_f64()))
    }
}

impl Judged {
    pub fn new(row: Row, right: Codes, (output, seconds): Run) -> Result<Judged> {
        let (theirs, asked) = (output.and_then(Codes::read), right.count());
        let error = match theirs.as_ref().map(Codes::count) {
            Err(fault) => Some(fault.to_string()),
            Ok(count) if count < asked => Some(format!(
                "short stream: it ends after {count} of {asked} positions"
            )),
            Ok(count) if count > asked => Some(format!(
                "long stream: it has {count} values for {asked} positions"
            )),
            Ok(_) => None,
        };
        let (wrong, examples) = match &theirs {
            Ok(theirs) if error.is_none() => compare(row.ending, theirs, &right)?,
            _ => (asked, Vec::new()),
        };
        Ok(Judged {
            name: row.name.clone(),
            ending: row.ending.material.to_string(),
            board: row.ending.board.to_string(),
            passed: wrong == 0,
            asked,
            wrong,
            examples,
            error,
            seconds,
            row,
            right,
            theirs: theirs.ok(),
        })
    }

    pub fn page(&self) -> String {
        let (status, ending) = (report::status(self.passed), self.row.ending);
        let mut page = format!(
            "{status}  {:<22} {ending:<11} {:>6.1} s\n",
            self.name, self.seconds
        );
        for line in self.complaints().iter().flat_map(|text| text.lines()) {
            page += &format!("      {}\n", printable(line));
        }
        for example in self.examples.iter().take(DRAWN) {
            let man_on = |square| {
                let here = example.placed.iter().filter(|man| man.0 == square);
                here.map(|man| man.1.char()).reduce(|_, _| '*')
            };
            page += &report::diagram(ending.board, man_on, &example.caption());
        }
        page + if self.examples.is_empty() { "" } else { "\n" }
    }

    pub fn case(&self, diagnosis: &Diagnosis) -> Case {
        let mut failure = self.complaints();
        failure.extend(
            self.examples
                .iter()
                .take(DRAWN)
                .map(|it| it.caption().join(": ")),
        );
        failure.extend(diagnosis.lines().into_iter().filter(|_| !self.passed));
        let name = format!("{}: {}", self.name, self.row.ending);
        Case { name, failure }
    }

    fn complaints(&self) -> Vec<String> {
        if self.passed || self.error.is_some() {
            return self.error.iter().cloned().collect();
        }
        let count = format!("wrong in {} of {} positions", self.wrong, self.asked);
        let point = self
            .row
            .point
            .map(|why| format!("the point of this row: {why}"));
        [count].into_iter().chain(point).collect()
    }
}

/// How many positions are wrong, and the shallowest. A dispute about validity comes before all.
fn compare(ending: TableKey, theirs: &Codes, right: &Codes) -> Result<(u64, Vec<Example>)> {
    let (mut wrong, mut shallowest) = (0, Vec::new());
    for (index, (said, code)) in (0..).zip(theirs.iter().zip(right.iter())) {
        if said != code {
            let values = codes::value(said).zip(codes::value(code));
            let found = (
                values.map(|(said, value)| Claim::of(said).depth(value)),
                index,
            );
            shallowest.insert(shallowest.partition_point(|it| *it < found), found);
            shallowest.truncate(SHALLOWEST);
            wrong += 1;
        }
    }
    let placements = Placements::new(ending.material, ending.board)?;
    let example = |(_, index)| {
        let (turn, squares) = placements.get(index).context("an index beyond the table")?;
        let placed = Vec::from_iter(squares.into_iter().zip(ending.material.pieces()));
        let men = Vec::from_iter(placed.iter().map(|(at, man)| format!("{}{at}", man.char())));
        Ok(Example {
            index,
            fen: placements.position(index).as_ref().map(Position::to_string),
            men: format!("{} with {turn} to move", men.join(" ")),
            expected: codes::describe(right.get(index)),
            answered: codes::describe(theirs.get(index)),
            placed,
        })
    };
    Ok((
        wrong,
        shallowest.into_iter().map(example).collect::<Result<_>>()?,
    ))
}

impl Example {
    fn caption(&self) -> [String; 3] {
        [
            self.fen.as_ref().unwrap_or(&self.men).clone(),
            report::both(&self.answered, &self.expected),
            format!("index {}", self.index),
        ]
    }
}
