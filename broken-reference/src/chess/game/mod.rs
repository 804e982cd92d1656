//! Castling and repetition with one mistake at a time, each with a question that exposes it.
//!
//! ```
//! use fourmen_broken_reference::chess::game::CONTROLS;
//! use fourmen_reference::chess::game::{Standard, moves};
//!
//! let control = CONTROLS.iter().find(|it| it.name == "castling-out-of-check").unwrap();
//! assert_ne!(moves(control.rules, control.fen)?, moves(&Standard, control.fen)?);
//! # Ok::<(), fourmen_reference::chess::Error>(())
//! ```

mod catalogue;
mod mistakes;
#[cfg(test)]
mod tests;

pub use catalogue::{CONTROLS, Control};
