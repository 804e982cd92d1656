//! What cargo knows about the workspace's packages, and where it has built them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, Package};
use xshell::cmd;

use super::tools::{capture, shell_in};

/// The engine, and the crates behind it.
pub const ENGINE: [&str; 8] = [
    "fourmen-engine",
    "fourmen-chomp",
    "fourmen-files",
    "fourmen-kernel",
    "fourmen-machine",
    "fourmen-prover",
    "fourmen-rules",
    "fourmen-text",
];

pub fn metadata(root: &Path) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    command.current_dir(root).other_options(["--locked".into()]);
    Ok(command.exec()?)
}

/// Ours alone. Unlike the whole graph, that needs no crate of another system to be downloaded.
pub fn of_workspace(root: &Path) -> Result<Vec<Package>> {
    Ok(MetadataCommand::new()
        .current_dir(root)
        .no_deps()
        .exec()?
        .packages)
}

/// The packages whose code `packages` link on `target` (a triple, or `all`), themselves included.
pub fn linked(root: &Path, packages: &[&str], target: &str) -> Result<Vec<Package>> {
    let sh = shell_in(root)?;
    let chosen = packages.iter().flat_map(|name| ["--package", name]);
    // Unlike the metadata, the tree has the features of these packages, as a release build does.
    let tree = capture(
        cmd!(sh, "cargo tree --locked {chosen...} --target {target}")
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
    let mut linked = metadata(root)?.packages;
    linked.retain(|package| names.contains(&(&package.name, &package.version.to_string())));
    // A line that is misread would take its crate out of the licence check.
    ensure!(
        !linked.is_empty() && linked.len() >= names.len(),
        "cannot match `cargo tree` for {packages:?} with cargo's metadata"
    );
    linked.sort_by(|a, b| (&a.name, &a.version).cmp(&(&b.name, &b.version)));
    Ok(linked)
}

/// Builds the command and the judge. With the features of the whole workspace, nothing that xtask
/// or the tests have compiled is compiled again.
pub fn built(root: &Path) -> Result<Vec<Artifact>> {
    build(
        root,
        &[
            "build",
            "--workspace",
            "--bin=fourmen",
            "--bin=fourmen-judge",
        ],
    )
}

pub fn built_command(root: &Path) -> Result<PathBuf> {
    program(&built(root)?, "fourmen")
}

/// Runs a cargo command that compiles, and lists what it has made.
pub fn build(root: &Path, command: &[&str]) -> Result<Vec<Artifact>> {
    let sh = shell_in(root)?;
    let messages = capture(cmd!(
        sh,
        "cargo {command...} --quiet --locked --message-format json-render-diagnostics"
    ))?;
    let artifacts =
        Message::parse_stream(messages.as_bytes()).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
            _ => None,
        });
    Ok(artifacts.collect())
}

/// Cargo says where it is: a configuration can move it, and leave an old one in `target/debug`.
pub fn program(built: &[Artifact], name: &str) -> Result<PathBuf> {
    let named = built.iter().filter(|built| built.target.name == name);
    let program = named.filter_map(|built| built.executable.clone()).next();
    Ok(program
        .with_context(|| format!("cargo built no `{name}` command"))?
        .into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::workspace::root;

    /// With one feature more under the engine, the tests would compile it a second time.
    #[test]
    fn xtask_builds_its_crates_with_the_features_that_the_tests_need() {
        let sh = shell_in(&root()).unwrap();
        let crates = |scope: &str, edges: &str| {
            let tree = cmd!(sh, "cargo tree --locked {scope} --edges {edges}");
            let options = ["--prefix=none", "--no-dedupe", "--format={p} {f}"];
            let tree = capture(tree.args(options)).unwrap();
            BTreeSet::from_iter(tree.lines().map(str::to_owned))
        };
        let ours = crates("--package=xtask", "normal,build");
        let theirs = crates("--workspace", "normal,build,dev");
        assert_eq!(Vec::from_iter(ours.difference(&theirs)), [""; 0]);
    }
}
