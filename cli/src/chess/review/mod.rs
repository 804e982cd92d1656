//! `fourmen review`: the mistakes in the endings of real games.

pub(super) mod page;

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fourmen_console::exit::{self, Status};
use fourmen_console::files::is_same_file;
use fourmen_console::lookup::Lookup;
use fourmen_console::oracle::Oracle;
use fourmen_console::terminal::{self, Patient, printable};
use fourmen_console::words::counted;
use fourmen_engine::chess::input::PgnGame;
use fourmen_engine::chess::report::Heading;
use fourmen_engine::chess::review::{Review, Scope, Summary};

use super::input::{self, Source};
use super::settings::Clock;
use super::supply::{self, Supply};

/// Find the mistakes in the endings of a PGN file's games
///
/// Once five men or fewer are left, or six whose table is stored, each move that threw away a win
/// or a draw is marked `??`, and each that lengthened the mate `?!`, with the right move. Only main
/// lines are reviewed.
///
/// Letting the fifty-move clock run out, or a position come for the third time, throws the win away.
/// Where a game goes on past the fiftieth move, the seventy-five-move rule counts.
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
    /// Only this player's games and moves; a surname will do. May be given more than once
    #[arg(long = "player", value_name = "NAME", value_parser = parse_name)]
    players: Vec<String>,
    /// Mark a slower mate only if it is at least this many moves longer
    #[arg(long, value_name = "MOVES", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    longer_by: u16,
    #[command(flatten)]
    supply: Supply,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args, arguments: &[OsString]) -> Result<Status> {
    let scope = Scope {
        fifty: args.clock.fifty(),
        men: args.supply.men(),
        players: args.players.clone(),
        longer_by: args.longer_by,
    };
    if let Some(path) = &args.drills {
        ensure!(path != "-", "--drills needs the name of a file");
        let is_input = args.files.iter().any(|it| is_same_file(it, path));
        ensure!(
            !is_input,
            "--drills would overwrite the games in {}",
            path.display()
        );
    }
    let sources = Source::all(&args.files, args.supply.is_asked_for())?;
    let oracle = (args.supply).oracle(&args.lookup, &|oracle| {
        for_each_review(&sources, &scope, oracle, &mut |_, _| Ok(()))
    })?;
    let mut report = Report {
        args,
        oracle: &oracle,
        // The drills are wanted even if the rest is not read.
        out: match args.drills {
            Some(_) => Box::new(Patient(terminal::stdout())),
            None => Box::new(terminal::stdout()),
        },
        summary: Summary::new(args.summary),
        drills: Vec::new(),
    };
    exit::so_far(|status| {
        for_each_review(&sources, &scope, &oracle, &mut |game, review| {
            *status = review
                .error
                .iter()
                .map(Status::of_error)
                .fold(*status, Status::max);
            report.add(game, review)
        })?;
        ensure!(report.summary.games > 0, "no game has such a --player");
        report.finish(supply::offer(&oracle, arguments)?)
    })
}

fn for_each_review(
    sources: &[Source],
    scope: &Scope,
    oracle: &Oracle,
    visit: &mut dyn FnMut(&PgnGame, &Review) -> Result<()>,
) -> Result<()> {
    input::for_each_game(sources, &mut |heading, game| {
        let Some(mut review) = oracle.with(|it| Ok(it.review(heading, game, scope)))? else {
            return Ok(());
        };
        oracle.explain(&mut review.unreviewed)?;
        oracle.explain(&mut review.unchecked)?;
        visit(game, &review)
    })
}

fn parse_name(name: &str) -> Result<String> {
    ensure!(name.contains(char::is_alphanumeric), "give a name");
    Ok(name.into())
}

struct Report<'a> {
    args: &'a Args,
    oracle: &'a Oracle,
    out: Box<dyn Write>,
    summary: Summary,
    drills: Vec<String>,
}

impl Report<'_> {
    fn add(&mut self, game: &PgnGame, review: &Review) -> Result<()> {
        let Report { args, out, .. } = self;
        self.summary.add(review);
        if args.pgn {
            out.write_all(
                self.oracle
                    .with(|it| review.annotated(game, it))?
                    .as_bytes(),
            )?;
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
        match args.drills.as_ref().map(|path| path.extension()) {
            Some(Some(end)) if end.eq_ignore_ascii_case("epd") => {
                self.drills.extend(review.drills_as_epd())
            }
            Some(_) => (self.drills).extend(self.oracle.with(|it| review.drills(game, it))?),
            None => {}
        }
        Ok(())
    }

    fn finish(&mut self, offer: Option<String>) -> Result<()> {
        let Report {
            args, out, summary, ..
        } = self;
        match (args.summary, args.json) {
            (true, true) => terminal::write_json(out, &summary.tables())?,
            (true, false) => page::write_tables(out, &summary.tables())?,
            _ => {}
        }
        let mut saved = None;
        if let Some(path) = &args.drills {
            let (place, drills) = (path.display(), counted(self.drills.len() as u64, "drill"));
            fs::write(path, self.drills.concat())
                .with_context(|| format!("cannot write {place}"))?;
            saved = Some(format!("{drills} written to {place}"));
        }
        let lines = match args.json {
            true => vec![offer],
            false => vec![Some(page::totals(summary)), saved, offer],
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
