//! Every check of the gate, one module each.

mod cargo;
mod clients;
mod snapshots;

use crate::chomp;
use crate::release::checks as release;
use crate::verify::Check;
use crate::web::checks as web;
use crate::{chess, judge};

/// The checks in the order they run: the quickest to find a wrong answer come first.
pub const ALL: &[Check] = &[
    // Chess.
    chess::BATTERY,
    chess::CONTROLS,
    chess::properties::CHECK,
    chess::properties::packing::EXHAUSTIVE,
    chess::properties::dead::CHECK,
    chess::evidence::PROBES,
    chess::evidence::FINGERPRINTS,
    chess::evidence::COUNTS,
    chess::evidence::SQUARE_BOARD_MATES,
    chess::longest_mates::CHECK,
    chess::gaviota::CHECK,
    chess::audit::CHECK,
    chess::decomposition::SEGMENTS,
    chess::decomposition::THREADS,
    chess::decomposition::KERNELS,
    chess::moves::CHECK,
    chess::sweep::CLASSES,
    chess::sweep::ENDINGS,
    chess::sweep::EVERY_BOARD,
    judge::EXAMPLE,
    // Chomp.
    chomp::BATTERY,
    chomp::CONTROLS,
    chomp::properties::CHECK,
    chomp::published::SMALL,
    chomp::published::LARGE,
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
    clients::CHECK,
    release::LICENCES,
    release::REPRODUCIBLE,
    release::PACKAGE,
    release::INSTALL,
    web::REPRODUCIBLE,
    web::SAME_AS_NATIVE,
    web::BROWSER,
];
