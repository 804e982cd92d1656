//! The released `fourmen` binary: how it is built, and what shows that a copy of it works.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use xshell::cmd;

use super::shell_in;
use crate::workspace::capture;

use super::rebuild::Recipe;
use super::toolchain::{Toolchain, pinned_release};

pub fn file_name() -> String {
    format!("fourmen{EXE_SUFFIX}")
}

/// The toolchain that `rust-toolchain.toml` pins; the error says how to get it.
pub fn pinned_toolchain(root: &Path) -> Result<Toolchain> {
    let pin = pinned_release(root)?;
    Toolchain::from_rustup(&pin)
        .or_else(Toolchain::active)
        .filter(|toolchain| toolchain.release() == pin)
        .ok_or_else(|| anyhow!("Rust {pin} is not installed; run `rustup toolchain install {pin}`"))
}

pub fn recipe(root: &Path, toolchain: Toolchain) -> Recipe {
    Recipe {
        source: root.to_owned(),
        package: "fourmen".to_owned(),
        profile: "release".to_owned(),
        target: toolchain.host().to_owned(),
        rustflags: Vec::new(),
        artifact: file_name(),
        toolchain,
    }
}

/// Has `binary` solve and probe in an empty folder, with nothing of the checkout at hand.
pub fn try_out(binary: &Path) -> Result<()> {
    // KQvK's longest mate is the well-known ten moves, after one by the defender.
    expect(binary, &["solve", "KQK"], "deepest_plies", 20)?;
    expect(
        binary,
        &["probe", "k7/8/1K6/8/8/8/8/7R w - - 0 1"],
        "dtm",
        1,
    )
}

fn expect(binary: &Path, args: &[&str], field: &str, expected: i64) -> Result<()> {
    let elsewhere = tempfile::tempdir()?;
    let sh = shell_in(elsewhere.path())?;
    sh.set_var("FOURMEN_DIR", elsewhere.path());
    let json = capture(cmd!(sh, "{binary} {args...} --json"))?;
    let answer: Value = serde_json::from_str(&json)
        .with_context(|| format!("`fourmen {}` printed no JSON", args.join(" ")))?;
    ensure!(
        answer[field] == expected,
        "`fourmen {}` gave {field} {}, not {expected}",
        args.join(" "),
        answer[field]
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::fixture::Workspace;

    #[test]
    fn a_missing_toolchain_comes_with_its_remedy() {
        let workspace = Workspace::new(&[("tiny", "")]);
        workspace.write("rust-toolchain.toml", "[toolchain]\nchannel = \"1.1.0\"");
        let error = pinned_toolchain(workspace.root()).unwrap_err().to_string();
        assert!(error.contains("rustup toolchain install 1.1.0"), "{error}");
    }

    #[test]
    fn another_program_does_not_pass_for_fourmen() {
        let error = try_out(Path::new("echo")).unwrap_err().to_string();
        assert_eq!(error, "`fourmen solve KQK` printed no JSON");
    }
}
