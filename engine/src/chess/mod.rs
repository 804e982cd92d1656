//! Chess endings, solved to the exact distance to mate.
