//! The two promises: programs written against a release keep working, and its files keep opening.
//!
//! Each release has a folder in `compatibility/releases/`, recorded once and then only read.

mod api;
mod stored;
mod transcript;
mod views;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::support::packages::built_command;
use crate::support::text::require_none;
use crate::support::workspace::root;

const RELEASES: &str = "compatibility/releases";
const API: &str = "api.txt";
const TRANSCRIPT: &str = "transcript.jsonl";
const STORED: &str = "stored.sha256";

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
    let (mut passes, mut problems) = (Vec::new(), Vec::new());
    for release in
        fs::read_dir(root.join(RELEASES)).with_context(|| format!("cannot read {RELEASES}"))?
    {
        let release = release?;
        let name = release.file_name().display().to_string();
        let read = |file| {
            fs::read_to_string(release.path().join(file))
                .with_context(|| format!("cannot read {file}"))
        };
        let parts = [
            read(API).and_then(|recorded| api::require_kept(&recorded, &api)),
            read(TRANSCRIPT).and_then(|recorded| transcript::replay(root, &binary, &recorded)),
            read(STORED).and_then(|recorded| stored::require_readable(root, &recorded)),
        ];
        let errors = parts.iter().filter_map(|part| part.as_ref().err());
        problems.extend(errors.map(|error| format!("against {name}: {error:#}")));
        passes.push(format!(
            "{name}: {}",
            Vec::from_iter(parts.into_iter().flatten()).join(", ")
        ));
    }
    require_none(problems)?;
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
    let files = [
        (API, api::of_workspace(&checkout)?),
        (
            TRANSCRIPT,
            transcript::record(&root(), &built_command(&checkout)?)?,
        ),
        (STORED, stored::record(&checkout)?),
    ];
    fs::create_dir_all(&folder)?;
    for (file, text) in files {
        fs::write(folder.join(file), text)?;
    }
    println!("Wrote {}", folder.display());
    Ok(())
}
