//! The verdict of `probe`, which serialises as its JSON.

use std::collections::BTreeMap;

use anyhow::Result;
use fourmen_console::output::OutputFile;
use fourmen_console::words::{count, counted};
use serde::Serialize;

use super::tally::{Answer, Count, Tally};
use super::{Args, MetricName};
use crate::claim::Claim;
use crate::diagnosis::Diagnosis;
use crate::positions::Kind;
use crate::program::Fault;
use crate::report::{self, Case, DRAWN, Output};

#[derive(Serialize)]
pub struct Verdict<'a> {
    ending: String,
    board: String,
    metric: MetricName,
    /// `None` where every position was asked.
    seed: Option<u64>,
    passed: bool,
    asked: u64,
    wrong: u64,
    kinds: Option<&'a BTreeMap<Kind, Count>>,
    examples: Vec<Example>,
    #[serde(flatten)]
    diagnosis: Diagnosis,
    error: Option<String>,
    #[serde(skip)]
    tally: &'a Tally,
}

#[derive(Serialize)]
struct Example {
    fen: String,
    expected: Claim,
    answered: Claim,
}

impl<'a> Verdict<'a> {
    pub fn new(
        args: &Args,
        tally: &'a Tally,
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
            ending: args.ending.to_string(),
            board: args.board.to_string(),
            metric: args.metric,
            seed: args.sample.map(|_| args.seed),
            passed: wrong == 0,
            asked,
            wrong,
            kinds: args.sample.map(|_| &tally.by_kind),
            examples: tally.shallowest().iter().map(example).collect(),
            diagnosis: diagnosis.unwrap_or_default(),
            error: fault.map(|fault| fault.0),
            tally,
        }
    }

    /// Returns whether the program has passed.
    pub fn report(&self, output: &Output, junit: OutputFile) -> Result<bool> {
        output.tell(&self.page())?;
        output.finish(self, "probe", &self.cases(), junit)?;
        Ok(self.passed)
    }

    fn title(&self) -> String {
        format!("{} {} {}", self.ending, self.board, self.metric)
    }

    fn page(&self) -> String {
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
        for (kind, Count { asked, wrong }) in self.kinds.into_iter().flatten() {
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

    fn cases(&self) -> Vec<Case> {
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
