//! Numbers the blocks of a table, one for all the placements that are mirror images of each other.
//!
//! The numbering is part of the table file's format.

use std::cmp::Reverse;

use super::block::Address;
use crate::chess::rules::{
    Board, Color, MAX_MEN, Material, Piece, Position, Role, Square, Symmetry, choose, squares_of,
};

const MAX_AXES: usize = MAX_MEN - 2;

/// A square for each of [`Index::axes`]; the rest is padding.
pub(crate) type Squares = [Square; MAX_AXES];

pub(crate) struct Index {
    material: Material,
    board: Board,
    axes: Vec<Piece>,
    /// By placement, read as a number in base 64 with identical men ascending.
    slots: Vec<Slot>,
    blocks: Vec<Squares>,
    weights: Vec<u8>,
    /// By symmetry, then by square: its image.
    images: [[Square; 64]; 8],
}

/// Where a placement is kept: a block, and the symmetry that takes the placement there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slot(u32);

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
        let slots = vec![Slot::NONE; 1 << (6 * axes.len())];
        let mut images = [[Square::default(); 64]; 8];
        for symmetry in Symmetry::group(material, board) {
            for square in board.squares() {
                images[symmetry.bits() as usize][square.index()] = symmetry.apply(board, square);
            }
        }
        let mut index = Index {
            material,
            board,
            axes,
            slots,
            blocks: vec![],
            weights: vec![],
            images,
        };
        index.add_placements(Squares::default(), 0, 0);
        index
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

    pub fn len(&self) -> usize {
        self.blocks.len()
    }

    pub fn squares(&self, block: usize) -> Squares {
        self.blocks[block]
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
        Some(self.slots[self.key(squares)]).filter(|&slot| slot != Slot::NONE)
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
        if position.board() != self.board || position.en_passant().is_some() {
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
            key = key * 64 + square.index();
            left ^= square.bit();
        }
        let kings = [position.king(Color::White), position.king(Color::Black)];
        let is_complete = left == kings[0].bit() | kings[1].bit();
        is_complete.then(|| self.cell_in(self.slots[key], position.turn(), kings))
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
        self.images[slot.symmetry().bits() as usize][square.index()]
    }

    /// Walks the placements in ascending order; the first of each orbit becomes its block.
    fn add_placements(&mut self, mut squares: Squares, axis: usize, occupied: u64) {
        let Some(&man) = self.axes.get(axis) else {
            return self.add_orbit(squares);
        };
        for square in squares_of(domain(self.board, man) & !occupied) {
            squares[axis] = square;
            self.add_placements(squares, axis + 1, occupied | square.bit());
        }
    }

    fn add_orbit(&mut self, squares: Squares) {
        if self.slot(squares).is_some() {
            return;
        }
        let mut weight = 0;
        for symmetry in Symmetry::group(self.material, self.board) {
            let image = self.key(squares.map(|at| symmetry.inverse().apply(self.board, at)));
            if self.slots[image] == Slot::NONE {
                self.slots[image] = Slot::new(self.blocks.len(), symmetry);
                weight += 1;
            }
        }
        self.blocks.push(squares);
        self.weights.push(weight);
    }

    #[inline]
    fn key(&self, mut squares: Squares) -> usize {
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
            .iter()
            .take(self.axes.len())
            .fold(0, |key, square| key * 64 + square.index())
    }
}

fn domain(board: Board, man: Piece) -> u64 {
    if man.role == Role::Pawn {
        board.pawn_mask()
    } else {
        board.mask()
    }
}
