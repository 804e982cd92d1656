//! `cargo xtask verify`: the gate.

use std::fs::{self, File};
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::builder::PossibleValuesParser;

use crate::gate::{Memory, Request, junit, summary};
use crate::snapshot::environment::{self, Snapshots};
use crate::support::workspace::{root, target_dir};
use crate::{checks, hook, snapshot};

#[derive(clap::Args)]
#[command(mut_arg("only", |only| only.value_parser(check_names())))]
pub struct Args {
    #[command(flatten)]
    request: Request,
    /// Write the JSON report here [default: target/verify.json]
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Add to this file, as Markdown, the failed checks and the changed snapshot rows
    #[arg(long, value_name = "FILE", env = "GITHUB_STEP_SUMMARY")]
    summary: Option<PathBuf>,
    /// The commit whose snapshots the summary compares with
    #[arg(long, value_name = "COMMIT", default_value = "HEAD")]
    base: String,
    /// List every check with its tier, and run none
    #[arg(long)]
    list: bool,
}

/// Returns whether the gate is green.
pub fn run(args: &Args) -> Result<bool> {
    if args.list {
        for check in checks::ALL {
            println!("{:<21} {:<8} {}", check.name, check.tier, check.claim);
        }
        return Ok(true);
    }
    environment::pin(Snapshots::Compare)?;
    let request = &args.request;
    ensure!(
        !request.select(checks::ALL).is_empty(),
        "no check falls to shard {}: use fewer shards",
        request.shard
    );
    hook::offer();
    let memory = Memory {
        checkout: root(),
        folder: target_dir().join("remembered"),
        machine: checks::machine(request.needs_tools(checks::ALL))?,
        least_seconds: 1.0,
    };
    let report = request.run(checks::ALL, &memory);
    request.say(&report);

    let json = serde_json::to_string_pretty(&report)? + "\n";
    if request.json {
        print!("{json}");
    }
    let default_path = target_dir().join("verify.json");
    save(
        args.report.as_ref().unwrap_or(&default_path),
        json.as_bytes(),
        false,
    )?;
    if let Some(path) = &args.junit {
        save(path, junit::render(&report)?.as_bytes(), false)?;
    }
    if let Some(path) = &args.summary {
        let changes = snapshot::history::changes_since(&root(), &args.base);
        let changes = changes.unwrap_or_else(|error| format!("Not compared: {error:#}"));
        save(path, summary::render(&report, &changes).as_bytes(), true)?;
    }
    Ok(report.failed == 0)
}

fn save(path: &Path, bytes: &[u8], append: bool) -> Result<()> {
    let mut options = File::options();
    options
        .create(true)
        .write(true)
        .append(append)
        .truncate(!append);
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
        .and_then(|()| options.open(path)?.write_all(bytes))
        .with_context(|| format!("cannot write the report to {}", path.display()))
}

fn check_names() -> PossibleValuesParser {
    PossibleValuesParser::new(checks::ALL.iter().map(|check| check.name))
}
