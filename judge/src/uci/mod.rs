//! `fourmen-judge uci`: an engine plays endings against perfect play.

mod engine;
mod failure;
mod play;
mod verdict;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fourmen_console::endings::endings;
use fourmen_console::lookup::{Lookup, USUAL_MEN};
use fourmen_console::oracle::Oracle;
use fourmen_console::output::OutputFile;
use fourmen_console::source::{DialectFlags, POSITIONS, Source};
use fourmen_console::terminal;
use fourmen_console::words::counted;
use fourmen_engine::chess::input::{Dialect, PositionFile};
use fourmen_engine::chess::{
    Board, Dtz, Game, Generate, MAX_MEN, Material, Metric, Rule, TableKey,
};

use self::engine::{Engine, Settings};
use self::play::{Referee, is_over};
use self::verdict::Verdict;
use crate::positions::{self, Kind};
use crate::program::Program;
use crate::report::{self, Output};
use crate::truth::{Terms, Truth};

const RULE: Rule = Rule::FIFTY_MOVES;

/// Have a UCI engine play endings against perfect play
///
/// It fails if it gives a false mate score, throws away a win or a draw, or makes an illegal move.
/// The fifty-move rule and threefold repetition count. A slower mate is no failure.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen-judge uci --ending KQvKR --movetime 200 -- stockfish
  fourmen-judge uci --ending KBNK --option SyzygyPath=syzygy --spare 0 -- ./engine
  fourmen-judge uci --ending KRvKP --depth 12 --epd failures.epd --pgn failures.pgn -- ./engine
  fourmen-judge uci --file failures.epd --depth 20 -- ./engine")]
pub struct Args {
    /// The men, White's first: KRK, KQvKR, or a class number from 0 to 13; or a list, as in KRK,KQvKR
    #[arg(long, value_name = "MATERIAL", value_delimiter = ',', required_unless_present_any = ["file", "men"])]
    ending: Vec<Material>,
    /// Every ending of up to N men
    #[arg(long, value_name = "N")]
    men: Option<usize>,
    /// Files x ranks, each 3 to 8
    #[arg(long, value_name = "WxH", default_value = "8x8")]
    board: Board,
    /// Start from N positions of each ending, the hard kinds among them
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    sample: u32,
    /// Which sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start from the FEN or EPD lines of this file, in place of a sample
    #[arg(long, conflicts_with_all = ["ending", "men", "board", "sample", "seed"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    dialect: DialectFlags,
    /// Set the clock of each won position so that only this many plies can be wasted
    #[arg(long, value_name = "PLIES")]
    spare: Option<u32>,
    /// How many moves the engine makes in a game that it cannot win
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    hold: u32,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    output: Output,
    /// Write the position of each failure as EPD
    #[arg(long, value_name = "FILE")]
    epd: Option<PathBuf>,
    /// Write each game with a failure as PGN
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<bool> {
    let files = args.claim_files()?;
    let oracle = args.lookup.oracle_that(Generate::UpTo(USUAL_MEN));
    let most_men = oracle.with(|it| Ok(it.syzygy_men().max(MAX_MEN)))?;
    let listed = args
        .file
        .as_deref()
        .map(|path| read_starts(path, args.dialect.get(), most_men))
        .transpose()?
        .unwrap_or_default();
    let starts = args.starts(&oracle, listed)?;
    let (over, starts): (Vec<_>, Vec<_>) = starts.into_iter().partition(is_over);
    ensure!(
        !starts.is_empty(),
        "there is nothing to play: the game is over in every position"
    );
    if args.file.is_some() && !over.is_empty() {
        let positions = counted(over.len() as u64, "position");
        terminal::warn(format_args!(
            "{positions} left out, since the game is over there"
        ));
    }

    let (mut games, mut name) = (Vec::new(), None);
    let fault = match Engine::start(&args.program, &args.settings)? {
        Err(fault) => Some(fault),
        Ok(mut engine) => {
            name = engine.name.clone();
            let referee = Referee {
                oracle: &oracle,
                hold: args.hold,
            };
            let bar = terminal::progress("playing [{bar:40}] {pos} of {len} games");
            bar.set_length(starts.len() as u64);
            for start in bar.wrap_iter(starts.into_iter()) {
                games.push(referee.play(&mut engine, start)?);
                if games.last().is_some_and(|game| game.fault.is_some()) {
                    break;
                }
            }
            games.last().and_then(|game| game.fault.clone())
        }
    };
    fault.iter().for_each(report::complain);
    let verdict = Verdict::new(name, &games, fault);
    verdict.report(&args.output, files)?;
    Ok(verdict.passed)
}

impl Args {
    fn claim_files(&self) -> Result<[OutputFile; 3]> {
        let mut inputs = self.program.files();
        inputs.extend(self.file.as_deref());
        let requests = [
            self.output.junit_request(),
            ("--epd", self.epd.as_deref(), verdict::is_own_epd),
            ("--pgn", self.pgn.as_deref(), verdict::is_own_pgn),
        ];
        self.output.overwrite.claim(requests, &inputs)
    }

    /// It solves every table that they need first, so that no game is played for nothing.
    fn starts(&self, oracle: &Oracle, mut starts: Vec<Game>) -> Result<Vec<Game>> {
        for material in endings(&self.ending, self.men)? {
            let ending = TableKey::new(material, self.board, Metric::Dtz(RULE));
            let terms = Terms::distances(Metric::Dtz(RULE));
            let truth = Truth::new(oracle, ending, terms)?;
            let sample = positions::sample(truth, self.sample as usize, self.seed, Kind::PLAYABLE)?;
            starts.extend(sample.into_iter().map(|(_, it)| Game::from(it)));
        }
        let with_clock = |game: Game| {
            let (position, mut counters) = (*game.position(), game.counters());
            if position.is_dead() || position.legal_moves().is_empty() {
                return Ok(game);
            }
            let (ending, terms) = (
                TableKey::of(&position, Metric::Dtz(RULE)),
                Terms::distances(Metric::Dtz(RULE)),
            );
            if !Truth::new(oracle, ending, terms)?.is_syzygy {
                oracle.with(|tablebase| tablebase.probe(&position))?;
            }
            let dtz = oracle.with(|tablebase| tablebase.probe_dtz(&position, RULE))?;
            if let (Dtz::Win(plies), Some(spare)) = (dtz, self.spare)
                && RULE.allows(0, plies)
            {
                counters.clock = RULE.plies_left(spare.saturating_add(plies.0.into()));
                // A move number that the clock has not had time for upsets some programs.
                counters.move_number = counters.move_number.max(counters.clock / 2 + 2);
            }
            Ok(Game::new(position, counters))
        };
        starts.into_iter().map(with_clock).collect()
    }
}

fn read_starts(path: &Path, dialect: Dialect, most_men: usize) -> Result<Vec<Game>> {
    let (source, mut starts) = (Source::new(path, false)?, Vec::new());
    source.for_each_text(POSITIONS, &mut |name, text| {
        let mut file = PositionFile::in_dialect(name, text, dialect);
        while let Some(record) = file.next_record()? {
            file.take_warnings().iter().for_each(terminal::warn);
            let place = format!("{name}, line {}", record.line);
            let entry = record.entry.context(place.clone())?;
            let men = entry.position().material().men();
            ensure!(
                men <= most_men,
                "{place}: too many men: it has {men}, and the limit is {most_men}"
            );
            starts.push(entry.game());
        }
        Ok(())
    })?;
    ensure!(!starts.is_empty(), "{} holds no position", source.name());
    Ok(starts)
}
