//! `fourmen dataset`: training data from many endings.

use std::path::PathBuf;

use anyhow::Result;
use fourmen_console::dataset::{Dataset, is_dataset};
use fourmen_console::endings::endings;
use fourmen_console::exit::Status;
use fourmen_console::lookup::Lookup;
use fourmen_console::output::Overwrite;
use fourmen_console::terminal::{self, printable};
use fourmen_console::words::{count, counted};
use fourmen_engine::chess::pick::Sampling;
use fourmen_engine::chess::{Board, Material};

use super::settings::Clock;

/// Write a balanced sample of many endings as NumPy arrays
///
/// Each ending gives as many positions, with the results in equal shares as far as it has them, and
/// each position its value and its best moves. No position of the test part is a mirror image of one to
/// train on. The same seed always gives the same file.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen dataset --men 4 --out four.npz
  fourmen dataset KRvKN KRvKB KPvKP --count 100000 --test-percent 20 --seed 7 --fifty --out data.npz")]
pub struct Args {
    /// The endings, such as KRvKN
    #[arg(
        value_name = "MATERIAL",
        required_unless_present = "men",
        value_delimiter = ','
    )]
    materials: Vec<Material>,
    /// Every ending of up to N men
    #[arg(long, value_name = "N")]
    men: Option<usize>,
    /// Files x ranks, each 3 to 8
    #[arg(long, value_name = "WxH", default_value = "8x8")]
    board: Board,
    /// How many positions of each ending
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The share of them that is kept for testing
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(..=100))]
    test_percent: u8,
    /// Another seed gives another sample
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The .npz file to write
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Write the distances to zeroing too
    #[arg(long, conflicts_with = "no_fifty")]
    fifty: bool,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args) -> Result<Status> {
    let endings = endings(&args.materials, args.men)?;
    let [file] = (args.overwrite).claim([("--out", Some(&args.out), is_dataset)], &[])?;
    let sampling = Sampling {
        board: args.board,
        count: args.count as usize,
        test_percent: args.test_percent,
        seed: args.seed,
        fifty: args.clock.measuring(args.fifty),
    };
    Dataset::check_room(&endings, sampling)?;
    let (oracle, mut short) = (args.lookup.oracle(), Vec::new());
    let bar = terminal::progress("sampling [{bar:40}] {pos} of {len} endings");
    bar.set_length(endings.len() as u64);
    let dataset = Dataset::gather(&endings, sampling, |ending| {
        let parts = oracle.with(|it| it.examples(ending, sampling))?;
        short
            .extend((parts[0].len() + parts[1].len() < sampling.count).then(|| ending.to_string()));
        bar.inc(1);
        anyhow::Ok(parts)
    })?;
    drop(bar);
    file.save(dataset.npz()?)?;
    if !short.is_empty() {
        terminal::warn(format_args!("too few positions in {}", short.join(", ")));
    }
    let [train, test] = dataset.parts.each_ref().map(|it| it.len() as u64);
    let (train, test, name) = (
        counted(train, "position"),
        count(test),
        args.out.to_string_lossy(),
    );
    terminal::note(format_args!(
        "{train} to train on and {test} to test with written to {}",
        printable(&name)
    ));
    Ok(Status::Success)
}
