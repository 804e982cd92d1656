//! `fourmen pick`: seeded samples of an ending's positions.

mod filter;
mod sample;
mod scan;

use std::io::{self, Write};

use anyhow::Result;
use clap::ValueEnum;
use fourmen_engine::chess::{Analysis, Color, Placements, Position, Value};

use self::filter::Filter;
use self::sample::Sample;
use super::input::epd;
use super::oracle::Oracle;
use super::settings::{Ending, Lookup};
use super::show;
use super::verdict::{self, Category};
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
    let positions = draw(args, &oracle)?;

    let mut out = terminal::stdout();
    if args.format == Format::Csv {
        writeln!(out, "fen,result,dtm,dm,bm")?;
    }
    for (number, position) in (1..).zip(&positions) {
        let analysis = oracle.analyse(position)?;
        match args.format {
            Format::Epd => write_epd(&mut out, number, position, &analysis)?,
            Format::Csv => write_csv(&mut out, position, &analysis)?,
        }
    }
    out.flush()?;
    match positions.len() as u64 {
        0 => terminal::warn("no position passes the filters"),
        found if found < args.count.into() => {
            let found = words::counted(found, "position");
            terminal::warn(format_args!("the filters leave only {found}"));
        }
        _ => {}
    }
    Ok(Status::Success)
}

fn draw(args: &Args, oracle: &Oracle) -> Result<Vec<Position>> {
    let Ending { material, board } = args.ending;
    // One table serves an ending and its colour-swapped twin.
    let table = oracle.table(material, board)?;
    let is_flipped = table.material() != material;
    let placements = Placements::new(table.material(), board)?;
    let position_at = |index| {
        let position = placements.position(index)?;
        Some(if is_flipped {
            position.flipped()
        } else {
            position
        })
    };

    let mut sample = Sample::new(args.count as usize, args.seed);
    let offer = |index, turn: Color, value| {
        let turn = if is_flipped { !turn } else { turn };
        if args.filter.admits(turn, value) && sample.has_room_for(index) {
            let position = position_at(index);
            if position.map_or(Ok(false), |position| {
                args.filter.admits_play(&position, oracle)
            })? {
                sample.add(index);
            }
        }
        Ok(())
    };
    if args.filter.zugzwang {
        scan::mutual_zugzwangs(&table, offer)?;
    } else {
        scan::positions(&table, offer)?;
    }
    Ok(sample.into_indices().filter_map(position_at).collect())
}

fn write_epd(
    out: &mut impl Write,
    number: u64,
    position: &Position,
    analysis: &Analysis,
) -> io::Result<()> {
    write!(out, "{}", epd(position))?;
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
    let (result, dtm) = (Category::of(analysis.value).name(), analysis.value.dtm());
    let mate = verdict::mate_score(analysis.value).map(|moves| moves.to_string());
    let best = best_moves(position, analysis);
    writeln!(
        out,
        "{position},{result},{dtm},{},{best}",
        mate.unwrap_or_default()
    )
}

fn best_moves(position: &Position, analysis: &Analysis) -> String {
    show::sans(position, verdict::best_moves(analysis)).join(" ")
}
