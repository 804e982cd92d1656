//! `fourmen review`: the mistakes in the endings of real games.

pub(super) mod annotation;
mod drills;
pub(super) mod page;
pub(super) mod replay;
pub(super) mod scope;
mod summary;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fourmen_engine::chess::input::PgnGame;

use self::drills::Drills;
use self::replay::Review;
use self::scope::{Choice, Scope};
use self::summary::Summary;
use super::heading::Heading;
use super::input::{self, Source};
use super::oracle::Oracle;
use super::settings::{Clock, Lookup};
use super::supply::{self, Supply};
use crate::exit::{self, Status};
use crate::terminal::{self, Patient, printable};

/// Find the mistakes in the endings of a PGN file's games
///
/// Once five men or fewer are left, or six whose table is stored, each move that threw away a win
/// or a draw is marked `??`, and each that lengthened the mate `?!`, with the right move. Only main
/// lines are reviewed.
///
/// The fifty-move rule counts: letting the clock run out throws the win away, and a slower mate that
/// was needed to beat the clock is no mistake.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen review --generate games.pgn        make the missing tables first
  fourmen review games.pgn --pgn > annotated.pgn
  fourmen review games.pgn --player 'Ann Lee' --longer-by 5 --drills drills.pgn
  fourmen review games.pgn --summary
  fourmen review --json - < games.pgn")]
pub struct Args {
    /// PGN files; `-` is standard input
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    /// Print the games again, with each mistake marked and the right line beside it
    #[arg(long, conflicts_with_all = ["json", "summary"])]
    pgn: bool,
    /// Print the totals by player and by ending, in place of the games
    #[arg(long)]
    summary: bool,
    /// Also write the position before each mistake, with its solution: as EPD if the name ends in
    /// .epd, and otherwise as PGN
    #[arg(long, value_name = "FILE")]
    drills: Option<PathBuf>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    supply: Supply,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args, arguments: &[OsString]) -> Result<Status> {
    let scope = args.choice.scope(args.clock.fifty(), args.supply.men());
    let drills = args
        .drills
        .as_deref()
        .map(|path| Drills::new(path, &args.files))
        .transpose()?;
    let sources = Source::all(&args.files, args.supply.is_asked_for())?;
    (args.supply).provide(&args.lookup, &|oracle| {
        for_each_review(&sources, &scope, oracle, &mut |_, _| Ok(()))
    })?;
    let oracle = args.lookup.oracle();
    let mut report = Report {
        args,
        oracle: &oracle,
        // The drills are wanted even if the rest is not read.
        out: match drills {
            Some(_) => Box::new(Patient(terminal::stdout())),
            None => Box::new(terminal::stdout()),
        },
        summary: Summary::new(args.summary),
        drills,
    };
    exit::so_far(|status| {
        for_each_review(&sources, &scope, &oracle, &mut |game, review| {
            *status = review.status.max(*status);
            report.add(game, review)
        })?;
        ensure!(report.summary.has_games(), "no game has such a --player");
        report.finish(supply::offer(&oracle, arguments)?)
    })
}

fn for_each_review(
    sources: &[Source],
    scope: &Scope,
    oracle: &Oracle,
    visit: &mut dyn FnMut(&PgnGame, &Review) -> Result<()>,
) -> Result<()> {
    input::for_each_game(sources, &mut |file, number, game| {
        let review = Review::of(Heading::new(file, number, game), game, scope, oracle);
        review.map_or(Ok(()), |review| visit(game, &review))
    })
}

struct Report<'a> {
    args: &'a Args,
    oracle: &'a Oracle,
    out: Box<dyn Write>,
    summary: Summary,
    drills: Option<Drills<'a>>,
}

impl Report<'_> {
    fn add(&mut self, game: &PgnGame, review: &Review) -> Result<()> {
        let Report { args, out, .. } = self;
        self.summary.add(review);
        if args.pgn {
            out.write_all(annotation::annotated(game, review, self.oracle)?.as_bytes())?;
        } else if args.json && !args.summary {
            terminal::write_json(out, review)?;
        } else if !args.summary {
            page::write_game(out, review, args.files.len() > 1)?;
        }
        out.flush()?;
        if let Some(error) = &review.error {
            let Heading { file, game, .. } = &review.heading;
            terminal::error(format_args!("{file}, game {game}: {error}"));
        }
        (self.drills.iter_mut()).try_for_each(|drills| drills.add(game, review, self.oracle))
    }

    fn finish(&mut self, offer: Option<String>) -> Result<()> {
        let Report {
            args, out, summary, ..
        } = self;
        match (args.summary, args.json) {
            (true, true) => terminal::write_json(out, &summary.tables())?,
            (true, false) => summary.tables().write(out)?,
            _ => {}
        }
        let saved = self.drills.take().map(Drills::save).transpose()?;
        let lines = match args.json {
            true => vec![offer],
            false => vec![Some(summary.totals()), saved, offer],
        };
        for line in lines.iter().flatten() {
            if args.json || args.pgn {
                out.flush()?;
                terminal::note(line);
            } else {
                writeln!(out, "{}", printable(line))?;
            }
        }
        Ok(out.flush()?)
    }
}
