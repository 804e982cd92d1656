//! Directmates and helpmates with up to 32 men, by trying every line and remembering none.
//!
//! A FEN gives its own board, and its castling and en passant rights are taken as stated. Only mate
//! and stalemate end a line: not the fifty-move rule, repetition or a lack of material. Moves are
//! written as in [`GameMove::uci`](super::game::GameMove::uci), and every list is sorted.
//!
//! ```
//! use fourmen_reference::chess::problem;
//!
//! let keys = problem::keys("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2)?;
//! assert_eq!(keys, [("a1a6".to_string(), 2)]);
//! # Ok::<(), fourmen_reference::chess::Error>(())
//! ```

mod direct;
mod help;
mod node;
#[cfg(test)]
mod tests;

pub use direct::{keys, play};
pub use help::helpmates;
