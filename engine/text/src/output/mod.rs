//! Games as other programs read them, and users' text made safe to show.
//!
//! ```
//! use fourmen_engine::chess::{input::Entry, output::Pgn};
//!
//! let mut pgn = Pgn::new("k7/8/1K6/8/8/8/8/2Q5 w - - 0 61".parse::<Entry>()?.game());
//! pgn.play("c1c8");
//! assert!(pgn.finish("1-0").ends_with("\n61. Qc8# 1-0\n\n"));
//! # Ok::<(), fourmen_engine::chess::input::InputError>(())
//! ```

mod epd;
mod pgn;
mod tags;
mod text;

pub use epd::Epd;
pub use fourmen_rules::quote;
pub use pgn::Pgn;
pub use text::{alternatives, escaped, printable, quoted};
