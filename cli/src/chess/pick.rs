//! `fourmen pick`: seeded samples of an ending's positions.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fourmen_console::exit::Status;
use fourmen_console::lookup::Lookup;
use fourmen_console::{terminal, words};
use fourmen_engine::chess::output::Epd;
use fourmen_engine::chess::pick::Filter;
use fourmen_engine::chess::{Color, Dtz, FiftyMoves, Ranking, Value, Wdl};

use super::settings::{Clock, Ending, parse_side};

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
    /// Write `wdl` and `dtz` too
    #[arg(long, conflicts_with = "no_fifty")]
    fifty: bool,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    filters: Filters,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
struct Filters {
    /// The result for the side to move; cursed-win and blessed-loss imply --fifty
    #[arg(long, value_parser = category_parser(), ignore_case = true)]
    result: Option<Wdl>,
    /// The side to move: white or black
    #[arg(long, value_name = "SIDE", value_parser = parse_side)]
    turn: Option<Color>,
    /// The side to move mates in this many moves: 5, 5-10 or 20-
    #[arg(long, value_name = "MOVES", value_parser = parse_range)]
    mate_in: Option<RangeInclusive<u16>>,
    /// Mate, by either side, is this many plies away: 9, 9-20 or 40-
    #[arg(long, value_parser = parse_range)]
    plies: Option<RangeInclusive<u16>>,
    /// The distance to zeroing, for either side, is this many plies; implies --fifty
    #[arg(long, value_name = "PLIES", value_parser = parse_range)]
    dtz: Option<RangeInclusive<u16>>,
    /// Exactly one of several moves wins (with `--result draw`: draws)
    #[arg(long)]
    unique: bool,
    /// No best move is a capture, a promotion or a check
    #[arg(long)]
    quiet: bool,
    /// Mutual zugzwang: each side would get a better result if the other had to move
    #[arg(long)]
    zugzwang: bool,
    /// Only one of the positions that mirror each other; a --zugzwang comes once, not for each side
    #[arg(long)]
    no_mirrors: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Epd,
    Csv,
}

pub fn run(args: &Args) -> Result<Status> {
    let (given, oracle) = (&args.filters, args.lookup.oracle());
    let filter = Filter {
        result: given.result,
        turn: given.turn,
        mate_in: given.mate_in.clone(),
        plies: given.plies.clone(),
        dtz: given.dtz.clone(),
        unique: given.unique,
        quiet: given.quiet,
        zugzwang: given.zugzwang,
        no_mirrors: given.no_mirrors,
    };
    let fifty =
        (args.clock).measuring(args.fifty || args.clock.length.is_given() || filter.needs_rule());
    let pick =
        oracle.with(|it| it.pick(args.ending.material, args.ending.board, &filter, fifty))?;
    let (is_measured, mut out) = (matches!(fifty, FiftyMoves::Measure(_)), terminal::stdout());
    if args.format == Format::Csv {
        writeln!(
            out,
            "fen,result,dtm,dm,bm{}",
            if is_measured { ",wdl,dtz" } else { "" }
        )?;
    }
    let (mut found, spinner) = (0, terminal::progress("{spinner} {elapsed} searching"));
    let (count, mut sample) = (
        (!args.all).then_some(u64::from(args.count)),
        pick.sample(args.seed),
    );
    while Some(found) != count
        && let Some(mut ranking) = oracle.with(|_| sample.next().transpose())?
    {
        found += 1;
        spinner.finish_and_clear();
        ranking.value.dtz.take_if(|_| !is_measured);
        match args.format {
            Format::Epd => write_epd(&mut out, found, &ranking)?,
            Format::Csv => write_csv(&mut out, &ranking)?,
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

fn write_epd(out: &mut impl Write, number: u64, ranking: &Ranking) -> io::Result<()> {
    let (position, value) = (&ranking.position, &ranking.value);
    let epd = Epd::new(position)
        .moves("bm", ranking.sans(ranking.best_moves()))
        .number(
            "dm",
            value.mate.and_then(Value::mate_score).filter(|&it| it > 0),
        )
        .number("wdl", value.dtz.and(value.wdl()))
        .number("dtz", value.dtz.map(Dtz::signed))
        .text("id", &format!("{} {number}", position.material()))
        .text("c0", &value.prospect());
    out.write_all(epd.line().as_bytes())
}

fn write_csv(out: &mut impl Write, ranking: &Ranking) -> io::Result<()> {
    let (position, value) = (&ranking.position, &ranking.value);
    let [dtm, moves] = [
        value.mate.map(Value::dtm),
        value.mate.and_then(Value::mate_score),
    ]
    .map(|number| number.map(|it| it.to_string()).unwrap_or_default());
    let best = ranking.sans(ranking.best_moves()).join(" ");
    write!(out, "{position},{},{dtm},{moves},{best}", value.at_least)?;
    match value.wdl().zip(value.dtz) {
        Some((wdl, dtz)) => writeln!(out, ",{wdl},{}", dtz.signed()),
        None => writeln!(out),
    }
}

fn category_parser() -> impl TypedValueParser<Value = Wdl> {
    let names = PossibleValuesParser::new(["loss", "blessed-loss", "draw", "cursed-win", "win"]);
    names.map(|name| {
        let is_named = |wdl: &Wdl| name.eq_ignore_ascii_case(&wdl.to_string());
        Wdl::ALL
            .into_iter()
            .find(is_named)
            .expect("each name is a result's")
    })
}

fn parse_range(text: &str) -> Result<RangeInclusive<u16>> {
    let ends = text.split_once("..").or(text.split_once('-'));
    let (low, high) = ends.unwrap_or((text, text));
    let end = |end: &str, open| match end.trim() {
        "" if ends.is_some() => Ok(open),
        end => end
            .parse()
            .ok()
            .context("give a number or a range, as in 5, 5-10 or 20-"),
    };
    let range = end(low, 0)?..=end(high, u16::MAX)?;
    ensure!(!range.is_empty(), "the range runs backwards");
    Ok(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_may_be_open_but_not_backwards() {
        let ranges =
            ["5", "5-10", "5..10", "20-", "10-5", "five", ""].map(|text| parse_range(text).ok());
        let sound = [5..=5, 5..=10, 5..=10, 20..=u16::MAX].map(Some);
        assert_eq!(ranges[..4], sound);
        assert_eq!(ranges[4..], [None, None, None]);
    }
}
