//! Fathom's answers from our files, against the engine's from its own tables.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use fourmen_compare::solvers;
use fourmen_compare::syzygy::fathom::{ADVICE, Fathom};
use fourmen_compare::syzygy::judging::{Judge, Tally};
use fourmen_compare::syzygy::questions;
use fourmen_engine::chess::{
    Board, Folder, Generate, Material, Metric, Options, Plies, Rule, Table, Tablebase, Value,
};

use crate::gate::{Context, Tier};
use crate::support::files;
use crate::support::tools::missing;

/// The places of the value stream that one job asks about.
const JOB: u64 = 1 << 18;

/// One position in so many of a sample is asked for its distance too.
const WITH_DISTANCE: usize = 100;

/// Each has cursed wins, and distances whose codes do not fit a byte. The second has a pawn, so
/// it is solved from the files of its promotions.
const FIVE_MEN: [(&str, Tier); 2] = [("KBBvKN", Tier::Default), ("KNNvKP", Tier::Full)];

/// These are also written from scratch files, a portion at a time.
const AS_LARGE: [&str; 3] = ["KRvKN", "KBBvK", "KRvKP"];

const DTZ: Metric = Metric::Dtz(Rule::FIFTY_MOVES);

#[derive(clap::Args)]
pub struct Args {
    /// A folder filled by `fourmen generate --format syzygy`
    dir: PathBuf,
    /// The endings [default: all in the folder]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    /// The positions of each ending; one in 100 is asked for its distance too
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    sample: usize,
    /// Every position, with its distance, and no sample
    #[arg(long, conflicts_with = "sample")]
    all: bool,
    /// Ask this program, which answers as compare/src/syzygy/fathom.c does
    #[arg(long, value_name = "FILE")]
    reader: Option<PathBuf>,
    /// Take the engine's answers from the `--metric dtz` tables in this folder, and solve none
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

pub fn check(cx: &Context) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let (fathom, folder) = (compile(scratch.path())?, scratch.path().join("sound"));
    let mut endings = Vec::from_iter(Material::with_men(4));
    for (ending, _) in FIVE_MEN
        .iter()
        .filter(|(_, tier)| *tier <= cx.tier.max(Tier::Default))
    {
        endings.push(ending.parse()?);
    }
    let writer = writer(&folder);
    (endings.iter()).try_for_each(|&ending| writer.generate_syzygy(ending))?;
    let three_men = Vec::from_iter(Material::with_men(3));
    let judge = Judge {
        fathom: &fathom,
        folder: &folder,
        engine: &solvers::tablebase(Options::default()),
    };
    let whole = ask(cx, &judge, &three_men, None)?;
    let sampled = ask(cx, &judge, &endings, Some(100_000))?;
    ensure!(
        sampled.en_passant > 0 && sampled.cursed > 0,
        "the samples hold no capture en passant, or no cursed win"
    );
    let in_portions = rewrite_as_large(&folder)?;
    ask(cx, &judge, &in_portions, Some(100_000)).context("written as six men are")?;
    let faults = planted_faults(&fathom, scratch.path())?;
    let count = endings.len();
    Ok(format!(
        "three men, all: {whole}; {count} larger endings: {sampled}; {faults} planted faults are caught"
    ))
}

/// Replaces a few files by those of a writer that goes the way of six men, and returns their endings.
fn rewrite_as_large(dir: &Path) -> Result<Vec<Material>> {
    let writer = solvers::tablebase(Options::default().dir(dir).always_on_disk());
    let rewrite = |name: &str| {
        for suffix in ["rtbw", "rtbz"] {
            fs::remove_file(dir.join(format!("{name}.{suffix}")))?;
        }
        let material = name.parse()?;
        writer.generate_syzygy(material)?;
        Ok(material)
    };
    AS_LARGE.into_iter().map(rewrite).collect()
}

/// Writes KRvK wrongly in several ways, and returns how many. Fathom's answers must show each.
fn planted_faults(fathom: &Fathom, scratch: &Path) -> Result<usize> {
    type Fault = (fn(&mut Table) -> bool, Option<&'static str>, &'static str);
    // The white king on a1, the rook on b1 and the black king on h8, with each side to move.
    const PLACES: [u64; 2] = [64 + 63, 64 * 64 * 64 + 64 + 63];
    let faults: [Fault; 4] = [
        (
            |table| table.plant(PLACES[1], Some(Value::Draw)),
            None,
            "result",
        ),
        (
            |table| {
                let values = [Value::Win(Plies(3)), Value::Loss(Plies(2))];
                (PLACES.into_iter().zip(values))
                    .all(|(place, value)| table.plant(place, Some(value)))
            },
            None,
            "distance",
        ),
        (|_| true, Some("KRvK.rtbw"), "result"),
        (|_| true, Some("KRvK.rtbz"), "distance"),
    ];
    let (material, engine) = ("KRvK".parse()?, &solvers::tablebase(Options::default()));
    let near = PLACES.map(|place| questions::all_in(material, place - 127..place + 64 * 64));
    let near = near.into_iter().collect::<Result<Vec<_>>>()?.concat();
    for (number, (plant, misindexed, complaint)) in faults.into_iter().enumerate() {
        let folder = &scratch.join(format!("fault-{number}"));
        let (writer, mut table) = (
            writer(folder),
            engine
                .solve_in(material, Board::STANDARD, DTZ)?
                .into_table(),
        );
        ensure!(plant(&mut table), "the value could not be planted");
        writer.plant_table(table);
        writer.generate_syzygy(material)?;
        misindexed.map_or(Ok(()), |file| plant_wrong_index(&folder.join(file)))?;
        let found = Judge {
            fathom,
            folder,
            engine,
        }
        .compare(&near, complaint == "distance");
        let is_caught = found.is_err_and(|error| error.to_string().contains(complaint));
        ensure!(
            is_caught,
            "planted fault {number}, a wrong {complaint}, is not caught"
        );
    }
    Ok(faults.len())
}

/// Makes a file without pawns name its first two men in each other's place.
pub fn plant_wrong_index(file: &Path) -> Result<()> {
    let mut bytes = files::read(file)?;
    bytes.swap(6, 7);
    Ok(fs::write(file, bytes)?)
}

fn writer(folder: &Path) -> Tablebase {
    solvers::tablebase(Options::default().dir(folder))
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(args.dir.is_dir(), "{} is not a folder", args.dir.display());
    let (scratch, folder) = (tempfile::tempdir()?, Folder::new(&args.dir));
    let named = args.reader.clone().map(Fathom);
    let fathom = named.map_or_else(|| compile(scratch.path()), Ok)?;
    let mut endings = args.materials.clone();
    if endings.is_empty() {
        for file in folder.list_syzygy()? {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            endings.push(stem.parse().with_context(|| file.display().to_string())?);
        }
        endings.dedup();
    }
    let sample = (!args.all).then_some(args.sample);
    let engine = match &args.tables {
        Some(dir) => Tablebase::new(Options::default().dir(dir).generate(Generate::Never)),
        None => solvers::tablebase(Options::default()),
    };
    let judge = Judge {
        fathom: &fathom,
        folder: &args.dir,
        engine: &engine,
    };
    let tally = Context::shown("fathom", |cx| ask(cx, &judge, &endings, sample))?;
    println!("{tally}; endings: {}", endings.len());
    Ok(())
}

fn compile(scratch: &Path) -> Result<Fathom> {
    Fathom::compile(scratch)?.ok_or_else(|| missing(ADVICE))
}

/// On a sample of each ending, or else on every position.
fn ask(cx: &Context, judge: &Judge, endings: &[Material], sample: Option<usize>) -> Result<Tally> {
    let tallies = cx.each_in_turn(endings, |&material| {
        let table = judge.engine.table_in(material, Board::STANDARD, DTZ)?;
        let Some(count) = sample else {
            let end = material.positions(Board::STANDARD);
            let jobs = Vec::from_iter((0..end).step_by(JOB as usize));
            let job = |&first: &u64| {
                judge.compare(
                    &questions::all_in(material, first..end.min(first + JOB))?,
                    true,
                )
            };
            return cx.each(&jobs, job);
        };
        let jobs = [(count, false), (count.div_ceil(WITH_DISTANCE), true)];
        cx.each(&jobs, |&(count, with_distance)| {
            judge.compare(&questions::sample(&table, count)?, with_distance)
        })
    })?;
    Ok(tallies.into_iter().flatten().sum())
}
