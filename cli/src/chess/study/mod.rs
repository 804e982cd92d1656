//! `fourmen study`: are these endgame studies and problems sound?

pub(super) mod page;

use std::ffi::OsString;
use std::io::Write;

use anyhow::Result;
use fourmen_console::exit::Status;
use fourmen_console::lookup::Lookup;
use fourmen_console::terminal::{self, printable};
use fourmen_engine::chess::study::{Given, Goal, Soundness, Study};
use fourmen_engine::chess::{Allowance, Color, Extent, FiftyMoves, Game};

use super::input::GameFiles;
use super::settings::{ProofTime, parse_side};
use super::supply::{self, Supply};

/// Check endgame studies, directmates and helpmates for soundness
///
/// For each study of a PGN file: does the stipulation hold, has the solver any other move that
/// would do, are the results right that the variations claim, and what refutes each try? Moves that
/// only lose time are told from real duals, and mutual zugzwangs are pointed out. The fifty-move rule
/// does not count. Positions with few pieces that no table has are proved.
///
/// A directmate (#2) or a helpmate (h#2) may have any number of men. It is searched for its solutions,
/// cooks, short solutions and duals, and a directmate for its set play.
///
/// The exit status is 1 if a study has a fault, and 2 if one could not be checked in full.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen study saavedra.pgn
  fourmen study --generate --skip-large collection.pgn --json
  fourmen study --stipulation 'h#2' helpmates.pgn
  fourmen study --stipulation draw --solver black - < ending.pgn")]
pub struct Args {
    #[command(flatten)]
    input: GameFiles,
    /// Print one JSON object a study
    #[arg(long)]
    json: bool,
    /// What the solver must do: win, draw, #N or h#N [default: what the study's tags or first comment say]
    #[arg(long = "stipulation")]
    goal: Option<Goal>,
    /// Who solves: white or black [default: White, unless the study says otherwise]
    #[arg(long, value_name = "SIDE", value_parser = parse_side)]
    solver: Option<Color>,
    /// Count minor and late duals of the main line as faults too
    #[arg(long)]
    strict: bool,
    /// Let a side castle only if the FEN says so, and not whenever its king and rook are at home
    #[arg(long)]
    no_castling: bool,
    /// Let moves that have too many men or no table go unchecked without changing the exit status, and
    /// prove nothing unless --time is given
    #[arg(long)]
    skip_large: bool,
    #[command(flatten)]
    supply: Supply,
    #[command(flatten)]
    time: ProofTime,
    #[command(flatten)]
    lookup: Lookup,
}

pub fn run(args: &Args, arguments: &[OsString]) -> Result<Status> {
    let games = args.input.open(args.supply.is_asked_for())?;
    let given = Given {
        goal: args.goal,
        solver: args.solver,
        strict: args.strict,
        no_castling: args.no_castling,
    };
    let brief = Allowance::none().extent(Extent::Position);
    let oracle = args.supply.oracle(
        (&args.lookup, args.time.unless(args.skip_large)),
        &|oracle| {
            games.for_each(&mut |_, game| {
                // Any error is for the check to report.
                (Study::positions(game, given).iter()).for_each(|it| {
                    drop(oracle.with(|tables| {
                        tables.rank_within(&Game::from(*it), FiftyMoves::Ignore, &brief)
                    }))
                });
                Ok(())
            })
        },
    )?;
    let mut out = terminal::verdict_stdout();
    let (mut status, mut verdicts) = (Status::Success, Vec::new());
    games.for_each(&mut |heading, game| {
        let mut study = oracle.with(|it| Ok(it.study(heading, game, given)))?;
        oracle.explain(&mut study.unchecked)?;
        match args.json {
            true => terminal::write_json(&mut out, &study)?,
            false => page::write_study(&mut out, &study, games.needs_file(&study.heading))?,
        }
        out.flush()?;
        if let Some(error) = &study.error {
            let (file, number) = (&study.heading.file, study.heading.game);
            terminal::error(format_args!("{file}, study {number}: {error}"));
            status = status.max(Status::of_error(error));
        }
        let has_fault = matches!(study.verdict, Soundness::Unsound | Soundness::Flawed);
        status = status.max(Status::of_check(!has_fault));
        if study.unchecked.moves() > 0 && !args.skip_large {
            status = Status::BadInput;
        }
        verdicts.push(study.verdict);
        Ok(())
    })?;
    let offer = supply::offer(&oracle, arguments)?;
    if args.json {
        offer.iter().for_each(terminal::note);
    } else {
        for line in [page::totals(&verdicts)].into_iter().chain(offer) {
            writeln!(out, "{}", printable(&line))?;
        }
    }
    out.flush()?;
    Ok(status)
}
