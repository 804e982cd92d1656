//! Where the parts of the sections lie in a file.

use std::ops::Range;

use fourmen_kernel::report::fields::Fields;
use fourmen_rules::Damage;

use super::coding::{Coded, Description};
use super::name::{Name, SyzygyKind, files, is_symmetric};
use super::numbering::Numbering;
use super::order::Order;

/// In the flags of a section of distances: it has maps, and their entries take two bytes.
pub(super) const MAPPED: u8 = 2;
const WIDE: u8 = 16;

/// Frames start at a multiple of this, and so does what follows the last.
const ALIGNMENT: usize = 64;

/// No head is longer: eight full dictionaries, and wide maps.
pub(super) const LONGEST_HEAD: u64 = 128 << 10;

/// A section that is to be written.
pub(super) struct Section {
    pub file: u8,
    pub order: Order,
    pub coded: Coded,
    pub maps: Vec<u8>,
}

/// A section of a file that is being read.
pub(super) struct Placed<'a> {
    pub file: u8,
    pub side: usize,
    /// As in [`Order::to_nibbles`].
    pub order: Vec<u8>,
    pub description: Description<'a>,
    /// Of the signposts, the frames' lengths and the frames.
    pub extents: [Range<u64>; 3],
}

fn magic(kind: SyzygyKind) -> [u8; 4] {
    match kind {
        SyzygyKind::Wdl => [0x71, 0xe8, 0x23, 0x5d],
        SyzygyKind::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
    }
}

/// The byte after the magic number.
fn shape(Name { material, .. }: Name) -> u8 {
    u8::from(!is_symmetric(material))
        + 2 * u8::from(material.has_pawns())
        + 16 * material.men() as u8
}

/// All of a file but its seal. The sections go by file, and then by side to move.
pub(super) fn assemble(name: Name, sections: Vec<Section>) -> Vec<u8> {
    let mut bytes = [&magic(name.kind)[..], &[shape(name)]].concat();
    let align = |bytes: &mut Vec<u8>, to| bytes.resize(bytes.len().next_multiple_of(to), 0);
    for sides in sections.chunks(name.sides()) {
        let [low, high] = [0, sides.len() - 1].map(|side| sides[side].order.to_nibbles());
        // A file of distances has no second side, and leaves its nibbles 0.
        let scale = if name.kind == SyzygyKind::Wdl { 16 } else { 0 };
        bytes.extend(low.iter().zip(high).map(|(low, high)| low + scale * high));
    }
    align(&mut bytes, 2);
    for Section { coded, .. } in &sections {
        bytes.push(coded.flags);
        bytes.extend(&coded.description);
    }
    sections.iter().for_each(|it| bytes.extend(&it.maps));
    align(&mut bytes, 2);
    (sections.iter()).for_each(|it| bytes.extend(&it.coded.signposts));
    (sections.iter()).for_each(|it| bytes.extend(&it.coded.frame_lengths));
    for section in sections {
        align(&mut bytes, ALIGNMENT);
        bytes.extend(&section.coded.frames);
    }
    align(&mut bytes, ALIGNMENT);
    bytes
}

/// The sections of a file from any writer, and the length of all but its seal or checksum.
pub(super) fn read_head(name: Name, head: &[u8]) -> Result<(Vec<Placed<'_>>, u64), Damage> {
    let mut fields = Fields(head);
    if fields.bytes() != Some(magic(name.kind)) {
        return Err(Damage::NotATable);
    }
    // Every order has as many nibbles and as many positions as any other.
    let order = &Order::all(name.material)[0];
    let sections = descriptions(name, order.to_nibbles().len(), head.len(), &mut fields);
    let mut sections = sections.ok_or(Damage::Corrupt("header"))?;
    let values = Vec::from_iter(files(name.material).map(|file| Numbering::new(order, file).len()));
    let mut end = (head.len() - fields.0.len()).next_multiple_of(2) as u64;
    for (part, alignment) in [1, 1, ALIGNMENT as u64].into_iter().enumerate() {
        for section in &mut sections {
            let start = end.next_multiple_of(alignment);
            end = start + section.description.sizes(values[usize::from(section.file)])[part];
            section.extents[part] = start..end;
        }
    }
    Ok((sections, end.next_multiple_of(ALIGNMENT as u64)))
}

/// Reads from after the magic number to the end of the maps.
fn descriptions<'a>(
    name: Name,
    nibbles: usize,
    len: usize,
    fields: &mut Fields<'a>,
) -> Option<Vec<Placed<'a>>> {
    let align = |fields: &mut Fields| fields.take((len - fields.0.len()) % 2).map(drop);
    if fields.u8()? != shape(name) {
        return None;
    }
    let orders = fields.take(nibbles * files(name.material).len())?;
    align(fields)?;
    let (mut sections, mut all_flags) = (Vec::new(), Vec::new());
    for (file, order) in files(name.material).zip(orders.chunks(nibbles)) {
        for side in 0..name.sides() {
            let flags = fields.u8()?;
            all_flags.push(flags);
            sections.push(Placed {
                file,
                side,
                order: order.iter().map(|byte| byte >> (4 * side) & 15).collect(),
                description: Description::read(flags, fields)?,
                extents: Default::default(),
            });
        }
    }
    let has_maps = |&flags: &u8| name.kind == SyzygyKind::Dtz && flags & MAPPED != 0;
    for flags in all_flags.into_iter().filter(has_maps) {
        for _ in 0..4 {
            let bytes = match flags & WIDE {
                0 => fields.u8()?.into(),
                _ => align(fields)
                    .and_then(|()| fields.u16())
                    .map(|it| 2 * usize::from(it))?,
            };
            fields.take(bytes)?;
        }
    }
    Some(sections)
}
