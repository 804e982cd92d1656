//! The answer for one position, as a page or as JSON.

use std::io::Write;

use anyhow::{Result, ensure};
use fourmen_console::terminal::{BOLD, write_json};
use fourmen_console::words::{count, counted, joined};
use fourmen_engine::chomp::{Cell, Game, Outcome, Player, Probability, Solution};
use serde::Serialize;

use super::drawing::Drawing;
use super::{Args, alternatives};

#[derive(Serialize)]
struct Report {
    position: String,
    outcome: Outcome,
    #[serde(flatten)]
    bites: Bites,
    positions: u64,
    p_positions: u64,
    fingerprint: String,
    #[serde(flatten)]
    grundy: Option<GrundyReport>,
    #[serde(flatten)]
    length: Option<LengthReport>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Bites {
    Impartial {
        winning_bites: Vec<Cell>,
    },
    Partisan {
        left_bites: Vec<Cell>,
        right_bites: Vec<Cell>,
    },
}

#[derive(Serialize)]
struct GrundyReport {
    grundy: u32,
    grundy_fingerprint: String,
}

#[derive(Serialize)]
struct LengthReport {
    length: u32,
    best_bites: Vec<Cell>,
}

#[derive(Serialize)]
struct ChanceReport {
    win_probability: Probability,
    best_bites: Vec<Cell>,
    fingerprint: String,
}

/// Who wins a game without chance.
pub fn outcome(out: &mut impl Write, args: &Args, game: &Game) -> Result<()> {
    let start = game.start();
    // These two are refused sooner than the plain solve, so they go first.
    let grundy = args
        .grundy
        .then(|| GrundyReport::new(args, game))
        .transpose()?;
    let length = args
        .length
        .then(|| LengthReport::new(args, game))
        .transpose()?;
    let solution = args.solve(|options| game.solve(options))?;
    let report = Report {
        position: start.to_string(),
        outcome: solution.outcome(start)?,
        bites: Bites::new(args, game, &solution)?,
        positions: solution.position_count(),
        p_positions: solution.p_position_count(),
        fingerprint: solution.fingerprint(),
        grundy,
        length,
    };
    if args.json {
        return Ok(write_json(out, &report)?);
    }
    report.write_verdict(out, game)?;
    report.write_figures(out)
}

/// The chances in a stochastic game.
pub fn chances(out: &mut impl Write, args: &Args, game: &Game) -> Result<()> {
    ensure!(
        !args.grundy && !args.length,
        "a stochastic game has no Grundy value and no single length"
    );
    let chances = args.solve(|options| game.chances(options))?;
    let report = ChanceReport {
        win_probability: chances.win_probability(game.start())?,
        best_bites: chances.best_bites(game.start())?,
        fingerprint: chances.fingerprint(),
    };
    if args.json {
        return Ok(write_json(out, &report)?);
    }
    let (start, chance) = (game.start(), &report.win_probability);
    let percent = percentage(chance);
    writeln!(
        out,
        "{BOLD}{start}{BOLD:#}: the player to move wins with probability {chance} ({percent})."
    )?;
    let drawing = Drawing::new(start, game.poison());
    drawing.mark(&report.best_bites, '*').write(out)?;
    write_bites(out, "* best bites", &report.best_bites)?;
    write_figure(out, "Fingerprint", &report.fingerprint)
}

/// `83.33%`, rounded down, so that only certainty shows as 100.
pub fn percentage(chance: &Probability) -> String {
    let hundredths = chance.in_trials(10_000);
    format!("{}.{:02}%", hundredths / 100, hundredths % 100)
}

pub fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::N => "the player to move wins (an N-position)",
        Outcome::P => "the player to move loses (a P-position)",
        Outcome::L => "Left wins, whoever moves first",
        Outcome::R => "Right wins, whoever moves first",
    }
}

pub fn write_bites(out: &mut impl Write, label: &str, bites: &[Cell]) -> Result<()> {
    match bites {
        [] => write_figure(out, label, "none"),
        _ => write_figure(out, label, &joined(bites, " ")),
    }
}

pub fn write_figure(out: &mut impl Write, label: &str, figure: &str) -> Result<()> {
    Ok(writeln!(out, "{BOLD}{label:<20}{BOLD:#}{figure}")?)
}

impl Report {
    fn write_verdict(&self, out: &mut impl Write, game: &Game) -> Result<()> {
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}: {}.",
            self.position,
            verdict(self.outcome)
        )?;
        let drawing = Drawing::new(game.start(), game.poison());
        match &self.bites {
            Bites::Impartial { winning_bites } => {
                drawing.mark(winning_bites, '*').write(out)?;
                write_bites(out, "* winning bites", winning_bites)
            }
            Bites::Partisan {
                left_bites,
                right_bites,
            } => {
                let both = left_bites.iter().filter(|bite| right_bites.contains(bite));
                let drawing = drawing.mark(left_bites, 'L').mark(right_bites, 'R');
                drawing.mark(both, '*').write(out)?;
                write_bites(out, "L or *, Left wins", left_bites)?;
                write_bites(out, "R or *, Right wins", right_bites)
            }
        }
    }

    fn write_figures(&self, out: &mut impl Write) -> Result<()> {
        let lost = format!("{} of {}", count(self.p_positions), count(self.positions));
        write_figure(out, "P-positions", &lost)?;
        write_figure(out, "Fingerprint", &self.fingerprint)?;
        if let Some(report) = &self.grundy {
            write_figure(out, "Grundy value", &report.grundy.to_string())?;
            write_figure(out, "Grundy fingerprint", &report.grundy_fingerprint)?;
        }
        if let Some(report) = &self.length {
            let mut length = counted(report.length.into(), "safe bite");
            if report.length > 0 {
                length += &format!(", starting at {}", alternatives(&report.best_bites));
            }
            write_figure(out, "Length", &length)?;
        }
        Ok(())
    }
}

impl Bites {
    fn new(args: &Args, game: &Game, solution: &Solution) -> Result<Self> {
        let start = game.start();
        Ok(if args.variants.partisan {
            Self::Partisan {
                left_bites: solution.winning_bites_for(Player::Left, start)?,
                right_bites: solution.winning_bites_for(Player::Right, start)?,
            }
        } else {
            let winning_bites = solution.winning_bites(start)?;
            Self::Impartial { winning_bites }
        })
    }
}

impl GrundyReport {
    fn new(args: &Args, game: &Game) -> Result<Self> {
        let values = args.solve(|options| game.grundy(options))?;
        Ok(Self {
            grundy: values.value(game.start())?,
            grundy_fingerprint: values.fingerprint(),
        })
    }
}

impl LengthReport {
    fn new(args: &Args, game: &Game) -> Result<Self> {
        let lengths = args.solve(|options| game.lengths(options))?;
        Ok(Self {
            length: lengths.length(game.start())?,
            best_bites: lengths.best_bites(game.start())?,
        })
    }
}
