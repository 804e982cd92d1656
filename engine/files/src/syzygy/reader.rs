//! A file from any writer, mapped into memory: whose it is, whether it is sound, and what it stores.

use std::fs::{self, File};
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use fourmen_kernel::layout::Executor;
use fourmen_rules::{Color, Damage, Error, Piece, Position, Wdl};
use memmap2::Mmap;

use super::checksum::checksum;
use super::coding::{Decoder, Parts, Spot};
use super::container::{FOR_BLACK, IN_PLIES, MAPPED, Placed, WIDE, name_of, read_head};
use super::locator::View;
use super::name::{Name, SyzygyKind, is_symmetric};
use super::seal::{CHECKSUM_BYTES, SEAL_BYTES, Seal, is_intact};
use crate::{cannot, damaged};

pub struct Reader {
    path: PathBuf,
    name: Name,
    seal: Option<Seal>,
    bytes: Mmap,
    pub(super) sections: Vec<Section>,
    sides: usize,
    is_symmetric: bool,
    leading_pawn: Option<Piece>,
}

pub(super) struct Section {
    pub placed: Placed,
    /// Made at first use, since most sections of a large set are never asked.
    decoder: OnceLock<Option<Decoder>>,
}

/// A result in a file, which is better read after some other work. A capture may be better than it.
pub struct Stored<'a> {
    reader: &'a Reader,
    spot: Spot<'a>,
}

impl Stored<'_> {
    #[inline(always)]
    pub fn read(self) -> Result<Wdl, Error> {
        let result = self
            .spot
            .value()
            .and_then(|it| Wdl::ALL.get(usize::from(it)));
        result.copied().ok_or_else(|| self.reader.corrupt())
    }
}

impl Reader {
    /// Checks the head of a file, its name and its length, and reads nothing else.
    pub fn open(path: &Path) -> Result<Reader, Error> {
        let bytes = map(path).map_err(cannot("read", path))?;
        let (name, seal, sections) =
            recognise(path, &bytes).map_err(|damage| damaged(path, damage))?;
        let section = |placed| Section {
            placed,
            decoder: OnceLock::new(),
        };
        Ok(Reader {
            path: path.to_owned(),
            name,
            seal,
            bytes,
            sides: name.sides(),
            is_symmetric: is_symmetric(name.material),
            leading_pawn: sections[0].locator.leading_pawn(),
            sections: sections.into_iter().map(section).collect(),
        })
    }

    pub fn name(&self) -> Name {
        self.name
    }

    /// `None` if another program wrote it.
    pub fn seal(&self) -> Option<Seal> {
        self.seal
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Tells the system not to read ahead.
    pub fn for_scattered_reads(self) -> Reader {
        #[cfg(unix)]
        drop(self.bytes.advise(memmap2::Advice::Random));
        self
    }

    /// Compares the checksum, which reads the whole file.
    pub fn verify(&self, executor: &Executor) -> Result<(), Error> {
        let (rest, stated) = self.bytes.split_at(self.bytes.len() - CHECKSUM_BYTES);
        let is_intact = match self.seal {
            Some(_) => is_intact(&self.bytes),
            None => checksum(rest, executor)? == stated,
        };
        is_intact.then_some(()).ok_or_else(|| self.corrupt())
    }

    /// That, and also decodes every value.
    pub fn check(&self, executor: &Executor) -> Result<(), Error> {
        self.verify(executor)?;
        let check = |section: &Section| {
            let (decoder, parts) = self.decoder(section)?;
            let greatest = decoder.check(parts, section.placed.locator.len());
            let is_value =
                |it| self.name.kind == SyzygyKind::Dtz || usize::from(it) < Wdl::ALL.len();
            greatest
                .is_some_and(is_value)
                .then_some(())
                .ok_or_else(|| self.corrupt())
        };
        executor.try_map(&self.sections, check).map(drop)
    }

    /// Starts to fetch what a file of results stores. The position has the men of the file, or if it
    /// `is_flipped` those with the colours swapped.
    #[inline(always)]
    pub fn result(&self, position: &Position, is_flipped: bool) -> Result<Stored<'_>, Error> {
        let (view, file, turn) = self.view(position, is_flipped);
        let spot = self.spot(&self.sections[file * self.sides + turn as usize], view)?;
        Ok(Stored { reader: self, spot })
    }

    /// What a file of distances stores for a position with this `result`, which is no draw: one
    /// distance or two. `None` if it has only the other side to move.
    pub fn plies(
        &self,
        position: &Position,
        is_flipped: bool,
        result: Wdl,
    ) -> Result<Option<RangeInclusive<u16>>, Error> {
        if !self.has_turn(position, is_flipped) {
            return Ok(None);
        }
        let (view, file, _) = self.view(position, is_flipped);
        let Placed { flags, maps, .. } = &self.sections[file].placed;
        let (is_loss, is_late) = (usize::from(result < Wdl::Draw), result != result.result());
        let stored = self.spot(&self.sections[file], view)?.value();
        let stored = usize::from(stored.ok_or_else(|| self.corrupt())?);
        let map = &self.bytes[maps[2 * usize::from(is_late) + is_loss].clone()];
        let entry = match (flags & MAPPED, flags & WIDE) {
            (0, _) => Some(stored as u16),
            (_, 0) => map.get(stored).map(|&it| it.into()),
            _ => map
                .as_chunks()
                .0
                .get(stored)
                .map(|&it| u16::from_le_bytes(it)),
        };
        let (least, step, most) = match is_late {
            true => (101, 2, 9999),
            false => (1, 1 + u16::from(flags & IN_PLIES[is_loss] == 0), 100),
        };
        let plies = entry.map(|it| it.saturating_mul(step).saturating_add(least));
        let plies = plies
            .filter(|&it| it <= most)
            .ok_or_else(|| self.corrupt())?;
        Ok(Some(plies..=plies + step - 1))
    }

    /// Whether a file of distances has the position's side to move.
    pub fn has_turn(&self, position: &Position, is_flipped: bool) -> bool {
        let (_, file, turn) = self.view(position, is_flipped);
        self.is_symmetric || self.sections[file].placed.flags & FOR_BLACK == turn as u8
    }

    /// With its pawn file, and the side to move as the file has it.
    #[inline(always)]
    fn view<'a>(&self, position: &'a Position, is_flipped: bool) -> (View<'a>, usize, Color) {
        let turn = position.turn();
        let is_flipped = if self.is_symmetric {
            turn == Color::Black
        } else {
            is_flipped
        };
        let view = View {
            position,
            is_flipped,
        };
        let file = self.leading_pawn.map_or(0, |pawn| view.file(pawn));
        (view, file, if is_flipped { !turn } else { turn })
    }

    #[inline(always)]
    fn spot<'a>(&'a self, section: &'a Section, view: View) -> Result<Spot<'a>, Error> {
        let (decoder, parts) = self.decoder(section)?;
        (decoder.spot(parts, || section.placed.locator.number(view))).ok_or_else(|| self.corrupt())
    }

    #[inline(always)]
    pub(super) fn decoder<'a>(
        &'a self,
        section: &'a Section,
    ) -> Result<(&'a Decoder, Parts<'a>), Error> {
        let decoder = section
            .decoder
            .get_or_init(|| Decoder::new(&section.placed.description));
        let decoder = decoder
            .as_ref()
            .ok_or_else(|| self.damaged(Damage::Corrupt("header")))?;
        Ok((
            decoder,
            section.placed.parts.map(|start| &self.bytes[start..]),
        ))
    }

    #[cold]
    pub(super) fn corrupt(&self) -> Error {
        self.damaged(Damage::Corrupt("values"))
    }

    #[cold]
    fn damaged(&self, damage: Damage) -> Error {
        damaged(&self.path, damage)
    }
}

#[allow(unsafe_code)]
fn map(path: &Path) -> io::Result<Mmap> {
    // To open a named pipe is to wait for its writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    // SAFETY: The map is only read, always within its bounds, and no byte of it is trusted. It stays valid
    // unless another program changes the file in place, which no writer of tables does: ours links a finished
    // file under its name. To delete or replace a file leaves its map as it was.
    unsafe { Mmap::map(&file) }
}

fn recognise(path: &Path, bytes: &[u8]) -> Result<(Name, Option<Seal>, Vec<Placed>), Damage> {
    let tail = &bytes[bytes.len().saturating_sub(SEAL_BYTES)..];
    let (seal, name) = (Seal::read(tail).transpose()?, name_of(bytes)?);
    let (sections, end) = read_head(name, bytes)?;
    let rest = (bytes.len() as u64).checked_sub(end).map(|it| it as usize);
    let checksum = &tail[tail.len().saturating_sub(CHECKSUM_BYTES)..];
    match (seal, rest) {
        (Some(seal), Some(SEAL_BYTES)) if seal.name == name => {}
        (Some(_), _) => return Err(Damage::Corrupt("header")),
        (None, Some(CHECKSUM_BYTES)) if !Seal::starts(checksum) => {}
        (None, Some(CHECKSUM_BYTES..)) if !Seal::starts(&bytes[end as usize..]) => {
            return Err(Damage::Corrupt("end"));
        }
        (None, _) => return Err(Damage::Truncated),
    }
    match Name::of(path) == Some(name) {
        true => Ok((name, seal, sections)),
        false => Err(Damage::Renamed(name.file())),
    }
}
