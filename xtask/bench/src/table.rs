//! A section's figures and targets as Markdown.

use std::fmt;
use std::time::Duration;

/// The cell of a figure that was not taken.
const ABSENT: &str = "-";

pub struct Table {
    title: String,
    /// The headers, then the figures.
    rows: Vec<Vec<String>>,
    targets: Vec<Vec<String>>,
}

/// A figure held against its target.
pub struct Verdict {
    measured: String,
    target: String,
    result: &'static str,
}

impl Table {
    pub fn new(title: &str, headers: &[&str]) -> Self {
        let strings = |cells: &[&str]| cells.iter().map(|&cell| cell.to_owned()).collect();
        Self {
            title: title.to_owned(),
            rows: vec![strings(headers)],
            targets: vec![strings(&["figure", "measured", "target", "result"])],
        }
    }

    /// A row that ends early has no figure in the remaining columns.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let mut row = Vec::from_iter(cells);
        row.resize(row.len().max(self.rows[0].len()), ABSENT.to_owned());
        self.rows.push(row);
    }

    pub fn target(&mut self, figure: impl Into<String>, verdict: Verdict) {
        let result = verdict.result.to_owned();
        self.targets.push(vec![
            figure.into(),
            verdict.measured,
            verdict.target,
            result,
        ]);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "### {}", self.title)?;
        for rows in [&self.rows, &self.targets] {
            if let [headers, body @ ..] = &rows[..]
                && !body.is_empty()
            {
                write!(f, "\n\n| {} |", headers.join(" | "))?;
                write!(f, "\n|---|{}", "--:|".repeat(headers.len() - 1))?;
                for row in body {
                    write!(f, "\n| {} |", row.join(" | "))?;
                }
            }
        }
        Ok(())
    }
}

/// `measured` is `None` where the figure could not be taken, as without the peer.
pub fn at_least(measured: Option<f64>, target: f64, show: fn(f64) -> String) -> Verdict {
    Verdict {
        measured: or_absent(measured, show),
        target: format!("at least {}", show(target)),
        result: measured.map_or("not measured", |figure| result(figure >= target)),
    }
}

pub fn under<T: Ord + Copy>(measured: T, limit: T, show: fn(T) -> String) -> Verdict {
    Verdict {
        measured: show(measured),
        target: format!("under {}", show(limit)),
        result: result(measured < limit),
    }
}

fn result(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}

/// The cell of a figure that may not have been taken.
pub fn or_absent<T>(figure: Option<T>, show: fn(T) -> String) -> String {
    figure.map_or_else(|| ABSENT.to_owned(), show)
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{} ms", figure(seconds * 1e3)),
        seconds if seconds < 600.0 => format!("{} s", figure(seconds)),
        seconds => format!("{} min", figure(seconds / 60.0)),
    }
}

/// In powers of ten.
pub fn memory(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().si().to_string()
}

pub fn ratio(times: f64) -> String {
    format!("{}×", figure(times))
}

/// Three significant digits, which is as much as a timing holds.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|&&step| value < step).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_and_a_missing_peer_are_both_said() {
        let mut table = Table::new("Title", &["ending", "time"]);
        table.row(["KQvK".to_owned(), time(Duration::from_micros(12_340))]);
        table.target("a", at_least(Some(20.0), 20.0, ratio));
        table.target("b", at_least(Some(7.9), 8.0, ratio));
        table.target("c", at_least(None, 5.0, ratio));
        table.target("d", under(1_000_000_000, 1_000_000_000, memory));
        let expected = "\
### Title

| ending | time |
|---|--:|
| KQvK | 12.3 ms |

| figure | measured | target | result |
|---|--:|--:|--:|
| a | 20.0× | at least 20.0× | met |
| b | 7.90× | at least 8.00× | **missed** |
| c | - | at least 5.00× | not measured |
| d | 1.0 GB | under 1.0 GB | **missed** |";
        assert_eq!(table.to_string(), expected);
    }
}
