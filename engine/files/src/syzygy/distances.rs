//! The sections of a `.rtbz` file, which holds one side to move.
//!
//! A reader knows the result before it asks, and tries the zeroing moves. So a draw needs no value,
//! nor does a win by such a move, and one stored value may mean a distance for each result.

use fourmen_kernel::layout::{Block, DRAW, DeepCells};
use fourmen_kernel::solver::Finishes;
use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::{Color, Error};

use super::coding::{ANY, Alphabet, FrameLimits};
use super::container::{IN_PLIES, MAPPED, Section};
use super::maps::Maps;
use super::name::{files, turns};
use super::order::Order;
use super::portions::Portions;
use super::sheet::{Sheet, Spaced};
use super::work::{BATCH, Work, blocks_of};

/// Distances are probed only at the root of a search. Readers take any constant here for 0.
const FRAME_LIMITS: FrameLimits = FrameLimits {
    largest: 256,
    may_be_constant: |value| value == 0,
};

/// One block in so many is counted to tell which distances are common, up to so many blocks.
const COUNTED: usize = 17;
const MOST_COUNTED: usize = 8192;

/// By file. The side to move is the one that takes the fewer bytes.
pub(super) fn sections(work: &Work) -> Result<Vec<Section>, Error> {
    let material = work.table.index().material();
    let mut best: Option<Trial> = None;
    for &turn in turns(material) {
        if let Some(best) = &mut best {
            best.portions.set_aside();
        }
        let (source, mut portions) = (Source::new(work, turn, 0)?, Portions::new(work, 0));
        let (order, bits) = portions.choose(&|blocks| source.sheet(blocks))?;
        if best.as_ref().is_none_or(|best| bits < best.bits) {
            best = Some(Trial {
                bits,
                order,
                source,
                portions,
            });
        }
    }
    let best = best.expect("there is a side to move");
    let (order, turn) = (best.order, best.source.turn);
    let mut first = Some((best.source, best.portions));
    let section = |file| {
        let (source, portions) = match first.take() {
            Some(tried) => tried,
            None => (Source::new(work, turn, file)?, Portions::new(work, file)),
        };
        let (spool, alphabet) = portions.gather(&order, &|blocks| source.sheet(blocks))?;
        let maps = source.maps.to_bytes(alphabet.values);
        drop(source);
        let mut coded = work.encode(spool, alphabet, FRAME_LIMITS)?;
        coded.flags |= turn as u8 | MAPPED | IN_PLIES[0] | IN_PLIES[1];
        Ok(Section {
            file,
            order: order.clone(),
            coded,
            maps,
        })
    };
    files(material).map(section).collect()
}

/// The first section of one side to move, in its best order.
struct Trial<'a> {
    /// About how many it would take.
    bits: u64,
    order: Order,
    source: Source<'a>,
    portions: Portions<'a>,
}

/// Where the wishes of one section come from.
struct Source<'a> {
    work: &'a Work<'a>,
    turn: Color,
    finishes: Finishes,
    maps: Maps,
}

impl<'a> Source<'a> {
    fn new(work: &'a Work<'a>, turn: Color, file: u8) -> Result<Source<'a>, Error> {
        let numbers = blocks_of(work.table.index(), file);
        let mut source = Source {
            work,
            turn,
            finishes: Finishes::new(work.table, turn, &numbers, work.executor)?,
            maps: Maps::new(&[], &DeepCells::default()),
        };
        let step = match numbers.len() {
            ..BATCH => 1,
            blocks => COUNTED.max((blocks / MOST_COUNTED) | 1),
        };
        let sample = Vec::from_iter(numbers.into_iter().step_by(step));
        let sample = work.executor.simd.run(&source, &sample[..])?;
        source.maps = Maps::new(&sample.blocks, &sample.deep);
        Ok(source)
    }

    fn sheet(&self, numbers: Vec<usize>) -> Result<(Sheet, Alphabet), Error> {
        let executor = self.work.executor;
        let (mut sheet, wishes) = (self.work.sheet(numbers)?, self.maps.wishes());
        let fill = |(numbers, blocks): (&[usize], &mut [Spaced])| {
            let needed: Needed = executor.simd.run(self, numbers)?;
            let job = (&needed, numbers, self.turn, blocks);
            Ok::<_, Error>(executor.simd.run(&Translate(&wishes), job))
        };
        let mut values = 1;
        for highest in executor.workers.map(sheet.batches(BATCH), fill) {
            values = values.max(highest?);
        }
        let ceilings = false;
        Ok((sheet, Alphabet { values, ceilings }))
    }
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
        let deep = self
            .work
            .table
            .copy_blocks(self.turn, numbers, &mut blocks)?;
        for (&number, codes) in numbers.iter().zip(&mut blocks) {
            let won = (self.finishes).won_by_zeroing::<V>(self.work.table.index(), number, codes);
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
                        line[i] = if codes[i] / 64 == quarter {
                            found[i]
                        } else {
                            line[i]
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
