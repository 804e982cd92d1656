//! What ships: the reproducible build, the archive, and the checks on both.

pub mod agreement;
pub mod archive;
pub mod binary;
pub mod install;
pub mod licences;
pub mod pinned;
pub mod rebuild;
