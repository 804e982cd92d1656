//! `cargo xtask mutants`: how many small changes to the engine the tests or the quick tier catch.
//!
//! A mutant's name holds its file, line and column, so a sample changes when code moves. Doctests,
//! the other crates' tests and the default tier are not run, so they may still stop a survivor.
//! Each mutant's diff and log stay in `target/mutants/`.

mod lab;
mod score;

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fourmen_engine::chess::input::Lines;

use crate::support::shard::Shard;
use crate::support::text::sha256;
use lab::{Lab, Stage};
use score::Score;

const GAMES: [&str; 2] = ["chess", "chomp"];

/// The code that decides an answer: the rules, the prover, the ranking and the reader of Syzygy's files.
/// Each row is a folder and its modules, or all of them.
#[rustfmt::skip]
const DECIDING: [(&str, &[&str]); 6] = [
    ("engine/rules/src/", &[""]),
    ("engine/prover/src/", &[""]),
    ("engine/src/chess/answer/", &["course", "detour", "inquiry", "outlook", "proof", "ranking", "syzygy", "verdict"]),
    ("engine/src/chess/tablebase/", &["castling", "kept", "lookahead", "proofs", "repetition", "syzygy"]),
    ("engine/files/src/syzygy/", &["container", "digits", "locator", "maps", "name", "order", "reader", "sub_table"]),
    ("engine/files/src/syzygy/coding/", &["decoder", "description"]),
];

/// Far more bytes than any mutant's name has.
const LINE_LIMIT: usize = 1 << 16;

#[derive(clap::Args)]
pub struct Args {
    /// Mutate one game's solver and run that game's tests alone, which is quicker
    #[arg(long, value_parser = GAMES)]
    game: Option<String>,
    /// Mutate only what decides an answer in chess: rules, prover, ranking and Syzygy's reader
    #[arg(long, conflicts_with = "from")]
    deciding: bool,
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
    let lab = Lab::new(args.game.as_deref())?;
    let wanted = match &args.from {
        Some(file) => read_names(file, &lab.mutants)?,
        None if args.deciding => deciding(&lab.mutants)?,
        None => lab.mutants.clone(),
    };
    let chosen = args.shard.select(sample(wanted, args.sample));
    ensure!(!chosen.is_empty(), "no mutant was chosen");
    eprintln!("{} of {} mutants", chosen.len(), lab.mutants.len());
    if args.list {
        println!("{}", chosen.join("\n"));
        return Ok(());
    }

    lab.copy_sources()?;
    let mut score = Score::untested(chosen);
    for stage in Stage::ALL {
        if !score.missed.is_empty() {
            eprintln!("{} against {stage}", score.missed.len());
            score.add(&lab.test(stage, &score.missed)?)?;
        }
    }
    lab.keep_missed(&score.missed)?;
    println!("{score}");
    Ok(())
}

/// A module that has moved must not drop out of the score unseen.
fn deciding(mutants: &[String]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for (folder, modules) in DECIDING {
        for start in modules.iter().map(|it| format!("{folder}{it}")) {
            let count = names.len();
            names.extend(mutants.iter().filter(|it| it.starts_with(&start)).cloned());
            ensure!(names.len() > count, "there is no mutant in {start}");
        }
    }
    Ok(names)
}

fn read_names(file: &Path, mutants: &[String]) -> Result<Vec<String>> {
    let shown = file.display().to_string();
    let source = File::open(file).with_context(|| format!("reading {shown}"))?;
    let (mut lines, mut names) = (Lines::new(&shown, source, LINE_LIMIT, None), Vec::new());
    while let Some(line) = lines.next_line()? {
        let name = line.text?.trim().to_owned();
        if !name.is_empty() {
            let exists = mutants.contains(&name);
            ensure!(exists, "no such mutant; has the engine changed? {name:?}");
            names.push(name);
        }
    }
    Ok(names)
}

/// A hash is as good as a random draw, and needs neither a seed nor a generator to repeat it.
fn sample(mut names: Vec<String>, size: Option<usize>) -> Vec<String> {
    names.sort_by_cached_key(|name| sha256(name.as_bytes()));
    names.dedup();
    names.truncate(size.unwrap_or(usize::MAX));
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    fn names(letters: &str) -> Vec<String> {
        letters.chars().map(String::from).collect()
    }

    #[test]
    fn a_sample_ignores_order_and_grows_by_adding() {
        assert_eq!(sample(names("abcde"), Some(2)), names("dc"));
        assert_eq!(sample(names("eddcba"), Some(2)), names("dc"));
        assert_eq!(sample(names("abcde"), None)[..2], names("dc"));
    }

    #[test]
    fn the_deciding_code_leaves_out_the_rest_and_a_module_that_is_gone_is_red() {
        let of_row = |(folder, modules): (&'static str, &'static [&str])| {
            modules.iter().map(move |it| format!("{folder}{it}.rs"))
        };
        let mut all = Vec::from_iter(DECIDING.into_iter().flat_map(of_row));
        all.push("engine/kernel/src/lib.rs".into());
        assert_eq!(deciding(&all).unwrap(), all[..all.len() - 1]);
        assert_red(
            deciding(&all[1..]).map(|it| it.concat()),
            "no mutant in engine/rules",
        );
    }

    #[test]
    fn a_list_from_an_editor_is_read_and_an_outdated_one_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "\u{feff}a \r\n\r\nc\r\n").unwrap();
        assert_eq!(read_names(file.path(), &names("abc")).unwrap(), names("ac"));
        let outdated = read_names(file.path(), &names("ab")).map(|names| names.concat());
        assert_red(outdated, r#"has the engine changed? "c""#);
    }
}
