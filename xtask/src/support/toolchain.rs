//! Finds a Rust toolchain and asks it what it is.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::tools::{capture, missing};
use super::workspace::root;

/// The version that builds for targets other than this machine's.
const CROSS_PIN: &str = include_str!("../../../ci/wasm-toolchain.txt").trim_ascii();
const CROSS_OVERRIDE: &str = "FOURMEN_WASM_TOOLCHAIN";

/// An installed `cargo` and `rustc`, called by path so that no override can swap them.
#[derive(Clone, Debug)]
pub struct Toolchain {
    prefix: PathBuf,
    /// What `rustc -vV` prints.
    version: String,
}

impl Toolchain {
    /// The toolchain that `rust-toolchain.toml` pins.
    pub fn pinned(root: &Path) -> Result<Self> {
        let pin = pinned_release(root)?;
        Self::from_rustup(&pin)
            .or_else(Self::active)
            .filter(|toolchain| toolchain.release() == pin)
            .ok_or_else(|| {
                missing(format!(
                    "Rust {pin} is not installed; run `rustup toolchain install {pin}`"
                ))
            })
    }

    /// The pinned toolchain for another `target`, and who packaged it: two packagings of one
    /// version need not give equal bytes.
    pub fn for_target(target: &str) -> Result<(Self, &'static str)> {
        let origin = |prefix: &Path| match prefix.join("conda-meta").is_dir() {
            true => "conda-forge",
            false => "a folder of the builder's choosing",
        };
        let chosen = env::var_os(CROSS_OVERRIDE).map(PathBuf::from);
        let places = chosen.into_iter().chain([root().join("target/tools/wasm")]);
        places
            .filter_map(|prefix| Some((Self::at(&prefix)?, origin(&prefix))))
            .chain(Self::from_rustup(CROSS_PIN).map(|toolchain| (toolchain, "rustup")))
            .find(|(it, _)| it.release() == CROSS_PIN && it.prefix.join("lib/rustlib").join(target).is_dir())
            .ok_or_else(|| {
                missing(format!(
                    "Rust {CROSS_PIN} with {target} is not installed: run `rustup toolchain install \
                     {CROSS_PIN} --profile minimal --target {target}` or ci/setup.sh, or set {CROSS_OVERRIDE}"
                ))
            })
    }

    /// The toolchain whose programs are in `prefix/bin`.
    fn at(prefix: &Path) -> Option<Self> {
        let prefix = std::path::absolute(prefix).ok()?;
        let (sh, rustc) = (Shell::new().ok()?, program(&prefix, "rustc"));
        let version = capture(cmd!(sh, "{rustc} -vV")).ok()?;
        let complete = program(&prefix, "cargo").is_file();
        complete.then_some(Self { prefix, version })
    }

    /// The toolchain that rustup has installed under this name. Never downloads one.
    fn from_rustup(name: &str) -> Option<Self> {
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
    fn release(&self) -> &str {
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

    pub fn cargo(&self) -> PathBuf {
        program(&self.prefix, "cargo")
    }

    pub fn rustc(&self) -> PathBuf {
        program(&self.prefix, "rustc")
    }

    /// Where the optional `rust-src` component lives, and the name its files have without it.
    pub fn library_source(&self) -> (PathBuf, String) {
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
fn pinned_release(root: &Path) -> Result<String> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::fixture::Workspace;

    #[test]
    fn a_missing_toolchain_comes_with_its_remedy() {
        let workspace = Workspace::new(&[("tiny", "")]);
        workspace.write("rust-toolchain.toml", "[toolchain]\nchannel = \"1.1.0\"");
        assert_red(
            Toolchain::pinned(workspace.root()),
            "rustup toolchain install 1.1.0",
        );
    }
}
