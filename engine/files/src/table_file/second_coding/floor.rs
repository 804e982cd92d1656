//! The best that Black gets by the moves that stay within a chunk: the king's steps, and the quiet
//! moves of the last man if that is a black piece. Most positions have no better move.

use fourmen_kernel::layout::{Block, INVALID, Index};
use fourmen_machine::simd::{Bytes, Lanes};
use fourmen_rules::{Color, Metric, Piece, Role, Square, attacks, between, squares_of};

use super::super::chunk::Chunk;
use super::super::scores::{DRAWN, MATED};

/// The last man of a block, if it is a black piece, and the squares that it attacks.
pub(super) fn black_piece(index: &Index, block: usize) -> Option<(Square, u64)> {
    let is_it = |(_, man): &(_, Piece)| man.color == Color::Black && man.role != Role::Pawn;
    let (from, man) = index.men(block).last().filter(is_it)?;
    Some((
        from,
        attacks(man, from, index.squares_with(block, |_| true)),
    ))
}

/// The floor of each cell of `block`, as a score, from the chunk with `white` to move.
#[inline(always)]
pub(super) fn fill<V: Lanes>(
    floors: &mut Block,
    index: &Index,
    metric: Metric,
    white: &Chunk,
    block: usize,
) {
    // Negated, White's worst is the greatest, and an invalid cell is still the least.
    let none = Bytes::<V>::splat(INVALID);
    let own = &white.scores[block - white.blocks.start];
    for (best, line) in floors.0.iter_mut().zip(&own.0) {
        *best = (none - Bytes::load(line)).greatest_neighbour().store();
    }
    if let Some((from, attacked)) = black_piece(index, block) {
        let mut blocked = [[INVALID; 64]; 6];
        for (target, scores) in white.iter() {
            let to = index.last_square(target);
            if attacked & to.bit() == 0 || !index.share_a_row(block, target) {
                continue;
            }
            let path = between(from)[to.index()];
            let clear = Bytes::<V>::splat(u8::MAX).with(0, path);
            // With the white king in the way a line stays as it was.
            for (line, king) in blocked.iter_mut().zip(squares_of(path)) {
                *line = floors.0[king.index()];
            }
            for (best, line) in floors.0.iter_mut().zip(&scores.0) {
                *best = Bytes::load(best)
                    .max((none - Bytes::load(line)) & clear)
                    .store();
            }
            for (line, king) in blocked.iter().zip(squares_of(path)) {
                floors.0[king.index()] = *line;
            }
        }
    }
    // A loss is a ply longer than the win that follows. Scores count whole moves to mate.
    let longer = Bytes::splat(if metric == Metric::Dtm { 1 } else { 2 });
    for line in &mut floors.0 {
        let best = Bytes::<V>::load(line);
        let decided = best + (longer & best.at_most(Bytes::splat(DRAWN - 1)));
        *line = best
            .equals(none)
            .select(Bytes::splat(MATED), decided)
            .store();
    }
}
