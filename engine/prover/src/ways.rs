//! An exit made ready for the rounds: in which cells of a block it is legal, and in which it is welcome.
//!
//! A position is *welcome* if the side that has just moved is content with it: the attacker if it is won,
//! and the defender if it is not.

use fourmen_kernel::layout::{CellSet, VectorSet};
use fourmen_machine::simd::Lanes;
use fourmen_rules::{Color, Square, attacks, between};

use super::exits::{Exit, Man};
use super::slice::{Layout, SPARE, Squares, kings_within};
use super::values::Values;

/// What is taken to be welcome in a slice.
#[derive(Clone, Copy)]
pub enum Worth<'a> {
    Solved(&'a Values),
    /// Every position, or none.
    Assumed(bool),
}

pub struct Way<'a> {
    pub exit: Exit,
    turn: Color,
    pub after: Layout,
    /// For each axis there, the one that it has here. The man that moved has [`SPARE`].
    sources: [u8; 8],
    pub worth: Worth<'a>,
    /// Answers that `worth` knows nothing of: a capture en passant, or of a new piece in an unsolved slice.
    pub replies: Vec<Way<'a>>,
}

/// An exit in one block.
struct Played {
    after: Squares,
    /// Where the kings must not be.
    path: u64,
    to: Square,
}

impl<'a> Way<'a> {
    pub fn new(from: &Layout, turn: Color, exit: Exit, worth: Worth<'a>) -> Way<'a> {
        let mut men = [(Default::default(), SPARE); 8];
        let kept = (0..from.axes).filter(|&axis| exit.victim != Some(Man::Piece(axis)));
        let source = |axis| {
            if exit.mover == Man::Piece(axis) {
                SPARE
            } else {
                axis
            }
        };
        let kept = kept.map(|axis| (from.kinds[axis], source(axis)));
        for (slot, man) in men
            .iter_mut()
            .zip(kept.chain(exit.promotion.map(|it| (it, SPARE))))
        {
            *slot = man;
        }
        let after = Layout::new(exit.after, from.board);
        men[..after.axes].sort_unstable();
        Way {
            exit,
            turn,
            after,
            sources: men.map(|(_, source)| source as u8),
            worth,
            replies: Vec::new(),
        }
    }

    /// The piece that a promotion makes, as a man of the slice after it.
    pub fn new_piece(&self) -> Option<Man> {
        let axis = self.sources.iter().position(|&it| usize::from(it) == SPARE);
        self.exit.promotion.and(axis).map(Man::Piece)
    }

    /// The cells in which it leads to a legal position. Some are no legal positions themselves.
    #[inline(always)]
    pub fn legal<V: Lanes>(&self, from: &Layout, squares: &Squares) -> VectorSet<V> {
        match self.play(from, squares) {
            Some(played) => self.back(&played, self.after.valid(!self.turn, &played.after)),
            None => VectorSet::empty(),
        }
    }

    /// Those in which that position is welcome.
    #[inline(always)]
    pub fn welcome<V: Lanes>(&self, from: &Layout, squares: &Squares) -> VectorSet<V> {
        let Some(played) = self.play(from, squares) else {
            return VectorSet::empty();
        };
        let mut there = self.look_up(&played.after);
        if self.exit.promotion.is_none() && !self.replies.is_empty() {
            there |= self.forced_replies(&played.after).load();
        }
        for reply in &self.replies {
            if let Some(answered) = reply.play(&self.after, &played.after) {
                there = there - reply.back(&answered, reply.look_up(&answered.after));
            }
        }
        self.back(&played, there)
    }

    #[inline(always)]
    fn look_up<V: Lanes>(&self, after: &Squares) -> VectorSet<V> {
        match self.worth {
            Worth::Solved(values) => {
                let block = self.after.block(!self.turn, after);
                match values.sets[!self.turn].get(block) {
                    Some(packed) => packed.unpack(self.after.valid(!self.turn, after)),
                    None => VectorSet::empty(),
                }
            }
            Worth::Assumed(true) => self.after.valid(!self.turn, after),
            Worth::Assumed(false) => VectorSet::empty(),
        }
    }

    /// The cells after a double step that would be stalemate but for the capture en passant.
    #[inline(never)]
    fn forced_replies(&self, after: &Squares) -> CellSet {
        use fourmen_machine::simd::Portable;
        let mut candidates = VectorSet::<Portable>::empty();
        for reply in &self.replies {
            candidates |= reply.legal(&self.after, after);
        }
        let unchecked = self.after.valid::<Portable>(self.turn, after);
        let mut forced = CellSet::EMPTY;
        for kings in ((candidates & unchecked) - unchecked.king_steps(!self.turn))
            .store()
            .cells()
        {
            let position = self.after.position(!self.turn, after, kings);
            if position.is_some_and(|it| !it.can_move()) {
                forced.0[kings[0].index()] |= kings[1].bit();
            }
        }
        forced
    }

    #[inline(always)]
    fn play(&self, from: &Layout, squares: &Squares) -> Option<Played> {
        let Exit {
            mover, victim, to, ..
        } = self.exit;
        let to = match (victim, to) {
            (Some(Man::Piece(axis)), Some(to)) if squares[axis] != to => return None,
            (Some(Man::Piece(axis)), _) => squares[axis],
            (_, to) => to?,
        };
        let path = match mover {
            Man::King => 0,
            Man::Piece(axis) => {
                let reached = attacks(from.pieces[axis], squares[axis], 0) & to.bit() != 0;
                reached.then(|| between(squares[axis])[to.index()])?
            }
            Man::Pawn(square) if victim.is_none() => between(square)[to.index()] | to.bit(),
            Man::Pawn(_) => 0,
        };
        if path & from.occupied(squares) != 0 {
            return None;
        }
        let mut known = *squares;
        known[SPARE] = to;
        let after = self.sources.map(|source| known[usize::from(source) % 8]);
        Some(Played { after, path, to })
    }

    /// The cells from which the move leads into `there`.
    #[inline(always)]
    fn back<V: Lanes>(&self, played: &Played, there: VectorSet<V>) -> VectorSet<V> {
        match self.exit.mover {
            Man::King => {
                (there & kings_within(self.turn, played.to.bit(), u64::MAX)).king_steps(self.turn)
            }
            _ => there & VectorSet::product(!played.path, !played.path),
        }
    }
}
