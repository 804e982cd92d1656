//! All of a table file that comes before the compressed values.

use std::cmp::Ordering;
use std::io::{self, Read};
use std::ops::Range;

use fourmen_kernel::layout::{Address, DeepCells};
use fourmen_kernel::report::fields::{Fields, padded};
use fourmen_kernel::table::Fingerprint;
use fourmen_rules::{ByColor, Color, Damage, Material, Metric, Rule, Square, TableKey};
use sha2::{Digest, Sha256};

use super::chunk::{self, Checksum};
use crate::revision::{FAULTY_REVISIONS, GENERATOR_REVISION};

const MAGIC: [u8; 8] = *b"fourmenT";

const FIXED_BYTES: usize = 128;
const MATERIAL_BYTES: usize = 40;
const CHUNK_ENTRY_BYTES: u64 = 12;
const DEEP_ENTRY_BYTES: u64 = 9;
const DIGEST_BYTES: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    /// Distances to mate only. The header lists the deep cells.
    One = 1,
    /// Either metric. Each chunk holds the codes of its own deep cells.
    Two = 2,
}

/// How the chunks are laid out and compressed. A later release may add others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coding {
    /// The only one of version 1.
    First = 1,
    Second = 2,
}

impl Version {
    const ALL: [Version; 2] = [Version::One, Version::Two];
}

/// What a file says of its table as a whole.
#[derive(Clone, Copy)]
pub struct Summary {
    pub key: TableKey,
    pub fingerprint: Fingerprint,
    /// In plies, by side to move.
    pub longest_wins: ByColor<Option<u16>>,
}

pub(super) struct Header {
    pub coding: Coding,
    pub summary: Summary,
    /// For each side to move.
    pub blocks: usize,
    /// The stored length and checksum of each chunk, in the order of the file.
    pub chunks: Vec<(u32, Checksum)>,
    /// Empty from version 2 on.
    pub deep: DeepCells,
}

impl Header {
    /// For a new file, with room for so many `chunks`.
    pub fn new(summary: Summary, blocks: usize, chunks: usize) -> Header {
        Header {
            coding: Coding::Second,
            summary,
            blocks,
            chunks: vec![Default::default(); chunks],
            deep: DeepCells::default(),
        }
    }

    /// In version 2.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Summary {
            key,
            fingerprint,
            longest_wins,
        } = self.summary;
        let [white, black] = longest_wins.0.map(|plies| plies.unwrap_or(0).into());
        let (width, height) = (key.board.width().into(), key.board.height().into());
        let rule = key.metric.rule().map_or(0, Rule::plies);
        let last_fields = [u16::from(rule > 0), rule, self.coding as u16, 0];
        let version = Version::Two as u32;
        let numbers = [version, GENERATOR_REVISION, width, height, white, black];
        let counts = [self.blocks as u64, self.chunks.len() as u64];
        let mut bytes = [
            &MAGIC[..],
            numbers.map(u32::to_le_bytes).as_flattened(),
            &padded::<MATERIAL_BYTES>(&key.material.to_string()),
            &fingerprint.0,
            counts.map(u64::to_le_bytes).as_flattened(),
            last_fields.map(u16::to_le_bytes).as_flattened(),
        ]
        .concat();
        for (length, checksum) in &self.chunks {
            bytes.extend(length.to_le_bytes().iter().chain(checksum));
        }
        let digest = Sha256::digest(&bytes);
        bytes.extend(digest);
        bytes
    }

    /// Reads and checks the header of a file of `file_bytes` bytes.
    pub fn read(mut file: impl Read, file_bytes: u64) -> io::Result<Result<Header, Damage>> {
        let mut bytes = Vec::new();
        (file.by_ref().take(FIXED_BYTES as u64)).read_to_end(&mut bytes)?;
        let stated = match stated_version(&bytes) {
            Ok(stated) => stated,
            Err(damage) => return Ok(Err(damage)),
        };
        let mut read_as = |version: Version| {
            bytes[MAGIC.len()..][..4].copy_from_slice(&(version as u32).to_le_bytes());
            let Some(length) = stated_length(&bytes, version).filter(|&it| it <= file_bytes) else {
                return io::Result::Ok(Err(Damage::Truncated));
            };
            let missing = length.saturating_sub(bytes.len() as u64);
            file.by_ref().take(missing).read_to_end(&mut bytes)?;
            let header = bytes.get(..length as usize).ok_or(Damage::Truncated);
            Ok(header.and_then(|header| verify(header, version)))
        };
        let is_near = |version: &Version| (*version as u32 ^ stated).count_ones() == 1;
        let Some(version) = Version::ALL.into_iter().find(|&it| it as u32 == stated) else {
            // The checksum tells a flipped bit from a later release's file.
            for version in Version::ALL.into_iter().filter(is_near) {
                if read_as(version)?.is_ok() {
                    return Ok(Err(Damage::Corrupt("header")));
                }
            }
            return Ok(Err(Damage::NewerVersion(stated)));
        };
        Ok(read_as(version)?.and_then(|header| {
            let end = header.extents().last().map_or(header.length(), |it| it.end);
            match file_bytes.cmp(&end) {
                Ordering::Less => Err(Damage::Truncated),
                Ordering::Greater => Err(Damage::Corrupt("length")),
                Ordering::Equal => Ok(header),
            }
        }))
    }

    pub fn length(&self) -> u64 {
        header_length(self.chunks.len() as u64, self.deep.iter().count() as u64)
    }

    /// Where each chunk lies in the file.
    pub fn extents(&self) -> impl Iterator<Item = Range<u64>> {
        self.chunks
            .iter()
            .scan(self.length(), |next, &(length, _)| {
                let start = std::mem::replace(next, *next + u64::from(length));
                Some(start..*next)
            })
    }
}

fn header_length(chunks: u64, deep: u64) -> u64 {
    let lists = [
        chunks.saturating_mul(CHUNK_ENTRY_BYTES),
        deep.saturating_mul(DEEP_ENTRY_BYTES),
    ];
    lists
        .into_iter()
        .fold(FIXED_BYTES as u64 + DIGEST_BYTES, u64::saturating_add)
}

/// The magic number and the version are in the same place in every version.
fn stated_version(fixed: &[u8]) -> Result<u32, Damage> {
    if fixed.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(Damage::NotATable);
    }
    let mut fields = Fields(fixed.get(MAGIC.len()..).unwrap_or_default());
    match fields.u32().ok_or(Damage::Truncated)? {
        0 => Err(Damage::Corrupt("header")),
        version => Ok(version),
    }
}

fn stated_length(bytes: &[u8], version: Version) -> Option<u64> {
    let mut counts = Fields(bytes.get(FIXED_BYTES - 16..)?);
    let (chunks, last_field) = (counts.u64()?, counts.u64()?);
    let deep = if version == Version::One {
        last_field
    } else {
        0
    };
    Some(header_length(chunks, deep))
}

fn verify(bytes: &[u8], version: Version) -> Result<Header, Damage> {
    let (body, digest) = bytes.split_last_chunk::<32>().ok_or(Damage::Truncated)?;
    let intact = Sha256::digest(body)[..] == digest[..];
    let header = intact.then(|| parse(Fields(body), version)).flatten();
    header.unwrap_or(Err(Damage::Corrupt("header")))
}

/// `None` if the fields make no sense.
fn parse(mut fields: Fields, version: Version) -> Option<Result<Header, Damage>> {
    let (_magic, _version, revision) = (fields.bytes::<8>()?, fields.u32()?, fields.u32()?);
    let board = fields.board()?;
    let longest_wins = [fields.u32()?, fields.u32()?].map(|plies| plies.try_into().ok());
    let longest_wins = longest_wins.map(|plies| plies.filter(|&plies| plies > 0));
    let material: Material = fields.text::<MATERIAL_BYTES>()?.parse().ok()?;
    let fingerprint = Fingerprint(fields.bytes()?);
    let (blocks, chunks) = (fields.u64()?.try_into().ok()?, fields.u64()?);
    let (metric, coding, deep) = match version {
        Version::One => (Metric::Dtm, Coding::First, fields.u64()?),
        Version::Two => {
            let (metric, rule, coding) = (fields.u16()?, fields.u16()?, fields.u16()?);
            let spare = fields.u16()?;
            let coding = match coding {
                0 => return None,
                1 => Coding::First,
                2 => Coding::Second,
                newer => return Some(Err(Damage::NewerCoding(newer))),
            };
            match (metric, rule, spare) {
                (0, 0, 0) => (Metric::Dtm, coding, 0),
                (1, rule, 0) => (Metric::Dtz(Rule::new(rule).ok()?), coding, 0),
                _ => return None,
            }
        }
    };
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
        // The file has the plies, and a code is 2 more.
        Some((cell, fields.u16()?.checked_add(2)?))
    };
    let deep = (0..deep).map(|_| deep_cell()).collect::<Option<_>>()?;
    let header = Header {
        coding,
        summary: Summary {
            key: TableKey::new(material, board, metric),
            fingerprint,
            longest_wins: ByColor(longest_wins),
        },
        blocks,
        chunks,
        deep,
    };
    if FAULTY_REVISIONS.contains(&revision) {
        return Some(Err(Damage::FaultyGenerator(revision)));
    }
    // Only the index tells how many chunks of whole rows there are.
    let (pairs, full) = (header.chunks.len() / 2, blocks.div_ceil(chunk::BLOCKS));
    let is_possible = pairs == full || coding == Coding::Second && pairs > full;
    is_possible.then_some(Ok(header))
}
