//! Which tables a job must solve, and what that will take.

use std::collections::HashMap;

use super::footprint::{Need, index_need, solve_form, solve_need, syzygy_need, table_need};
use crate::chess::layout::Index;
use crate::chess::rules::{Color, Material, Metric, QUICK_MEN, TableKey};

/// On a board of up to this many squares, the largest job takes about as long as ten tables on 8x8.
const SMALL_BOARD: usize = 36;

/// The tables that are missing for an ending, each after those that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    goal: TableKey,
    materials: Vec<Material>,
    is_syzygy: bool,
}

impl Plan {
    /// The endings to solve, in order. The one asked for is last; if it is there, there are none.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// Whether a probe may take the job on unasked: at most one table of five men, or a board of
    /// at most 36 squares.
    pub fn is_small(&self) -> bool {
        let large = self.materials.iter().filter(|it| it.men() > QUICK_MEN);
        large.count() <= 1 || self.goal.board.area() <= SMALL_BOARD
    }

    /// At most about how many bytes of memory the job needs when each table goes to disk once solved.
    pub fn peak_memory(&self) -> u64 {
        self.memory_with_disk().most
    }

    /// About how many bytes the tables take on disk. Compression varies widely between endings.
    pub fn disk_bytes(&self) -> u64 {
        let typical_compression = match self.goal.metric {
            _ if self.is_syzygy => 40,
            Metric::Dtm => 5,
            Metric::Dtz(_) => 11,
        };
        let blocks = (self.keys()).map(|key| 2 * Index::estimate_len(key.material, key.board));
        blocks.sum::<u64>() * self.goal.board.area().pow(2) as u64 / typical_compression
    }

    /// The plan for `goal`, given which of its sub-tables are `missing`.
    pub(super) fn new(goal: TableKey, missing: &dyn Fn(TableKey) -> bool) -> Plan {
        let mut plan = Plan::empty(goal);
        plan.add(goal, missing);
        plan
    }

    pub(super) fn empty(goal: TableKey) -> Plan {
        Plan {
            goal,
            materials: Vec::new(),
            is_syzygy: false,
        }
    }

    #[cfg(feature = "store")]
    pub(super) fn of_syzygy(goal: TableKey, materials: Vec<Material>) -> Plan {
        Plan {
            goal,
            materials,
            is_syzygy: true,
        }
    }

    #[cfg(feature = "store")]
    pub(super) fn is_syzygy(&self) -> bool {
        self.is_syzygy
    }

    pub(super) fn goal(&self) -> TableKey {
        self.goal
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = TableKey> {
        (self.materials.iter()).map(|&material| TableKey {
            material,
            ..self.goal
        })
    }

    /// What the job needs when each table goes to disk once solved.
    pub(super) fn memory_with_disk(&self) -> Need {
        let step = |key| match self.is_syzygy {
            true => syzygy_need(key),
            false => solve_need(key) + sub_tables(key).into_iter().map(index_need).sum(),
        };
        self.keys().map(step).fold(Need::default(), Need::max)
    }

    /// What the job needs, given which sub-tables it must hold `in_memory`.
    /// A table holds each of its sub-tables from when that is solved until it is solved itself.
    pub(super) fn memory(&self, in_memory: &dyn Fn(TableKey) -> bool) -> Need {
        let (mut peaks, mut peak) = (HashMap::new(), Need::default());
        for key in self.keys() {
            let mut held = Need::default();
            peak = held;
            for sub_table in sub_tables(key) {
                peak = peak.max(held + peaks.get(&sub_table).copied().unwrap_or_default());
                held = held
                    + match in_memory(sub_table) {
                        true => table_need(sub_table, solve_form(sub_table)),
                        false => index_need(sub_table),
                    };
            }
            peak = peak.max(held + solve_need(key));
            peaks.insert(key, peak);
        }
        peak
    }

    fn add(&mut self, key: TableKey, missing: &dyn Fn(TableKey) -> bool) {
        for sub_table in sub_tables(key) {
            if !self.materials.contains(&sub_table.material) && missing(sub_table) {
                self.add(sub_table, missing);
            }
        }
        self.materials.push(key.material);
    }
}

/// The tables that one move leads to, each once.
pub(super) fn sub_tables(key: TableKey) -> Vec<TableKey> {
    let mut keys = Vec::new();
    for material in Color::ALL.map(|it| key.material.conversions(it)).concat() {
        if !keys.contains(&key.for_material(material)) {
            keys.push(key.for_material(material));
        }
    }
    keys
}
