//! Numbers and lists as people read them.

use std::time::Duration;

use bytesize::ByteSize;
pub use fourmen_engine::chess::output::{alternatives, quote};
use indicatif::HumanCount;

/// `16,515,072`
pub fn count(number: u64) -> String {
    HumanCount(number).to_string()
}

/// `1 move`, `2 moves`, `3 plies`
pub fn counted(number: u64, noun: &str) -> String {
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{} {stem}ies", count(number)),
        (_, None) => format!("{} {noun}s", count(number)),
    }
}

/// `640 B`, `27.31 MB`
pub fn bytes(number: u64) -> String {
    format!("{:.2}", ByteSize(number).display().si())
}

/// `0.4 ms`, `16 ms`, `2.5 s`, `3 min 20 s`
pub fn duration(time: Duration) -> String {
    match time.as_millis() {
        0..10 => format!("{:.1} ms", time.as_secs_f64() * 1e3),
        millis @ 10..1_000 => format!("{millis} ms"),
        1_000..60_000 => format!("{:.1} s", time.as_secs_f64()),
        _ => format!("{} min {} s", time.as_secs() / 60, time.as_secs() % 60),
    }
}

/// `20 s`, `9 min`, `5 hours`, `40 days`: for a forecast.
pub fn rough_duration(seconds: u64) -> String {
    const HOUR: u64 = 3600;
    match seconds / 60 {
        _ if seconds < 90 => format!("{seconds} s"),
        ..180 => format!("{} min", seconds.div_ceil(60)),
        180..4320 => format!("{} hours", seconds.div_ceil(HOUR)),
        _ => format!("{} days", seconds.div_ceil(24 * HOUR)),
    }
}

pub fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_agree_with_their_number() {
        assert_eq!(counted(1, "ply"), "1 ply");
        assert_eq!(counted(0, "ply"), "0 plies");
        assert_eq!(counted(1234, "table"), "1,234 tables");
    }

    #[test]
    fn durations_take_a_fitting_unit() {
        let shown = [400, 16_000, 2_500_000, 200_000_000].map(Duration::from_micros);
        assert_eq!(
            shown.map(duration),
            ["0.4 ms", "16 ms", "2.5 s", "3 min 20 s"]
        );
    }
}
