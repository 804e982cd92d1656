//! The two ways in which cargo delivers fourmen: as published crates, and from a git URL.

use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;
use xshell::{Shell, cmd};

use super::binary;
use crate::support::tools::{capture, shell_in};
use crate::support::{files, packages};

/// The two programs, and what they are built on.
fn published() -> Vec<&'static str> {
    let parts = [
        "fourmen-reference",
        "fourmen-broken-reference",
        "fourmen-console",
    ];
    [&packages::ENGINE[..], &parts, &binary::PROGRAMS].concat()
}

/// Packages what is published, and builds each from its `.crate` file alone.
pub fn check_packages(root: &Path) -> Result<String> {
    // In a copy, because cargo would take a crate of this version from its cache of the last run.
    let copy = tempfile::tempdir()?;
    files::copy_sources(root, copy.path())?;
    let sh = shell_in(copy.path())?;
    sh.set_var("CARGO_TARGET_DIR", copy.path().join("target"));
    let chosen = published().into_iter().flat_map(|name| ["--package", name]);
    capture(cmd!(sh, "cargo package --locked --quiet {chosen...}"))?;
    Ok(format!(
        "{} crates build from their packages",
        published().len()
    ))
}

/// Runs `cargo install --git` on a repository that holds the sources in the shell's folder.
pub fn check_install(sh: Shell) -> Result<String> {
    let (scratch, repository) = (tempfile::tempdir()?, repository_of(&sh.current_dir())?);
    let (prefix, url, programs) = (
        scratch.path().join("prefix"),
        repository.path(),
        binary::PROGRAMS,
    );
    sh.change_dir(url);
    sh.set_var("CARGO_TARGET_DIR", scratch.path().join("target"));
    capture(cmd!(
        sh,
        "cargo install --locked --git file://{url} --root {prefix} {programs...}"
    ))?;
    binary::try_out(&prefix.join("bin")).context("an installed program does not work")?;
    Ok("the installed programs solve, probe and judge".to_owned())
}

/// A git repository whose one commit holds the sources as they are now.
pub fn repository_of(sources: &Path) -> Result<TempDir> {
    let repository = tempfile::tempdir()?;
    files::copy_sources(sources, repository.path())?;
    let sh = shell_in(repository.path())?;
    capture(cmd!(sh, "git init --quiet --template="))?;
    capture(cmd!(sh, "git add --all"))?;
    let author = ["-c", "user.name=xtask", "-c", "user.email=xtask@localhost"];
    capture(cmd!(
        sh,
        "git {author...} commit --quiet --no-verify --no-gpg-sign -m Sources"
    ))?;
    Ok(repository)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::fixture::Workspace;

    fn workspace(main: &str) -> Workspace {
        let workspace = Workspace::new(&Vec::from_iter(
            published().into_iter().map(|name| (name, "")),
        ));
        workspace.write("fourmen/src/main.rs", main);
        workspace.write("fourmen-judge/src/main.rs", "fn main() {}");
        workspace
    }

    #[test]
    fn a_crate_that_reaches_outside_its_folder_is_caught() {
        let workspace = workspace(r#"fn main() { include_str!("../../notes"); }"#);
        workspace.write("notes", "");
        let error = check_packages(workspace.root()).unwrap_err();
        assert!(error.to_string().contains("couldn't read"), "{error}");
    }

    #[test]
    fn an_installed_command_with_a_wrong_answer_is_caught() {
        let workspace = workspace(r#"fn main() { println!("{{\"deepest_plies\": 19}}"); }"#);
        let (sh, home) = (
            shell_in(workspace.root()).unwrap(),
            tempfile::tempdir().unwrap(),
        );
        // Cargo keeps a clone of every repository that it installs from.
        sh.set_var("CARGO_HOME", home.path());
        assert_red(check_install(sh), "gave deepest_plies 19, not 20");
    }
}
