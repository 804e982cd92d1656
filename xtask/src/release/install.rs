//! The two ways in which cargo delivers fourmen: as published crates, and from a git URL.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::binary;
use crate::support::files;
use crate::support::tools::{capture, shell_in};

/// Packages the engine and the command, and builds each from its `.crate` file alone.
pub fn check_packages(root: &Path) -> Result<String> {
    // In a copy, because cargo would take a crate of this version from its cache of the last run.
    let copy = tempfile::tempdir()?;
    files::copy_sources(root, copy.path())?;
    let sh = shell_in(copy.path())?;
    sh.set_var("CARGO_TARGET_DIR", copy.path().join("target"));
    capture(cmd!(
        sh,
        "cargo package --locked --quiet -p fourmen-engine -p fourmen"
    ))?;
    Ok("fourmen-engine and fourmen build from their packages".to_owned())
}

/// Runs `cargo install --git` on a repository that holds the sources in the shell's folder.
pub fn check_install(sh: Shell) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let (repository, prefix) = (scratch.path().join("git"), scratch.path().join("prefix"));
    files::copy_sources(&sh.current_dir(), &repository)?;
    sh.change_dir(&repository);
    capture(cmd!(sh, "git init --quiet --template="))?;
    capture(cmd!(sh, "git add --all"))?;
    let author = ["-c", "user.name=xtask", "-c", "user.email=xtask@localhost"];
    capture(cmd!(
        sh,
        "git {author...} commit --quiet --no-verify --no-gpg-sign -m Sources"
    ))?;
    sh.set_var("CARGO_TARGET_DIR", scratch.path().join("target"));
    capture(cmd!(
        sh,
        "cargo install --locked --git file://{repository} --root {prefix} fourmen"
    ))?;
    binary::try_out(&prefix.join("bin").join(binary::file_name()))
        .context("the installed binary does not work")?;
    Ok("the installed binary solves and probes".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::fixture::Workspace;

    fn workspace(main: &str) -> Workspace {
        let workspace = Workspace::new(&[("fourmen-engine", ""), ("fourmen", "")]);
        workspace.write("fourmen/src/main.rs", main);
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
