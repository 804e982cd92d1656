//! Cargo's own checks of the workspace.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::support::toolchain::Toolchain;
use crate::support::tools::{capture, missing, shell_in, succeeds};

const OTHER_SYSTEMS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];

pub fn format(root: &Path) -> Result<String> {
    let sh = shell_with(root, "fmt", "rustfmt")?;
    capture(cmd!(sh, "cargo fmt --all --check"))?;
    Ok("nothing to reformat".into())
}

pub fn clippy(root: &Path) -> Result<String> {
    let sh = shell_with(root, "clippy", "clippy")?;
    capture(cmd!(
        sh,
        "cargo clippy --quiet --workspace --all-targets --locked -- -D warnings"
    ))?;
    Ok("no warnings".into())
}

pub fn rustdoc(root: &Path) -> Result<String> {
    let sh = shell_in(root)?;
    // The encoded form wins over RUSTDOCFLAGS and over any configuration file.
    sh.set_var("CARGO_ENCODED_RUSTDOCFLAGS", "-Dwarnings");
    capture(cmd!(
        sh,
        "cargo doc --locked --quiet --no-deps --workspace --lib"
    ))?;
    Ok("no warnings".into())
}

pub fn other_systems(root: &Path) -> Result<String> {
    let sh = shell_in(root)?;
    for target in OTHER_SYSTEMS {
        let (toolchain, _) = Toolchain::for_target(target)?;
        let cargo = toolchain.cargo();
        // Nothing is linked, so cargo is told to take zstd's C library as built.
        let without_c = format!("target.{target}.zstd.rustc-link-lib = []");
        let check = cmd!(
            sh,
            "{cargo} check --quiet --workspace --all-targets --locked"
        );
        capture(
            check
                .args(["--target", target, "--config", &without_c])
                .env("RUSTC", toolchain.rustc()),
        )?;
    }
    Ok(OTHER_SYSTEMS.join(" and "))
}

fn shell_with(root: &Path, subcommand: &str, component: &str) -> Result<Shell> {
    let sh = shell_in(root)?;
    let advice = format!("{component} is not installed: run `rustup component add {component}`");
    let is_there = succeeds(cmd!(sh, "cargo {subcommand} --version"));
    is_there.then_some(sh).ok_or_else(|| missing(advice))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red_or_skipped;
    use crate::support::fixture::Workspace;

    type Check = fn(&Path) -> Result<String>;

    #[track_caller]
    fn assert_red_on(check: Check, source: &str, complaint: &str) {
        let workspace = Workspace::new(&[("planted", "")]);
        workspace.write("planted/src/lib.rs", source);
        assert_red_or_skipped(check(workspace.root()), complaint);
    }

    #[test]
    fn a_broken_link_is_red() {
        assert_red_on(rustdoc, "//! See [`Nowhere`].", "unresolved link");
    }

    #[test]
    #[ignore = "needs rustfmt and clippy"]
    fn bad_format_and_a_lint_are_red() {
        assert_red_on(format, "pub fn  one( ) { }", "pub fn one() {}");
        assert_red_on(
            clippy,
            "pub fn one() -> u8 { return 1; }",
            "unneeded `return`",
        );
    }

    #[test]
    #[ignore = "needs the other systems' standard libraries"]
    fn code_for_one_system_is_red() {
        assert_red_on(
            other_systems,
            "pub use std::os::linux;",
            "aarch64-apple-darwin",
        );
        assert_red_on(
            other_systems,
            "pub use std::os::unix;",
            "x86_64-pc-windows-msvc",
        );
    }
}
