//! The end of a file that fourmen wrote, which no other reader looks at.

use fourmen_kernel::report::fields::{Fields, padded};
use fourmen_rules::{ByColor, Damage};
use sha2::{Digest, Sha256};

use super::name::Name;
use crate::revision::{FAULTY_REVISIONS, GENERATOR_REVISION};

const MAGIC: [u8; 8] = *b"fourmenS";
const NAME_BYTES: usize = 44;

/// Every Syzygy file ends in a checksum of this many bytes.
pub(super) const CHECKSUM_BYTES: usize = 16;

/// With the checksum.
pub(super) const SEAL_BYTES: usize = 64 + CHECKSUM_BYTES;

#[derive(Clone, Copy)]
pub struct Seal {
    pub name: Name,
    /// In plies to zeroing, by side to move.
    pub longest_wins: ByColor<Option<u16>>,
}

impl Seal {
    /// Ends a file.
    pub(super) fn close(self, mut bytes: Vec<u8>) -> Vec<u8> {
        let [white, black] = self.longest_wins.0.map(|plies| plies.unwrap_or(0).into());
        bytes.extend(MAGIC);
        bytes.extend(
            [GENERATOR_REVISION, white, black]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        bytes.extend(padded::<NAME_BYTES>(&self.name.file()));
        let digest = Sha256::digest(&bytes);
        bytes.extend(&digest[..CHECKSUM_BYTES]);
        bytes
    }

    pub(super) fn starts(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC)
    }

    /// From the last [`SEAL_BYTES`] of a file, if they are a seal.
    pub(super) fn read(tail: &[u8]) -> Option<Result<Seal, Damage>> {
        let mut fields = Fields(tail.strip_prefix(&MAGIC)?);
        let revision = fields.u32()?;
        if FAULTY_REVISIONS.contains(&revision) {
            return Some(Err(Damage::FaultyGenerator(revision)));
        }
        let mut plies = || fields.u32().map(|it| Some(it as u16).filter(|&it| it > 0));
        let longest_wins = ByColor::new(plies()?, plies()?);
        let name = (fields.text::<NAME_BYTES>()).and_then(|name| Name::of(name.as_ref()));
        let seal = name.map(|name| Seal { name, longest_wins });
        Some(seal.ok_or(Damage::Corrupt("seal")))
    }
}

/// Whether a whole file has the checksum that it ends in.
pub(super) fn is_intact(bytes: &[u8]) -> bool {
    (bytes.split_last_chunk::<CHECKSUM_BYTES>())
        .is_some_and(|(rest, checksum)| Sha256::digest(rest).starts_with(checksum))
}
