//! `fourmen review`: the mistakes in the endings of real games.

pub(super) mod page;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fourmen_console::exit::{self, Status};
use fourmen_console::lookup::Lookup;
use fourmen_console::oracle::Oracle;
use fourmen_console::output::{
    OutputFile, Overwrite, Recogniser, has_only_games, has_only_positions,
};
use fourmen_console::terminal::{self, Patient, printable};
use fourmen_console::words::counted;
use fourmen_engine::chess::input::PgnGame;
use fourmen_engine::chess::report::Heading;
use fourmen_engine::chess::review::{Review, Scope, Summary};

use super::input::{GameFiles, Games};
use super::settings::{Clock, ProofTime};
use super::supply::{self, Supply};

/// Find the mistakes in the endings of a PGN file's games
///
/// Each move that threw away a win or a draw is marked `??`, and each that lengthened the mate `?!`,
/// with the right move and the refutation. So is a resignation in a position that was not lost, and a
/// draw agreed in a won one. Where no table is at hand and few pieces are left, it proves the results,
/// from the end of the game backwards, and says how far it got. Only main lines are reviewed.
///
/// Letting the fifty-move clock run out, or a position come for the third time, throws the win away.
/// Where a game goes on past the fiftieth move, the seventy-five-move rule counts.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen review --generate games.pgn        make the missing tables first
  fourmen review games.pgn --pgn > annotated.pgn
  fourmen review games.pgn --player 'Ann Lee' --longer-by 5 --drills drills.pgn
  fourmen review games.pgn.zst --summary
  fourmen review --json - < games.pgn")]
pub struct Args {
    #[command(flatten)]
    input: GameFiles,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    /// Print the games again, with each mistake marked and the right line beside it
    #[arg(long, conflicts_with_all = ["json", "summary"])]
    pgn: bool,
    /// Print the totals by player and by ending, in place of the games
    #[arg(long)]
    summary: bool,
    /// Also write the position before each result thrown away, with its solution: as EPD if the name ends in
    /// .epd, and otherwise as PGN
    #[arg(long, value_name = "FILE")]
    drills: Option<PathBuf>,
    /// Make a drill of each slower mate too
    #[arg(long, requires = "drills")]
    drill_slower_mates: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Only this player's games and moves; a surname will do. May be given more than once
    ///
    /// Names match by whole words, in any order and case, so `ann lee` finds `Lee, Ann`.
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
    time: ProofTime,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args, arguments: &[OsString]) -> Result<Status> {
    let scope = Scope {
        fifty: args.clock.fifty(),
        men: args.supply.men(),
        players: args.players.clone(),
        longer_by: args.longer_by,
        drills_slower_mates: args.drill_slower_mates,
    };
    let is_own: Recogniser = match args.wants_epd() {
        true => |file| has_only_positions(file, Review::is_epd_drill),
        false => |file| has_only_games(file, Review::is_drill),
    };
    let inputs = Vec::from_iter(args.input.files.iter().map(PathBuf::as_path));
    let [drills] =
        (args.overwrite).claim([("--drills", args.drills.as_deref(), is_own)], &inputs)?;
    let games = args.input.open(args.supply.is_asked_for())?;
    let oracle = (args.supply).oracle((&args.lookup, args.time.given()), &|oracle| {
        for_each_review(&games, &scope, oracle, &mut |_, _| Ok(()))
    })?;
    let mut report = Report {
        args,
        games: &games,
        oracle: &oracle,
        // The drills are wanted even if the rest is not read.
        out: match args.drills {
            Some(_) => Box::new(Patient(terminal::stdout())),
            None => Box::new(terminal::stdout()),
        },
        summary: Summary::new(args.summary),
        drills,
        drilled: 0,
    };
    exit::so_far(|status| {
        for_each_review(&games, &scope, &oracle, &mut |game, review| {
            *status = review
                .error
                .iter()
                .map(Status::of_error)
                .fold(*status, Status::max);
            report.add(game, review)
        })?;
        ensure!(report.summary.games > 0, "no game has such a --player");
        report.finish(*status, supply::offer(&oracle, arguments)?)
    })
}

impl Args {
    fn wants_epd(&self) -> bool {
        let ending = self.drills.as_ref().and_then(|path| path.extension());
        ending.is_some_and(|it| it.eq_ignore_ascii_case("epd"))
    }
}

fn for_each_review(
    games: &Games,
    scope: &Scope,
    oracle: &Oracle,
    visit: &mut dyn FnMut(&PgnGame, &Review) -> Result<()>,
) -> Result<()> {
    games.for_each(&mut |heading, game| {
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
    games: &'a Games,
    oracle: &'a Oracle,
    out: Box<dyn Write>,
    summary: Summary,
    drills: OutputFile,
    drilled: u64,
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
            page::write_game(out, review, self.games.needs_file(&review.heading))?;
        }
        out.flush()?;
        if let Some(error) = &review.error {
            let Heading { file, game, .. } = &review.heading;
            terminal::error(format_args!("{file}, game {game}: {error}"));
        }
        let drills = match args.drills {
            Some(_) if args.wants_epd() => review.drills_as_epd(),
            Some(_) => self.oracle.with(|it| review.drills(game, it))?,
            None => Vec::new(),
        };
        self.drilled += drills.len() as u64;
        self.drills.add(drills.concat())
    }

    fn finish(mut self, status: Status, offer: Option<String>) -> Result<()> {
        let (args, out, summary) = (self.args, &mut self.out, &self.summary);
        match (args.summary, args.json) {
            (true, true) => terminal::write_json(out, &summary.tables())?,
            (true, false) => page::write_tables(out, &summary.tables())?,
            _ => {}
        }
        let mut saved = None;
        // A run that has failed, and found nothing, leaves the earlier drills alone.
        if let Some(path) = &args.drills
            && (status == Status::Success || self.drilled > 0)
        {
            out.flush()?;
            self.drills.publish()?;
            let drills = counted(self.drilled, "drill");
            saved = Some(format!("{drills} written to {}", path.display()));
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
