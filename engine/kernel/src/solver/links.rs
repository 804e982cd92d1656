//! Finds the links of one block: the rules of movement for every man but the king.

use std::ops::Range;

use fourmen_rules::{
    Color, Material, Piece, Role, Square, Symmetry, attacks, between, forward, pawn_pushes,
    squares_of,
};

use super::exits::Conversion;
use super::passants::Passant;
use crate::layout::{Index, Slot, Squares};

/// One move, made in every cell of a block at once. It takes six bytes, since six men have
/// hundreds of millions.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub(super) struct Link {
    /// The opponent's node that the move leads to.
    pub target: u32,
    /// From the lowest: six bits for `to`, six for `from`, three for the symmetry, and [`BY_KING`].
    /// The squares are as the target has the board: after the symmetry.
    bits: u16,
}

const BY_KING: u16 = 1 << 15;

impl Link {
    #[inline(always)]
    fn new(index: &Index, target: usize, symmetry: Symmetry, squares: [Square; 2]) -> Link {
        let [from, to] = squares.map(|square| index.image_under(symmetry, square).index());
        Link {
            target: target as u32,
            bits: (to + 64 * from + 4096 * symmetry.bits() as usize) as u16,
        }
    }

    #[inline(always)]
    pub fn target(self) -> usize {
        self.target as usize
    }

    /// Takes the position after the move to the way that the target holds it.
    #[inline(always)]
    pub fn symmetry(self) -> Symmetry {
        Symmetry::from_bits(u32::from(self.bits) / 4096)
    }

    /// Whether the king takes the man on `to`. If not, another man goes from `from` to `to`.
    #[inline(always)]
    pub fn is_by_king(self) -> bool {
        self.bits & BY_KING != 0
    }

    /// Whether both have one symmetry, and both or neither are by the king.
    #[inline(always)]
    pub fn is_like(self, other: Link) -> bool {
        (self.bits ^ other.bits) < 4096
    }

    #[inline(always)]
    fn from(self) -> Square {
        Square::from_index(usize::from(self.bits) / 64)
    }

    #[inline(always)]
    pub fn to(self) -> Square {
        Square::from_index(self.bits.into())
    }

    /// The squares on which a king would be in the way.
    #[inline(always)]
    pub fn path(self) -> u64 {
        between(self.from())[self.to().index()]
    }

    /// The same move as a link from the target back to its `source`.
    #[inline(always)]
    pub fn reversed(self, index: &Index, source: usize) -> Link {
        let back = self.symmetry().inverse();
        let mut link = Link::new(index, source, back, [self.from(), self.to()]);
        link.bits |= self.bits & BY_KING;
        link
    }
}

/// Numbers the targets as if every block of every table were a node: first those of this table,
/// then the en passant nodes, then those of each conversion.
pub(super) struct Linker<'a> {
    pub index: &'a Index,
    pub mover: Color,
    /// The opponent's en passant nodes.
    replies: &'a [Passant],
    /// Each with the number of the node that stands for its block 0.
    conversions: Vec<(&'a Conversion<'a>, usize)>,
}

/// Which moves to link.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moving {
    /// With the right to take this pawn en passant, if one is given.
    Anyhow(Option<Square>),
    ByCapture,
    WithoutZeroing,
}

/// A move of the man on one axis, or of the king.
#[derive(Clone, Copy)]
struct Step {
    axis: Option<usize>,
    to: Square,
    /// Where the captured man stands: `to`, except en passant.
    victim: Option<Square>,
    promotion: Option<Role>,
}

impl<'a> Linker<'a> {
    pub fn new(
        index: &'a Index,
        mover: Color,
        replies: &'a [Passant],
        conversions: &'a [Conversion<'a>],
    ) -> Linker<'a> {
        let mut next = index.len() + replies.len();
        let number = |conversion: &'a Conversion<'a>| {
            let first = next;
            next += conversion.values.index().len();
            (conversion, first)
        };
        Linker {
            index,
            mover,
            replies,
            conversions: conversions.iter().map(number).collect(),
        }
    }

    /// The targets that are blocks of this table or their en passant copies, and then those of each conversion.
    pub fn tables(&self) -> Vec<Range<usize>> {
        let targets = |&(to, first): &(&Conversion, usize)| first..first + to.values.index().len();
        let own = std::iter::once(0..self.index.len() + self.replies.len());
        own.chain(self.conversions.iter().map(targets)).collect()
    }

    pub fn has_double_step(&self, block: usize) -> bool {
        let pushes = |from| pawn_pushes(self.index.board(), self.mover, from, 0).count_ones();
        let mut men = self.index.men(block);
        men.any(|(from, man)| man == Role::Pawn.of(self.mover) && pushes(from) > 1)
    }

    /// Appends the links of `block`.
    pub fn link(&self, block: usize, moving: Moving, links: &mut Vec<Link>) {
        let first = links.len();
        let (board, men) = (self.index.board(), self.index.men(block));
        let occupied = self.index.squares_with(block, |_| true);
        let enemies = self
            .index
            .squares_with(block, |man| man.color != self.mover);
        let (vacant, enemies, pawns_move, passant) = match moving {
            Moving::Anyhow(passant) => (!occupied, enemies, true, passant),
            Moving::ByCapture => (0, enemies, true, None),
            Moving::WithoutZeroing => (!occupied, 0, false, None),
        };
        let moves = |man: Piece| man.color == self.mover && (pawns_move || man.role != Role::Pawn);
        for (axis, (from, man)) in men.enumerate().filter(|&(_, (_, man))| moves(man)) {
            let attacked = attacks(man, from, occupied) & board.mask();
            let (quiet, promoting) = match man.role {
                Role::Pawn => (
                    pawn_pushes(board, man.color, from, occupied) & vacant,
                    !board.pawn_mask(),
                ),
                _ => (attacked & vacant, 0),
            };
            for to in squares_of(quiet & !promoting) {
                links.push(self.quiet_link(self.index.squares(block), axis, to));
            }
            for to in squares_of(attacked & enemies | quiet & promoting) {
                let victim = (enemies & to.bit() != 0).then_some(to);
                let step = Step {
                    axis: Some(axis),
                    to,
                    victim,
                    promotion: None,
                };
                if promoting & to.bit() == 0 {
                    links.push(self.converting_link(block, step));
                } else {
                    let steps = Role::PROMOTIONS.map(|to| Step {
                        promotion: Some(to),
                        ..step
                    });
                    links.extend(steps.map(|step| self.converting_link(block, step)));
                }
            }
            let passed = passant
                .filter(|_| man.role == Role::Pawn)
                .map_or(0, Square::bit);
            for to in squares_of(attacked & forward(self.mover, passed)) {
                let step = Step {
                    axis: Some(axis),
                    to,
                    victim: passant,
                    promotion: None,
                };
                links.push(self.converting_link(block, step));
            }
        }
        links[first..].sort_by_key(|link| link.symmetry());
        for to in squares_of(enemies) {
            let step = Step {
                axis: None,
                to,
                victim: Some(to),
                promotion: None,
            };
            links.push(self.converting_link(block, step));
        }
    }

    #[inline]
    fn quiet_link(&self, mut squares: Squares, axis: usize, to: Square) -> Link {
        let from = std::mem::replace(&mut squares[axis], to);
        let slot = self.index.slot(squares).expect("a move leaves a placement");
        let mut link = Link::new(self.index, slot.block(), slot.symmetry(), [from, to]);
        if self.index.axes()[axis].role == Role::Pawn && from.rank().abs_diff(to.rank()) == 2 {
            let passant = Passant {
                block: slot.block(),
                pawn: link.to(),
            };
            if let Ok(i) = self.replies.binary_search(&passant) {
                link.target = (self.index.len() + i) as u32;
            }
        }
        link
    }

    fn converting_link(&self, block: usize, step: Step) -> Link {
        let men = self.index.men(block).enumerate();
        let men = men.filter(|&(_, (square, _))| Some(square) != step.victim);
        let men = men.map(|(axis, (square, man))| match step.axis {
            Some(moved) if moved == axis => {
                (step.to, step.promotion.unwrap_or(man.role).of(man.color))
            }
            _ => (square, man),
        });
        let material = men
            .clone()
            .fold(Material::KINGS, |all, (_, man)| all.with(man));
        let found = self
            .conversions
            .iter()
            .find(|(to, _)| to.material == material);
        let &(conversion, first) = found.expect("every conversion has its table");
        let (slot, symmetry) = locate(conversion, men).expect("a move leaves a placement");
        let from = step
            .axis
            .map_or(step.to, |axis| self.index.squares(block)[axis]);
        let mut link = Link::new(self.index, first + slot.block(), symmetry, [from, step.to]);
        if step.axis.is_none() {
            link.bits |= BY_KING;
        }
        link
    }
}

/// Finds men in a sub-table, which may have the colours the other way round.
fn locate(
    conversion: &Conversion,
    men: impl Iterator<Item = (Square, Piece)>,
) -> Option<(Slot, Symmetry)> {
    let index = conversion.values.index();
    if !conversion.is_flipped() {
        return index.slot_of(men).map(|slot| (slot, slot.symmetry()));
    }
    let flip = |(square, man): (Square, Piece)| {
        (
            Symmetry::RANKS.apply(index.board(), square),
            man.role.of(!man.color),
        )
    };
    index
        .slot_of(men.map(flip))
        .map(|slot| (slot, slot.symmetry().after_mirroring_ranks()))
}
