//! The libraries' documentation builds without a warning.

use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use super::shell_in;
use crate::workspace::capture;

pub fn check(root: &Path) -> Result<String> {
    let sh = shell_in(root)?;
    // The encoded form wins over RUSTDOCFLAGS and over any configuration file.
    sh.set_var("CARGO_ENCODED_RUSTDOCFLAGS", "-Dwarnings");
    capture(cmd!(
        sh,
        "cargo doc --locked --quiet --no-deps --workspace --lib"
    ))?;
    Ok("no warnings".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::fixture::Workspace;

    #[test]
    fn a_broken_link_fails() {
        let workspace = Workspace::new(&[("tiny", "")]);
        workspace.write("tiny/src/lib.rs", "//! See [`Vec`].");
        check(workspace.root()).unwrap();
        workspace.write("tiny/src/lib.rs", "//! See [`Nowhere`].");
        let error = check(workspace.root()).unwrap_err();
        assert!(error.to_string().contains("unresolved link"), "{error}");
    }
}
