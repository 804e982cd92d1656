//! `cargo xtask bench`: the figures of docs/performance.md, as Markdown.

mod args;
mod bandwidth;
mod batches;
mod chomp;
mod collections;
mod first_answer;
mod generation;
mod library;
mod machine;
mod measure;
mod prober;
mod proofs;
mod python;
mod setup;
mod six_men;
mod stored;
mod syzygy;
mod table;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use fourmen_engine::chess::{Metric, Rule};

use self::args::{Args, Section};
use self::setup::Bench;
use self::table::Table;

fn main() -> ExitCode {
    let Err(error) = run(&Args::parse()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(args: &Args) -> Result<()> {
    ensure!(
        !cfg!(debug_assertions),
        "this build would time its assertions: run `cargo xtask bench`"
    );
    args.check()?;
    let bench = Bench::new(args)?;
    println!("{}", machine::describe(args.repeats.get()));
    for section in args.sections() {
        println!("\n{}", measure(section, &bench)?);
    }
    Ok(())
}

fn measure(section: Section, bench: &Bench) -> Result<Table> {
    const DTZ: Metric = Metric::Dtz(Rule::FIFTY_MOVES);
    match section {
        Section::FourMen => generation::four_men(bench, Metric::Dtm),
        Section::FiveMen => generation::five_men(bench, Metric::Dtm),
        Section::Pawns => generation::pawns(bench, Metric::Dtm),
        Section::FourMenDtz => generation::four_men(bench, DTZ),
        Section::FiveMenDtz => generation::five_men(bench, DTZ),
        Section::PawnsDtz => generation::pawns(bench, DTZ),
        Section::FiveMenSyzygy => syzygy::five_men(bench),
        Section::PawnsSyzygy => syzygy::pawns(bench),
        Section::ProbesSyzygy => prober::run(bench),
        Section::FirstAnswer => first_answer::run(bench),
        Section::Proofs => proofs::run(bench),
        Section::Batches => batches::run(bench),
        Section::Collections => collections::run(bench),
        Section::SmallFiles => stored::small_files(bench),
        Section::AllFiveMen => stored::all_five_men(bench, Metric::Dtm),
        Section::AllFiveMenDtz => stored::all_five_men(bench, DTZ),
        Section::AllFiveMenSyzygy => stored::all_syzygy(bench),
        Section::SixMen => six_men::run(bench, &[]),
        Section::SixMenDtz => six_men::run(bench, setup::metric_flags(DTZ)),
        Section::SixMenSyzygy => six_men::run(bench, &["--format", "syzygy"]),
        Section::Chomp => chomp::small(bench),
        Section::ChompLarge => chomp::large(bench),
        Section::ChompSquares => chomp::squares(bench),
        Section::Python => python::run(bench),
        Section::Reference => library::beside_reference(bench),
        Section::Probes => library::probes(bench),
        Section::Bandwidth => bandwidth::run(bench),
    }
}
