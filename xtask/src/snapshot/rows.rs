//! The text of a snapshot, and what changed in it.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context as _, Error, Result, anyhow};
use fourmen_compare::facts::Facts;

/// Keys and their fields, written one to a line as `key: name=value ...`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Rows(pub Vec<(String, Facts)>);

impl Rows {
    pub fn read(path: &Path) -> Result<Rows> {
        let read = || {
            let snapshot = insta::Snapshot::from_file(path).map_err(|error| anyhow!("{error}"))?;
            snapshot
                .as_text()
                .context("it is not text")?
                .to_string()
                .parse()
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn get(&self, key: &str) -> Option<&Facts> {
        self.0.iter().find(|row| row.0 == key).map(|row| &row.1)
    }

    /// One entry for each row that is new, gone or changed since `old`, naming the fields.
    pub fn changes_from(&self, old: &Rows) -> Vec<String> {
        let changed = self.0.iter().filter_map(|(key, facts)| {
            let Some(old) = old.get(key) else {
                return Some(format!("{key}: new row"));
            };
            let fields = old.differences(facts, ["was", "now"]);
            (!fields.is_empty()).then(|| format!("{key}: changed\n  {}", fields.join("\n  ")))
        });
        let gone = old.0.iter().filter(|(key, _)| self.get(key).is_none());
        changed
            .chain(gone.map(|(key, _)| format!("{key}: row is gone")))
            .collect()
    }
}

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(key, facts)| writeln!(f, "{key}: {facts}"))
    }
}

impl FromStr for Rows {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let row = |line: &str| {
            let (key, facts) = line
                .split_once(": ")
                .with_context(|| format!("no key in `{line}`"))?;
            Ok((key.to_owned(), facts.parse()?))
        };
        text.lines().map(row).collect::<Result<_>>().map(Rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_name_their_rows_and_fields() {
        let old: Rows = "a: x=1 y=2\nb: x=1\nc: x=1".parse().unwrap();
        let new: Rows = "a: x=1 y=3\nb: x=1\nd: x=1".parse().unwrap();
        assert_eq!(
            new.changes_from(&old),
            [
                "a: changed\n  y: was 2, now 3",
                "d: new row",
                "c: row is gone"
            ]
        );
    }

    #[test]
    fn a_line_that_is_no_row_is_refused() {
        assert!("a: x=1\n<<<<<<< HEAD".parse::<Rows>().is_err());
    }
}
