//! Which generator made a file, so that files of one that proves wrong can be refused.

/// Goes up with any change to the solver that could alter a value.
pub(super) const GENERATOR_REVISION: u32 = 1;

/// Revisions found to give wrong values. No release has made revision 0.
pub(super) const FAULTY_REVISIONS: [u32; 1] = [0];
