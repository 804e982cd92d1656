//! Fathom's answers from our files, against the engine's from its own tables.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use fourmen_compare::solvers;
use fourmen_compare::syzygy::fathom::{ADVICE, Fathom};
use fourmen_compare::syzygy::judging::{Judge, Tally};
use fourmen_compare::syzygy::questions;
use fourmen_engine::chess::{
    Board, Generate, Material, Metric, Options, Plies, Rule, Tablebase, Value,
};

use super::syzygy_files::{self, plant_wrong_index};
use crate::gate::{Context, Tier};
use crate::support::tools::missing;

/// The places of the value stream that one job asks about.
const JOB: u64 = 1 << 18;

/// The positions of each larger ending that the gate asks about.
const SAMPLE: usize = 100_000;

/// One position in so many of a sample is asked for its distance too.
const WITH_DISTANCE: usize = 100;

/// A prime, so that every square of every man comes up.
const AMONG_ALL: usize = 13;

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
    #[arg(long, value_name = "N", default_value = "200000")]
    sample: NonZeroUsize,
    /// Every position, with its distance, and no sample
    #[arg(long, conflicts_with = "sample")]
    all: bool,
    /// Ask this program, which answers as xtask/compare/src/syzygy/fathom.c does
    #[arg(long, value_name = "FILE")]
    reader: Option<PathBuf>,
    /// Take the engine's answers from the `--metric dtz` tables in this folder, and solve none
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

/// Every run also plants the [`FAULTS`], which Fathom's answers must give away.
pub fn check(cx: &Context) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let (fathom, folder) = (compile(scratch.path())?, scratch.path().join("sound"));
    let mut endings = Vec::from_iter(Material::with_men(4));
    endings.extend(super::cursed_five_men(cx.tier));
    syzygy_files::copy_to(&folder)?;
    let writer = writer(&folder);
    (endings.iter()).try_for_each(|&ending| writer.generate_syzygy(ending))?;
    let three_men = Vec::from_iter(Material::with_men(3));
    let judge = Judge {
        fathom: &fathom,
        folder: &folder,
        engine: &solvers::tablebase(Options::default()),
    };
    // Fathom takes far longer for a distance than for a result.
    let extent = match cx.tier {
        Tier::Full => Extent::All,
        _ => Extent::AllResults,
    };
    let whole = ask(cx, &judge, &three_men, extent)?;
    let sampled = ask(cx, &judge, &endings, Extent::Sample(SAMPLE))?;
    ensure!(
        sampled.en_passant > 0 && sampled.cursed > 0,
        "the samples hold no capture en passant, or no cursed win"
    );
    let in_portions = rewrite_as_large(&folder)?;
    ask(cx, &judge, &in_portions, Extent::Sample(SAMPLE)).context("written as six men are")?;
    require_faults_caught(&judge, scratch.path())?;
    let (count, faults) = (endings.len(), FAULTS.len());
    Ok(format!(
        "three men: {whole}; {count} larger endings: {sampled}; {faults} planted faults are caught"
    ))
}

/// Replaces a few files by those of a writer that goes the way of six men, and returns their endings.
fn rewrite_as_large(dir: &Path) -> Result<Vec<Material>> {
    let writer = solvers::tablebase(Options::default().dir(dir).always_on_disk());
    let rewrite = |name: &str| {
        syzygy_files::remove(dir, name)?;
        let material = name.parse()?;
        writer.generate_syzygy(material)?;
        Ok(material)
    };
    AS_LARGE.into_iter().map(rewrite).collect()
}

/// A way to write KRvK wrongly.
enum Fault {
    /// These values at these places of the value stream.
    Values(&'static [(u64, Value)]),
    /// A wrong index in this file.
    Index(&'static str),
}

/// The white king on a1, the rook on b1 and the black king on h8, with each side to move.
const WHITE_TO_MOVE: u64 = 64 + 63;
const BLACK_TO_MOVE: u64 = 64 * 64 * 64 + WHITE_TO_MOVE;

/// Each with what it makes wrong.
#[rustfmt::skip]
const FAULTS: [(Fault, &str); 4] = [
    (Fault::Values(&[(BLACK_TO_MOVE, Value::Draw)]), "result"),
    (Fault::Values(&[(WHITE_TO_MOVE, Value::Win(Plies(3))), (BLACK_TO_MOVE, Value::Loss(Plies(2)))]), "distance"),
    (Fault::Index("KRvK.rtbw"), "result"),
    (Fault::Index("KRvK.rtbz"), "distance"),
];

impl Fault {
    fn write(&self, rook: Material, folder: &Path) -> Result<()> {
        let writer = writer(folder);
        match *self {
            Fault::Values(values) => {
                let engine = solvers::tablebase(Options::default());
                let mut table = engine.solve_in(rook, Board::STANDARD, DTZ)?.into_table();
                for &(place, value) in values {
                    ensure!(table.plant(place, Some(value)), "cannot plant a {value}");
                }
                writer.plant_table(table);
                Ok(writer.generate_syzygy(rook)?)
            }
            Fault::Index(file) => {
                writer.generate_syzygy(rook)?;
                plant_wrong_index(&folder.join(file))
            }
        }
    }
}

/// Fathom's answers near the planted places must show each fault.
fn require_faults_caught(judge: &Judge, scratch: &Path) -> Result<()> {
    let (rook, mut near) = ("KRvK".parse()?, Vec::new());
    for place in [WHITE_TO_MOVE, BLACK_TO_MOVE] {
        near.extend(questions::all_in(rook, place - 127..place + 64 * 64)?);
    }
    for (number, (fault, wrong)) in FAULTS.into_iter().enumerate() {
        let folder = &scratch.join(format!("fault-{number}"));
        fault.write(rook, folder)?;
        let found = Judge { folder, ..*judge }.compare(&near, wrong == "distance");
        ensure!(
            found.is_err_and(|error| error.to_string().contains(wrong)),
            "planted fault {number}, a wrong {wrong}, is not caught"
        );
    }
    Ok(())
}

fn writer(folder: &Path) -> Tablebase {
    solvers::tablebase(Options::default().dir(folder))
}

pub fn run(args: &Args) -> Result<()> {
    let (endings, scratch) = (
        syzygy_files::endings(&args.dir, &args.materials)?,
        tempfile::tempdir()?,
    );
    let named = args.reader.clone().map(Fathom);
    let fathom = named.map_or_else(|| compile(scratch.path()), Ok)?;
    let extent = match args.all {
        true => Extent::All,
        false => Extent::Sample(args.sample.get()),
    };
    let engine = match &args.tables {
        Some(dir) => Tablebase::new(Options::default().dir(dir).generate(Generate::Never)),
        None => solvers::tablebase(Options::default()),
    };
    let judge = Judge {
        fathom: &fathom,
        folder: &args.dir,
        engine: &engine,
    };
    let tally = Context::shown("fathom", |cx| ask(cx, &judge, &endings, extent))?;
    println!("{tally}; endings: {}", endings.len());
    Ok(())
}

fn compile(scratch: &Path) -> Result<Fathom> {
    Fathom::compile(scratch)?.ok_or_else(|| missing(ADVICE))
}

/// What is asked of each ending.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// So many results, and a few distances.
    Sample(usize),
    /// Every result, and one distance in [`AMONG_ALL`].
    AllResults,
    All,
}

fn ask(cx: &Context, judge: &Judge, endings: &[Material], extent: Extent) -> Result<Tally> {
    let tallies = cx.each_in_turn(endings, |&material| {
        let table = judge.engine.table_in(material, Board::STANDARD, DTZ)?;
        let Extent::Sample(count) = extent else {
            let end = material.positions(Board::STANDARD);
            let jobs = Vec::from_iter((0..end).step_by(JOB as usize));
            let job = |&first: &u64| {
                let all = questions::all_in(material, first..end.min(first + JOB))?;
                if extent == Extent::All {
                    return judge.compare(&all, true);
                }
                let some = Vec::from_iter(all.iter().copied().step_by(AMONG_ALL));
                let distances = judge.compare(&some, true)?.distances;
                Ok(Tally {
                    distances,
                    ..judge.compare(&all, false)?
                })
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
