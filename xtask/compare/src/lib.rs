//! The chess engine beside the reference, position by position.
//!
//! These loops see tens of millions of positions in a run of the gate. They are a package of their
//! own so that they can be optimised while xtask, which is far larger, is not. For the same reason
//! no public function that loops is generic: it would be compiled with its caller.

pub mod ending;
pub mod facts;
pub mod games;
pub mod mismatch;
pub mod moves;
pub mod packing;
pub mod positions;
pub mod problems;
pub mod proofs;
pub mod semantic;
pub mod solvers;
pub mod statistics;
pub mod stream;
pub mod syzygy;
pub mod zeroing;
