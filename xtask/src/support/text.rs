//! Text for reports.

use anyhow::{Result, bail};
use sha2::{Digest, Sha256};

/// How many failures of one check are spelled out.
const FAILURES_SHOWN: usize = 12;

/// The SHA-256 of `bytes` in lower-case hex.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Without the characters that would repaint a terminal, or that XML forbids.
pub fn printable(text: &str) -> String {
    let is_unfit = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unfit, " ")
}

/// Fails if there are any `problems`, listing the first few.
pub fn require_none(problems: impl IntoIterator<Item = String>) -> Result<()> {
    let mut problems: Vec<String> = problems.into_iter().collect();
    if problems.is_empty() {
        return Ok(());
    }
    if problems.len() > FAILURES_SHOWN {
        let more = problems.split_off(FAILURES_SHOWN).len();
        problems.push(format!("and {more} more"));
    }
    bail!(problems.join("\n"))
}
