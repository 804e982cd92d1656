//! The gate's results, as lines of text and as JSON.

use std::fmt;

use serde::Serialize;

use super::context::Tier;

#[derive(Serialize)]
pub struct Report {
    pub tier: Tier,
    pub shard: String,
    pub strict: bool,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub seconds: f64,
    pub checks: Vec<Entry>,
    pub left_out: Vec<LeftOut>,
}

/// A check that was not asked for.
#[derive(Serialize)]
pub struct LeftOut {
    pub name: &'static str,
    pub tier: Tier,
}

/// The result of one check.
#[derive(Serialize)]
pub struct Entry {
    pub name: &'static str,
    pub status: Status,
    /// Whether this is an earlier pass on the same inputs.
    pub remembered: bool,
    pub seconds: f64,
    pub detail: String,
    /// The command that runs this check alone.
    pub rerun: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    Skip,
}

impl Report {
    pub fn totals(&self) -> String {
        format!(
            "{} passed, {} failed, {} skipped",
            self.passed, self.failed, self.skipped
        )
    }

    /// What a green run does not vouch for: the checks that it skipped, and those that it left out.
    pub fn gaps(&self) -> String {
        let skipped = self.checks.iter().filter(|it| it.status == Status::Skip);
        let skipped = Vec::from_iter(skipped.map(|it| it.name));
        let left_out = |is_meant: &dyn Fn(Tier) -> bool| {
            Vec::from_iter(
                self.left_out
                    .iter()
                    .filter(|it| is_meant(it.tier))
                    .map(|it| it.name),
            )
        };
        let mut parts = Vec::new();
        match left_out(&|tier| tier <= self.tier)[..] {
            [] => {}
            [name] => parts.push(name.to_owned()),
            ref names => parts.push(format!("{} checks of this tier", names.len())),
        }
        for later in Tier::ALL.into_iter().filter(|&tier| tier > self.tier) {
            let count = left_out(&|tier| tier == later).len();
            parts.push(format!("{count} of the {later} tier ({})", later.adds()));
        }
        let left_out = if parts.is_empty() {
            "nothing".into()
        } else {
            parts.join("; ")
        };
        match skipped[..] {
            [] => format!("Left out: {left_out}."),
            _ => format!("Skipped: {}. Left out: {left_out}.", skipped.join(", ")),
        }
    }
}

impl Entry {
    /// All that there is to say beside the status.
    pub fn explanation(&self) -> String {
        match (self.status, self.remembered) {
            (Status::Fail, _) => format!("{}\nrerun: {}", self.detail.trim_end(), self.rerun),
            (_, true) => format!("remembered, as its inputs are unchanged: {}", self.detail),
            _ => self.detail.clone(),
        }
    }
}

/// The summary.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{} tier, {:.1} s", self.tier, self.seconds)?;
        for entry in self
            .checks
            .iter()
            .filter(|entry| entry.status == Status::Fail)
        {
            writeln!(f, "failed: {}", entry.name)?;
        }
        write!(f, "{}. {}", self.totals(), self.gaps())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.status == Status::Fail {
            "\n"
        } else {
            "  "
        };
        let words = format!("{gap}{}", self.explanation()).replace('\n', "\n      ");
        write!(
            f,
            "{}  {:<21} {:>6.1} s{words}",
            self.status, self.name, self.seconds
        )
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, ansi_color) = match self {
            Status::Pass => ("PASS", 32),
            Status::Fail => ("FAIL", 31),
            Status::Skip => ("SKIP", 33),
        };
        write!(f, "\x1b[1;{ansi_color}m{word}\x1b[0m")
    }
}
