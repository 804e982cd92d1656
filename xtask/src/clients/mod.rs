//! The command as other people's programs see it.

pub mod agreement;
pub mod games;
pub mod syzygy;
