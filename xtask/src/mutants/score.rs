//! Adds up what became of the chosen mutants, stage by stage.

use std::path::Path;
use std::{fmt, fs};

use anyhow::{Result, ensure};

#[derive(Default)]
pub struct Score {
    caught: usize,
    timed_out: usize,
    unviable: usize,
    /// Those that have passed every stage so far.
    pub missed: Vec<String>,
}

impl Score {
    pub fn untested(chosen: Vec<String>) -> Self {
        Self {
            missed: chosen,
            ..Self::default()
        }
    }

    /// Takes in a stage's outcomes, which must name every mutant that was still missed.
    pub fn add(&mut self, outcomes: &Path) -> Result<()> {
        let read = |file| -> Result<Vec<String>> {
            let names = fs::read_to_string(outcomes.join(file))?;
            let is_named = |name: &&String| names.lines().any(|line| line == *name);
            Ok(self.missed.iter().filter(is_named).cloned().collect())
        };
        let (caught, timed_out) = (read("caught.txt")?.len(), read("timeout.txt")?.len());
        let (unviable, missed) = (read("unviable.txt")?.len(), read("missed.txt")?);
        let (tested, chosen) = (
            caught + timed_out + unviable + missed.len(),
            self.missed.len(),
        );
        ensure!(
            tested == chosen,
            "cargo-mutants tested {tested} of the {chosen} chosen mutants"
        );
        self.caught += caught;
        self.timed_out += timed_out;
        self.unviable += unviable;
        self.missed = missed;
        Ok(())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for name in &self.missed {
            writeln!(f, "missed: {name}")?;
        }
        let noticed = self.caught + self.timed_out;
        let viable = noticed + self.missed.len();
        write!(
            f,
            "{noticed} of {viable} noticed ({}%): {} caught, {} timed out, {} missed; \
             {} more did not compile",
            100 * noticed / viable.max(1),
            self.caught,
            self.timed_out,
            self.missed.len(),
            self.unviable
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    /// Each stage lists the mutants that were caught, timed out, missed and did not compile.
    fn score(chosen: &str, stages: &[[&str; 4]]) -> Result<String> {
        let mut score = Score::untested(chosen.split(' ').map(String::from).collect());
        for stage in stages {
            let folder = tempfile::tempdir()?;
            for (file, names) in ["caught", "timeout", "missed", "unviable"]
                .iter()
                .zip(stage)
            {
                fs::write(
                    folder.path().join(format!("{file}.txt")),
                    names.replace(' ', "\n"),
                )?;
            }
            score.add(folder.path())?;
        }
        Ok(score.to_string())
    }

    #[test]
    fn a_mutant_is_missed_only_if_it_compiles_and_passes_every_stage() {
        let score = score("a b c d e", &[["a", "b", "c d", "e"], ["c", "", "d", ""]]).unwrap();
        assert!(
            score.starts_with("missed: d\n3 of 4 noticed (75%)"),
            "{score}"
        );
    }

    #[test]
    fn there_is_no_score_while_a_chosen_mutant_is_untested() {
        assert_red(
            score("a untested", &[["a other", "", "", ""]]),
            "tested 1 of the 2",
        );
    }
}
