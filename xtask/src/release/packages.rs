//! What cargo knows about the workspace's packages and their dependencies.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::cmd;

use super::shell_in;
use crate::workspace::capture;

#[derive(Debug, Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub manifest_path: PathBuf,
    /// The registry it comes from; `None` for the workspace's own.
    pub source: Option<String>,
    /// Direct dependencies of every kind, optional ones included.
    pub dependencies: Vec<Dependency>,
}

#[derive(Debug, Deserialize)]
pub struct Dependency {
    pub name: String,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

/// Every package in the lock file.
pub fn all(root: &Path) -> Result<Vec<Package>> {
    let sh = shell_in(root)?;
    let json = capture(cmd!(sh, "cargo metadata --locked --format-version 1"))?;
    let metadata: Metadata = serde_json::from_str(&json).context("reading cargo's metadata")?;
    Ok(metadata.packages)
}

/// The packages whose code `package` links on `target` (a triple, or `all`), itself included.
pub fn linked(root: &Path, package: &str, target: &str) -> Result<Vec<Package>> {
    let sh = shell_in(root)?;
    // Unlike the metadata, the tree has the features of this one package, as a release build does.
    let tree = capture(
        cmd!(
            sh,
            "cargo tree --locked --package {package} --target {target}"
        )
        .args(["--edges", "normal,no-proc-macro", "--prefix", "none"])
        .args(["--color", "never"]),
    )?;
    let names: BTreeSet<(&str, &str)> = tree
        .lines()
        .filter_map(|line| {
            let mut words = line.split(' ');
            Some((words.next()?, words.next()?.strip_prefix('v')?))
        })
        .collect();
    let mut packages = all(root)?;
    packages.retain(|package| names.contains(&(package.name.as_str(), package.version.as_str())));
    // A line that is misread would take its crate out of the licence check.
    ensure!(
        !packages.is_empty() && packages.len() >= names.len(),
        "cannot match `cargo tree` for {package} with cargo's metadata"
    );
    packages.sort_by(|a, b| (&a.name, &a.version).cmp(&(&b.name, &b.version)));
    Ok(packages)
}
