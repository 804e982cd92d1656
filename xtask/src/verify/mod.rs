//! `cargo xtask verify`: chooses checks, runs them one after another and reports.

mod check;
mod context;
#[cfg(test)]
mod expect;
mod progress;
mod report;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use clap::builder::PossibleValuesParser;

use self::check::Schedule;
pub use self::check::{Check, Outcome, Tier};
pub use self::context::{Context, require_none};
#[cfg(test)]
pub use self::expect::{assert_green, assert_red};
pub use self::progress::with_progress;
pub use self::report::Status;
use self::report::{Entry, Report};
use crate::environment::{self, Snapshots};
use crate::shard::Shard;
use crate::{checks, exit_status, workspace};

#[derive(clap::Args, Default)]
pub struct Args {
    /// Run only the checks that take seconds
    #[arg(long, conflicts_with = "full")]
    quick: bool,
    /// Add the slow checks meant for a nightly run
    #[arg(long)]
    full: bool,
    /// Run just these checks, whatever their tier
    #[arg(long, value_name = "CHECK", value_delimiter = ',', value_parser = check_names())]
    only: Vec<String>,
    /// Count a check that cannot run as a failure
    #[arg(long)]
    strict: bool,
    /// Run part I of N; the N parts together do all the work once
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Also compare every position with the Gaviota tables in this folder
    #[arg(long, value_name = "DIR")]
    gaviota: Option<PathBuf>,
    /// Write the JSON report here [default: target/verify.json]
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print the JSON report, and send the usual lines to standard error
    #[arg(long)]
    json: bool,
    /// List every check with its tier, and run none
    #[arg(long)]
    list: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    if args.list {
        for check in checks::ALL {
            println!("{:<20} {:<8} {}", check.name, check.tier, check.claim);
        }
        return Ok(ExitCode::SUCCESS);
    }
    environment::pin(Snapshots::Compare)?;
    ensure!(
        !select(checks::ALL, args).is_empty(),
        "no check falls to shard {}: use fewer shards",
        args.shard()
    );
    crate::release::hook::offer();
    let report = run_checks(checks::ALL, args);
    args.say(&report);
    if args.json {
        print!("{}", report.to_json()?);
    }
    let default_path = workspace::target_dir().join("verify.json");
    report.save(args.report.as_ref().unwrap_or(&default_path))?;
    Ok(exit_status(report.failed == 0))
}

fn run_checks(checks: &[Check], args: &Args) -> Report {
    let start = Instant::now();
    let entries: Vec<Entry> = select(checks, args)
        .into_iter()
        .map(|check| run_check(check, args))
        .inspect(|entry| args.say(entry))
        .collect();
    let count = |status| {
        entries
            .iter()
            .filter(|entry| entry.status == status)
            .count()
    };
    Report {
        tier: args.tier(),
        shard: args.shard().to_string(),
        strict: args.strict,
        passed: count(Status::Pass),
        failed: count(Status::Fail),
        skipped: count(Status::Skip),
        seconds: start.elapsed().as_secs_f64(),
        checks: entries,
    }
}

/// The checks to run, in the order of the list. Those that cannot be split go to one shard each.
fn select<'a>(checks: &'a [Check], args: &Args) -> Vec<&'a Check> {
    let is_split = |check: &Check| check.schedule == Schedule::EveryShard;
    let wanted = checks.iter().filter(|check| args.wants(check));
    let unsplit = wanted.clone().filter(|check| !is_split(check));
    let dealt = args.shard().select(unsplit.map(|check| check.name));
    wanted
        .filter(|check| is_split(check) || dealt.contains(&check.name))
        .collect()
}

fn run_check(check: &Check, args: &Args) -> Entry {
    let start = Instant::now();
    let result = with_progress(check.name, |progress| {
        let gaviota = args.gaviota.clone();
        let context = Context {
            tier: args.tier(),
            shard: args.shard(),
            gaviota,
            progress,
        };
        catch_panic(|| (check.run)(&context))
    });
    let (status, detail) = match result {
        Ok(Outcome::Pass(detail)) => (Status::Pass, detail),
        Ok(Outcome::Skip(why)) if args.strict => {
            (Status::Fail, format!("--strict allows no SKIP: {why}"))
        }
        Ok(Outcome::Skip(why)) => (Status::Skip, why),
        Err(error) => (Status::Fail, format!("{error:#}")),
    };
    let seconds = start.elapsed().as_secs_f64();
    Entry {
        name: check.name,
        status,
        seconds,
        detail,
        rerun: args.rerun(check),
    }
}

/// Turns a panic in `work` into an error, so that the remaining checks still run.
pub fn catch_panic<R>(work: impl FnOnce() -> Result<R>) -> Result<R> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|payload| Err(anyhow!("panicked: {}", panic_message(&*payload))))
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned
        .or_else(|| payload.downcast_ref::<&str>().copied())
        .unwrap_or("no message")
}

fn check_names() -> PossibleValuesParser {
    PossibleValuesParser::new(checks::ALL.iter().map(|check| check.name))
}

impl Args {
    fn tier(&self) -> Tier {
        match (self.quick, self.full) {
            (true, _) => Tier::Quick,
            (_, true) => Tier::Full,
            _ => Tier::Default,
        }
    }

    fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn wants(&self, check: &Check) -> bool {
        if !self.only.is_empty() {
            return self.only.iter().any(|name| name == check.name);
        }
        let has_input = check.schedule != Schedule::WithGaviota || self.gaviota.is_some();
        check.tier <= self.tier() && has_input
    }

    fn rerun(&self, check: &Check) -> String {
        let mut command = format!("cargo xtask verify --only {}", check.name);
        if self.tier() != Tier::Default {
            command += &format!(" --{}", self.tier());
        }
        if self.strict {
            command += " --strict";
        }
        match (check.schedule, self.shard, &self.gaviota) {
            (Schedule::EveryShard, Some(shard), _) => format!("{command} --shard {shard}"),
            (Schedule::WithGaviota, _, Some(folder)) => format!("{command} --gaviota {folder:?}"),
            _ => command,
        }
    }

    fn say(&self, text: &impl std::fmt::Display) {
        if self.json {
            eprintln!("{text}");
        } else {
            println!("{text}");
        }
    }
}
