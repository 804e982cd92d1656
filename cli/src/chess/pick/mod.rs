//! `fourmen pick`: seeded samples of an ending's positions.

mod filter;
mod mirrors;

use std::io::{self, Write};

use anyhow::Result;
use clap::ValueEnum;
use fourmen_engine::chess::{Counters, Dtz, FiftyMoves, Game, Metric, Position, Ranking, Value};

use self::filter::Filter;
use self::mirrors::Mirrors;
use super::epd::Epd;
use super::settings::{Ending, Lookup, RuleLength};
use super::{outlook, show};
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
  fourmen pick KBBvKN --result cursed-win --dtz 120-
  fourmen pick KQvKR --unique --quiet
  fourmen pick KRvKN --zugzwang --all --no-mirrors --format csv")]
pub struct Args {
    #[command(flatten)]
    ending: Ending,
    /// How many positions
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Every position that passes the filters
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// Another seed gives another sample
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How to write them; `fourmen probe --check` reads both
    #[arg(long, value_enum, default_value_t = Format::Epd, ignore_case = true)]
    format: Format,
    /// Take results and best moves under the fifty-move rule, and write `wdl` and `dtz` too
    #[arg(long)]
    fifty: bool,
    #[command(flatten)]
    length: RuleLength,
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
    let is_under_rule = args.fifty || args.length.is_given() || args.filter.needs_rule();
    let rule = is_under_rule.then(|| args.length.rule());
    let fifty = rule.map_or(FiftyMoves::Ignore, FiftyMoves::Measure);
    let metric = rule.map_or(Metric::Dtm, Metric::Dtz);
    let table = oracle.with(|tablebase| tablebase.table_in(material, board, metric))?;
    // One table serves an ending and its colour-swapped twin.
    let (is_flipped, filter) = (table.material() != material, &args.filter);
    let mut sample: Box<dyn Iterator<Item = Position>> = match rule {
        None => Box::new(table.sample(args.seed, |it| filter.admits(it, is_flipped))),
        Some(rule) => Box::new(table.sample_dtz(args.seed, move |it| {
            filter.admits_under(rule, it, is_flipped)
        })),
    };

    let mut out = terminal::stdout();
    if args.format == Format::Csv {
        writeln!(
            out,
            "fen,result,dtm,dm,bm{}",
            rule.map_or("", |_| ",wdl,dtz")
        )?;
    }
    let is_mate_left_to_check = rule.is_some() && filter.needs_mate();
    let (mut found, spinner) = (0, terminal::progress("{spinner} {elapsed} searching"));
    let (count, mut mirrors) = (
        (!args.all).then_some(u64::from(args.count)),
        Mirrors::new(filter, material),
    );
    while Some(found) != count
        && let Some(position) = sample.next()
    {
        let position = if is_flipped {
            position.flipped()
        } else {
            position
        };
        if !mirrors.may_stand_for_all(&position)
            || is_mate_left_to_check && !filter.admits_mate(oracle.with(|it| it.probe(&position))?)
        {
            continue;
        }
        let ranking = oracle.rank(&Game::new(position, Counters::default()), fifty)?;
        if filter.admits_play(&ranking) && mirrors.is_first(&position) {
            found += 1;
            spinner.finish_and_clear();
            match args.format {
                Format::Epd => write_epd(&mut out, found, &ranking)?,
                Format::Csv => write_csv(&mut out, &ranking)?,
            }
        }
    }
    drop(spinner);
    out.flush()?;
    if found == 0 {
        terminal::warn("no position passes the filters");
    } else if Some(found) < count {
        let found = words::counted(found, "position");
        terminal::warn(format_args!("the filters leave only {found}"));
    }
    Ok(Status::Success)
}

/// The operations keep their released order, on which scripts may rely.
fn write_epd(out: &mut impl Write, number: u64, ranking: &Ranking) -> io::Result<()> {
    let Ranking {
        position, outlook, ..
    } = ranking;
    let mate_in = outlook
        .mate
        .and_then(Value::mate_score)
        .filter(|&moves| moves > 0);
    let epd = Epd::new(position)
        .moves("bm", show::sans(position, ranking.best_moves()))
        .number("dm", mate_in)
        .number("wdl", outlook.dtz.map(|_| outlook.category.signed()))
        .number("dtz", outlook.dtz.map(Dtz::signed))
        .text("id", &format!("{} {number}", position.material()))
        .text("c0", &outlook::prospect(outlook));
    out.write_all(epd.line().as_bytes())
}

fn write_csv(out: &mut impl Write, ranking: &Ranking) -> io::Result<()> {
    let Ranking {
        position, outlook, ..
    } = ranking;
    let cell = |number: Option<i32>| number.map(|it| it.to_string()).unwrap_or_default();
    let (dtm, moves) = (
        cell(outlook.mate.map(Value::dtm)),
        cell(outlook.mate.and_then(Value::mate_score)),
    );
    let (result, best) = (
        outlook.category,
        show::sans(position, ranking.best_moves()).join(" "),
    );
    write!(out, "{position},{result},{dtm},{moves},{best}")?;
    match outlook.dtz {
        Some(dtz) => writeln!(out, ",{},{}", result.signed(), dtz.signed()),
        None => writeln!(out),
    }
}
