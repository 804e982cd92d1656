//! `cargo xtask verify`: the gate.

use std::fs::{self, File};
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::builder::PossibleValuesParser;
use fourmen_console::output::{OutputFile, Overwrite, Recogniser, is_junit, start_of};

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
    #[command(flatten)]
    overwrite: Overwrite,
    /// Add to this file, as Markdown, the failed checks and the changed snapshot rows
    #[arg(long, value_name = "FILE", env = "GITHUB_STEP_SUMMARY")]
    summary: Option<PathBuf>,
    /// The commit whose snapshots the summary compares with
    #[arg(long, value_name = "COMMIT", default_value = "HEAD")]
    base: String,
    /// List every check with its tier and what it proves, and run none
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
    let [json_file, junit_file] = args.claim_files()?;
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
    json_file.save(json)?;
    junit_file.save(junit::render(&report)?)?;
    if let Some(path) = &args.summary {
        let changes = snapshot::history::changes_since(&root(), &args.base);
        let changes = changes.unwrap_or_else(|error| format!("Not compared: {error:#}"));
        append(path, &summary::render(&report, &changes))?;
    }
    Ok(report.failed == 0)
}

impl Args {
    fn claim_files(&self) -> Result<[OutputFile; 2]> {
        let usual = target_dir().join("verify.json");
        let (report, is_report): (&Path, Recogniser) = match &self.report {
            Some(path) => (path, |file| start_of(file).starts_with(b"{\n  \"tier\": ")),
            None => (&usual, |_| true),
        };
        let paths = [Some(report), self.junit.as_deref(), self.summary.as_deref()];
        for folder in paths.into_iter().flatten().filter_map(Path::parent) {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
        }
        let requests = [
            ("--report", paths[0], is_report),
            ("--junit", paths[1], |file| is_junit(file, "verify")),
        ];
        self.overwrite.claim(requests, paths[2].as_slice())
    }
}

/// A CI service has other steps write to the same file.
fn append(path: &Path, text: &str) -> Result<()> {
    (File::options().create(true).append(true).open(path))
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write the summary to {}", path.display()))
}

fn check_names() -> PossibleValuesParser {
    PossibleValuesParser::new(checks::ALL.iter().map(|check| check.name))
}
