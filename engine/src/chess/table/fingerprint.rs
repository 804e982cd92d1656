//! The digest of a table's values.

use std::fmt;
use std::io::Write;

use sha2::{Digest, Sha256};

use super::Table;
use super::stream::Stream;
use crate::chess::rules::Color;

/// The SHA-256 digest that identifies a table's values. It displays as lower-case hex.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub [u8; 32]);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(|byte| format!("{byte:02x}")).concat())
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Table {
    /// The digest of the [value stream](Table::write_stream): the SHA-256 of the SHA-256s of its
    /// parts, one for each side to move and square of the white king.
    pub fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.get_or_init(|| self.hash_stream())
    }

    fn hash_stream(&self) -> Fingerprint {
        let stream = Stream::new(self);
        let mut digests = Vec::new();
        self.for_king_groups(&Color::ALL, |kings, turn| {
            let mut hashers = vec![Sha256::new(); kings.len()];
            let hashed =
                stream.write_leaves(turn, kings, &mut |i, bytes| hashers[i].write_all(bytes));
            hashed.expect("hashing cannot fail");
            let leaves = kings.iter().zip(hashers);
            Vec::from_iter(leaves.map(|(&king, hasher)| (turn, king, hasher.finalize())))
        })
        .into_iter()
        .for_each(|leaves| digests.extend(leaves));
        digests.sort();
        let digests = digests.into_iter().map(|(_, _, digest)| digest);
        Fingerprint(
            digests
                .fold(Sha256::new(), Sha256::chain_update)
                .finalize()
                .into(),
        )
    }
}
