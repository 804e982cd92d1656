//! The report as Markdown, for the reviewer of a merge.

use super::report::{Report, Status};
use crate::support::text::printable;

/// GitHub shows no summary at all if it is larger than 1 MiB.
const MOST_LINES: usize = 2000;
const MOST_COLUMNS: usize = 200;

/// The totals, every check that did not pass, and what has changed in the snapshots.
pub fn render(report: &Report, snapshot_changes: &str) -> String {
    let mut text = format!("## The gate, {} tier: {}\n", report.tier, report.totals());
    text += &format!("\n{}\n", report.gaps());
    for (status, heading) in [(Status::Fail, "Failed"), (Status::Skip, "Skipped")] {
        for entry in report.checks.iter().filter(|entry| entry.status == status) {
            text += &section(&format!("{heading}: {}", entry.name), &entry.explanation());
        }
    }
    text + &section("Snapshots", snapshot_changes)
}

/// The body is an indented block, in which nothing is read as Markdown or HTML.
fn section(heading: &str, body: &str) -> String {
    let mut text = format!("\n### {heading}\n\n");
    for line in printable(body).lines().take(MOST_LINES) {
        text += &format!("    {line:.MOST_COLUMNS$}\n");
    }
    match body.lines().count().saturating_sub(MOST_LINES) {
        0 => text,
        more => text + &format!("\nand {more} more lines\n"),
    }
}
