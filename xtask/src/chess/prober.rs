//! Our own answers from Syzygy's files, against those from our tables.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fourmen_compare::ending::small_materials;
use fourmen_compare::solvers;
use fourmen_compare::syzygy::prober::{Pair, Tally};
use fourmen_compare::syzygy::questions;
use fourmen_engine::chess::{
    Board, Folder, Material, Metric, Options, Rule, Tablebase, imitate_published,
};

use super::syzygy_files::{self, plant_wrong_index};
use crate::gate::{Context, Tier};

/// The places of the value stream, and the positions of a sample, that one job asks about.
const JOB: u64 = 1 << 18;
const SAMPLE_JOB: usize = 1 << 10;

/// Its files are taken away, and its positions proved with the help of the others.
const PROVED: &str = "KPvKP";

#[derive(clap::Args)]
pub struct Args {
    /// A folder of Syzygy files from any writer
    dir: PathBuf,
    /// The endings [default: all in the folder]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    /// The positions of each ending; some are asked for more than their results
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    sample: usize,
    /// Also the result of every position, and the distance of one of each set of mirror images
    #[arg(long)]
    all: bool,
    /// Keep the tables of more than four men in this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

/// Every run also plants a wrong index in each kind of file, and in one that a proof reads.
pub fn check(cx: &Context) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let [own, rounded] = ["own", "rounded"].map(|it| scratch.path().join(it));
    syzygy_files::copy_to(&own)?;
    syzygy_files::copy_to(&rounded)?;
    (Folder::new(&rounded).list_syzygy()?.iter()).try_for_each(|it| imitate_published(it))?;
    let (tables, endings) = (
        solvers::tablebase(Options::default()),
        Vec::from_iter(small_materials()),
    );
    let is_whole = |material: Material| material.men() == 3 || cx.tier == Tier::Full;
    let mut tallies = Vec::new();
    for folder in [&own, &rounded] {
        tallies.push(ask(cx, (folder, &tables), &endings, 5000, &is_whole)?);
    }
    let tally: Tally = tallies.into_iter().sum();
    require_whole(&tally)?;
    require_faults_caught(cx, scratch.path(), &tables)?;
    syzygy_files::remove(&rounded, PROVED)?;
    let proofs = prove(cx, &rounded, &tables)?;
    spoil(&rounded.join("KQvKP.rtbw"))?;
    require_red(
        prove(cx, &rounded, &tables),
        "the file that the proofs read",
    )?;
    Ok(format!(
        "{tally}; so do {proofs} proofs that read promotions; a wrong index is caught in each"
    ))
}

fn require_whole(tally: &Tally) -> Result<()> {
    ensure!(
        tally.settled > 0 && tally.spoilt > 0 && tally.wins > 0,
        "the samples hold no rounded distance, no repetition or no win: {tally}"
    );
    ensure!(tally.unknown == 0, "a search gave up: {tally}");
    Ok(())
}

/// None has a promotion among its moves, so it is the prover that reads them.
fn prove(cx: &Context, folder: &Path, tables: &Tablebase) -> Result<u64> {
    let mut positions = questions::scattered(PROVED.parse()?, Board::STANDARD, 24)?;
    positions.retain(|it| it.legal_moves().iter().all(|mv| mv.promotion().is_none()));
    let proofs = cx.each(&positions, |it| Pair::new(folder, tables).proof(it))?;
    Ok(proofs.into_iter().sum::<Tally>().proofs)
}

fn require_faults_caught(cx: &Context, scratch: &Path, tables: &Tablebase) -> Result<()> {
    for file in ["KRvK.rtbw", "KRvK.rtbz"] {
        let folder = scratch.join(file);
        syzygy_files::copy_to(&folder)?;
        spoil(&folder.join(file))?;
        require_red(
            ask(cx, (&folder, tables), &["KRvK".parse()?], 1000, &|_| true),
            file,
        )?;
    }
    Ok(())
}

/// It gets a checksum that fits, so that only its values can give it away.
fn spoil(file: &Path) -> Result<()> {
    plant_wrong_index(file)?;
    Ok(imitate_published(file)?)
}

fn require_red<T>(outcome: Result<T>, file: &str) -> Result<()> {
    let is_of_a_value = |error: anyhow::Error| {
        [": tables ", "does not follow"]
            .iter()
            .any(|it| error.to_string().contains(it))
    };
    ensure!(
        outcome.is_err_and(is_of_a_value),
        "a wrong index in {file} is not caught"
    );
    Ok(())
}

pub fn run(args: &Args) -> Result<()> {
    let endings = syzygy_files::endings(&args.dir, &args.materials)?;
    let tables = solvers::tablebase(args.tables.iter().fold(Options::default(), Options::dir));
    let ask = |cx: &Context| {
        ask(cx, (&args.dir, &tables), &endings, args.sample, &|_| {
            args.all
        })
    };
    println!(
        "{}; endings: {}",
        Context::shown("prober", ask)?,
        endings.len()
    );
    Ok(())
}

fn ask(
    cx: &Context,
    (folder, tables): (&Path, &Tablebase),
    endings: &[Material],
    sample: usize,
    is_whole: &(dyn Fn(Material) -> bool + Sync),
) -> Result<Tally> {
    let pair = Pair::new(folder, tables);
    let tallies = cx.each_in_turn(endings, |&material| {
        let table = tables.table_in(material, Board::STANDARD, Metric::Dtz(Rule::FIFTY_MOVES))?;
        let sample = questions::sample(&table, sample)?;
        let jobs = Vec::from_iter((0..).step_by(SAMPLE_JOB).zip(sample.chunks(SAMPLE_JOB)));
        let mut tallies = cx.each(&jobs, |&(first, positions)| pair.sample(first, positions))?;
        if is_whole(material) {
            let end = material.positions(Board::STANDARD);
            let job =
                |&first: &u64| pair.all(&questions::all_in(material, first..end.min(first + JOB))?);
            tallies.extend(cx.each(&Vec::from_iter((0..end).step_by(JOB as usize)), job)?);
        }
        Ok(tallies)
    })?;
    Ok(tallies.into_iter().flatten().sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_thin_sample_and_a_search_that_gives_up_are_red() {
        let whole = Tally {
            settled: 1,
            spoilt: 1,
            wins: 1,
            ..Tally::default()
        };
        require_whole(&whole).unwrap();
        assert_red(
            require_whole(&Tally { spoilt: 0, ..whole }),
            "no repetition",
        );
        assert_red(
            require_whole(&Tally {
                unknown: 1,
                ..whole
            }),
            "a search gave up",
        );
    }
}
