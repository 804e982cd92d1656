//! `cargo xtask mutants`: how many small changes to the engine its own tests notice.

use std::collections::BTreeSet;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::support::shard::Shard;
use crate::support::text::sha256;
use crate::support::tools::{capture, succeeds};
use crate::support::workspace::{shell, target_dir};

/// Another version of cargo-mutants may make other mutants, and so another sample. nextest is
/// there to stop at the first failing test, where `cargo test` would wait for the rest.
const TOOLS: [(&str, &str); 2] = [("mutants", "27.1.0"), ("nextest", "0.9.143")];

/// The exit statuses of a finished run: all caught, some missed, some timed out.
const FINISHED: [i32; 3] = [0, 2, 3];

#[derive(clap::Args)]
pub struct Args {
    /// Mutate one game's solver and run that game's tests alone, which is quicker
    #[arg(long, value_parser = ["chess", "chomp"])]
    game: Option<String>,
    /// Test only this many mutants: those whose names have the lowest SHA-256
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Test part I of N of the mutants
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Test the mutants named in this file, such as an earlier run's missed.txt
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Print the chosen mutants and test none
    #[arg(long)]
    list: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let sh = shell()?;
    for (tool, version) in TOOLS {
        ensure!(
            succeeds(cmd!(sh, "cargo {tool} --version")),
            "cargo-{tool} is missing: run `cargo install --locked cargo-{tool}@{version}`"
        );
    }
    let folder = args
        .game
        .as_ref()
        .map(|game| format!("--file=engine/src/{game}/**"));
    let listing = capture(cmd!(
        sh,
        "cargo mutants --package fourmen-engine {folder...} --list --colors never"
    ))?;
    let wanted = match &args.from {
        Some(file) => read_names(file, &listing)?,
        None => listing.clone(),
    };
    let chosen = args.shard.select(sample(wanted.lines(), args.sample));
    ensure!(!chosen.is_empty(), "no mutant was chosen");
    eprintln!("{} of {} mutants", chosen.len(), listing.lines().count());
    if args.list {
        println!("{}", chosen.join("\n"));
        return Ok(());
    }

    let folder = target_dir().join("mutants");
    let folder = folder.join(args.game.as_deref().unwrap_or("all"));
    sh.create_dir(&folder)?;
    let config = folder.join("config.toml");
    sh.write_file(&config, configuration(&chosen, args.game.as_deref()))?;
    // A mutant in a constant's loop can keep the compiler busy for ever.
    let status = Command::from(cmd!(
        sh,
        "cargo mutants --package fourmen-engine --build-timeout 600 --config {config} --output {folder}"
    ))
    .env_remove("CARGO_TARGET_DIR")
    .status()?;
    let finished = status.code().is_some_and(|code| FINISHED.contains(&code));
    ensure!(finished, "cargo-mutants failed ({status})");
    println!("{}", Score::read(&folder.join("mutants.out"), &chosen)?);
    Ok(())
}

fn read_names(file: &Path, listing: &str) -> Result<String> {
    let names = fs::read_to_string(file).with_context(|| format!("reading {}", file.display()))?;
    for name in names.lines() {
        let exists = listing.lines().any(|listed| listed == name);
        ensure!(exists, "no such mutant; has the engine changed? {name}");
    }
    Ok(names)
}

/// A hash is as good as a random draw, and needs neither a seed nor a generator to repeat it.
fn sample<'a>(names: impl Iterator<Item = &'a str>, size: Option<usize>) -> Vec<&'a str> {
    let mut names: Vec<&str> = names.collect();
    names.sort_by_cached_key(|name| sha256(name.as_bytes()));
    names.truncate(size.unwrap_or(usize::MAX));
    names
}

/// In a file, because the names of thousands of mutants would overflow a command line.
fn configuration(chosen: &[&str], game: Option<&str>) -> String {
    let tests = format!("--test={}*", game.unwrap_or_default());
    let patterns: Vec<String> = chosen.iter().map(|name| exact_pattern(name)).collect();
    let files: BTreeSet<&str> = chosen
        .iter()
        .flat_map(|name| name.split(':').next())
        .collect();
    let files = Vec::from_iter(files);
    format!(
        "examine_re = {patterns:#?}\n\
         examine_globs = {files:#?}\n\
         profile = \"mutants\"\n\
         test_tool = \"nextest\"\n\
         additional_cargo_test_args = [\"--max-fail=1:immediate\"]\n\
         all_features = true\n\
         cap_lints = true\n\
         gitignore = true\n\
         additional_cargo_args = [\"--lib\", {tests:?}]\n"
    )
}

fn exact_pattern(name: &str) -> String {
    let escaped = name.chars().flat_map(|c| {
        let is_special = r"\.+*?()|[]{}^$".contains(c);
        is_special.then_some('\\').into_iter().chain([c])
    });
    format!("^{}$", escaped.collect::<String>())
}

struct Score {
    caught: usize,
    timed_out: usize,
    missed: usize,
    unviable: usize,
}

impl Score {
    fn read(folder: &Path, chosen: &[&str]) -> Result<Self> {
        // cargo-mutants deletes struct fields whatever the filter says; those are not the sample.
        let count = |file| -> Result<usize> {
            let names = fs::read_to_string(folder.join(file))?;
            Ok(names.lines().filter(|name| chosen.contains(name)).count())
        };
        let score = Self {
            caught: count("caught.txt")?,
            timed_out: count("timeout.txt")?,
            missed: count("missed.txt")?,
            unviable: count("unviable.txt")?,
        };
        let tested = score.caught + score.timed_out + score.missed + score.unviable;
        ensure!(
            tested >= chosen.len(),
            "cargo-mutants tested {tested} of the {} chosen mutants: {score}",
            chosen.len()
        );
        Ok(score)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noticed = self.caught + self.timed_out;
        let viable = noticed + self.missed;
        write!(
            f,
            "{noticed} of {viable} noticed ({}%): {} caught, {} timed out, {} missed; \
             {} more did not compile",
            100 * noticed / viable.max(1),
            self.caught,
            self.timed_out,
            self.missed,
            self.unviable
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_sample_ignores_order_and_grows_by_adding() {
        let names = ["a", "b", "c", "d", "e"];
        let two = sample(names.into_iter(), Some(2));
        assert_eq!(two, ["d", "c"]);
        assert_eq!(sample(names.into_iter().rev(), Some(2)), two);
        assert_eq!(sample(names.into_iter(), None)[..2], two);
    }

    #[test]
    fn a_name_is_matched_literally() {
        let pattern = exact_pattern("a.rs:1:2: replace | with ^ in f<T>");
        assert_eq!(pattern, r"^a\.rs:1:2: replace \| with \^ in f<T>$");
    }

    fn score(chosen: &[&str]) -> Result<String> {
        let folder = tempfile::tempdir()?;
        for (file, names) in [
            ("caught", "a\nb\nunchosen"),
            ("timeout", "c"),
            ("missed", "d"),
            ("unviable", "e"),
        ] {
            fs::write(folder.path().join(format!("{file}.txt")), names)?;
        }
        Ok(Score::read(folder.path(), chosen)?.to_string())
    }

    #[test]
    fn the_score_leaves_out_what_did_not_compile() {
        let score = score(&["a", "b", "c", "d", "e"]).unwrap();
        assert!(score.starts_with("3 of 4 noticed (75%)"), "{score}");
    }

    #[test]
    fn there_is_no_score_while_a_chosen_mutant_is_untested() {
        assert_red(score(&["a", "untested"]), "tested 1 of the 2");
    }
}
