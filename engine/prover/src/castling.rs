//! The positions of a slice that have a right to castle. They are few, and no move leads back to them
//! from the rest, so they are valued one at a time after the rounds.

use fourmen_machine::simd::Portable;
use fourmen_rules::{Color, Position, Role};
use rustc_hash::FxHashMap;

use super::means::{Halt, Means};
use super::rows::Rows;
use super::slice::Slice;
use super::values::Distances;

/// About what one takes, with its moves.
const POSITION_BYTES: u64 = 400;

/// Whether a position of `slice` could have one of the `rights`.
pub fn may_castle(slice: Slice, rights: &Position) -> bool {
    let has_rook = |color| slice.kinds().any(|it| it.piece() == Role::Rook.of(color));
    (Color::ALL.into_iter()).any(|color| rights.may_castle(color) && has_rook(color))
}

/// A position, and the distance after each move: as it is known, or at the position of that number.
struct Node {
    position: Position,
    known: Vec<Option<u16>>,
    others: Vec<usize>,
}

impl Distances {
    /// Adds the positions with some of the `rights`. `wins_exit` says whether the attacker wins after an exit.
    pub fn add_castlings(
        &mut self,
        rights: &Position,
        (attacker, limit): (Color, Option<u16>),
        wins_exit: &dyn Fn(&Position, &Position) -> bool,
        means: &Means,
    ) -> Result<(), Halt> {
        let positions = self.list(rights, means)?;
        let numbers = FxHashMap::from_iter(positions.iter().copied().zip(0..));
        let mut nodes = Vec::new();
        for position in positions {
            means.check()?;
            let (mut known, mut others) = (Vec::new(), Vec::new());
            position.for_each_move(|mv, after| match numbers.get(&after) {
                Some(&number) => others.push(number),
                None if position.is_zeroing(mv) => {
                    known.push(wins_exit(&position, &after).then_some(0))
                }
                None => known.push(self.of(attacker, &after)),
            });
            nodes.push(Node {
                position,
                known,
                others,
            });
        }
        let mut plies = vec![None; nodes.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            means.check()?;
            for (
                number,
                Node {
                    position,
                    known,
                    others,
                },
            ) in nodes.iter().enumerate()
            {
                let mut after = known
                    .iter()
                    .copied()
                    .chain(others.iter().map(|&it: &usize| plies[it]));
                let distance = match position.turn() == attacker {
                    true => after.flatten().min().map(|it| it + 1),
                    false if known.is_empty() && others.is_empty() => {
                        position.is_check().then_some(0)
                    }
                    false => after.try_fold(0, |most, it| Some(most.max(it? + 1))),
                };
                let distance = (distance.map(|it| self.parity.round_up(position.turn(), it)))
                    .filter(|&it| {
                        limit.is_none_or(|limit| it <= limit) && !self.barred.contains(position)
                    });
                has_changed |= std::mem::replace(&mut plies[number], distance) != distance;
            }
        }
        self.castlings = (nodes.iter().map(|it| it.position)).zip(plies).collect();
        Ok(())
    }

    fn list(&mut self, rights: &Position, means: &Means) -> Result<Vec<Position>, Halt> {
        let (layout, mut all) = (&self.layout, Vec::new());
        let rooks =
            |color| rights.set_of(Role::Rook.of(color)) * u64::from(rights.may_castle(color));
        let homes = rooks(Color::White) | rooks(Color::Black);
        let is_home = |kings: &[_; 2]| {
            Color::ALL
                .into_iter()
                .any(|it| kings[it as usize] == rights.king(it))
        };
        for turn in Color::ALL {
            for squares in Rows::new(layout, turn).placements() {
                if layout.occupied(&squares) & homes != 0 {
                    let (valid, count) =
                        (layout.valid::<Portable>(turn, &squares).store(), all.len());
                    let plain = valid
                        .cells()
                        .filter(is_home)
                        .filter_map(|it| layout.position(turn, &squares, it));
                    all.extend(plain.flat_map(|it| it.with_rights_of(rights)));
                    self.room
                        .take((all.len() - count) as u64 * POSITION_BYTES, means)?;
                }
            }
        }
        Ok(all)
    }
}

#[cfg(test)]
mod tests {
    use fourmen_kernel::layout::Executor;

    use super::*;
    use crate::means::Ledger;
    use crate::means::tests::means;
    use crate::slice::Layout;
    use crate::values::Parity;

    /// If White wins after every exit, and in no position without a right.
    fn distance(fen: &str, even: Color, limit: Option<u16>) -> Option<u16> {
        let (position, ledger) = (fen.parse::<Position>().unwrap(), Ledger::default());
        let mut distances = Distances {
            layout: Layout::new(Slice::of(&position), position.board()),
            parity: Parity(even),
            planes: Default::default(),
            castlings: Default::default(),
            barred: Vec::new(),
            room: ledger.room(),
        };
        let executor = Executor::single();
        (distances.add_castlings(
            &position,
            (Color::White, limit),
            &|_, _| true,
            &means(&executor, u64::MAX),
        ))
        .unwrap();
        assert_eq!(
            ledger.held(),
            distances.castlings.len() as u64 * POSITION_BYTES
        );
        distances.castlings[&position]
    }

    #[test]
    fn a_distance_is_a_ply_more_than_the_best_moves_rounded_up_and_stalemate_has_none() {
        let (white, black) = (Color::White, Color::Black);
        for (fen, even, limit, plies) in [
            ("8/8/8/8/8/8/7p/R4K1k b A", black, None, None),
            ("8/3p4/8/8/8/8/7p/R4K1k b A", white, Some(1), Some(1)),
            ("8/3p4/8/8/8/8/7p/R4K1k b A", black, None, Some(2)),
            ("8/3p4/8/8/8/8/7p/R4K1k b A", black, Some(1), None),
            ("8/p7/8/8/8/8/7p/R4K1k w A", white, None, Some(2)),
            ("8/3p4/8/8/8/8/7p/RN3K1k w A", white, None, Some(2)),
        ] {
            assert_eq!(distance(fen, even, limit), plies, "{fen}");
        }
    }
}
