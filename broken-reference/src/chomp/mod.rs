//! Chomp and its variants.
