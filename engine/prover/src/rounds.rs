//! Solves one slice, given its exits: the attacker's wins grow from the mates and exits, a ply a round.

use fourmen_kernel::layout::{CellSet, Pages, Union, VectorSet};
use fourmen_machine::simd::{Lanes, Task, prefetch};
use fourmen_rules::{ByColor, Color, Position, Square, attacks, between, squares_of};

use super::means::{Fault, Halt, Ledger, Means, Room};
use super::rows::{Row, Rows};
use super::slice::{Layout, Squares};
use super::values::{Distances, Parity};
use super::ways::{Way, Worth};

/// The blocks of a job for one thread.
const JOB_BLOCKS: usize = 1024;

/// The sets of a slice with no more blocks stay in the cache.
const CACHED_BLOCKS: usize = 16_384;

/// The units of work, about 10 ns each, for a round, a block in a round, a move, and an exit.
const COSTS: [u64; 4] = [12, 3, 1, 4];

pub struct Problem<'a> {
    pub layout: &'a Layout,
    pub attacker: Color,
    pub ways: &'a ByColor<Vec<Way<'a>>>,
    /// The plies within which a win must reach an exit or the mate.
    pub limit: Option<u16>,
    /// Positions that the attacker does not win, since they would be repeated.
    pub barred: &'a [Position],
    pub means: &'a Means<'a>,
    pub ledger: &'a Ledger,
}

pub struct Solution {
    /// By side to move.
    pub welcome: ByColor<Pages<CellSet>>,
    /// It has no planes unless they were asked for.
    pub distances: Distances,
    /// Whether the limit ended the rounds.
    pub was_cut_short: bool,
    pub work: u64,
    _room: Room,
}

/// What a round does in each block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// Lists the attacker's legal positions, all open.
    Open,
    /// Lists those of the defender from which no exit saves, and finds the ones with no other move.
    FirstDefence,
    /// An attack, with the exits.
    FirstAttack,
    /// Finds the wins by a move into what the last round found.
    Attack,
    /// Finds the positions that have no move left into an open one.
    Defence,
}

/// One side to move.
struct Side {
    rows: Rows,
    /// The cells that may yet be won.
    open: Pages<CellSet>,
    /// By row: the blocks that have such cells.
    alive: Vec<u64>,
    /// By row: the blocks in which the other side's last round found something.
    news: Vec<u64>,
    rounds: u16,
}

struct Round<'a> {
    problem: &'a Problem<'a>,
    step: Step,
    turn: Color,
    parity: Parity,
    rows: &'a Rows,
    news: &'a [u64],
    /// Whether to look at the blocks that have no news too.
    is_thorough: bool,
    barred: &'a [(usize, [Square; 2])],
    /// The welcome cells with the other side to move.
    others: &'a [CellSet],
    /// The length of that side's rows, and their axis.
    other_rows: (usize, usize),
}

/// Some rows of a round.
struct Job<'a> {
    first_row: usize,
    alive: &'a mut [u64],
    open: &'a mut [CellSet],
    /// The sets that take what is found: the defender's losses, and planes of distances.
    records: Vec<&'a mut [CellSet]>,
}

#[derive(Default)]
struct Found {
    /// As the other side numbers them.
    blocks: Vec<(u32, Square)>,
    work: u64,
}

impl Problem<'_> {
    pub fn solve(&self, parity: Parity, with_distances: bool) -> Result<Solution, Halt> {
        let (layout, attacker, blocks) = (self.layout, self.attacker, self.layout.blocks());
        let mut room = self.ledger.room();
        let mut sides = ByColor::try_from_fn(|turn| {
            let rows = Rows::new(layout, turn);
            Ok::<_, Halt>(Side {
                open: room.any_sets(blocks, self.means)?,
                alive: rows.all.iter().map(|row| row.free).collect(),
                news: vec![0; rows.all.len()],
                rounds: 0,
                rows,
            })
        })?;
        let mut lost = room.empty_sets(blocks, self.means)?;
        let mut distances = Distances {
            layout: layout.clone(),
            parity,
            planes: ByColor::default(),
            castlings: Default::default(),
            barred: self.barred.to_vec(),
            room: self.ledger.room(),
        };
        let first = [Step::Open, Step::FirstDefence, Step::FirstAttack];
        let steps = (first.into_iter()).chain([Step::Defence, Step::Attack].into_iter().cycle());
        let barred = ByColor::from_fn(|turn| self.barred_cells(turn));
        let (mut work, mut was_cut_short) = (0, false);
        for step in steps {
            let is_defence = matches!(step, Step::FirstDefence | Step::Defence);
            let turn = if is_defence { !attacker } else { attacker };
            let (side, other) = sides.split_mut(turn);
            side.rounds += u16::from(step != Step::Open);
            // With an even parity the first defence finds only the mates, and leaves the rest.
            let is_thorough = step != Step::Attack
                && (step != Step::Defence || side.rounds == 2 && parity.0 == turn);
            if !is_thorough && side.news.iter().all(|&it| it == 0) {
                break;
            }
            let is_late = |limit| parity.plies(attacker, turn, side.rounds) > limit;
            if step != Step::Open && self.limit.is_some_and(is_late) {
                was_cut_short = true;
                break;
            }
            if blocks > 1 {
                self.means.check()?;
            }
            let planes = &mut distances.planes[turn];
            if with_distances && side.rounds.is_power_of_two() {
                planes.push(distances.room.empty_sets(blocks, self.means)?);
            }
            let (record, others) = match is_defence {
                true => (Some(&mut lost), &other.open),
                false => (None, &lost),
            };
            let number = side.rounds;
            let planes = (planes.iter_mut().enumerate()).filter(|(bit, _)| number >> bit & 1 == 1);
            let records = record.into_iter().chain(planes.map(|(_, plane)| plane));
            let round = Round {
                problem: self,
                step,
                turn,
                parity,
                rows: &side.rows,
                news: &side.news,
                is_thorough,
                barred: &barred[turn],
                others,
                other_rows: (other.rows.length, other.rows.axis),
            };
            let whole = Job {
                first_row: 0,
                alive: &mut side.alive,
                open: &mut side.open,
                records: records.map(|sets| &mut **sets).collect(),
            };
            let found = round.run(whole);
            other.news.fill(0);
            for (row, square) in found.blocks {
                other.news[row as usize] |= square.bit();
            }
            work += COSTS[0] + found.work;
            for &(block, [white, black]) in barred[turn].iter().filter(|_| !is_defence) {
                side.open[block].0[white.index()] |= black.bit();
            }
        }
        let [white, black] = sides.0.map(|side| side.open);
        Ok(Solution {
            welcome: match attacker {
                Color::White => ByColor::new(white, lost),
                Color::Black => ByColor::new(lost, black),
            },
            distances,
            was_cut_short,
            work,
            _room: room,
        })
    }

    /// The barred cells of a side to move: each one's block, and the squares of its kings.
    fn barred_cells(&self, turn: Color) -> Vec<(usize, [Square; 2])> {
        let own = (self.barred.iter()).filter(|it| it.turn() == turn && !it.has_rights());
        let cells = own.flat_map(|position| {
            let kings = Color::ALL.map(|color| position.king(color));
            let twins = self.layout.placements_of(position).into_iter();
            twins.map(move |squares| (self.layout.block(turn, &squares), kings))
        });
        cells.collect()
    }
}

impl Round<'_> {
    fn run(&self, mut whole: Job) -> Found {
        let (executor, length) = (self.problem.means.executor, self.rows.length);
        if whole.open.len() <= 2 * JOB_BLOCKS {
            return executor.simd.run(self, whole);
        }
        let rows = JOB_BLOCKS.max(whole.open.len() / 256) / length;
        let chunks = whole
            .alive
            .chunks_mut(rows)
            .zip(whole.open.chunks_mut(rows * length));
        let mut records = Vec::from_iter(
            whole
                .records
                .drain(..)
                .map(|it| it.chunks_mut(rows * length)),
        );
        let jobs = chunks.enumerate().map(|(number, (alive, open))| Job {
            first_row: number * rows,
            alive,
            open,
            records: records.iter_mut().filter_map(Iterator::next).collect(),
        });
        let mut all = Found::default();
        for found in executor.map(self, jobs) {
            all.blocks.extend(found.blocks);
            all.work += found.work;
        }
        all
    }

    /// The blocks of a row from which a move leads into news.
    #[inline(always)]
    fn touched(&self, number: usize, row: &Row) -> u64 {
        let layout = self.problem.layout;
        let mut touched = self.news[number];
        for axis in layout.axes_of(self.turn) {
            if axis == self.rows.axis {
                let near = self.news[number];
                if near.count_ones() > 6 {
                    return u64::MAX;
                }
                for square in squares_of(near) {
                    touched |= attacks(layout.pieces[axis], square, row.occupied);
                }
            } else {
                let (from, stride) = (row.squares[axis], self.row_stride(axis));
                let first = number - layout.place(axis, from) * stride;
                for to in squares_of(self.targets(axis, from, row.occupied)) {
                    touched |= self.news[first + layout.place(axis, to) * stride];
                }
            }
        }
        touched
    }

    /// Asks for what is read first by the job's `next` block, and by the one at the same `place` in the
    /// row after this.
    #[inline(always)]
    fn look_ahead(&self, job: &Job, next: Option<usize>, number: usize, place: usize) {
        if let Some(block) = next {
            prefetch(&job.open[block]);
            job.records.iter().for_each(|it| prefetch(&it[block]));
        }
        if let Some(row) = self.rows.all.get(number + 1).filter(|it| it.free != 0) {
            prefetch(&self.others[self.opposite(row, place)]);
        }
    }

    /// A block as the other side to move numbers it.
    #[inline(always)]
    fn opposite(&self, row: &Row, place: usize) -> usize {
        row.opposite + place * self.problem.layout.strides[!self.turn][self.rows.axis]
    }

    #[inline(always)]
    fn row_stride(&self, axis: usize) -> usize {
        self.problem.layout.strides[self.turn][axis] / self.rows.length
    }

    #[inline(always)]
    fn targets(&self, axis: usize, from: Square, occupied: u64) -> u64 {
        let layout = self.problem.layout;
        attacks(layout.pieces[axis], from, occupied) & layout.domains[axis] & !occupied
    }

    /// The cells of `open` from which no move within the slice is welcome. An attack tries only the news.
    #[inline(always)]
    fn without_moves<V: Lanes>(
        &self,
        mut open: VectorSet<V>,
        (number, squares, opposite): (usize, &Squares, usize),
        work: &mut u64,
    ) -> VectorSet<V> {
        let (layout, square) = (self.problem.layout, squares[self.rows.axis % 8]);
        let is_attack = self.turn == self.problem.attacker;
        if !is_attack || self.news[number] & square.bit() != 0 {
            open = open - self.others[opposite].load().king_steps(self.turn);
        }
        let occupied = layout.occupied(squares);
        for axis in layout.axes_of(self.turn) {
            if open.is_empty() {
                break;
            }
            let from = squares[axis];
            let (mut targets, place) =
                (self.targets(axis, from, occupied), layout.place(axis, from));
            if is_attack && axis == self.rows.axis {
                targets &= self.news[number];
            } else if is_attack {
                let stride = self.row_stride(axis);
                for to in squares_of(targets) {
                    let news = self.news[number - place * stride + layout.place(axis, to) * stride];
                    targets ^= (!news >> square.index() & 1) << to.index();
                }
            }
            let (stride, paths) = (layout.strides[!self.turn][axis], between(from));
            let first = opposite - place * stride;
            *work += COSTS[2] * u64::from(targets.count_ones());
            let way = |to: Square| {
                let block = first + layout.place(axis, to) * stride;
                (&self.others[block], !paths[to.index()])
            };
            open = open
                - match self.turn {
                    // The other king would be in check if it stood in the way.
                    Color::White => Union::<V, true, false>::of(squares_of(targets).map(way)),
                    Color::Black => Union::<V, false, true>::of(squares_of(targets).map(way)),
                };
        }
        open
    }

    /// Of the defender's cells with no move within the slice, those that the first round decides, and
    /// the stalemates.
    #[inline(always)]
    fn sort_stuck<V: Lanes>(
        &self,
        stuck: VectorSet<V>,
        squares: &Squares,
        opposite: usize,
    ) -> [VectorSet<V>; 2] {
        let (problem, unchecked) = (self.problem, self.others[opposite].load());
        let only_mates = self.parity.0 == self.turn;
        let mut immobile = if only_mates { stuck } else { stuck & unchecked };
        for way in &problem.ways[self.turn] {
            if immobile.is_empty() {
                break;
            } else if !problem.means.has(Fault::FalseStalemate)
                || matches!(way.worth, Worth::Solved(_))
            {
                immobile = immobile - way.legal(problem.layout, squares);
            }
        }
        let stalemates = immobile & unchecked;
        [
            if only_mates { immobile } else { stuck } - stalemates,
            stalemates,
        ]
    }
}

impl<'a> Task<Job<'a>> for Round<'_> {
    type Output = Found;

    #[inline(always)]
    fn run<V: Lanes>(&self, mut job: Job<'a>) -> Found {
        let (problem, layout, axis) = (self.problem, self.problem.layout, self.rows.axis);
        let mut found = Found::default();
        for (local, alive) in std::mem::take(&mut job.alive)
            .iter_mut()
            .enumerate()
            .filter(|(_, alive)| **alive != 0)
        {
            let number = job.first_row + local;
            let row = &self.rows.all[number];
            let touched = if self.is_thorough {
                u64::MAX
            } else {
                self.touched(number, row)
            };
            let block_of = |square| local * self.rows.length + layout.place(axis, square);
            let mut due = squares_of(*alive & touched);
            while let Some(square) = due.next() {
                let (squares, place) =
                    (self.rows.placement(row, square), layout.place(axis, square));
                let (block, opposite) = (block_of(square), self.opposite(row, place));
                found.work += COSTS[1];
                if self.others.len() > CACHED_BLOCKS {
                    self.look_ahead(&job, due.clone().next().map(block_of), number, place);
                }
                let before: VectorSet<V> = match self.step {
                    Step::Open | Step::FirstDefence => layout.valid(self.turn, &squares),
                    _ => job.open[block].load(),
                };
                if self.step == Step::Open {
                    job.open[block] = before.store();
                    continue;
                }
                let mut open = before;
                if matches!(self.step, Step::FirstDefence | Step::FirstAttack) {
                    for way in &problem.ways[self.turn] {
                        if !matches!(way.worth, Worth::Assumed(false)) || !way.replies.is_empty() {
                            open = open - way.welcome(layout, &squares);
                            found.work += COSTS[3];
                        }
                    }
                }
                for &(barred, [white, black]) in self.barred {
                    if self.step == Step::FirstDefence
                        && barred == number * self.rows.length + place
                    {
                        open = open - VectorSet::product(white.bit(), black.bit());
                    }
                }
                let left = self.without_moves(open, (number, &squares, opposite), &mut found.work);
                let (new, open) = match self.step {
                    Step::FirstDefence => {
                        let [new, stalemates] = self.sort_stuck(left, &squares, opposite);
                        (new, open - new - stalemates)
                    }
                    Step::Defence => (left, open - left),
                    _ => (before - left, left),
                };
                let is_news = !new.is_empty();
                if is_news || self.step == Step::FirstDefence {
                    job.open[block] = open.store();
                    *alive ^= u64::from(open.is_empty()) << square.index();
                }
                if is_news {
                    for record in &mut job.records {
                        record[block] = (record[block].load() | new).store();
                    }
                    let (length, axis) = self.other_rows;
                    found
                        .blocks
                        .push((opposite as u32 / length as u32, squares[axis % 8]));
                }
            }
        }
        found
    }
}
