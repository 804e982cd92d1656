//! The flags that bound a solve of either game.

use anyhow::{Context, Result};
use bytesize::ByteSize;
use fourmen_engine::chess::Options;

/// The engine's limit.
pub const MOST_THREADS: u16 = 1024;

/// What a solve may use.
#[derive(Clone, Copy, PartialEq, clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Threads to solve with [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    pub threads: Option<u16>,
    /// Keep the whole process within this, such as 500MB or 2GB [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<u64>,
}

impl Resources {
    pub fn chess_options(&self) -> Options {
        let mut options = Options::default();
        if let Some(threads) = self.threads {
            options = options.threads(threads.into());
        }
        if let Some(bytes) = self.memory {
            options = options.memory_limit(bytes);
        }
        options
    }
}

/// A bare number is refused: whoever writes `500` does not mean bytes.
fn parse_size(text: &str) -> Result<u64> {
    let size = text
        .parse()
        .ok()
        .filter(|_| text.contains(char::is_alphabetic));
    let bytes = size.map(|ByteSize(bytes)| bytes).filter(|&bytes| bytes > 0);
    bytes.context("give a number and a unit, as in 500MB or 2GB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_needs_its_unit() {
        assert_eq!(parse_size("1.5GB").ok(), Some(1_500_000_000));
        assert_eq!(parse_size("2 MiB").ok(), Some(2 << 20));
        assert_eq!(parse_size("1TB").ok(), Some(1_000_000_000_000));
        for text in ["500", "MB", "0GB", "-1GB", "2TBs"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
