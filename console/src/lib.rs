//! What the command and the judge share, so that they take the same flags and say the same things.
//!
//! It is no stable interface. The library is `fourmen-engine`.

pub mod cost;
pub mod dataset;
pub mod diagram;
pub mod endings;
pub mod exit;
mod ignored;
pub mod interrupt;
pub mod lookup;
pub mod oracle;
pub mod output;
mod progress;
pub mod resources;
pub mod shell;
pub mod source;
pub mod syzygy;
pub mod terminal;
pub mod words;
