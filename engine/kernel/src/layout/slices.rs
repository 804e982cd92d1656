//! The order in which the placements of the pawns are solved.
//!
//! A *slice* is all the blocks with the pawns on the same squares. A pawn never goes back, so a
//! slice needs only those that are further advanced. A *stage* is what the solver holds at one
//! time: a slice, or the next few if they are small.

use std::cmp::Reverse;
use std::ops::Range;

use fourmen_machine::sort;
use fourmen_rules::{Board, ByColor, Color, Material, Metric, Role, Symmetry, forward};

use super::index::Index;

/// A stage takes no more slices past this many blocks, so that its sets stay in the cache.
pub const STAGE_BLOCKS: usize = 4096;

/// The most blocks in a group of stages that promote: a slice for each file.
pub const GROUP_BLOCKS: usize = 8 * STAGE_BLOCKS;

/// A section of a Syzygy file is put in order at one time if it has the blocks of no more stages
/// than this, 4.3 GB. It is fixed, so that the file does not depend on the budget.
pub const LARGEST_SHEET_STAGES: usize = 256;

/// The blocks of a stage, ascending.
pub(crate) type Stage = Vec<Range<usize>>;

impl Index {
    /// Every block once, the most advanced pawns first. Without pawns there is one stage.
    ///
    /// Stages that are equally far advanced come in groups whose exits are fetched together: as many as
    /// are solved `at_once`, or else all that differ only in the files of the pawns that are about to
    /// promote. Their promotions lie in the same chunks of the sub-tables' files, which are so unpacked
    /// once, and not once for each.
    ///
    /// The distance to zeroing needs the result of every pawn move beforehand, so its stages hold
    /// only slices that are equally far advanced.
    pub fn stages(&self, most_blocks: usize, metric: Metric, at_once: usize) -> Vec<Vec<Stage>> {
        let mut slices = self.slices();
        let kin = |slice: &Range<usize>| {
            (
                Reverse(self.advance(slice.start)),
                self.beside_promotion(slice.start),
            )
        };
        slices.sort_by_cached_key(kin);
        let (mut groups, mut last) = (Vec::<Vec<Stage>>::new(), None);
        let runs = slices.chunk_by(|a, b| {
            metric == Metric::Dtm || self.advance(a.start) == self.advance(b.start)
        });
        let stages_of = |mut run| std::iter::from_fn(move || take_stage(&mut run, most_blocks));
        for stage in runs.flat_map(stages_of) {
            let shared = Some(kin(&stage[0])).filter(|it| *it == kin(&stage[stage.len() - 1]));
            let most = match shared {
                Some((_, Some(_))) => GROUP_BLOCKS,
                Some((_, None)) => at_once * most_blocks,
                None => 0,
            };
            let blocks = stage.iter().map(Range::len).sum::<usize>();
            match groups.last_mut() {
                Some(group) if shared == last && (group.len() + 1) * blocks <= most => {
                    group.push(joined(stage))
                }
                _ => groups.push(vec![joined(stage)]),
            }
            last = shared;
        }
        groups
    }

    /// At most about how many blocks a stage has, without building the index.
    pub fn estimate_stage(material: Material, board: Board) -> u64 {
        let blocks = Index::estimate_len(material, board);
        if !material.has_pawns() {
            return blocks;
        }
        let pieces = Material::from_counts(|man| match man.role {
            Role::King | Role::Pawn => 0,
            _ => material.count(man) as u8,
        });
        let slice = pieces.positions(board) / 2;
        blocks.min(slice.max(STAGE_BLOCKS as u64))
    }

    /// The pawns are the first axes, so a slice is a range.
    fn slices(&self) -> Vec<Range<usize>> {
        let pawns = self.material().count_role(Role::Pawn);
        let mut slices: Vec<Range<usize>> = Vec::new();
        for block in 0..self.len() {
            match slices.last_mut() {
                Some(last) if self.squares(last.start)[..pawns] == self.squares(block)[..pawns] => {
                    last.end += 1;
                }
                _ => slices.push(block..block + 1),
            }
        }
        slices
    }

    /// If a pawn is about to promote: the squares of the other pawns by colour, or their mirror images.
    fn beside_promotion(&self, block: usize) -> Option<[u64; 2]> {
        let (board, mut promotes) = (self.board(), false);
        let others = Color::ALL.map(|color| {
            let pawns = self.squares_with(block, |man| man == Role::Pawn.of(color));
            let staying = forward(!color, forward(color, pawns) & board.pawn_mask());
            promotes |= staying != pawns;
            staying
        });
        promotes.then(|| others.min(others.map(|it| Symmetry::FILES.apply_to_set(board, it))))
    }

    /// Every pawn move makes this greater.
    fn advance(&self, block: usize) -> i32 {
        let pawns = self.men(block).filter(|(_, man)| man.role == Role::Pawn);
        let forward = ByColor::new(1, -1);
        pawns
            .map(|(square, pawn)| forward[pawn.color] * i32::from(square.rank()))
            .sum()
    }
}

/// At least one slice, and as many more as fit.
fn take_stage<'a>(
    slices: &mut &'a [Range<usize>],
    most_blocks: usize,
) -> Option<&'a [Range<usize>]> {
    let totals = slices.iter().scan(0, |total, slice| {
        *total += slice.len();
        Some(*total)
    });
    let count = totals.take_while(|&total| total <= most_blocks).count();
    slices.split_off(..count.max(1))
}

fn joined(slices: &[Range<usize>]) -> Stage {
    let mut slices = slices.to_vec();
    sort::ascending(&mut slices, |slice| slice.start as u64);
    let runs = slices.chunk_by(|a, b| a.end == b.start);
    runs.map(|run| run[0].start..run[run.len() - 1].end)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_of_a_stage_counts_identical_men_once() {
        let estimate = |name: &str| Index::estimate_stage(name.parse().unwrap(), Board::STANDARD);
        assert_eq!(estimate("KQRPvKN"), 64 * 64 * 64);
        assert_eq!(estimate("KNNNPvK"), 64 * 63 * 62 / 6);
    }

    #[test]
    fn stages_that_promote_beside_the_same_pawns_are_fetched_together() {
        let sizes = |name: &str| {
            let index = Index::lean(name.parse().unwrap(), Board::STANDARD);
            let groups = index.stages(STAGE_BLOCKS, Metric::Dtm, 1);
            Vec::from_iter(groups.iter().map(Vec::len).filter(|&stages| stages > 1))
        };
        assert_eq!(sizes("KRPvKR"), [4]);
        assert!(sizes("KRPvKP").is_empty());
        // Either pawn promotes, beside the other on one of 20 squares. Or else both do, in 32 slices.
        let groups = sizes("KRPvKRP");
        assert_eq!(
            (groups.len(), groups.iter().sum()),
            (44, 2 * (20 * 8 - 4) + 32)
        );
    }

    #[test]
    fn the_stages_of_a_group_are_equally_far_advanced() {
        for (name, board, most_blocks) in [("KRPvKR", "8x8", STAGE_BLOCKS), ("KPPvKP", "4x6", 3)] {
            let index = Index::new(name.parse().unwrap(), board.parse().unwrap());
            let groups = index.stages(most_blocks, Metric::Dtm, 2);
            assert!(groups.iter().filter(|it| it.len() == 2).count() >= 10);
            for group in groups.iter().filter(|it| it.len() > 1) {
                let mut blocks = group.iter().flatten().cloned().flatten();
                assert!(blocks.all(|it| index.advance(it) == index.advance(group[0][0].start)));
            }
        }
    }

    #[test]
    fn stages_hold_every_block_once_and_the_most_advanced_first() {
        for (name, board, most_blocks, expected) in [
            ("KRvKR", "5x5", 1, 1),
            ("KRPvKR", "8x8", STAGE_BLOCKS, 24),
            ("KPvKP", "8x8", STAGE_BLOCKS, 1),
            ("KPPvKR", "8x8", STAGE_BLOCKS, 9),
            ("KPPvK", "3x4", 1, 9),
        ] {
            let (material, board) = (name.parse().unwrap(), board.parse().unwrap());
            let index = Index::new(material, board);
            let stages = index.stages(most_blocks, Metric::Dtm, 2).concat();
            assert_eq!(stages.len(), expected, "{name}");
            let mut blocks = Vec::from_iter(stages.concat().into_iter().flatten());
            let advances = |stage: &Stage| {
                Vec::from_iter(stage.iter().cloned().flatten().map(|it| index.advance(it)))
            };
            for pair in stages.windows(2) {
                assert!(advances(&pair[0]).iter().min() >= advances(&pair[1]).iter().max());
            }
            blocks.sort();
            assert!(blocks.into_iter().eq(0..index.len()), "{name}");
        }
    }
}
