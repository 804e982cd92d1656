//! Chomp with one wrong rule at a time, and a battery of games that tells each from the real thing.
//!
//! ```
//! use fourmen_broken_reference::chomp::{WRONG_RULES, battery};
//! use fourmen_reference::chomp::Correct;
//!
//! let wrong = WRONG_RULES[0].rules;
//! assert!(battery().iter().any(|row| row.fingerprint(wrong) != row.fingerprint(&Correct)));
//! ```

mod battery;
#[cfg(test)]
mod tests;
mod wrong_rules;

pub use battery::{Row, battery};
pub use wrong_rules::{WRONG_RULES, WrongRule};
