//! Which tables a job must solve, and what that will take.

use crate::chess::layout::{CELLS, CellSet, Index};
use crate::chess::rules::{Board, Color, Material};

/// Tables of up to this many men are solved in moments, and so need no storing.
pub(crate) const QUICK_MEN: usize = 4;

/// On a board of up to this many squares, the largest job takes about as long as ten tables on 8x8.
const SMALL_BOARD: usize = 36;

/// The tables that are missing for an ending, each after those that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    board: Board,
    materials: Vec<Material>,
}

impl Plan {
    /// The endings to solve, in order. The one asked for is last; if it is there, there are none.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// Whether a probe may take the job on unasked: at most one table of five men, or a board of
    /// at most 36 squares.
    pub fn is_small(&self) -> bool {
        self.large_tables().count() <= 1 || self.board.area() <= SMALL_BOARD
    }

    /// About how many bytes of memory the job needs when each table goes to disk once solved.
    pub fn peak_memory(&self) -> u64 {
        self.materials
            .iter()
            .map(|&material| solve_bytes(material, self.board))
            .max()
            .unwrap_or(0)
    }

    /// About how many bytes the tables take on disk. Compression varies widely between endings.
    pub fn disk_bytes(&self) -> u64 {
        const TYPICAL_COMPRESSION: u64 = 5;
        let bytes = self
            .materials
            .iter()
            .map(|&material| table_bytes(material, self.board));
        bytes.sum::<u64>() / TYPICAL_COMPRESSION * self.board.area().pow(2) as u64 / CELLS as u64
    }

    /// The plan for `material`, given which of its sub-tables are `missing`.
    pub(super) fn new(
        material: Material,
        board: Board,
        missing: &impl Fn(Material) -> bool,
    ) -> Plan {
        let mut plan = Plan {
            board,
            materials: Vec::new(),
        };
        plan.add(material, missing);
        plan
    }

    pub(super) fn empty(board: Board) -> Plan {
        Plan {
            board,
            materials: Vec::new(),
        }
    }

    pub(super) fn goal(&self) -> Option<(Material, Board)> {
        Some((*self.materials.last()?, self.board))
    }

    fn large_tables(&self) -> impl Iterator<Item = Material> {
        self.materials
            .iter()
            .copied()
            .filter(|material| material.men() > QUICK_MEN)
    }

    /// About how many bytes the job needs when every table stays in memory.
    pub(super) fn memory_without_disk(&self) -> u64 {
        let (mut kept, mut peak) = (0, 0);
        for &material in &self.materials {
            peak = peak.max(kept + solve_bytes(material, self.board));
            kept += table_bytes(material, self.board);
        }
        peak
    }

    fn add(&mut self, material: Material, missing: &impl Fn(Material) -> bool) {
        for sub_table in sub_tables(material) {
            if !self.materials.contains(&sub_table) && missing(sub_table) {
                self.add(sub_table, missing);
            }
        }
        self.materials.push(material);
    }
}

/// The tables that one move leads to.
pub(super) fn sub_tables(material: Material) -> impl Iterator<Item = Material> {
    Color::ALL
        .into_iter()
        .flat_map(move |mover| material.conversions(mover))
        .map(Material::canonical)
}

pub(super) fn table_bytes(material: Material, board: Board) -> u64 {
    2 * Index::estimate_len(material, board) * CELLS as u64
}

fn solve_bytes(material: Material, board: Board) -> u64 {
    /// Forty links and their reverses.
    const LINK_BYTES: u64 = 40 * 12;
    const SET_BYTES: u64 = size_of::<CellSet>() as u64;
    let blocks = Index::estimate_len(material, board);
    // A capture can reach any block of its table, a promotion those with the new man on an edge.
    let exits = sub_tables(material).map(|sub_table| {
        let share = if sub_table.men() < material.men() {
            1
        } else {
            3
        };
        Index::estimate_len(sub_table, board) / share
    });
    let arrays = table_bytes(material, board)
        + blocks * (3 * SET_BYTES + LINK_BYTES)
        + exits.sum::<u64>() * (CELLS as u64 + 2 * SET_BYTES);
    // For the smaller tables in memory, and for arrays rounded up to huge pages.
    arrays + arrays / 8
}
