//! Numbers the blocks of a table, one for all the placements that are mirror images of each other.
//!
//! The numbering is part of the table file's format.

use std::cmp::Reverse;

use fourmen_rules::{
    Board, Color, Material, Piece, Position, Role, Square, Symmetry, choose, squares_of,
};

use super::block::Address;
use super::orbits::{MAX_AXES, Orbits, Squares, domain};

/// An index with more placements than this takes too long to fill for a few probes.
const MOST_LEAN_SLOTS: usize = 1 << 18;

pub struct Index {
    material: Material,
    board: Board,
    axes: Vec<Piece>,
    /// By [key](Index::key). Where it is empty, the blocks are searched.
    slots: Vec<Slot>,
    blocks: Vec<Squares>,
    weights: Vec<u8>,
    /// By symmetry, then by square: its image.
    images: [[Square; 64]; 8],
}

/// Where a placement is kept: a block, and the symmetry that takes the placement there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slot(u32);

impl Slot {
    const NONE: Slot = Slot(u32::MAX);

    fn new(block: usize, symmetry: Symmetry) -> Slot {
        Slot(block as u32 * 8 + symmetry.bits())
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        self.0 as usize / 8
    }

    #[inline(always)]
    pub fn symmetry(self) -> Symmetry {
        Symmetry::from_bits(self.0)
    }
}

impl Index {
    pub fn new(material: Material, board: Board) -> Index {
        Index::without_slots(material, board).with_slots()
    }

    /// The same numbers. A large one is far smaller and quicker to make, but slower to ask.
    pub fn lean(material: Material, board: Board) -> Index {
        match Index::without_slots(material, board) {
            index if index.keys() > MOST_LEAN_SLOTS => index,
            index => index.with_slots(),
        }
    }

    fn without_slots(material: Material, board: Board) -> Index {
        let mut axes: Vec<Piece> = material
            .pieces()
            .filter(|man| man.role != Role::King)
            .collect();
        // Moves of the first man are the ones that need mirroring, so it is the least mobile.
        axes.sort_by_key(|&man| {
            (
                man.role != Role::Pawn,
                material.count(man),
                Reverse(man.role),
            )
        });
        let group = Vec::from_iter(Symmetry::group(material, board));
        let mut images = [[Square::default(); 64]; 8];
        for symmetry in Symmetry::group(Material::KINGS, board) {
            for square in board.squares() {
                images[symmetry.bits() as usize][square.index()] = symmetry.apply(board, square);
            }
        }
        let Orbits { firsts, sizes } = Orbits::list(&axes, board, &group);
        Index {
            material,
            board,
            axes,
            slots: Vec::new(),
            blocks: firsts,
            weights: sizes,
            images,
        }
    }

    fn with_slots(mut self) -> Index {
        let mut slots = vec![Slot::NONE; self.keys()];
        for symmetry in Symmetry::group(self.material, self.board) {
            let back = &self.images[symmetry.inverse().bits() as usize];
            for (block, squares) in self.blocks.iter().enumerate() {
                let slot = &mut slots[self.key(squares.map(|at| back[at.index()]))];
                if *slot == Slot::NONE {
                    *slot = Slot::new(block, symmetry);
                }
            }
        }
        self.slots = slots;
        self
    }

    /// About how many blocks the index would have, without building it.
    pub fn estimate_len(material: Material, board: Board) -> u64 {
        let men: Vec<Piece> = material
            .pieces()
            .filter(|man| man.role != Role::King)
            .collect();
        let ways = |run: &[Piece]| choose(domain(board, run[0]).count_ones() as usize, run.len());
        let placements: u64 = men.chunk_by(Piece::eq).map(ways).product();
        placements.div_ceil(Symmetry::group(material, board).len() as u64)
    }

    pub fn material(&self) -> Material {
        self.material
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The men other than the kings, in the order of [`Squares`].
    pub fn axes(&self) -> &[Piece] {
        &self.axes
    }

    #[expect(clippy::len_without_is_empty, reason = "no caller asks")]
    pub fn len(&self) -> usize {
        self.blocks.len()
    }

    pub fn squares(&self, block: usize) -> Squares {
        self.blocks[block]
    }

    /// The square of a block's last man, or a1 if it has only kings.
    #[inline(always)]
    pub fn last_square(&self, block: usize) -> Square {
        self.blocks[block][self.axes.len().saturating_sub(1)]
    }

    /// Whether two blocks differ in nothing but that.
    #[inline(always)]
    pub fn share_a_row(&self, block: usize, other: usize) -> bool {
        let pairs = self.blocks[block].into_iter().zip(self.blocks[other]);
        (pairs.take(self.axes.len().saturating_sub(1))).all(|(one, other)| one == other)
    }

    /// The men of a block other than the kings.
    #[inline(always)]
    pub fn men(&self, block: usize) -> impl Iterator<Item = (Square, Piece)> + Clone {
        self.blocks[block]
            .into_iter()
            .zip(self.axes.iter().copied())
    }

    /// The squares of those men of a block that are `wanted`.
    #[inline(always)]
    pub fn squares_with(&self, block: usize, wanted: impl Fn(Piece) -> bool) -> u64 {
        let men = self.men(block).filter(|&(_, man)| wanted(man));
        men.fold(0, |set, (square, _)| set | square.bit())
    }

    /// How many placements a block stands for.
    #[inline(always)]
    pub fn weight(&self, block: usize) -> u64 {
        self.weights[block].into()
    }

    /// About how many bytes the index takes.
    pub fn footprint(&self) -> u64 {
        let lists = size_of_val(&self.slots[..]) + self.len() * (size_of::<Squares>() + 1);
        (size_of::<Index>() + lists) as u64
    }

    /// The slot of a placement, unless men collide or a pawn is on an end rank.
    #[inline]
    pub fn slot(&self, squares: Squares) -> Option<Slot> {
        Some(self.slot_at(self.key(squares))).filter(|&slot| slot != Slot::NONE)
    }

    /// [`Index::slot`] for men in any order. Kings among them are passed over.
    pub fn slot_of(&self, men: impl IntoIterator<Item = (Square, Piece)>) -> Option<Slot> {
        let mut squares = Squares::default();
        let mut placed = [false; MAX_AXES];
        for (square, man) in men.into_iter().filter(|(_, man)| man.role != Role::King) {
            let axis = (0..self.axes.len()).find(|&i| self.axes[i] == man && !placed[i])?;
            (squares[axis], placed[axis]) = (square, true);
        }
        self.slot(squares)
    }

    /// The cell that holds a position or its twin with the colours swapped, if any does.
    #[inline(always)]
    pub fn find(&self, position: &Position) -> Option<Address> {
        if position.board() != self.board || position.has_rights() {
            return None;
        }
        match self.cell(position) {
            None => self.cell(&position.flipped()),
            found => found,
        }
    }

    /// The cell that holds a position of this board, unless it has other men.
    ///
    /// It all stays in registers. A small array that goes through memory stalls until every
    /// earlier probe has had its cache miss, and that halves the rate.
    #[inline(always)]
    pub fn cell(&self, position: &Position) -> Option<Address> {
        let (mut key, mut left) = (0, position.occupied());
        for &man in &self.axes {
            // Identical men come out ascending, as the key has them.
            let square = squares_of(position.set_of(man) & left).next()?;
            key = key * self.board.area() + self.board.number(square);
            left ^= square.bit();
        }
        let kings = [position.king(Color::White), position.king(Color::Black)];
        let is_complete = left == kings[0].bit() | kings[1].bit();
        is_complete.then(|| self.cell_in(self.slot_at(key), position.turn(), kings))
    }

    /// The cell that holds the placement of `slot` with these kings.
    #[inline(always)]
    pub fn cell_in(&self, slot: Slot, turn: Color, [white, black]: [Square; 2]) -> Address {
        Address {
            turn,
            block: slot.block(),
            kings: [self.image(slot, white), self.image(slot, black)],
        }
    }

    /// Where the block of `slot` has a square of the placement.
    #[inline(always)]
    pub fn image(&self, slot: Slot, square: Square) -> Square {
        self.image_under(slot.symmetry(), square)
    }

    /// The image of a square under any symmetry of the board.
    #[inline(always)]
    pub fn image_under(&self, symmetry: Symmetry, square: Square) -> Square {
        self.images[symmetry.bits() as usize][square.index()]
    }

    /// By symmetry: the images of a square and of a set of squares.
    #[inline(always)]
    pub fn images_of(&self, square: Square, set: u64) -> [(Square, u64); 8] {
        let sets = Symmetry::all_images(self.board, set);
        std::array::from_fn(|i| (self.images[i][square.index()], sets[i]))
    }

    #[inline(always)]
    fn slot_at(&self, key: usize) -> Slot {
        (self.slots.get(key).copied()).unwrap_or_else(|| self.search(key))
    }

    #[cold]
    fn search(&self, mut key: usize) -> Slot {
        let (mut squares, area) = (Squares::default(), self.board.area());
        for square in squares[..self.axes.len()].iter_mut().rev() {
            (*square, key) = (self.board.square(key % area), key / area);
        }
        let images = Symmetry::group(self.material, self.board).map(|symmetry| {
            let mut image = squares;
            for square in &mut image[..self.axes.len()] {
                *square = self.images[symmetry.bits() as usize][square.index()];
            }
            (self.ascending(image), symmetry)
        });
        let (first, symmetry) = images.min().expect("there is the identity");
        let found = self.blocks.binary_search(&first);
        found.map_or(Slot::NONE, |block| Slot::new(block, symmetry))
    }

    fn keys(&self) -> usize {
        self.board.area().pow(self.axes.len() as u32)
    }

    /// A placement as a number with a digit for each man.
    #[inline]
    fn key(&self, squares: Squares) -> usize {
        let squares = self.ascending(squares).into_iter().take(self.axes.len());
        squares.fold(0, |key, at| key * self.board.area() + self.board.number(at))
    }

    /// With identical men in the order of their squares.
    #[inline]
    fn ascending(&self, mut squares: Squares) -> Squares {
        for end in 1..self.axes.len().min(MAX_AXES) {
            for i in (0..end)
                .rev()
                .take_while(|&i| self.axes[i] == self.axes[end])
            {
                let (a, b) = (squares[i], squares[i + 1]);
                (squares[i], squares[i + 1]) = (a.min(b), a.max(b));
            }
        }
        squares
    }
}

#[cfg(test)]
mod tests {
    use fourmen_rules::Placements;

    use super::*;

    #[test]
    fn a_search_finds_the_slot_of_every_placement_and_the_weights_count_them() {
        for (name, board) in [
            ("KQRvKBN", "3x4"),
            ("KRRvKNN", "4x4"),
            ("KNNNNvK", "5x5"),
            ("KPPvKRP", "3x5"),
            ("KQRRvK", "5x5"),
            ("KvK", "3x3"),
        ] {
            let (material, board) = (name.parse().unwrap(), board.parse().unwrap());
            let (full, lean) = (
                Index::new(material, board),
                Index::without_slots(material, board),
            );
            let mut counted = vec![0; full.len()];
            Placements::of_table(material, board).for_each_between_kings(|squares| {
                let men = || squares.iter().copied().zip(material.pieces().skip(1));
                assert!(full.slot_of(men()) == lean.slot_of(men()), "{squares:?}");
                (full.slot_of(men()).into_iter()).for_each(|slot| counted[slot.block()] += 1);
            });
            assert!(full.blocks.is_sorted() && counted == full.weights, "{name}");
        }
    }
}
