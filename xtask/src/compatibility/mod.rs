//! The two promises: a program that follows the last release's manual keeps working, and the files
//! of every release keep opening.
//!
//! The first does not cover the engine's `faults` feature, the crates behind `fourmen-engine`, the
//! library targets of the command and the judge, or the two reference crates.
//!
//! The transcript reads the files of `xtask/compatibility/inputs/`, so between releases they may be
//! added to but not changed. A format with a new extension has to be taught to [`stored`].

mod manual;
mod names;
mod stored;
mod transcript;
mod views;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::support::files;
use crate::support::text::require_none;
use crate::support::workspace::root;

/// What the last release showed its users.
const LAST: &str = "xtask/compatibility/last-release";
const NAME: &str = "name.txt";
const NAMES: &str = "names.txt";
const TRANSCRIPT: &str = "transcript.jsonl";
/// A list of hashes for each release.
const STORED: &str = "xtask/compatibility/stored";

#[derive(clap::Args)]
pub struct Args {
    /// What to call the release: its commit or its version
    name: String,
    /// A checkout of the release [default: this one]
    #[arg(long, value_name = "DIR")]
    checkout: Option<PathBuf>,
}

pub fn check(root: &Path) -> Result<String> {
    let last = |file| read(&root.join(LAST).join(file));
    let (release, programs) = (last(NAME)?, transcript::Programs::built(root)?);
    let lists = files::list(&root.join(STORED))?.into_iter();
    let lists = lists.map(|list| read(&root.join(STORED).join(list)));
    let parts = [
        transcript::replay(root, &programs, &last(TRANSCRIPT)?),
        names::require_kept(&last(NAMES)?, &names::of_checkout(root)?),
        manual::rust(root, &root.join(LAST).join("manual.rs")),
        stored::require_readable(root, &lists.collect::<Result<String>>()?),
    ];
    require_none(
        parts
            .iter()
            .filter_map(|part| Some(format!("{:#}", part.as_ref().err()?))),
    )?;
    let kept = Vec::from_iter(parts.into_iter().flatten());
    Ok(format!("{}: {}", release.trim(), kept.join(", ")))
}

pub fn python(root: &Path) -> Result<String> {
    manual::python(root, &root.join(LAST).join("manual.pycon"))
}

/// `cargo xtask record-release`.
pub fn record(args: &Args) -> Result<()> {
    let (last, stored) = (root().join(LAST), root().join(STORED));
    let list = stored.join(format!("{}.sha256", args.name));
    ensure!(
        !list.exists(),
        "{} exists, and a release is recorded only once",
        list.display()
    );
    let checkout = std::path::absolute(args.checkout.clone().unwrap_or_else(root))?;
    ensure!(checkout.is_dir(), "{} is not a folder", checkout.display());
    let programs = transcript::Programs::built(&checkout)?;
    let files = [
        (
            last.join(TRANSCRIPT),
            transcript::record(&root(), &programs)?,
        ),
        (last.join(NAMES), names::of_checkout(&checkout)?),
        (last.join(NAME), format!("{}\n", args.name)),
        (list, stored::record(&checkout)?),
    ];
    for (file, text) in files {
        fs::write(&file, text)?;
        println!("Wrote {}", file.display());
    }
    println!("Now bring manual.rs and manual.pycon in {LAST} in line with that release's manual.");
    Ok(())
}

fn read(file: &Path) -> Result<String> {
    fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}
