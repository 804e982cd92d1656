//! Tells whose a file is, and whether it is sound.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use fourmen_kernel::layout::Executor;
use fourmen_rules::{Damage, Error};

use super::coding::Decoder;
use super::container::{LONGEST_HEAD, Placed, read_head};
use super::name::Name;
use super::numbering::Numbering;
use super::order::Order;
use super::seal::{CHECKSUM_BYTES, SEAL_BYTES, Seal, is_intact};
use crate::{cannot, damaged};

/// The seal of a file, or `None` if another program wrote it. Only its two ends are read.
pub fn describe(path: &Path) -> Result<Option<Seal>, Error> {
    let (mut head, mut tail) = (Vec::new(), Vec::new());
    let length = File::open(path).and_then(|mut file| {
        let length = file.metadata()?.len();
        file.by_ref().take(LONGEST_HEAD).read_to_end(&mut head)?;
        file.seek(SeekFrom::Start(length.saturating_sub(SEAL_BYTES as u64)))?;
        file.take(SEAL_BYTES as u64).read_to_end(&mut tail)?;
        Ok(length)
    });
    let length = length.map_err(cannot("read", path))?;
    recognise(path, &head, &tail, length).map_err(|damage| damaged(path, damage))
}

fn recognise(path: &Path, head: &[u8], tail: &[u8], length: u64) -> Result<Option<Seal>, Damage> {
    let seal = Seal::read(tail).transpose()?;
    let name = match (seal, Name::of(path)) {
        (Some(seal), name) if name != Some(seal.name) => {
            return Err(Damage::Renamed(seal.name.file()));
        }
        (_, Some(name)) => name,
        (_, None) => return Ok(None),
    };
    let rest = length.checked_sub(read_head(name, head)?.1);
    let checksum = &tail[tail.len().saturating_sub(CHECKSUM_BYTES)..];
    match (seal, rest.map(|rest| rest as usize)) {
        (Some(_), Some(SEAL_BYTES)) => Ok(seal),
        (Some(_), _) => Err(Damage::Corrupt("header")),
        (None, Some(CHECKSUM_BYTES)) if !Seal::starts(checksum) => Ok(None),
        (None, Some(SEAL_BYTES..)) => Err(Damage::Corrupt("seal")),
        (None, _) => Err(Damage::Truncated),
    }
}

/// Compares the checksum of a file with a seal, and decodes every value.
pub fn check(path: &Path, name: Name, executor: &Executor) -> Result<(), Error> {
    let bytes = read_whole(path)?;
    let (sections, _) = read_head(name, &bytes).map_err(|damage| damaged(path, damage))?;
    let decode = |section| {
        let (numbering, decoder) = open(name, section, &bytes)?;
        let (len, mut values) = (numbering.len(), vec![0; 1 << 16]);
        let step = values.len();
        let decode = |first| decoder.decode(first, &mut values[..step.min(len - first)]);
        (0..len).step_by(step).try_for_each(decode)
    };
    let decoded = executor.workers.map(&sections, decode);
    (decoded.into_iter().collect::<Option<()>>()).ok_or_else(|| corrupt(path))
}

pub(super) fn read_whole(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = fs::read(path).map_err(cannot("read", path))?;
    is_intact(&bytes)
        .then_some(bytes)
        .ok_or_else(|| corrupt(path))
}

pub(super) fn corrupt(path: &Path) -> Error {
    damaged(path, Damage::Corrupt("values"))
}

pub(super) fn open<'a>(
    name: Name,
    section: &Placed,
    bytes: &'a [u8],
) -> Option<(Numbering, Decoder<'a>)> {
    let mut orders = Order::all(name.material).into_iter();
    let order = orders.find(|order| order.to_nibbles() == section.order)?;
    let [_, lengths, frames] = section
        .extents
        .clone()
        .map(|it| bytes.get(it.start as usize..));
    let decoder = Decoder::new(&section.description, lengths?, frames?)?;
    Some((Numbering::new(&order, section.file), decoder))
}
