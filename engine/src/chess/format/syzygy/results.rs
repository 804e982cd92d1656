//! The sections of a `.rtbw` file.
//!
//! A reader takes the better of the stored result and the best capture. So where a capture is as
//! good as any move, every result up to the true one will do.

use super::choice::choose;
use super::coding::{ANY, Alphabet, encode};
use super::container::Section;
use super::numbering::Numbering;
use super::sheet::{Sheet, Spaced};
use super::{BATCH, blocks_of, files, turns};
use crate::chess::error::Error;
use crate::chess::layout::{Block, Executor, INVALID, Shared, Values, grade};
use crate::chess::rules::{Color, Rule, Wdl};
use crate::chess::solver::Captures;
use crate::simd::{Lanes, Task};

/// From 0 for a loss to 4 for a win: one less than the [`grade`].
const ALPHABET: Alphabet = Alphabet {
    values: grade(Wdl::Win),
    ceilings: true,
};

/// Results are probed throughout a search, so a frame is one cache line.
const LARGEST_FRAME: usize = 64;

/// By file, and then by side to move.
pub(super) fn sections(
    table: &dyn Values,
    captured: &[Shared],
    executor: &Executor,
) -> Result<Vec<Section>, Error> {
    let (index, mut sections) = (table.index(), Vec::new());
    let material = index.material();
    for &turn in turns(material) {
        let captures = Captures::new(index, turn, captured.to_vec(), executor)?;
        let mut chosen = None;
        for file in files(material) {
            let mut sheet = Sheet::new(index, blocks_of(index, file))?;
            let task = Wishes {
                table,
                turn,
                captures: &captures,
            };
            let filled = executor.map(&task, sheet.batches(BATCH));
            filled.into_iter().collect::<Result<(), _>>()?;
            let choose = || choose(material, file, &sheet, ALPHABET, executor).0;
            let order = chosen.get_or_insert_with(choose).clone();
            let numbering = Numbering::new(&order, file);
            let wishes = sheet.gather_all(&sheet.walk(&numbering, false), executor)?;
            drop(sheet);
            sections.push(Section {
                file,
                order,
                coded: encode(&wishes, ALPHABET, LARGEST_FRAME, |_| true, executor),
                maps: Vec::new(),
            });
        }
    }
    sections.sort_by_key(|section| section.file);
    Ok(sections)
}

struct Wishes<'a> {
    table: &'a dyn Values,
    turn: Color,
    captures: &'a Captures,
}

impl Task<(&[usize], &mut [Spaced])> for Wishes<'_> {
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
