//! About how many bytes a table takes, and a solve or a read of one. None of it builds an index.

use std::iter::Sum;
use std::ops::Add;

use fourmen_kernel::layout::{
    CELLS, CellSet, GROUP_BLOCKS, Index, LARGEST_SHEET_STAGES, STAGE_BLOCKS, rounded_to_pages,
};
use fourmen_kernel::table::{Form, bands_at_once};
use fourmen_rules::{Color, Metric, Role, Symmetry, TableKey};

use super::forecast::Forecast;
use super::plan::sub_tables;

/// A solved table with pawns that is larger than this is packed.
const LARGEST_PLAIN: u64 = 256 << 20;

/// Any that is larger than this, as none of five men is, lies on disk.
const LARGEST_IN_MEMORY: u64 = 1 << 30;

/// The blocks that are read at a time for a packed table.
pub(super) const READ_PART_BLOCKS: usize = 2048;

const LARGEST_SHEET: u64 = (LARGEST_SHEET_STAGES * STAGE_BLOCKS) as u64;

const BLOCK_BYTES: u64 = CELLS as u64;
const SET_BYTES: u64 = size_of::<CellSet>() as u64;
/// A link and its reverse.
const LINK_BYTES: u64 = 12;
/// The parts of a table on disk that are on their way, and the buffers of a file, with many threads.
const DISK_BUFFERS: u64 = 450 << 20;
/// A dictionary that is being trained, or the small tables behind a file that is read.
const SYZYGY_BUFFERS: u64 = 16 << 20;

/// Bytes of memory. The two differ where that depends on how well the values pack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Need {
    pub least: u64,
    pub most: u64,
}

pub(super) fn solve_form(key: TableKey) -> Form {
    match table_need(key, Form::Plain).most {
        bytes if bytes > LARGEST_IN_MEMORY && cfg!(feature = "store") => Form::OnDisk,
        bytes if bytes > LARGEST_PLAIN && key.material.has_pawns() => Form::Packed,
        _ => Form::Plain,
    }
}

pub(super) fn table_need(key: TableKey, form: Form) -> Need {
    let side = blocks(key) * BLOCK_BYTES;
    let values = match form {
        Form::Plain => Need::exactly(2 * rounded_to_pages(side)),
        // The five-man tables of 8x8 come to between these.
        Form::Packed => Need::percent(2 * side, 40, 80),
        // Where each track lies.
        Form::OnDisk => Need::exactly(12 * blocks(key)),
    };
    values + index_need(key)
}

/// An open file, without its chunks.
pub(super) fn open_need(key: TableKey) -> Need {
    index_need(key).min(Need::exactly((1 << 20) + 7 * blocks(key)))
}

fn index_need(key: TableKey) -> Need {
    let keys = (key.board.area() as u64).pow(key.material.men() as u32 - 2);
    Need::exactly(4 * keys + 6 * blocks(key))
}

/// A table that is read whole, and then streamed or fingerprinted.
pub(super) fn load_need(key: TableKey, form: Form) -> Need {
    table_need(key, form) + index_need(key) + stream_need(key, form)
}

/// The table and all that its solve and its fingerprint take, but for the sub-tables themselves.
pub(super) fn solve_need(key: TableKey) -> Need {
    let (form, [first_stage, last_stage]) = (solve_form(key), stage_needs(key));
    let last_stage = last_stage.max(stream_need(key, form));
    let need = match form {
        Form::Plain => table_need(key, form) + first_stage.max(last_stage),
        Form::Packed => first_stage.max(table_need(key, form) + last_stage),
        // It cannot be stopped on the way for less than minutes of work, so the worst case counts.
        Form::OnDisk => {
            let need = table_need(key, form) + first_stage.max(last_stage);
            Need::exactly(need.most + DISK_BUFFERS + passants(key) * BLOCK_BYTES)
        }
    };
    // For what the allocator keeps, and the buffers of a file.
    need + Need::exactly(need.least / 32)
}

/// What it takes to solve a second stage beside each, if the stages are small enough for that.
pub(super) fn second_stage_need(key: TableKey) -> Option<Need> {
    let is_small = 2 * Index::estimate_stage(key.material, key.board) <= GROUP_BLOCKS as u64;
    (key.material.has_pawns() && is_small).then(|| stage_needs(key)[1])
}

/// Of the first stage and of the last.
fn stage_needs(key: TableKey) -> [Need; 2] {
    let stage = Index::estimate_stage(key.material, key.board);
    let (promoted, captured): (Vec<_>, Vec<_>) =
        (sub_tables(key).into_iter()).partition(|it| it.material.men() == key.material.men());
    let captures: u64 = (captured.into_iter().map(|it| reached(key, stage, it))).sum();
    let last_rank = blocks(key) / (u64::from(key.board.height()) - 2);
    let promotions = promoted.len() as u64 * last_rank.min(stage.max(GROUP_BLOCKS as u64));
    let pawns = key.material.count_role(Role::Pawn) as u64;
    let steps = (2 * pawns * stage).min(blocks(key).saturating_sub(stage));
    [promotions, steps].map(|exits| stage_need(key, stage, captures + exits))
}

/// The blocks of a `captured` table that the moves of one stage lead to.
fn reached(key: TableKey, stage: u64, captured: TableKey) -> u64 {
    let pawns = key.material.count_role(Role::Pawn) as u64;
    let has_all = |role| captured.material.count_role(role) == key.material.count_role(role);
    let is_pawn_taken = (Role::ALL.into_iter()).all(|role| role == Role::Pawn || has_all(role));
    if pawns == 0 || is_pawn_taken || stage <= STAGE_BLOCKS as u64 {
        return blocks(captured).min(stage);
    }
    // The stage is one slice. A piece leaves it, and the pawns stay or one of them takes.
    (1 + 2 * pawns) * stage / key.board.area() as u64
}

/// The solve of a table and the writing of Syzygy's files for it, with its sub-tables.
pub(super) fn syzygy_need(key: TableKey) -> Need {
    if solve_form(key) == Form::OnDisk {
        return large_syzygy_need(key);
    }
    let (mut captured, mut promoted) = (Need::default(), Need::default());
    for sub_table in sub_tables(key) {
        let whole = table_need(sub_table, Form::Plain);
        // Of a promotion's file, one side is read where the new man is on the rim or the last rank.
        let read =
            blocks(sub_table) * BLOCK_BYTES / if sub_table.material.has_pawns() { 8 } else { 2 };
        if sub_table.material.men() < key.material.men() {
            captured = captured + whole + Need::exactly(4 * blocks(sub_table) * SET_BYTES);
        } else {
            promoted = promoted + whole.min(Need::exactly(read + SYZYGY_BUFFERS));
        }
    }
    let section = blocks(key) / if key.material.has_pawns() { 3 } else { 1 };
    let in_order = rounded_to_pages(section * BLOCK_BYTES) + Forecast::new(key, true).disk_bytes;
    let writing = sheet_bytes(key, section) + in_order + blocks(key) * SET_BYTES + SYZYGY_BUFFERS;
    let writing = Need::exactly(writing);
    captured + (solve_need(key) + promoted).max(table_need(key, solve_form(key)) + writing)
}

/// The same where the table, its sub-tables and each section lie in scratch files.
fn large_syzygy_need(key: TableKey) -> Need {
    // One side of one file is read at a time. After a promotion, the new man is on the rim or the
    // last rank, as either of two may be.
    let reading = sub_tables(key).into_iter().map(|it| {
        let has_twins = it.material.pieces().any(|man| it.material.count(man) > 1);
        let percent = match (it.material.has_pawns(), has_twins) {
            _ if it.material.men() < key.material.men() => 100,
            (true, false) => 13,
            (true, true) => 34,
            (false, false) => 45,
            (false, true) => 91,
        };
        sheet_bytes(it, blocks(it) * percent / 100)
            + gains_bytes(it)
            + Forecast::new(it, true).disk_bytes * 2 / 3
    });
    let pawns = Color::ALL.map(|color| key.material.count(Role::Pawn.of(color)));
    let leading = pawns.into_iter().filter(|&count| count > 0).min();
    // The first of several leading pawns is the nearest to an edge, and so most often on it.
    const PERCENT_BY_LEADING_PAWNS: [u64; 5] = [100, 25, 45, 58, 69];
    let section = blocks(key) * PERCENT_BY_LEADING_PAWNS[leading.unwrap_or(0)] / 100;
    let sheet = sheet_bytes(
        key,
        if section > LARGEST_SHEET {
            section / 6
        } else {
            section
        },
    );
    let sets = (section * SET_BYTES * 5 / 4).max(gains_bytes(key));
    // The finished sections wait in memory, and each is there twice on its way into the file.
    let file = Forecast::new(key, true).disk_bytes;
    let (finished, assembling) = match leading {
        None => (file / 4, file * 2),
        Some(_) => (file * 3 / 4, file * 3 / 2),
    };
    let writing = (sheet + sets + finished).max(assembling);
    let beside = table_need(key, Form::OnDisk).most + DISK_BUFFERS;
    let held: Need = sub_tables(key).into_iter().map(open_need).sum();
    held + solve_need(key).max(Need::exactly(beside + reading.fold(writing, u64::max)))
}

fn sheet_bytes(key: TableKey, blocks: u64) -> u64 {
    blocks * (BLOCK_BYTES + 80) + 2 * index_need(key).most
}

/// What the captures of one side are judged by.
fn gains_bytes(key: TableKey) -> u64 {
    let of_side = |mover| {
        let captured = key.material.captures(mover).into_iter();
        captured.map(|it| blocks(key.for_material(it))).sum::<u64>()
    };
    4 * SET_BYTES * of_side(Color::White).max(of_side(Color::Black))
}

fn stage_need(key: TableKey, stage: u64, exits: u64) -> Need {
    let array = |blocks, bytes| rounded_to_pages(blocks * bytes);
    // Each side has its open sets, and the two share those of what was just lost: for the distance
    // to zeroing, at an even and at an odd distance. That metric's exits hold only their results.
    let (sets, least_log, most_log) = match key.metric {
        Metric::Dtm => (3, 40, 70),
        Metric::Dtz(_) => (4, 25, 45),
    };
    let mut bytes = stage * links(key) * LINK_BYTES;
    if solve_form(key) == Form::OnDisk {
        // All the exits may be of one side.
        bytes += (sets * stage + (sets - 1) * exits) * SET_BYTES;
    } else {
        bytes += sets * array(stage + exits.min(4 * stage) / 2, SET_BYTES);
        // The only stage of a table becomes the table.
        if stage < blocks(key) {
            bytes += 2 * array(stage, BLOCK_BYTES);
        }
    }
    let logs = exits * BLOCK_BYTES * key.board.area() as u64 / 64;
    Need::exactly(bytes) + Need::percent(logs, least_log, most_log)
}

/// Of a block, with either side to move. A few more stand for the other lists by node.
fn links(key: TableKey) -> u64 {
    let moves = |role| match role {
        Role::Queen => 23,
        Role::Rook => 15,
        Role::Bishop => 10,
        _ => 6,
    };
    key.material
        .pieces()
        .map(|man| moves(man.role))
        .sum::<u64>()
        .max(40)
}

/// The copies of blocks in which a pawn may be taken en passant.
fn passants(key: TableKey) -> u64 {
    let has_pawn = |color| key.material.count(Role::Pawn.of(color)) > 0;
    let pawns = key.material.count_role(Role::Pawn) as u64;
    match Color::ALL.into_iter().all(has_pawn) {
        true => blocks(key) * pawns * pawns / 300,
        false => 0,
    }
}

/// The order of the stream, and the bands of a packed table that are unpacked at one time.
fn stream_need(key: TableKey, form: Form) -> Need {
    let placements = key.material.positions(key.board) / (2 * key.board.area().pow(2) as u64);
    let symmetries = Symmetry::group(key.material, key.board).len();
    let bands = match (form, bands_at_once(blocks(key), symmetries)) {
        (Form::Plain, _) => 0,
        (Form::Packed, (bands, bytes)) => bands as u64 * bytes,
        // With their deep cells.
        (Form::OnDisk, (bands, bytes)) => bands as u64 * (bytes + bytes / 8),
    };
    Need::exactly(16 * placements + bands)
}

pub(super) fn blocks(key: TableKey) -> u64 {
    Index::estimate_len(key.material, key.board)
}

impl Need {
    pub fn exactly(bytes: u64) -> Need {
        Need::percent(bytes, 100, 100)
    }

    pub fn max(self, other: Need) -> Need {
        Need {
            least: self.least.max(other.least),
            most: self.most.max(other.most),
        }
    }

    fn min(self, other: Need) -> Need {
        if self.most < other.most { self } else { other }
    }

    fn percent(bytes: u64, least: u64, most: u64) -> Need {
        Need {
            least: bytes * least / 100,
            most: bytes * most / 100,
        }
    }
}

impl Add for Need {
    type Output = Need;

    fn add(self, other: Need) -> Need {
        Need {
            least: self.least + other.least,
            most: self.most + other.most,
        }
    }
}

impl Sum for Need {
    fn sum<I: Iterator<Item = Need>>(needs: I) -> Need {
        needs.fold(Need::default(), Need::add)
    }
}
