//! A *score* is a cell's byte, renumbered so that a greater one is better for the side to move.
//!
//! 0 is invalid, the losses rise from 1, 128 is a draw, and the wins fall from 255. Similar
//! positions so have close scores, and the best of some moves is a maximum.

use fourmen_kernel::layout::{Block, DRAW, INVALID};
use fourmen_machine::simd::{Bytes, Lanes};

pub(super) const MATED: u8 = 1;
pub(super) const DRAWN: u8 = 128;
/// That of [`DEEP`](fourmen_kernel::layout::DEEP), be it a win or a loss.
pub(super) const DEEP_SCORE: u8 = 129;

#[inline(always)]
pub(super) fn byte_of(score: u8) -> u8 {
    let is_loss = score < DRAWN;
    std::hint::select_unpredictable(is_loss, score, score.wrapping_neg()).wrapping_mul(2)
        + u8::from(!is_loss)
}

#[inline(always)]
pub(super) fn to_scores<V: Lanes>(block: &mut Block) {
    for line in &mut block.0 {
        let (bytes, one) = (Bytes::<V>::load(line), Bytes::splat(1));
        let (half, is_win) = (bytes.halved(), (bytes & one).equals(one));
        let decided = is_win.select(Bytes::splat(INVALID) - half, half);
        let is_draw = bytes.equals(Bytes::splat(DRAW));
        *line = is_draw.select(Bytes::splat(DRAWN), decided).store();
    }
}

#[inline(always)]
pub(super) fn to_bytes<V: Lanes>(scores: &Block, block: &mut Block) {
    for (scores, line) in scores.0.iter().zip(&mut block.0) {
        let scores = Bytes::<V>::load(scores);
        let (twice, is_loss) = (scores + scores, scores.at_most(Bytes::splat(DRAWN - 1)));
        *line = is_loss.select(twice, Bytes::splat(1) - twice).store();
    }
}

#[cfg(test)]
mod tests {
    use fourmen_kernel::layout::{DEEP, value_of};
    use fourmen_machine::simd::Portable;
    use fourmen_rules::Metric;

    use super::*;

    #[test]
    fn every_byte_comes_back_and_the_scores_rise_with_the_values() {
        let bytes: Block = bytemuck::cast([std::array::from_fn::<u8, 256, _>(|i| i as u8); 16]);
        let (mut scores, mut back) = (bytes, Block([[9; 64]; 64]));
        to_scores::<Portable>(&mut scores);
        to_bytes::<Portable>(&scores, &mut back);
        assert!(back.0 == bytes.0 && scores.0.map(|line| line.map(byte_of)) == bytes.0);
        let ordinary = (1..=u8::MAX).map(byte_of).filter(|&byte| byte != DEEP);
        assert!(ordinary.is_sorted_by_key(|byte| value_of(byte.into(), Metric::Dtm)));
        assert_eq!(byte_of(DEEP_SCORE), DEEP);
    }
}
