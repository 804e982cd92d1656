//! The gate's checks on what ships.

use anyhow::Result;

use super::{binary, dist, install, layers, licences, rustdoc};
use crate::verify::{Check, Context, Outcome, Tier};
use crate::workspace::{root, shell};

pub const RUSTDOC: Check = Check::new(
    "rustdoc",
    Tier::Default,
    "the libraries' documentation builds without a warning",
    |_| rustdoc::check(&root()).map(Outcome::Pass),
);

pub const LAYERS: Check = Check::new(
    "layers",
    Tier::Default,
    "engine and references are strangers, and the engine names no floating-point type",
    |_| layers::check(&root()).map(Outcome::Pass),
);

pub const LICENCES: Check = Check::new(
    "licences",
    Tier::Default,
    "everything that ships has a permissive licence",
    |_| licences::check(&root()).map(Outcome::Pass),
);

pub const REPRODUCIBLE: Check = Check::new(
    "reproducible",
    Tier::Default,
    "two builds from scratch give one binary, which works out of the release archive",
    reproducible,
);

pub const PACKAGE: Check = Check::new(
    "package",
    Tier::Full,
    "the engine and the command build from what `cargo package` makes",
    |_| install::check_packages(&root()).map(Outcome::Pass),
);

pub const INSTALL: Check = Check::new(
    "install",
    Tier::Full,
    "`cargo install --git` gives a binary that solves and probes",
    |_| install::check_install(shell()?).map(Outcome::Pass),
);

fn reproducible(_: &Context) -> Result<Outcome> {
    match binary::pinned_toolchain(&root()) {
        Ok(toolchain) => dist::check(&root(), toolchain).map(Outcome::Pass),
        Err(missing) => Ok(Outcome::Skip(format!("{missing:#}"))),
    }
}
