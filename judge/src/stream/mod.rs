//! `fourmen-judge stream`: whole tables, each from one run of the program.

mod cause;
mod codes;
mod order;
mod row;
mod wrong_rules;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use fourmen_broken_reference::chess::{self as broken, Group};
use fourmen_console::endings::endings;
use fourmen_console::lookup::Fresh;
use fourmen_console::terminal;
use fourmen_engine::chess::{Board, Material, Metric, TableKey};
use serde::Serialize;

use self::row::{Judged, Row};
use crate::diagnosis::Diagnosis;
use crate::program::Program;
use crate::report::Output;

/// Two streams of this length are held in memory. Every ending of five men is shorter.
const MOST_POSITIONS: u64 = 1 << 32;

/// Have a solver write whole tables, and compare every position
///
/// For each row the judge runs `COMMAND MATERIAL --board WxH`, and reads the distances to mate from
/// its standard output, as `fourmen dump` writes them.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fourmen-judge stream -- ./solver
  fourmen-judge stream --battery all -- fourmen dump
  fourmen-judge stream --ending KQK,KRK --board 8x8 -- ./solver")]
#[command(group = clap::ArgGroup::new("chosen").multiple(true).conflicts_with_all(["battery", "row"]))]
pub struct Args {
    /// Which rows to run
    #[arg(long, value_enum, default_value = "lone-king")]
    battery: Batteries,
    /// Run just these rows, of either battery
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = row_names())]
    #[arg(conflicts_with = "battery")]
    row: Vec<String>,
    /// Run these endings in place of a battery
    #[arg(long, value_name = "MATERIAL", value_delimiter = ',', group = "chosen")]
    ending: Vec<Material>,
    /// Run every ending of up to N men in place of a battery
    #[arg(long, value_name = "N", group = "chosen")]
    men: Option<usize>,
    /// The board of those endings: files x ranks, each 3 to 8
    #[arg(long, value_name = "WxH", default_value = "8x8", requires = "chosen")]
    board: Board,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    fresh: Fresh,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Batteries {
    /// The first battery: one or two pieces against a lone king
    LoneKing,
    /// The second: pawns, an armed defender and five men
    General,
    /// Both
    All,
}

#[derive(Serialize)]
struct Verdict<'a> {
    passed: bool,
    asked: u64,
    wrong: u64,
    rows: &'a [Judged],
    #[serde(flatten)]
    diagnosis: &'a Diagnosis,
}

pub fn run(args: &Args) -> Result<bool> {
    let junit = args.output.claim_junit(&args.program)?;
    let (oracle, mut rows) = (args.fresh.oracle(|options| options), Vec::new());
    for row in args.rows()? {
        let right = codes::right(&oracle, row.ending)?;
        let run = terminal::while_busy("running the program", || row.run(&args.program))?;
        let judged = Judged::new(row, right, run)?;
        args.output.tell(&judged.page())?;
        rows.push(judged);
    }
    let failed = rows.iter().filter(|row| !row.passed).count();
    let diagnosis = terminal::while_busy("looking for the cause", || cause::find(&oracle, &rows))?;
    let page = diagnosis.as_ref().map(Diagnosis::page).unwrap_or_default();
    (args.output).tell(&format!(
        "{page}\n{} passed, {failed} failed\n",
        rows.len() - failed
    ))?;
    let verdict = Verdict {
        passed: failed == 0,
        asked: rows.iter().map(|row| row.asked).sum(),
        wrong: rows.iter().map(|row| row.wrong).sum(),
        rows: &rows,
        diagnosis: &diagnosis.unwrap_or_default(),
    };
    let cases = Vec::from_iter(rows.iter().map(|row| row.case(verdict.diagnosis)));
    args.output.finish(&verdict, "stream", &cases, junit)?;
    Ok(verdict.passed)
}

impl Args {
    fn rows(&self) -> Result<Vec<Row>> {
        let chosen = |&material: &Material| {
            let ending = TableKey::new(material, self.board, Metric::Dtm);
            ensure!(
                ending.positions() <= MOST_POSITIONS,
                "the stream of {ending} is too long to compare: judge it with `probe --sample`"
            );
            Ok(Row::of_ending(ending))
        };
        let endings = endings(&self.ending, self.men)?;
        if !endings.is_empty() {
            return endings.iter().map(chosen).collect();
        }
        let groups = match self.battery {
            Batteries::LoneKing if self.row.is_empty() => &[Group::LoneKing],
            Batteries::General => &[Group::General],
            _ => Group::ALL,
        };
        let is_named =
            |row: &&broken::Row| self.row.is_empty() || self.row.iter().any(|it| it == row.name);
        rows_of(groups)
            .filter(is_named)
            .map(Row::of_battery)
            .collect()
    }
}

fn rows_of(groups: &[Group]) -> impl Iterator<Item = &'static broken::Row> {
    groups.iter().flat_map(|group| group.battery())
}

fn row_names() -> PossibleValuesParser {
    PossibleValuesParser::new(rows_of(Group::ALL).map(|row| row.name))
}
