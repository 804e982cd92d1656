//! The two promises: programs written against a release keep working, and its files keep opening.
//!
//! Each release has a folder in `xtask/compatibility/releases/`, recorded once and then only read.

mod api;
mod names;
mod stored;
mod transcript;
mod views;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::support::packages::built_command;
use crate::support::text::require_none;
use crate::support::tools::Missing;
use crate::support::workspace::root;

const RELEASES: &str = "xtask/compatibility/releases";
const API: &str = "api.txt";
const TRANSCRIPT: &str = "transcript.jsonl";
const STORED: &str = "stored.sha256";

type Lister = fn(&Path) -> Result<String>;

/// What a release has only if it has that folder of sources: the folder, the record, and its maker.
const LATER_PARTS: [(&str, &str, Lister); 2] = [
    ("judge", "judge.txt", names::of_judge),
    ("python", "python.txt", names::of_python),
];

#[derive(clap::Args)]
pub struct Args {
    /// What to call the release: its commit or its version
    name: String,
    /// A checkout of the release [default: this one]
    #[arg(long, value_name = "DIR")]
    checkout: Option<PathBuf>,
}

pub fn check(root: &Path) -> Result<String> {
    let (api, binary) = (api::of_workspace(root)?, built_command(root)?);
    let releases = fs::read_dir(root.join(RELEASES));
    let (mut passes, mut problems, mut lacking) = (Vec::new(), Vec::new(), None);
    for release in releases.with_context(|| format!("cannot read {RELEASES}"))? {
        let release = release?;
        let (name, folder) = (release.file_name().display().to_string(), release.path());
        let read = |file| {
            fs::read_to_string(folder.join(file)).with_context(|| format!("cannot read {file}"))
        };
        let mut parts = vec![
            read(API).and_then(|recorded| api::require_kept(&recorded, &api)),
            read(TRANSCRIPT).and_then(|recorded| transcript::replay(root, &binary, &recorded)),
            read(STORED).and_then(|recorded| stored::require_readable(root, &recorded)),
        ];
        for (_, file, list) in LATER_PARTS {
            if folder.join(file).exists() {
                let kept = list(root).and_then(|now| api::require_kept(&read(file)?, &now));
                parts.push(kept.map(|lines| format!("{lines} in {file}")));
            }
        }
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Ok(summary) => kept.push(summary),
                Err(error) if error.is::<Missing>() => lacking = Some(error),
                Err(error) => problems.push(format!("against {name}: {error:#}")),
            }
        }
        passes.push(format!("{name}: {}", kept.join(", ")));
    }
    // A missing Python must not turn a break into a SKIP.
    require_none(problems)?;
    lacking.map_or(Ok(()), Err)?;
    ensure!(!passes.is_empty(), "no release is recorded in {RELEASES}");
    passes.sort();
    Ok(passes.join("; "))
}

/// `cargo xtask record-release`.
pub fn record(args: &Args) -> Result<()> {
    let folder = root().join(RELEASES).join(&args.name);
    ensure!(
        !folder.exists(),
        "{} exists, and a release is recorded only once",
        folder.display()
    );
    let checkout = std::path::absolute(args.checkout.clone().unwrap_or_else(root))?;
    ensure!(checkout.is_dir(), "{} is not a folder", checkout.display());
    let mut files = vec![
        (API, api::of_workspace(&checkout)?),
        (
            TRANSCRIPT,
            transcript::record(&root(), &built_command(&checkout)?)?,
        ),
        (STORED, stored::record(&checkout)?),
    ];
    for (sources, file, list) in LATER_PARTS {
        if checkout.join(sources).is_dir() {
            files.push((file, list(&checkout)?));
        }
    }
    fs::create_dir_all(&folder)?;
    for (file, text) in files {
        fs::write(folder.join(file), text)?;
    }
    println!("Wrote {}", folder.display());
    Ok(())
}
