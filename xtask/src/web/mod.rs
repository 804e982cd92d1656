//! The page: its WebAssembly, the site around it, and the checks on both.

pub mod checks;
pub mod commands;
pub mod native;
pub mod node;
pub mod site;
pub mod wasm;
