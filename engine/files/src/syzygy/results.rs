//! The sections of a `.rtbw` file.
//!
//! A reader takes the better of the stored result and the best capture. So where a capture is as
//! good as any move, every result up to the true one will do.

use fourmen_kernel::layout::{Block, INVALID, Shared, Values, grade};
use fourmen_kernel::solver::Captures;
use fourmen_machine::simd::{Lanes, Task};
use fourmen_machine::sort;
use fourmen_rules::{Color, Error, Rule, Wdl};

use super::coding::{ANY, Alphabet, FrameLimits};
use super::container::Section;
use super::name::{files, turns};
use super::portions::Portions;
use super::sheet::Spaced;
use super::work::{BATCH, Work};

/// From 0 for a loss to 4 for a win: one less than the [`grade`].
const ALPHABET: Alphabet = Alphabet {
    values: grade(Wdl::Win),
    ceilings: true,
};

/// Results are probed throughout a search, so a frame is one cache line.
const FRAME_LIMITS: FrameLimits = FrameLimits {
    largest: 64,
    may_be_constant: |_| true,
};

/// By file, and then by side to move.
pub(super) fn sections(work: &Work, captured: &[Shared]) -> Result<Vec<Section>, Error> {
    let (index, executor, mut sections) = (work.table.index(), work.executor, Vec::new());
    for &turn in turns(index.material()) {
        let task = FillWishes {
            table: work.table,
            turn,
            captures: &Captures::new(index, turn, captured.to_vec(), executor)?,
        };
        let fill = |blocks| {
            let mut sheet = work.sheet(blocks)?;
            let filled = executor.map(&task, sheet.batches(BATCH));
            filled.into_iter().collect::<Result<(), _>>()?;
            Ok((sheet, ALPHABET))
        };
        let mut first = Portions::new(work, 0);
        let (order, _) = first.choose(&fill)?;
        let mut first = Some(first);
        for file in files(index.material()) {
            let portions = first.take().unwrap_or_else(|| Portions::new(work, file));
            let (spool, alphabet) = portions.gather(&order, &fill)?;
            sections.push(Section {
                file,
                order: order.clone(),
                coded: work.encode(spool, alphabet, FRAME_LIMITS)?,
                maps: Vec::new(),
            });
        }
    }
    sort::ascending(&mut sections, |section| section.file.into());
    Ok(sections)
}

struct FillWishes<'a> {
    table: &'a dyn Values,
    turn: Color,
    captures: &'a Captures,
}

impl Task<(&[usize], &mut [Spaced])> for FillWishes<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<V: Lanes>(&self, (numbers, blocks): (&[usize], &mut [Spaced])) -> Self::Output {
        let mut codes = Block::many(numbers.len())?;
        let deep = self.table.copy_blocks(self.turn, numbers, &mut codes)?;
        for ((&number, codes), Spaced { block, .. }) in numbers.iter().zip(&codes).zip(blocks) {
            *block = codes.results(deep.of_block(self.turn, number), Rule::FIFTY_MOVES);
            let best = self.captures.best::<V>(self.table.index(), number);
            for (cell, &best) in (block.0.as_flattened_mut().iter_mut()).zip(best.0.as_flattened())
            {
                *cell = match *cell {
                    INVALID => ANY,
                    grade if grade == best => ALPHABET.at_most(grade - 1),
                    grade => Alphabet::exactly(grade - 1),
                };
            }
        }
        Ok(())
    }
}
