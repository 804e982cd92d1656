//! Chooses checks and runs them, lanes side by side.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use fourmen_console::shell;

use super::check::{Check, Schedule};
use super::context::{Context, Tier, catch_panic, side_by_side};
use super::memory::Memory;
use super::progress::{above_progress, with_progress};
use super::report::{Entry, LeftOut, Report, Status};
use crate::support::shard::Shard;
use crate::support::tools::Missing;

/// Which checks to run, and how.
#[derive(clap::Args)]
pub struct Request {
    /// After an edit: a short row for each part of the product
    #[arg(long, group = "tier")]
    quick: bool,
    /// Add what needs more than Rust and C: linters, the browser, Python and outside programs
    #[arg(long, group = "tier")]
    ci: bool,
    /// Add those, the double build of all that ships, the packages and the largest rows
    #[arg(long, group = "tier")]
    full: bool,
    /// Run just these checks, whatever their tier
    #[arg(long, value_name = "CHECK", value_delimiter = ',')]
    only: Vec<String>,
    /// Count a check that cannot run as a failure, and remember no earlier pass
    #[arg(long)]
    strict: bool,
    /// Run part I of N; the N parts together do all the work once
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    pub shard: Shard,
    /// Also compare every position with the Gaviota tables in this folder
    #[arg(long, value_name = "DIR")]
    gaviota: Option<PathBuf>,
    /// Print the JSON report, and send the usual lines to standard error
    #[arg(long)]
    pub json: bool,
}

impl Request {
    /// The checks to run, in the order of the list. Those that cannot be split go to one shard each.
    pub fn select<'a>(&self, checks: &'a [Check]) -> Vec<&'a Check> {
        let is_split = |check: &Check| check.schedule == Schedule::EveryShard;
        let wanted = checks.iter().filter(|check| self.wants(check));
        let unsplit = wanted.clone().filter(|check| !is_split(check));
        let dealt = self.shard.select(unsplit.map(|check| check.name));
        wanted
            .filter(|check| is_split(check) || dealt.contains(&check.name))
            .collect()
    }

    /// Whether any chosen check may use more than Rust and a C compiler.
    pub fn needs_tools(&self, checks: &[Check]) -> bool {
        self.select(checks)
            .iter()
            .any(|check| check.tier >= Tier::Ci)
    }

    /// Prints each result as it comes. The report has them in the order of `all`.
    pub fn run(&self, all: &[Check], memory: &Memory) -> Report {
        let (start, checks) = (Instant::now(), self.select(all));
        let left_out = all
            .iter()
            .filter(|check| checks.iter().all(|it| it.name != check.name));
        let left_out = left_out.map(|check| LeftOut {
            name: check.name,
            tier: check.tier,
        });
        let mut by_lane = checks.to_vec();
        by_lane.sort_by_key(|check| check.lane.place);
        let lanes = Vec::from_iter(by_lane.chunk_by(|one, next| one.lane == next.lane));
        // Two for each core, since lanes often wait.
        let entries = side_by_side(2 * rayon::current_num_threads(), &lanes, |lane| {
            let entries = lane.iter().map(|check| self.run_one(check, memory));
            Vec::from_iter(entries.inspect(|entry| self.say(entry)))
        });
        let mut entries = Vec::from_iter(entries.into_iter().flatten());
        entries.sort_by_key(|entry| checks.iter().position(|check| check.name == entry.name));
        let count = |status| entries.iter().filter(|it| it.status == status).count();
        Report {
            tier: self.tier(),
            shard: self.shard.to_string(),
            strict: self.strict,
            passed: count(Status::Pass),
            failed: count(Status::Fail),
            skipped: count(Status::Skip),
            seconds: start.elapsed().as_secs_f64(),
            checks: entries,
            left_out: left_out.collect(),
        }
    }

    pub fn say(&self, text: &impl Display) {
        above_progress(|| match self.json {
            true => eprintln!("{text}"),
            false => println!("{text}"),
        });
    }

    fn run_one(&self, check: &Check, memory: &Memory) -> Entry {
        let start = Instant::now();
        let result = with_progress(check.name, |progress| {
            let cx = Context {
                tier: self.tier(),
                shard: self.shard,
                gaviota: self.gaviota.clone(),
                progress,
            };
            catch_panic(|| self.recall_or_run(check, &cx, memory))
        });
        let (status, (detail, remembered)) = match result {
            Ok(pass) => (Status::Pass, pass),
            Err(error) => {
                memory.forget(check);
                let (status, preface) = match (error.is::<Missing>(), self.strict) {
                    (true, false) => (Status::Skip, ""),
                    (true, true) => (Status::Fail, "--strict allows no SKIP: "),
                    (false, _) => (Status::Fail, ""),
                };
                (status, (format!("{preface}{error:#}"), false))
            }
        };
        Entry {
            name: check.name,
            status,
            remembered,
            seconds: start.elapsed().as_secs_f64(),
            detail,
            rerun: self.rerun(check),
        }
    }

    /// What the pass said, and whether it is an earlier one.
    fn recall_or_run(
        &self,
        check: &Check,
        cx: &Context,
        memory: &Memory,
    ) -> Result<(String, bool)> {
        let may_remember = !self.strict && check.schedule != Schedule::WithGaviota;
        let Some(inputs) = may_remember.then(|| memory.inputs(check, cx)).flatten() else {
            return Ok(((check.run)(cx)?, false));
        };
        if let Some(detail) = memory.recall(check, &inputs) {
            return Ok((detail, true));
        }
        let start = Instant::now();
        let detail = (check.run)(cx)?;
        let is_costly = start.elapsed().as_secs_f64() >= memory.least_seconds;
        // After an edit on the way, there is no telling which version has passed.
        if is_costly && memory.inputs(check, cx).as_ref() == Some(&inputs) {
            memory.keep(check, &inputs, &detail);
        }
        Ok((detail, false))
    }

    fn tier(&self) -> Tier {
        match (self.quick, self.ci, self.full) {
            (true, _, _) => Tier::Quick,
            (_, true, _) => Tier::Ci,
            (_, _, true) => Tier::Full,
            _ => Tier::Default,
        }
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
        match (check.schedule, &self.gaviota) {
            (Schedule::EveryShard, _) => format!("{command} --shard {}", self.shard),
            (Schedule::WithGaviota, Some(folder)) => {
                format!("{command} --gaviota {}", shell::command([folder]))
            }
            _ => command,
        }
    }
}
