//! Puts a section's wishes in order, a *portion* at a time if its sheet would be too large.
//!
//! A portion is the positions with one man on one square. That man is the first of the lead and
//! varies slowest, so a portion is a few long ranges, and needs only the blocks with that man there.

use std::collections::BTreeMap;
use std::ops::Range;

use fourmen_kernel::layout::{Index, LARGEST_SHEET_STAGES};
use fourmen_machine::sort;
use fourmen_rules::{Board, Error, Square, Symmetry};

use super::choice::choose;
use super::coding::Alphabet;
use super::name::files;
use super::numbering::{Numbering, Tile};
use super::order::{GroupKind, Order};
use super::planes::{Planes, Read};
use super::sheet::{Sheet, Walk};
use super::spool::{Share, Spool};
use super::work::{Work, blocks_of};

/// The tiles of one job. Their strips join up into ranges that are worth a write each.
const JOB_TILES: usize = 16;

/// Makes the sheet of some blocks, and tells the alphabet that its wishes need.
pub(super) type Fill<'a> = &'a dyn Fn(Vec<usize>) -> Result<(Sheet, Alphabet), Error>;

pub(super) struct Portions<'a> {
    work: &'a Work<'a>,
    file: u8,
    orders: Vec<Order>,
    portions: Vec<Portion>,
    /// The sheet of the first, if it is at hand.
    first: Option<(Sheet, Alphabet)>,
}

struct Portion {
    blocks: Vec<usize>,
    /// The same in each of the orders.
    ranges: Vec<Range<usize>>,
}

impl<'a> Portions<'a> {
    pub fn new(work: &'a Work<'a>, file: u8) -> Portions<'a> {
        let index = work.table.index();
        let (all, man) = (Order::all(index.material()), index.axes()[0]);
        let leads_slowest = |order: &&Order| {
            let slowest = &order.groups[order.groups.len() - 1];
            slowest.kind == GroupKind::Lead && slowest.men[0] == man
        };
        let fitting = Vec::from_iter(all.iter().filter(leads_slowest).cloned());
        let largest = LARGEST_SHEET_STAGES * work.executor.stage_blocks;
        let is_cut = work.scratch.is_some()
            && index.material().count(man) == 1
            && !fitting.is_empty()
            && files(index.material()).any(|file| blocks_of(index, file).len() > largest);
        let orders = if is_cut { fitting } else { all };
        let (numbering, blocks) = (Numbering::new(&orders[0], file), blocks_of(index, file));
        let portions = match is_cut {
            true => cut(index, &numbering, &blocks),
            false => vec![Portion {
                blocks,
                ranges: Vec::from_iter(Some(0..numbering.len())),
            }],
        };
        Portions {
            work,
            file,
            orders,
            portions,
            first: None,
        }
    }

    /// The best order, and about how many bits the first portion takes in it.
    pub fn choose(&mut self, fill: Fill) -> Result<(Order, u64), Error> {
        let Portion { blocks, ranges } = &self.portions[0];
        let (sheet, alphabet) = self.first.insert(fill(blocks.clone())?);
        let sample = (&*sheet, *alphabet, ranges[0].clone());
        Ok(choose(
            self.orders.clone(),
            self.file,
            sample,
            self.work.executor,
        ))
    }

    /// Makes room for another sheet, if this one is large.
    pub fn set_aside(&mut self) {
        self.first.take_if(|_| self.work.scratch.is_some());
    }

    /// The wishes of all positions, and their alphabet.
    pub fn gather(mut self, order: &Order, fill: Fill) -> Result<(Spool, Alphabet), Error> {
        let numbering = Numbering::new(order, self.file);
        let (mut spool, mut alphabets) = (self.work.spool(numbering.len())?, Vec::new());
        for Portion { blocks, ranges } in self.portions {
            self.work.report()?;
            let (sheet, alphabet) = self.first.take().map_or_else(|| fill(blocks), Ok)?;
            let walk = sheet.walk(&numbering, false);
            for range in ranges {
                gather_into(&sheet, &mut spool, &walk, range, self.work)?;
            }
            alphabets.push(alphabet);
        }
        let widest = alphabets.into_iter().max_by_key(|it| it.values);
        Ok((spool, widest.expect("there is a portion")))
    }
}

/// Writes the cells of some `positions` to their places in `spool`.
fn gather_into(
    sheet: &Sheet,
    spool: &mut Spool,
    walk: &Walk,
    positions: Range<usize>,
    work: &Work,
) -> Result<(), Error> {
    let tiles = walk.numbering.tiles(positions);
    // Each job gets the *runs* that its strips join up into.
    let mut runs = Vec::new();
    for (job, tiles) in tiles.chunks(JOB_TILES).enumerate() {
        let mut strips = tiles.concat();
        sort::ascending(&mut strips, |strip| strip.start as u64);
        let joined = strips.chunk_by(|a, b| a.end == b.start);
        runs.extend(joined.map(|run| (job, run[0].start..run[run.len() - 1].end)));
    }
    sort::ascending(&mut runs, |(_, run)| run.start as u64);
    let mut jobs = Vec::from_iter(tiles.chunks(JOB_TILES).map(|tiles| (tiles, Vec::new())));
    for ((job, run), share) in runs
        .iter()
        .zip(spool.shares(runs.iter().map(|it| it.1.clone())))
    {
        jobs[*job].1.push((run.start, share));
    }
    let gather = |(tiles, mut shares): (&[Tile], Vec<(usize, Share)>)| {
        work.report()?;
        let planes = (walk.numbering.has_free_king()).then(|| Planes::new(sheet, walk));
        let mut planes = planes.transpose()?;
        for strip in tiles.iter().flatten() {
            let run = shares.partition_point(|&(first, _)| first <= strip.start) - 1;
            let (first, share) = &mut shares[run];
            let bytes = &mut share.bytes()[strip.start - *first..][..strip.len()];
            match &mut planes {
                Some(planes) => (work.executor.simd).run(&Read, (planes, strip.start, bytes)),
                None => sheet.gather(walk, strip.start, bytes, work.executor.simd),
            }
        }
        shares.into_iter().try_for_each(|(_, share)| share.close())
    };
    work.executor
        .workers
        .map(jobs, gather)
        .into_iter()
        .collect()
}

fn cut(index: &Index, numbering: &Numbering, blocks: &[usize]) -> Vec<Portion> {
    let mut by_square = BTreeMap::<Square, Vec<Range<usize>>>::new();
    for (square, range) in numbering.by_first_man() {
        by_square.entry(square).or_default().push(range);
    }
    let portion = |(square, ranges)| {
        let group = Symmetry::group(index.material(), Board::STANDARD);
        let images = group.fold(0, |set, it| set | it.apply(Board::STANDARD, square).bit());
        let is_there = |&block: &usize| index.squares(block)[0].bit() & images != 0;
        let blocks = blocks.iter().copied().filter(is_there).collect();
        Portion { blocks, ranges }
    };
    let mut portions = Vec::from_iter(by_square.into_iter().map(portion));
    sort::ascending(&mut portions, |portion| portion.ranges[0].start as u64);
    portions
}
