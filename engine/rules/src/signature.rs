//! A material in one word, which a position gives far sooner than it gives its [`Material`].

use super::board::squares_of;
use super::material::Material;
use super::piece::{Color, Role};
use super::position::Position;

/// Four bits count each kind of man but the kings. It is the same with the colours swapped, and
/// tells all other materials apart that have fewer than 16 men of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Signature(u64);

impl Signature {
    #[inline]
    pub fn of_material(material: Material) -> Signature {
        Signature::with_colours_of_material(material).either_way()
    }

    #[inline]
    pub fn of_position(position: &Position) -> Signature {
        Signature::with_colours_of_position(position).either_way()
    }

    /// One that tells a material from its twin with the colours swapped.
    #[inline]
    pub fn with_colours_of_material(material: Material) -> Signature {
        let men = material.pieces().filter(|man| man.role != Role::King);
        Signature::of(men.map(|man| 8 * man.color as u64 + man.role as u64))
    }

    #[inline]
    pub fn with_colours_of_position(position: &Position) -> Signature {
        let [kings, queens, rooks, bishops, knights, pawns] = position.by_role();
        // Each set holds the men whose kind has that bit.
        let bits = [
            queens | bishops | pawns,
            rooks | bishops,
            knights | pawns,
            position.side(Color::Black),
        ];
        Signature::of(squares_of(position.occupied() & !kings).map(|square| {
            (bits.iter()).rfold(0, |kind, set| 2 * kind + (set >> square.index() & 1))
        }))
    }

    #[inline]
    fn of(kinds: impl Iterator<Item = u64>) -> Signature {
        Signature(kinds.map(|kind| 1 << (4 * kind)).sum())
    }

    #[inline]
    pub fn either_way(self) -> Signature {
        Signature(self.0.max(self.0.rotate_left(32)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{MAX_MEN, Placements};

    #[test]
    fn each_ending_has_its_own_which_its_positions_share() {
        let mut seen = HashSet::new();
        for material in (2..=MAX_MEN).flat_map(Material::with_men) {
            let signature = Signature::of_material(material);
            assert!(seen.insert(signature), "{material}");
            let placements = Placements::of_table(material, "4x4".parse().unwrap());
            let mut positions = (0..placements.count()).filter_map(|i| placements.position(i));
            let position = positions.next().unwrap();
            for position in [position, position.flipped()] {
                assert_eq!(Signature::of_position(&position), signature, "{position}");
            }
        }
    }
}
