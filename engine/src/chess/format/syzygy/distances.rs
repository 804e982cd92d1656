//! The sections of a `.rtbz` file, which holds one side to move.
//!
//! A reader knows the result before it asks, and tries the zeroing moves. So a draw needs no value,
//! nor does a win by such a move, and one stored value may mean a distance for each result.

use super::choice::choose;
use super::coding::{ANY, Alphabet, encode};
use super::container::{MAPPED, Section};
use super::maps::Maps;
use super::numbering::Numbering;
use super::sheet::{Sheet, Spaced};
use super::{BATCH, blocks_of, files, turns};
use crate::chess::error::Error;
use crate::chess::layout::{Block, DRAW, DeepCells, Executor, Values};
use crate::chess::rules::Color;
use crate::chess::solver::Finishes;
use crate::simd::{Lanes, Task};

/// In a section's flags: its wins and its losses count plies, not moves.
const IN_PLIES: u8 = 4 | 8;

/// Distances are probed only at the root of a search.
const LARGEST_FRAME: usize = 256;

/// One block in so many is counted to tell which distances are common.
const COUNTED: usize = 17;

/// By file. The side to move is the one that takes the fewer bytes.
pub(super) fn sections(table: &dyn Values, executor: &Executor) -> Result<Vec<Section>, Error> {
    let material = table.index().material();
    let mut best: Option<(u64, _, _, _)> = None;
    for &turn in turns(material) {
        let wishes = Wishes::new(table, turn, 0, executor)?;
        let (order, bits) = choose(material, 0, &wishes.sheet, wishes.alphabet, executor);
        if best.as_ref().is_none_or(|&(fewest, ..)| bits < fewest) {
            best = Some((bits, turn, order, Some(wishes)));
        }
    }
    let (_, turn, order, mut first) = best.expect("there is a side to move");
    let section = |file| {
        let made = || Wishes::new(table, turn, file, executor);
        let Wishes {
            sheet,
            alphabet,
            maps,
        } = first.take().map_or_else(made, Ok)?;
        let numbering = Numbering::new(&order, file);
        let wishes = sheet.gather_all(&sheet.walk(&numbering, false), executor)?;
        drop(sheet);
        // Readers take any constant here for 0.
        let mut coded = encode(&wishes, alphabet, LARGEST_FRAME, |it| it == 0, executor);
        coded.flags |= turn as u8 | MAPPED | IN_PLIES;
        Ok(Section {
            file,
            order: order.clone(),
            coded,
            maps: maps.to_bytes(alphabet.values),
        })
    };
    files(material).map(section).collect()
}

struct Wishes {
    sheet: Sheet,
    alphabet: Alphabet,
    maps: Maps,
}

impl Wishes {
    fn new(table: &dyn Values, turn: Color, file: u8, executor: &Executor) -> Result<Self, Error> {
        let numbers = blocks_of(table.index(), file);
        let source = Source {
            table,
            turn,
            finishes: Finishes::new(table, turn, &numbers, executor)?,
        };
        let step = if numbers.len() < BATCH { 1 } else { COUNTED };
        let sample = Vec::from_iter(numbers.iter().copied().step_by(step));
        let sample = executor.simd.run(&source, &sample[..])?;
        let maps = Maps::new(&sample.blocks, &sample.deep);
        drop(sample);
        let (mut sheet, wishes) = (Sheet::new(table.index(), numbers)?, maps.wishes());
        let fill = |(numbers, blocks): (&[usize], &mut [Spaced])| {
            let needed: Needed = executor.simd.run(&source, numbers)?;
            let job = (&needed, numbers, turn, blocks);
            Ok::<_, Error>(executor.simd.run(&Translate(&wishes), job))
        };
        let mut values = 1;
        for highest in executor.workers.map(sheet.batches(BATCH), fill) {
            values = values.max(highest?);
        }
        let ceilings = false;
        Ok(Wishes {
            sheet,
            alphabet: Alphabet { values, ceilings },
            maps,
        })
    }
}

struct Source<'a> {
    table: &'a dyn Values,
    turn: Color,
    finishes: Finishes,
}

/// Some blocks of the table, in which the wins that need no distance are drawn.
struct Needed {
    blocks: Vec<Block>,
    deep: DeepCells,
}

impl Task<&[usize]> for Source<'_> {
    type Output = Result<Needed, Error>;

    #[inline(always)]
    fn run<V: Lanes>(&self, numbers: &[usize]) -> Self::Output {
        let mut blocks = Block::many(numbers.len())?;
        let deep = self.table.copy_blocks(self.turn, numbers, &mut blocks)?;
        for (&number, codes) in numbers.iter().zip(&mut blocks) {
            let won = (self.finishes).won_by_zeroing::<V>(self.table.index(), number, codes);
            codes.paint(won, DRAW);
        }
        Ok(Needed { blocks, deep })
    }
}

/// Turns codes into these wishes, and returns the highest.
struct Translate<'a>(&'a [u8]);

impl Task<(&Needed, &[usize], Color, &mut [Spaced])> for Translate<'_> {
    type Output = u8;

    #[inline(always)]
    fn run<V: Lanes>(&self, job: (&Needed, &[usize], Color, &mut [Spaced])) -> u8 {
        let ((needed, numbers, turn, blocks), mut highest) = (job, ANY);
        let by_byte: &[[u8; 64]] = &self.0.as_chunks().0[..4];
        for ((&number, codes), Spaced { block, .. }) in
            numbers.iter().zip(&needed.blocks).zip(blocks)
        {
            let top = codes
                .0
                .as_flattened()
                .iter()
                .fold(0, |top, &it| it.max(top));
            // A vector looks up 64 codes, and most blocks have no more.
            for (quarter, wishes) in (0..=top / 64).zip(by_byte) {
                for (line, codes) in block.0.iter_mut().zip(&codes.0) {
                    let mut places = *codes;
                    places.iter_mut().for_each(|place| *place %= 64);
                    let found = V::permute(wishes, &places);
                    for i in 0..64 {
                        line[i] |= if codes[i] / 64 == quarter {
                            found[i]
                        } else {
                            0
                        };
                    }
                }
            }
            for cell in needed.deep.of_block(turn, number) {
                let [white, black] = cell.kings.map(|king| king.index());
                block.0[white][black] = self.0[usize::from(cell.code)];
            }
            highest = (block.0.as_flattened().iter()).fold(highest, |top, &it| it.max(top));
        }
        highest
    }
}
