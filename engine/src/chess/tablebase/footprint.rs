//! About how many bytes a table takes, and a solve or a read of one. None of it builds an index.

use super::plan::sub_tables;
use crate::chess::layout::{CELLS, CellSet, Index, rounded_to_pages};
use crate::chess::rules::{Color, Role, TableKey};
use crate::chess::table::Form;

/// A solved table with pawns that is larger than this is packed.
const LARGEST_PLAIN: u64 = 256 << 20;

/// What packing leaves of a table.
const PACKED_PERCENT: u64 = 50;

/// The blocks that are read at a time for a packed table.
#[cfg(feature = "store")]
pub(super) const READ_PART_BLOCKS: usize = 2048;

const BLOCK_BYTES: u64 = CELLS as u64;
const SET_BYTES: u64 = size_of::<CellSet>() as u64;
/// Forty links and their reverses.
const LINK_BYTES: u64 = 40 * 12;

pub(super) fn solve_form(key: TableKey) -> Form {
    if key.material.has_pawns() && table_bytes(key, Form::Plain) > LARGEST_PLAIN {
        Form::Packed
    } else {
        Form::Plain
    }
}

pub(super) fn table_bytes(key: TableKey, form: Form) -> u64 {
    let side = blocks(key) * BLOCK_BYTES;
    let values = match form {
        Form::Plain => 2 * rounded_to_pages(side),
        Form::Packed => 2 * side * PACKED_PERCENT / 100,
    };
    values + index_bytes(key)
}

/// An open file, without its chunks.
pub(super) fn index_bytes(key: TableKey) -> u64 {
    (4 << (6 * (key.material.men() - 2))) + 6 * blocks(key)
}

/// A table that is read whole, and then streamed or fingerprinted.
#[cfg(feature = "store")]
pub(super) fn load_bytes(key: TableKey, form: Form) -> u64 {
    table_bytes(key, form) + index_bytes(key) + stream_bytes(key, form)
}

/// The table and all that its solve and its fingerprint take, but for the sub-tables themselves.
pub(super) fn solve_bytes(key: TableKey) -> u64 {
    let (form, stage) = (
        solve_form(key),
        Index::estimate_stage(key.material, key.board),
    );
    let exits = exit_blocks(key, stage).div_ceil(2);
    let array = |blocks, bytes| rounded_to_pages(blocks * bytes);
    // Each side has its exits and its open sets; the two share the sets of what was just lost.
    let mut solver = 2 * array(exits, BLOCK_BYTES) + 3 * array(stage + exits, SET_BYTES);
    solver += stage * LINK_BYTES;
    // The one stage of a table without pawns becomes the table.
    if key.material.has_pawns() {
        solver += 2 * array(stage, BLOCK_BYTES);
    }
    let bytes = table_bytes(key, form) + solver.max(stream_bytes(key, form));
    // For what the allocator keeps, and the buffers of a file.
    bytes + bytes / 32
}

fn exit_blocks(key: TableKey, stage: u64) -> u64 {
    let converted = sub_tables(key).into_iter().map(|it| blocks(it).min(stage));
    let pawns = Color::ALL.map(|color| key.material.count(Role::Pawn.of(color)) as u64);
    let stepped = pawns.iter().sum::<u64>().saturating_sub(1);
    converted.sum::<u64>() + stepped * stage
}

/// The order of the stream, and the bands of a packed table that are unpacked at one time.
fn stream_bytes(key: TableKey, form: Form) -> u64 {
    let placements = key.material.positions(key.board) / (2 * key.board.area().pow(2) as u64);
    let bands = match form {
        Form::Plain => 0,
        Form::Packed => 2 * blocks(key) * BLOCK_BYTES / 8,
    };
    16 * placements + bands
}

fn blocks(key: TableKey) -> u64 {
    Index::estimate_len(key.material, key.board)
}
