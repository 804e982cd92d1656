//! `fourmen chomp`: reads the request and hands it to one of its modes.

mod drawing;
mod figures;
mod listing;
mod play;
mod report;
mod sum;

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use fourmen_console::exit::Status;
use fourmen_console::resources::Resources;
use fourmen_console::{terminal, words};
use fourmen_engine::chomp::{Cell, Error, Game, Options, Position, Probability, Rules};

/// A job that is forecast to take this long says so before it starts.
const LONG_JOB: Duration = Duration::from_secs(300);

/// Solve or play Chomp
///
/// Players take turns to bite a bar of chocolate. A bite at (row, column) takes that cell and all
/// below it and to its right. The cell (1,1) is poisoned: whoever has nothing else left loses.
#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("listing").args(["list", "table"])),
    group(ArgGroup::new("mode").args(["list", "table", "play"])),
    after_help = "Examples:
  fourmen chomp 8x10                who wins, and every winning bite
  fourmen chomp 5,3,2 --grundy      any position, by its row lengths
  fourmen chomp 3x4+2x5             a sum of bars
  fourmen chomp 3x9 --list --csv    the P-positions
  fourmen chomp 3x9 --list --grundy every position, with its Grundy value
  fourmen chomp 10x14 --table       the winning first bites of all bars up to 10x14
  fourmen chomp 2x2 --slip 1/4      a variant
  fourmen chomp 4x7 --play          a game against perfect play"
)]
pub struct Args {
    /// Rows x columns (8x10), more sides (3x3x3), row lengths (5,3,2), layers of them (2,2/2,1), or a sum (3x4+2x5)
    #[arg(value_name = "BAR|ROWS", required = true)]
    start: Vec<String>,
    /// Also give the Sprague-Grundy value
    #[arg(long, conflicts_with = "play")]
    grundy: bool,
    /// Also give the length of the game when the winner hurries and the loser delays
    #[arg(long, conflicts_with = "play")]
    length: bool,
    /// List the P-positions, those lost for the player to move; with --grundy or --length, every position
    #[arg(long, conflicts_with = "slip")]
    list: bool,
    /// List the winning first bites of every bar that fits inside
    #[arg(long, conflicts_with_all = ["partisan", "slip"])]
    table: bool,
    /// Write JSON
    #[arg(long, conflicts_with_all = ["csv", "play"])]
    json: bool,
    /// Write --list or --table as CSV
    #[arg(long, requires = "listing", conflicts_with_all = ["play", "slip"])]
    csv: bool,
    #[command(flatten)]
    variants: Variants,
    #[command(flatten)]
    seats: play::Seats,
    #[command(flatten)]
    resources: Resources,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Variants")]
struct Variants {
    /// The player with no safe bite wins
    #[arg(long)]
    misere: bool,
    /// Poison this cell and not (1,1); no bite may remove it
    #[arg(long, value_name = "R,C")]
    poison: Option<Cell>,
    /// Left bites only where row >= column, Right only where column >= row
    #[arg(long)]
    partisan: bool,
    /// With this probability, such as 1/4, a random safe bite replaces the chosen one
    #[arg(long, value_name = "P")]
    slip: Option<Probability>,
}

pub fn run(args: &Args) -> Result<Status> {
    let games = args.games()?;
    let mut out = terminal::stdout();
    match &games[..] {
        [game] if args.seats.play => play::run(&mut out, args, game)?,
        [game] if args.list && (args.grundy || args.length) => {
            listing::all_positions(&mut out, args, game)?
        }
        [game] if args.list => listing::p_positions(&mut out, args, game)?,
        [game] if args.table => listing::first_bites(&mut out, args, game)?,
        [game] if args.variants.slip.is_some() => report::chances(&mut out, args, game)?,
        [game] => report::outcome(&mut out, args, game)?,
        _ => {
            ensure!(
                !(args.seats.play || args.list || args.table || args.length),
                "--play, --list, --table and --length take one bar, not a sum"
            );
            sum::run(&mut out, args, &games)?;
        }
    }
    out.flush()?;
    Ok(Status::Success)
}

impl Args {
    /// One game for each term. The words are joined first, so `5, 3, 2` needs no quotes.
    fn games(&self) -> Result<Vec<Game>, Error> {
        let game = |term: &str| Game::new(term.trim().parse::<Position>()?, self.variants.rules());
        self.start.join(" ").split('+').map(game).collect()
    }

    /// Runs one of the engine's solvers with the resources asked for, under a progress bar.
    fn solve<T>(&self, solver: impl FnOnce(&Options) -> Result<T, Error>) -> Result<T, Error> {
        let bar = terminal::progress("solving [{bar:40}] {percent}%, {eta} left");
        let report = |done, total| {
            bar.set_length(total);
            bar.set_position(done);
        };
        let forewarn = |time: Duration| {
            if time >= LONG_JOB {
                let time = words::rough_duration(time.as_secs());
                bar.suspend(|| {
                    terminal::warn(format_args!(
                        "this will take roughly {time} on one core; Ctrl-C stops it"
                    ))
                });
            }
        };
        let mut options = Options::default()
            .on_progress(&report)
            .on_forecast(&forewarn);
        if let Some(threads) = self.resources.threads {
            options = options.threads(threads.into());
        }
        if let Some(bytes) = self.resources.memory {
            options = options.memory_limit(bytes);
        }
        solver(&options)
    }
}

impl Variants {
    fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        if self.misere {
            rules = rules.misere();
        }
        if let Some(cell) = &self.poison {
            rules = rules.poison(cell.clone());
        }
        if self.partisan {
            rules = rules.partisan();
        }
        if let Some(probability) = &self.slip {
            rules = rules.slip(probability.clone());
        }
        rules
    }
}

/// `(4,9) or (5,6)`; of a long list, only the start.
fn alternatives(cells: &[Cell]) -> String {
    words::alternatives(cells, 12)
}
