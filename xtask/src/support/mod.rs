//! What every command needs, and what knows nothing of the gate or of a game.

#[cfg(test)]
pub mod expect;
pub mod files;
#[cfg(test)]
pub mod fixture;
pub mod installed;
pub mod packages;
pub mod property;
pub mod shard;
pub mod text;
pub mod toolchain;
pub mod tools;
pub mod tsv;
pub mod workspace;
