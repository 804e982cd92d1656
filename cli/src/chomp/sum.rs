//! A sum of bars: each has its own poison, and a turn is one safe bite in any of them.

use std::io::Write;

use anyhow::{Result, ensure};
use fourmen_console::terminal::{BOLD, write_json};
use fourmen_console::words::joined;
use fourmen_engine::chomp::{Cell, Game, Outcome};
use serde::Serialize;

use super::Args;
use super::drawing::Drawing;
use super::report::{verdict, write_bites, write_figure};

#[derive(Serialize)]
struct Sum {
    outcome: Outcome,
    grundy: u32,
    bars: Vec<Term>,
}

#[derive(Serialize)]
struct Term {
    position: String,
    grundy: u32,
    /// The bites in this bar that win the sum.
    winning_bites: Vec<Cell>,
    grundy_fingerprint: String,
}

pub fn run(out: &mut impl Write, args: &Args, games: &[Game]) -> Result<()> {
    let variants = &args.variants;
    ensure!(
        !variants.misere && !variants.partisan && variants.slip.is_none(),
        "a sum is solved by Grundy values, which misère, partisan and stochastic games lack"
    );
    let sum = Sum::new(args, games)?;
    if args.json {
        return Ok(write_json(out, &sum)?);
    }
    let names = joined(sum.bars.iter().map(|term| &term.position), " + ");
    writeln!(out, "{BOLD}{names}{BOLD:#}: {}.", verdict(sum.outcome))?;
    for (term, game) in sum.bars.iter().zip(games) {
        writeln!(out, "\n{} has Grundy value {}.", term.position, term.grundy)?;
        let drawing = Drawing::new(game.start(), game.poison());
        drawing.mark(&term.winning_bites, '*').write(out)?;
        write_bites(out, "* wins the sum", &term.winning_bites)?;
    }
    writeln!(out)?;
    write_figure(out, "Value of the sum", &sum.grundy.to_string())
}

impl Sum {
    fn new(args: &Args, games: &[Game]) -> Result<Self> {
        let mut solved = Vec::new();
        for game in games {
            let values = args.solve(|options| game.grundy(options))?;
            solved.push((game.start(), values.value(game.start())?, values));
        }
        let total = solved.iter().fold(0, |total, (_, value, _)| total ^ value);
        let mut bars = Vec::new();
        for (start, grundy, values) in solved {
            bars.push(Term {
                position: start.to_string(),
                grundy,
                winning_bites: values.bites_to(start, total ^ grundy)?,
                grundy_fingerprint: values.fingerprint(),
            });
        }
        Ok(Self {
            outcome: if total == 0 { Outcome::P } else { Outcome::N },
            grundy: total,
            bars,
        })
    }
}
