//! Throwaway workspaces and programs, in which tests plant what the checks must catch.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use xshell::cmd;

use super::tools::{capture, shell_in};

pub struct Workspace(TempDir);

impl Workspace {
    /// Empty libraries, each given as its name and the rest of its `[package]` table onwards.
    pub fn new(packages: &[(&str, &str)]) -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        let names: Vec<&str> = packages.iter().map(|(name, _)| *name).collect();
        let members = format!("[workspace]\nresolver = '3'\nmembers = {names:?}");
        workspace.write("Cargo.toml", &members);
        for (name, rest) in packages {
            let manifest =
                format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2024'\n{rest}");
            workspace.write(&format!("{name}/Cargo.toml"), &manifest);
            workspace.write(&format!("{name}/src/lib.rs"), "");
        }
        let sh = shell_in(workspace.root()).unwrap();
        capture(cmd!(sh, "cargo generate-lockfile --offline")).unwrap();
        workspace
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.root().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

/// A shell script that stands in for a program, and is deleted with this.
#[cfg(unix)]
pub struct Script(TempDir);

#[cfg(unix)]
impl Script {
    pub fn new(body: &str) -> Self {
        let script = Self(tempfile::tempdir().unwrap());
        let sh = shell_in(script.0.path()).unwrap();
        // Written by a child, since a file that this process holds open cannot be run.
        let install = cmd!(sh, "sh -c 'cat > script && chmod +x script'");
        capture(install.stdin(format!("#!/bin/sh\n{body}\n"))).unwrap();
        script
    }

    pub fn path(&self) -> std::path::PathBuf {
        self.0.path().join("script")
    }
}
