//! The flags that bound a solve of either game.

use anyhow::{Context, Result};
use fourmen_engine::chess::Options;

/// The engine's limit.
pub const MOST_THREADS: u16 = 1024;

/// What a solve may use.
#[derive(clap::Args)]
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

fn parse_size(text: &str) -> Result<u64> {
    let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_start);
    let bytes = match unit.to_ascii_lowercase().as_str() {
        "b" => Some(1u64),
        "k" | "kb" => Some(1_000),
        "m" | "mb" => Some(1_000_000),
        "g" | "gb" => Some(1_000_000_000),
        "t" | "tb" => Some(1_000_000_000_000),
        "kib" => Some(1 << 10),
        "mib" => Some(1 << 20),
        "gib" => Some(1 << 30),
        "tib" => Some(1 << 40),
        _ => None,
    };
    let number = number
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|number| *number > 0.0);
    let (number, bytes) = number
        .zip(bytes)
        .context("give a number and a unit, as in 500MB or 2GB")?;
    Ok((number * bytes as f64) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_needs_its_unit() {
        assert_eq!(parse_size("1.5GB").ok(), Some(1_500_000_000));
        assert_eq!(parse_size("2 MiB").ok(), Some(2 << 20));
        assert_eq!(parse_size("1TB").ok(), Some(1_000_000_000_000));
        for text in ["500", "MB", "-1GB", "2TBs"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
