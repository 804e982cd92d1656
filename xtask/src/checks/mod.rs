//! Every check of the gate, one module each.

mod cargo;
mod snapshots;

use crate::release::checks as release;
use crate::verify::Check;
use crate::web::checks as web;

/// The checks in the order they run: the quickest to find a wrong answer come first.
pub const ALL: &[Check] = &[
    // Chess.

    // Chomp.

    // Both games.
    snapshots::CHECK,
    // The source.
    cargo::FORMAT,
    cargo::CLIPPY,
    cargo::TESTS,
    release::RUSTDOC,
    release::LAYERS,
    web::TYPESCRIPT,
    // What ships.
    release::LICENCES,
    release::REPRODUCIBLE,
    release::PACKAGE,
    release::INSTALL,
    web::REPRODUCIBLE,
    web::SAME_AS_NATIVE,
    web::BROWSER,
];
