//! Finds a Rust toolchain and asks it what it is.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::workspace::capture;

/// An installed `cargo` and `rustc`, called by path so that no override can swap them.
#[derive(Clone, Debug)]
pub struct Toolchain {
    prefix: PathBuf,
    /// What `rustc -vV` prints.
    version: String,
}

impl Toolchain {
    /// The toolchain whose programs are in `prefix/bin`.
    pub fn at(prefix: &Path) -> Option<Self> {
        let prefix = std::path::absolute(prefix).ok()?;
        let (sh, rustc) = (Shell::new().ok()?, program(&prefix, "rustc"));
        let version = capture(cmd!(sh, "{rustc} -vV")).ok()?;
        let complete = program(&prefix, "cargo").is_file();
        complete.then_some(Self { prefix, version })
    }

    /// The toolchain that rustup has installed under this name. Never downloads one.
    pub fn from_rustup(name: &str) -> Option<Self> {
        let sh = Shell::new().ok()?;
        sh.set_var("RUSTUP_AUTO_INSTALL", "0");
        let rustc = capture(cmd!(sh, "rustup which --toolchain {name} rustc")).ok()?;
        Self::at(Path::new(rustc.trim()).parent()?.parent()?)
    }

    /// The toolchain behind the `rustc` on the search path.
    pub fn active() -> Option<Self> {
        let sh = Shell::new().ok()?;
        let sysroot = capture(cmd!(sh, "rustc --print sysroot")).ok()?;
        Self::at(Path::new(sysroot.trim()))
    }

    /// The version number, such as `1.95.0`.
    pub fn release(&self) -> &str {
        self.field("release: ")
    }

    /// What `rustc -V` prints.
    pub fn description(&self) -> &str {
        self.field("")
    }

    /// The target triple of this machine.
    pub fn host(&self) -> &str {
        self.field("host: ")
    }

    /// Whether the standard library for `target` is installed.
    pub fn has_target(&self, target: &str) -> bool {
        self.prefix.join("lib/rustlib").join(target).is_dir()
    }

    pub(super) fn cargo(&self) -> PathBuf {
        program(&self.prefix, "cargo")
    }

    pub(super) fn rustc(&self) -> PathBuf {
        program(&self.prefix, "rustc")
    }

    /// Where the optional `rust-src` component lives, and the name its files have without it.
    pub(super) fn library_source(&self) -> (PathBuf, String) {
        let installed = self.prefix.join("lib/rustlib/src/rust");
        (installed, format!("/rustc/{}", self.field("commit-hash: ")))
    }

    fn field(&self, label: &str) -> &str {
        let mut lines = self.version.lines();
        lines
            .find_map(|line| line.strip_prefix(label))
            .unwrap_or_default()
    }
}

/// The version that `rust-toolchain.toml` pins.
pub fn pinned_release(root: &Path) -> Result<String> {
    let path = root.join("rust-toolchain.toml");
    let text = fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
    text.lines()
        .find_map(|line| line.strip_prefix("channel")?.split('"').nth(1))
        .map(str::to_owned)
        .with_context(|| format!("{} names no channel", path.display()))
}

fn program(prefix: &Path, name: &str) -> PathBuf {
    prefix.join("bin").join(format!("{name}{EXE_SUFFIX}"))
}
