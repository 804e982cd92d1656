//! What ships: the reproducible build, the archive, and the checks on both.

mod archive;
mod binary;
pub mod checks;
pub mod dist;
pub mod files;
#[cfg(test)]
pub mod fixture;
pub mod hook;
mod install;
mod layers;
pub mod licences;
mod packages;
pub mod rebuild;
mod rustdoc;
pub mod toolchain;

use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};
use xshell::Shell;

/// The SHA-256 of `bytes` in lower-case hex.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

fn shell_in(folder: &Path) -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(folder);
    Ok(sh)
}
