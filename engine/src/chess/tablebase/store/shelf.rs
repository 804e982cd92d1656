//! The Syzygy files that a tablebase has found, each opened when it is first needed.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use fourmen_files::syzygy::{Name, Reader, Stored, SyzygyKind};
use fourmen_kernel::layout::Executor;
use fourmen_rules::{Board, Damage, Error, Material, Position, Signature, Wdl};
use rustc_hash::FxBuildHasher;

use super::Folder;
use crate::chess::tablebase::Options;
use crate::chess::tablebase::job::lock;

/// There are 1,511 endings.
const SLOTS: usize = 2048;

/// A file of up to this size is held to its checksum before its first use. That is any of five men.
const LARGEST_VERIFIED: usize = 64 << 20;

/// A hash table that only grows, so that a probe takes no lock.
pub struct Shelf {
    slots: Box<[OnceLock<Box<Ending>>; SLOTS]>,
    most_men: AtomicUsize,
}

struct Ending {
    /// With White as the stronger side.
    signature: Signature,
    /// By [`SyzygyKind`].
    files: [OnceLock<File>; 2],
}

struct File {
    path: PathBuf,
    reader: OnceLock<Result<Reader, Damage>>,
    opening: Mutex<()>,
}

impl Shelf {
    /// With the files of the folders that the options name. Of two for one ending the first counts.
    pub fn new(options: &Options) -> Shelf {
        let shelf = Shelf {
            slots: Box::new([const { OnceLock::new() }; SLOTS]),
            most_men: AtomicUsize::new(0),
        };
        let named = options.syzygy.iter().map(Folder::new);
        for folder in named.chain(options.folder.clone()) {
            (folder.list_syzygy().into_iter().flatten()).for_each(|path| shelf.add(&path));
        }
        shelf
    }

    /// Passes over a file that has no ending's name.
    pub fn add(&self, path: &Path) {
        let Some(Name { material, kind }) = Name::of(path) else {
            return;
        };
        let signature = Signature::with_colours_of_material(material);
        let new = || {
            Box::new(Ending {
                signature,
                files: Default::default(),
            })
        };
        let mut endings = self.slots_for(signature).map(|slot| slot.get_or_init(new));
        let ending = endings.find(|it| it.signature == signature);
        ending.expect("there is a slot for each").files[kind as usize].get_or_init(|| File {
            path: path.to_owned(),
            reader: OnceLock::new(),
            opening: Mutex::new(()),
        });
        self.most_men.fetch_max(material.men(), Relaxed);
    }

    pub fn path(&self, material: Material, kind: SyzygyKind) -> Option<&Path> {
        let (file, _) = self.find(Signature::with_colours_of_material(material), kind)?;
        Some(&file.path)
    }

    pub fn has_results(&self, material: Material) -> bool {
        self.path(material, SyzygyKind::Wdl).is_some()
    }

    #[inline]
    pub fn has_result(&self, position: &Position) -> bool {
        self.most_men() > 0 && self.file_for(position, SyzygyKind::Wdl).is_some()
    }

    pub fn has_distances(&self, material: Material) -> bool {
        self.path(material, SyzygyKind::Dtz).is_some()
    }

    #[inline]
    pub fn most_men(&self) -> usize {
        self.most_men.load(Relaxed)
    }

    /// What the file of results stores, if it is there.
    #[inline(always)]
    pub fn result(&self, position: &Position) -> Result<Option<Stored<'_>>, Error> {
        match self.file_for(position, SyzygyKind::Wdl) {
            Some((file, is_flipped)) => file.reader()?.result(position, is_flipped).map(Some),
            None => Ok(None),
        }
    }

    /// What the file of distances stores, if it is there and has this side to move.
    pub fn plies(
        &self,
        position: &Position,
        result: Wdl,
    ) -> Result<Option<RangeInclusive<u16>>, Error> {
        match self.file_for(position, SyzygyKind::Dtz) {
            Some((file, is_flipped)) => file.reader()?.plies(position, is_flipped, result),
            None => Ok(None),
        }
    }

    /// Whether the file of distances has this side to move.
    pub fn has_turn(&self, position: &Position) -> Result<bool, Error> {
        let file = self.file_for(position, SyzygyKind::Dtz);
        file.map_or(Ok(false), |(file, is_flipped)| {
            Ok(file.reader()?.has_turn(position, is_flipped))
        })
    }

    /// The error for a position whose result, or else its distance, is not that of its best move.
    pub fn inconsistency(&self, position: &Position, is_of_result: bool) -> Error {
        let kind = if is_of_result {
            SyzygyKind::Wdl
        } else {
            SyzygyKind::Dtz
        };
        Error::Damaged {
            path: self
                .path(position.material(), kind)
                .map(Path::to_owned)
                .unwrap_or_default(),
            damage: Damage::Inconsistent(position.epd()),
        }
    }

    #[inline(always)]
    fn file_for(&self, position: &Position, kind: SyzygyKind) -> Option<(&File, bool)> {
        let found = self.find(Signature::with_colours_of_position(position), kind);
        found.filter(|_| position.board() == Board::STANDARD)
    }

    /// With whether it has the colours the other way round.
    #[inline(always)]
    fn find(&self, signature: Signature, kind: SyzygyKind) -> Option<(&File, bool)> {
        let mut endings = self.slots_for(signature).map_while(OnceLock::get);
        let ending = endings.find(|it| it.signature.either_way() == signature.either_way())?;
        Some((
            ending.files[kind as usize].get()?,
            ending.signature != signature,
        ))
    }

    #[inline(always)]
    fn slots_for(&self, signature: Signature) -> impl Iterator<Item = &OnceLock<Box<Ending>>> {
        let first = FxBuildHasher.hash_one(signature.either_way()) as usize % SLOTS;
        (first..first + SLOTS).map(|slot| &self.slots[slot % SLOTS])
    }
}

impl File {
    #[inline(always)]
    fn reader(&self) -> Result<&Reader, Error> {
        match self.reader.get() {
            Some(Ok(reader)) => Ok(reader),
            _ => self.open(),
        }
    }

    /// Damage is remembered, but a file that could not be read is tried again.
    #[cold]
    fn open(&self) -> Result<&Reader, Error> {
        let _turn = lock(&self.opening);
        let verified = |reader: Reader| match reader.size() <= LARGEST_VERIFIED {
            true => reader.verify(&Executor::single()).map(|()| reader),
            false => Ok(reader.for_scattered_reads()),
        };
        let outcome = match self.reader.get() {
            Some(known) => known,
            None => match Reader::open(&self.path).and_then(verified) {
                Ok(reader) => self.reader.get_or_init(|| Ok(reader)),
                Err(Error::Damaged { damage, .. }) => self.reader.get_or_init(|| Err(damage)),
                Err(other) => return Err(other),
            },
        };
        outcome.as_ref().map_err(|damage| Error::Damaged {
            path: self.path.clone(),
            damage: damage.clone(),
        })
    }
}
