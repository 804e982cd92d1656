//! The tab-separated files of `xtask/evidence/`.

use anyhow::{Result, anyhow};

/// The rows under the heading. A row without exactly `N` columns is an error, never skipped.
pub fn rows<const N: usize>(text: &str) -> Result<Vec<[&str; N]>> {
    let rows = text.lines().skip(1).map(|line| {
        let columns: Vec<&str> = line.split('\t').collect();
        columns
            .try_into()
            .map_err(|_| anyhow!("`{line}` does not have {N} columns"))
    });
    rows.collect()
}
