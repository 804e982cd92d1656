//! `fourmen pick`: seeded samples of an ending's positions.

mod filter;

use std::io::{self, Write};

use anyhow::Result;
use clap::ValueEnum;
use fourmen_engine::chess::{Analysis, Position, Value};

use self::filter::Filter;
use super::settings::{Ending, Lookup};
use super::show;
use crate::exit::Status;
use crate::{terminal, words};

/// Draw sample positions of an ending, for training and composing
///
/// Every position that passes the filters is equally likely, none comes twice, and the same seed
/// always gives the same ones.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen pick KBNK --mate-in 5 --count 20
  fourmen pick KRvKN --unique --mate-in 10-20 --seed 7
  fourmen pick KPK --zugzwang --format csv")]
pub struct Args {
    #[command(flatten)]
    ending: Ending,
    /// How many positions
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Another seed gives another sample
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How to write them; `fourmen probe --check` reads both
    #[arg(long, value_enum, default_value_t = Format::Epd, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    filter: Filter,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Epd,
    Csv,
}

pub fn run(args: &Args) -> Result<Status> {
    args.filter.check()?;
    let oracle = args.lookup.oracle();
    let Ending { material, board } = args.ending;
    let table = oracle.with(|tablebase| tablebase.table(material, board))?;
    // One table serves an ending and its colour-swapped twin.
    let is_flipped = table.material() != material;
    let mut sample = table.sample(args.seed, |it| args.filter.admits(it, is_flipped));

    let mut out = terminal::stdout();
    if args.format == Format::Csv {
        writeln!(out, "fen,result,dtm,dm,bm")?;
    }
    let (mut found, spinner) = (0, terminal::progress("{spinner} {elapsed} searching"));
    while found < u64::from(args.count)
        && let Some(position) = sample.next()
    {
        let position = if is_flipped {
            position.flipped()
        } else {
            position
        };
        let analysis = oracle.analyse(&position)?;
        if args.filter.admits_play(&analysis) {
            found += 1;
            spinner.finish_and_clear();
            match args.format {
                Format::Epd => write_epd(&mut out, found, &position, &analysis)?,
                Format::Csv => write_csv(&mut out, &position, &analysis)?,
            }
        }
    }
    drop(spinner);
    out.flush()?;
    if found == 0 {
        terminal::warn("no position passes the filters");
    } else if found < args.count.into() {
        let found = words::counted(found, "position");
        terminal::warn(format_args!("the filters leave only {found}"));
    }
    Ok(Status::Success)
}

fn write_epd(
    out: &mut impl Write,
    number: u64,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    write!(out, "{}", position.epd())?;
    if !analysis.moves.is_empty() {
        write!(out, " bm {};", best_moves(position, analysis))?;
    }
    if let Value::Win(plies) = analysis.value {
        write!(out, " dm {};", plies.moves())?;
    }
    let (material, prospect) = (position.material(), show::prospect(analysis.value));
    writeln!(out, " id \"{material} {number}\"; c0 \"{prospect}\";")
}

fn write_csv(out: &mut impl Write, position: &Position, analysis: &Analysis) -> io::Result<()> {
    let (result, dtm) = (analysis.value.category(), analysis.value.dtm());
    let mate = analysis.value.mate_score().map(|moves| moves.to_string());
    let best = best_moves(position, analysis);
    writeln!(
        out,
        "{position},{result},{dtm},{},{best}",
        mate.unwrap_or_default()
    )
}

fn best_moves(position: &Position, analysis: &Analysis) -> String {
    show::sans(position, analysis.best_moves()).join(" ")
}
