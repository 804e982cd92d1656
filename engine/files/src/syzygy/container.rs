//! Where the parts of the sections lie in a file.

use std::ops::Range;

use fourmen_kernel::report::fields::Fields;
use fourmen_rules::{Damage, Material};

use super::coding::{Coded, Description};
use super::locator::Locator;
use super::name::{Name, SyzygyKind, files, is_symmetric};
use super::order::{Order, material_of, men_of, stated_places};

/// The flags of a section of distances: it is for Black to move; it has maps; its wins and its losses
/// count plies, not moves; the entries of its maps take two bytes.
pub(super) const FOR_BLACK: u8 = 1;
pub(super) const MAPPED: u8 = 2;
pub(super) const IN_PLIES: [u8; 2] = [4, 8];
pub(super) const WIDE: u8 = 16;

/// Frames start at a multiple of this, and so does what follows the last.
const ALIGNMENT: usize = 64;

/// A section that is to be written.
pub(super) struct Section {
    pub file: u8,
    pub order: Order,
    pub coded: Coded,
    pub maps: Vec<u8>,
}

/// A section of a file that is being read.
pub(super) struct Placed {
    pub file: u8,
    pub side: usize,
    pub order: Order,
    pub locator: Locator,
    pub flags: u8,
    pub description: Description,
    /// Where the flags are.
    #[cfg(feature = "faults")]
    pub start: usize,
    /// Of the entries for wins, losses, cursed wins and blessed losses.
    pub maps: [Range<usize>; 4],
    /// Where the signposts, the frames' lengths and the frames begin.
    pub parts: [usize; 3],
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

/// The name that a file's first bytes call for.
pub(super) fn name_of(bytes: &[u8]) -> Result<Name, Damage> {
    let is_it = |&kind: &SyzygyKind| bytes.starts_with(&magic(kind));
    let kind = SyzygyKind::ALL
        .into_iter()
        .find(is_it)
        .ok_or(Damage::NotATable)?;
    let men = usize::from(*bytes.get(4).ok_or(Damage::Truncated)? >> 4);
    let nibbles = Vec::from_iter(bytes.iter().skip(5).take(men + 2).map(|it| it & 15));
    let with_places = |places: usize| {
        let material: Material = material_of(&men_of(nibbles.get(places..places + men)?)?);
        let name = Name { material, kind };
        let fits = stated_places(material) == places && shape(name) == bytes[4];
        (fits && Name::of(name.file().as_ref()) == Some(name)).then_some(name)
    };
    let lack = if nibbles.len() < men + 2 {
        Damage::Truncated
    } else {
        Damage::Corrupt("header")
    };
    with_places(2).or_else(|| with_places(1)).ok_or(lack)
}

/// The sections of a file from any writer, and the length of all but its seal or checksum.
pub(super) fn read_head(name: Name, bytes: &[u8]) -> Result<(Vec<Placed>, u64), Damage> {
    let mut fields = Fields(bytes);
    let sections = descriptions(name, bytes.len(), &mut fields);
    // A head that runs past the end looks like nonsense, but every whole file has such a length.
    let is_cut = bytes.len() % ALIGNMENT != 16;
    let damage = if is_cut {
        Damage::Truncated
    } else {
        Damage::Corrupt("header")
    };
    let mut sections = sections.ok_or(damage)?;
    let mut end = (bytes.len() - fields.0.len()).next_multiple_of(2) as u64;
    for (part, alignment) in [1, 1, ALIGNMENT as u64].into_iter().enumerate() {
        for section in &mut sections {
            let start = end.next_multiple_of(alignment);
            end = start + section.description.sizes(section.locator.len())[part];
            section.parts[part] = start as usize;
        }
    }
    Ok((sections, end.next_multiple_of(ALIGNMENT as u64)))
}

/// Reads to the end of the maps, in a file of `len` bytes.
fn descriptions(name: Name, len: usize, fields: &mut Fields) -> Option<Vec<Placed>> {
    let at = |fields: &Fields| len - fields.0.len();
    let align = |fields: &mut Fields| fields.take(at(fields) % 2).map(drop);
    let (material, mut sections) = (name.material, Vec::<Placed>::new());
    let nibbles = stated_places(material) + material.men();
    fields.take(5)?;
    let orders = fields.take(nibbles * files(material).len())?;
    align(fields)?;
    for (file, order) in files(material).zip(orders.chunks(nibbles)) {
        for side in 0..name.sides() {
            let order = Vec::from_iter(order.iter().map(|byte| byte >> (4 * side) & 15));
            let order = Order::from_nibbles(material, &order)?;
            let (locator, flags) = (Locator::new(&order, file), fields.u8()?);
            // Readers take the first section's word for which pawns lead.
            let first = sections.first().map_or(&locator, |it| &it.locator);
            (first.leading_pawn() == locator.leading_pawn()).then_some(())?;
            sections.push(Placed {
                file,
                side,
                order,
                locator,
                flags,
                #[cfg(feature = "faults")]
                start: at(fields) - 1,
                description: Description::read(flags, fields)?,
                maps: Default::default(),
                parts: [0; 3],
            });
        }
    }
    for section in sections.iter_mut().filter(|_| name.kind == SyzygyKind::Dtz) {
        if let Description::Constant(value) = &mut section.description {
            *value = 0;
        }
        for map in section
            .maps
            .iter_mut()
            .filter(|_| section.flags & MAPPED != 0)
        {
            let bytes = match section.flags & WIDE {
                0 => fields.u8()?.into(),
                _ => 2 * usize::from(align(fields).and_then(|()| fields.u16())?),
            };
            *map = at(fields)..at(fields) + bytes;
            fields.take(bytes)?;
        }
    }
    Some(sections)
}
