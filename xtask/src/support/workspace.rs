//! Where the checkout is.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use xshell::Shell;

use super::tools::shell_in;

/// The root of the checkout.
pub fn root() -> PathBuf {
    // Cargo's run-time value comes first: checkouts may share one target folder.
    let mut folder: PathBuf = env::var_os("CARGO_MANIFEST_DIR")
        .map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    folder.pop();
    folder
}

/// Cargo's target folder.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A shell that starts in the root of the checkout.
pub fn shell() -> Result<Shell> {
    shell_in(&root())
}
