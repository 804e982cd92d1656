//! All of a table file that comes before the compressed values.

use std::io::{self, Read};
use std::ops::Range;

use sha2::{Digest, Sha256};

use super::chunk::{self, Checksum};
use crate::chess::error::Damage;
use crate::chess::format::fields::{Fields, padded};
use crate::chess::layout::{Address, DeepCells};
use crate::chess::rules::{ByColor, Color, Material, Square, TableKey};
use crate::chess::table::Fingerprint;

const MAGIC: [u8; 8] = *b"fourmenT";
const VERSION: u32 = 1;

/// Goes up with any change to the solver that could alter a value.
const GENERATOR_REVISION: u32 = 1;
/// Revisions found to give wrong values. No release has made revision 0.
const FAULTY_REVISIONS: [u32; 1] = [0];

const FIXED_BYTES: usize = 128;
const MATERIAL_BYTES: usize = 40;
const CHUNK_ENTRY_BYTES: u64 = 12;
const DEEP_ENTRY_BYTES: u64 = 9;
const DIGEST_BYTES: u64 = 32;

/// What a file says of its table as a whole.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub key: TableKey,
    pub fingerprint: Fingerprint,
    /// In plies, by side to move.
    pub longest_wins: ByColor<Option<u16>>,
}

pub(super) struct Header {
    pub summary: Summary,
    /// For each side to move.
    pub blocks: usize,
    /// The stored length and checksum of each chunk, White to move first.
    pub chunks: Vec<(u32, Checksum)>,
    pub deep: DeepCells,
}

impl Header {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Summary {
            key,
            fingerprint,
            longest_wins,
        } = self.summary;
        let [white, black] = longest_wins.0.map(|plies| plies.unwrap_or(0).into());
        let (width, height) = (key.board.width().into(), key.board.height().into());
        let mut bytes = [
            &MAGIC[..],
            [VERSION, GENERATOR_REVISION, width, height, white, black]
                .map(u32::to_le_bytes)
                .as_flattened(),
            &padded::<MATERIAL_BYTES>(&key.material.to_string()),
            &fingerprint.0,
            [self.blocks, self.chunks.len(), self.deep.len()]
                .map(|count| (count as u64).to_le_bytes())
                .as_flattened(),
        ]
        .concat();
        for (length, checksum) in &self.chunks {
            bytes.extend(length.to_le_bytes().iter().chain(checksum));
        }
        for (&Address { turn, block, kings }, plies) in &self.deep {
            bytes.extend((block as u32).to_le_bytes());
            bytes.extend([turn as u8, kings[0].index() as u8, kings[1].index() as u8]);
            bytes.extend(plies.to_le_bytes());
        }
        let digest = Sha256::digest(&bytes);
        bytes.extend(digest);
        bytes
    }

    /// Reads and checks the header of a file of `file_bytes` bytes.
    pub fn read(mut file: impl Read, file_bytes: u64) -> io::Result<Result<Header, Damage>> {
        let mut bytes = Vec::new();
        file.by_ref()
            .take(FIXED_BYTES as u64)
            .read_to_end(&mut bytes)?;
        let length = match stated_length(&bytes) {
            Ok(length) if length <= file_bytes => length,
            Ok(_) => return Ok(Err(Damage::Truncated)),
            Err(damage) => return Ok(Err(damage)),
        };
        file.take(length - FIXED_BYTES as u64)
            .read_to_end(&mut bytes)?;
        Ok(verify(&bytes).and_then(|header| {
            match header.extents().last().map_or(length, |last| last.end) {
                end if end > file_bytes => Err(Damage::Truncated),
                end if end < file_bytes => Err(Damage::Corrupt("length")),
                _ => Ok(header),
            }
        }))
    }

    /// Where each chunk lies in the file.
    pub fn extents(&self) -> impl Iterator<Item = Range<u64>> {
        let first = header_length(self.chunks.len() as u64, self.deep.len() as u64);
        self.chunks.iter().scan(first, |next, &(length, _)| {
            let start = std::mem::replace(next, *next + u64::from(length));
            Some(start..*next)
        })
    }
}

pub(super) fn header_length(chunks: u64, deep: u64) -> u64 {
    let lists = [
        chunks.saturating_mul(CHUNK_ENTRY_BYTES),
        deep.saturating_mul(DEEP_ENTRY_BYTES),
    ];
    lists
        .into_iter()
        .fold(FIXED_BYTES as u64 + DIGEST_BYTES, u64::saturating_add)
}

/// Checks the magic number and the version, which every version has in the same place.
fn stated_length(fixed: &[u8]) -> Result<u64, Damage> {
    if fixed.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(Damage::NotATable);
    }
    let from = |offset: usize| Fields(fixed.get(offset..).unwrap_or_default());
    match from(MAGIC.len()).u32().ok_or(Damage::Truncated)? {
        VERSION => {}
        0 => return Err(Damage::Corrupt("header")),
        newer => return Err(Damage::NewerVersion(newer)),
    }
    let mut counts = from(FIXED_BYTES - 16);
    let (chunks, deep) = counts.u64().zip(counts.u64()).ok_or(Damage::Truncated)?;
    Ok(header_length(chunks, deep))
}

fn verify(bytes: &[u8]) -> Result<Header, Damage> {
    let (body, digest) = bytes.split_last_chunk::<32>().ok_or(Damage::Truncated)?;
    let intact = Sha256::digest(body)[..] == digest[..];
    match intact.then(|| parse(Fields(body))).flatten() {
        None => Err(Damage::Corrupt("header")),
        Some((revision, _)) if FAULTY_REVISIONS.contains(&revision) => {
            Err(Damage::FaultyGenerator(revision))
        }
        Some((_, header)) => Ok(header),
    }
}

/// The generator revision and the rest.
fn parse(mut fields: Fields) -> Option<(u32, Header)> {
    let (_magic, _version, revision) = (fields.bytes::<8>()?, fields.u32()?, fields.u32()?);
    let board = fields.board()?;
    let longest_wins = [fields.u32()?, fields.u32()?].map(|plies| plies.try_into().ok());
    let longest_wins = longest_wins.map(|plies| plies.filter(|&plies| plies > 0));
    let material: Material = fields.text::<MATERIAL_BYTES>()?.parse().ok()?;
    let fingerprint = Fingerprint(fields.bytes()?);
    let (blocks, chunks, deep) = (fields.u64()?.try_into().ok()?, fields.u64()?, fields.u64()?);
    let chunks: Vec<_> = (0..chunks)
        .map(|_| Some((fields.u32()?, fields.bytes()?)))
        .collect::<Option<_>>()?;
    let mut deep_cell = || {
        let (block, [turn, white, black]) = (fields.u32()? as usize, fields.bytes()?);
        let kings = [white, black].map(|square| Square::from_index(square.into()));
        let cell = Address {
            turn: *Color::ALL.get(usize::from(turn))?,
            block,
            kings,
        };
        Some((cell, u16::from_le_bytes(fields.bytes()?)))
    };
    let deep = (0..deep).map(|_| deep_cell()).collect::<Option<_>>()?;
    let header = Header {
        summary: Summary {
            key: TableKey::dtm(material, board),
            fingerprint,
            longest_wins: ByColor(longest_wins),
        },
        blocks,
        chunks,
        deep,
    };
    (header.chunks.len() == 2 * blocks.div_ceil(chunk::BLOCKS)).then_some((revision, header))
}
