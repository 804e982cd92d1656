//! `fourmen pick`: seeded samples of an ending's positions, and searches of games.

mod list;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fourmen_console::exit::Status;
use fourmen_console::lookup::Lookup;
use fourmen_console::oracle::Oracle;
use fourmen_console::source::DialectFlags;
use fourmen_console::{terminal, words};
use fourmen_engine::chess::pick::Filter;
use fourmen_engine::chess::{Board, Color, FiftyMoves, Game, Generate, Material, Wdl};

use self::list::{Format, List};
use super::input::Games;
use super::settings::{Clock, parse_seconds, parse_side};

/// Draw sample positions of an ending, for training and composing
///
/// Every position that passes the filters is equally likely, none comes twice, and the same seed
/// always gives the same ones. With --file it lists the positions of real games that pass them.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen pick KBNK --mate-in 5 --count 20
  fourmen pick KRvKN --unique --mate-in 10-20 --seed 7
  fourmen pick KBBvKN --result cursed-win --dtz 120-
  fourmen pick KQvKR --unique --quiet
  fourmen pick KRvKN --zugzwang --all --no-mirrors --format csv
  fourmen pick KRvKP --at pa2-d4,K7-8 --result draw --only-moves 3
  fourmen pick KPvKR --underpromotion
  fourmen pick --file games.pgn --unique --time 5")]
pub struct Args {
    /// The men, White's first: KRK, KQvKR, or a class number from 0 to 13
    #[arg(required_unless_present = "files")]
    material: Option<Material>,
    /// Files x ranks, each 3 to 8
    #[arg(
        long,
        value_name = "WxH",
        default_value = "8x8",
        conflicts_with = "files"
    )]
    board: Board,
    /// Search the games of this PGN file, in their order; `-` is standard input. May be given more than once
    #[arg(long = "file", short, value_name = "PGN", conflicts_with = "seed")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    dialect: DialectFlags,
    /// With --file: the time for the proofs of each game [default: 0, so only tables answer]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "files")]
    time: Option<Duration>,
    /// How many positions [default: 10, or with --file all]
    #[arg(long, short = 'n', value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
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
    /// So many moves in a row are unique, against one of the best replies to each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=50))]
    only_moves: Option<u16>,
    /// Only a promotion to a rook, a bishop or a knight keeps the win or the draw
    #[arg(long, alias = "under-promotion")]
    underpromotion: bool,
    /// Only stalemate saves: every move that holds the draw lets the opponent give it
    #[arg(long)]
    stalemate: bool,
    /// Where men stand: a FEN letter with a square, file, rank or range, as in Pe5,ka,R7,Ka1-c3
    ///
    /// Black's letters are small, and two places with the same letter are two men.
    #[arg(long, value_name = "PLACES")]
    at: Vec<String>,
    /// No best move is a capture, a promotion or a check
    #[arg(long)]
    quiet: bool,
    /// Mutual zugzwang: each side would get a better result if the other had to move
    #[arg(long)]
    zugzwang: bool,
    /// Only one of the positions that mirror each other; a --zugzwang comes once, not for each side
    ///
    /// The one kept has White's king nearest to a1, or with --at or --file is the first that comes. Where
    /// both sides have the same men, swapping the colours counts as mirroring.
    #[arg(long)]
    no_mirrors: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let time = args.time.or(Some(Duration::ZERO));
    let (given, oracle) = (
        &args.filters,
        args.lookup.proving_oracle(Generate::Small, time),
    );
    let filter = Filter {
        result: given.result,
        turn: given.turn,
        mate_in: given.mate_in.clone(),
        plies: given.plies.clone(),
        dtz: given.dtz.clone(),
        unique: given.unique,
        quiet: given.quiet,
        zugzwang: given.zugzwang,
        underpromotion: given.underpromotion,
        stalemate: given.stalemate,
        only_moves: given.only_moves.unwrap_or(0),
        places: given.at.join(",").parse()?,
        no_mirrors: given.no_mirrors,
    };
    let fifty =
        (args.clock).measuring(args.fifty || args.clock.length.is_given() || filter.needs_rule());
    let usual = (args.files.is_empty() && !args.all).then_some(10);
    let mut list = List {
        out: terminal::stdout(),
        format: args.format,
        is_measured: matches!(fifty, FiftyMoves::Measure(_)),
        found: 0,
        wanted: args.count.map(u64::from).or(usual),
    };
    let status = match args.material.filter(|_| args.files.is_empty()) {
        Some(material) => sample(args, material, (&filter, fifty), &oracle, &mut list)?,
        None => mine(args, (&filter, fifty), &oracle, &mut list)?,
    };
    list.out.flush()?;
    if list.found == 0 {
        terminal::warn("no position passes the filters");
    } else if Some(list.found) < list.wanted {
        let found = words::counted(list.found, "position");
        terminal::warn(format_args!("the filters leave only {found}"));
    }
    Ok(status)
}

fn sample(
    args: &Args,
    material: Material,
    (filter, fifty): (&Filter, FiftyMoves),
    oracle: &Oracle,
    list: &mut List<impl Write>,
) -> Result<Status> {
    let pick = oracle.with(|it| it.pick(material, args.board, filter, fifty))?;
    let (mut sample, spinner) = (
        pick.sample(args.seed),
        terminal::progress("{spinner} {elapsed} searching"),
    );
    list.start()?;
    while !list.is_full()
        && let Some(ranking) = oracle.with(|_| sample.next().transpose())?
    {
        spinner.finish_and_clear();
        list.add(ranking, None)?;
    }
    Ok(Status::Success)
}

fn mine(
    args: &Args,
    (filter, fifty): (&Filter, FiftyMoves),
    oracle: &Oracle,
    list: &mut List<impl Write>,
) -> Result<Status> {
    let games = Games::open(&args.files, &args.dialect, false)?;
    let mut mine = oracle.with(|it| it.mine(args.material, filter, fifty))?;
    let (mut status, mut unknown) = (Status::Success, 0);
    list.start()?;
    games.for_each_while(&mut |heading, game| {
        let finds = oracle.with(|_| mine.game(game))?;
        unknown += finds.unknown;
        for ranking in finds.positions {
            let number = Game::new(ranking.position, ranking.counters).label();
            let place = format!(
                "{}, move {}",
                heading.title("Game"),
                number.trim_end_matches('.')
            );
            if !list.is_full() {
                list.add(ranking, Some(&place))?;
            }
        }
        if let Some(error) = finds.error {
            list.out.flush()?;
            terminal::error(format_args!(
                "{}, game {}: {error}",
                heading.file, heading.game
            ));
            status = status.max(Status::of_error(&error));
        }
        Ok(!list.is_full())
    })?;
    if unknown > 0 {
        list.out.flush()?;
        terminal::warn(format_args!(
            "{} with few pieces had no table and no proof; allow more with --time SECONDS",
            words::counted(unknown, "position")
        ));
    }
    Ok(status)
}

fn category_parser() -> impl TypedValueParser<Value = Wdl> {
    let names = PossibleValuesParser::new(["loss", "blessed-loss", "draw", "cursed-win", "win"]);
    names.map(|name| Wdl::named(&name.to_ascii_lowercase()).expect("each name is a result's"))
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
