//! The verdict of `probe`, which serialises as its JSON.

use std::collections::BTreeMap;

use fourmen_console::words::{count, counted};
use fourmen_engine::chess::Material;
use serde::Serialize;

use super::tally::{Answer, Count, Tally};
use super::{Args, MetricName};
use crate::claim::Claim;
use crate::diagnosis::Diagnosis;
use crate::positions::Kind;
use crate::program::Fault;
use crate::report::{self, Case, DRAWN};

#[derive(Serialize)]
pub struct Verdict {
    ending: String,
    board: String,
    metric: MetricName,
    /// `None` where every position was asked.
    seed: Option<u64>,
    passed: bool,
    asked: u64,
    wrong: u64,
    kinds: Option<BTreeMap<Kind, Count>>,
    examples: Vec<Example>,
    #[serde(flatten)]
    diagnosis: Diagnosis,
    error: Option<String>,
    #[serde(skip)]
    tally: Tally,
}

/// That of several endings.
#[derive(Serialize)]
pub struct Verdicts<'a> {
    pub passed: bool,
    asked: u64,
    wrong: u64,
    /// The first of each ending that has one.
    examples: Vec<&'a Example>,
    /// The one that all the endings which failed have.
    diagnosis: Option<&'a str>,
    endings: &'a [Verdict],
}

#[derive(Serialize)]
struct Example {
    fen: String,
    expected: Claim,
    answered: Claim,
}

impl<'a> Verdicts<'a> {
    pub fn new(endings: &'a [Verdict]) -> Self {
        let failed = endings.iter().filter(|it| !it.passed);
        let mut names = Vec::from_iter(failed.map(|it| it.diagnosis.name.as_deref()));
        names.dedup();
        Verdicts {
            passed: names.is_empty(),
            asked: endings.iter().map(|it| it.asked).sum(),
            wrong: endings.iter().map(|it| it.wrong).sum(),
            examples: endings
                .iter()
                .filter_map(|it| it.examples.first())
                .collect(),
            diagnosis: names.pop().flatten().filter(|_| names.is_empty()),
            endings,
        }
    }

    pub fn page(&self) -> String {
        let failed = Vec::from_iter(
            self.endings
                .iter()
                .filter(|it| !it.passed)
                .map(|it| &*it.ending),
        );
        let (asked, wrong) = (self.asked, self.wrong);
        format!(
            "\n{}  {}: {}{}\n",
            report::status(self.passed),
            counted(self.endings.len() as u64, "ending"),
            summary(Count { asked, wrong }),
            if self.passed {
                String::new()
            } else {
                format!(", in {}", failed.join(", "))
            }
        )
    }
}

impl Verdict {
    pub fn new(
        args: &Args,
        ending: Material,
        tally: Tally,
        fault: Option<Fault>,
        diagnosis: Option<Diagnosis>,
    ) -> Self {
        let Count { asked, wrong } = tally.total();
        let example = |answer: &Answer| Example {
            fen: answer.position.to_string(),
            expected: answer.expected,
            answered: answer.answered,
        };
        Verdict {
            ending: ending.to_string(),
            board: args.board.to_string(),
            metric: args.metric,
            seed: args.sample().map(|_| args.seed),
            passed: wrong == 0,
            asked,
            wrong,
            kinds: args.sample().map(|_| tally.by_kind.clone()),
            examples: tally.shallowest().iter().map(example).collect(),
            diagnosis: diagnosis.unwrap_or_default(),
            error: fault.map(|fault| fault.0),
            tally,
        }
    }

    pub fn got_no_answer(&self) -> bool {
        self.error.is_some() && self.asked == 1
    }

    fn title(&self) -> String {
        format!("{} {} {}", self.ending, self.board, self.metric)
    }

    /// Among `many`, one that has passed gets a single line.
    pub fn page(&self, many: bool) -> String {
        let mut page = format!(
            "{}  {}: {}",
            report::status(self.passed),
            self.title(),
            summary(self.tally.total())
        );
        page += if self.error.is_some() {
            ", and stopped at one that got no answer\n"
        } else {
            "\n"
        };
        for (kind, Count { asked, wrong }) in self
            .kinds
            .iter()
            .flatten()
            .filter(|_| !many || !self.passed)
        {
            page += &format!("      {:<17}{:>9} asked", kind.to_string(), count(*asked));
            page += &if *wrong > 0 {
                format!(", {} wrong\n", count(*wrong))
            } else {
                "\n".into()
            };
        }
        for answer in self.tally.shallowest().iter().take(DRAWN) {
            page += &report::position(&answer.position, &caption(answer));
        }
        if self.passed || self.error.is_some() {
            return page;
        }
        page += &self.diagnosis.page();
        if self.metric == MetricName::Dtz
            && self.diagnosis.name.is_none()
            && self.tally.short == self.wrong
        {
            page += "\nEvery wrong distance is one ply short. Syzygy's files round so, and --lenient allows it.\n";
        }
        page
    }

    pub fn cases(&self) -> Vec<Case> {
        let case = |(kind, &count): (&Kind, &Count)| {
            let mut failure = Vec::new();
            if count.wrong > 0 {
                failure.push(summary(count));
                failure.extend(
                    self.tally
                        .first_wrong
                        .get(kind)
                        .map(|it| caption(it).join(": ")),
                );
                failure.extend(self.error.iter().cloned().chain(self.diagnosis.lines()));
            }
            let name = self
                .kinds
                .as_ref()
                .map_or("every position".into(), |_| kind.to_string());
            let name = format!("{}: {name}", self.title());
            Case { name, failure }
        };
        self.tally.by_kind.iter().map(case).collect()
    }
}

fn summary(Count { asked, wrong }: Count) -> String {
    match wrong {
        0 => format!("right in {}", counted(asked, "position")),
        _ => format!(
            "wrong in {} of {}",
            count(wrong),
            counted(asked, "position")
        ),
    }
}

fn caption(answer: &Answer) -> [String; 2] {
    [
        answer.position.to_string(),
        report::both(answer.answered, answer.expected),
    ]
}
