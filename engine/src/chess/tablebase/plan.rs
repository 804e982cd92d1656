//! Which tables a job must solve, and what that will take.

use std::collections::HashMap;
use std::time::Duration;

use fourmen_rules::{Color, Material, QUICK_MEN, TableKey};

use super::footprint::{Need, open_need, solve_form, solve_need, syzygy_need, table_need};
use super::forecast::Forecast;

/// On a board of up to this many squares, the largest job of five men takes about as long as ten
/// five-man tables on 8x8.
const SMALL_BOARD_FOR_FIVE: usize = 36;
/// The same for the largest job of six men.
const SMALL_BOARD_FOR_SIX: usize = 16;

/// On a board of up to this many squares, one table of six men is no larger than one of five on 8x8.
const SMALL_BOARD_FOR_ONE: usize = 25;

/// The tables that are missing for an ending, each after those that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    goal: TableKey,
    materials: Vec<Material>,
    is_syzygy: bool,
}

/// One table of a [`Plan`]. The costs are estimates: memory from above, the others to about a
/// factor of two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The table.
    pub key: TableKey,
    /// The tables that must be in the folder first, be they in the plan or not.
    pub needs: Vec<TableKey>,
    /// A [budget](super::Options::memory_limit) that is enough.
    pub memory_bytes: u64,
    /// What it takes in the folder.
    pub disk_bytes: u64,
    /// What its [scratch files](super::Options::scratch_dir) take meanwhile.
    pub scratch_bytes: u64,
    /// The time that one core of a recent processor takes to solve and store it.
    pub core_time: Duration,
}

impl Plan {
    /// The tables to solve, in order. The one asked for is last; if it is there, there are none.
    pub fn steps(&self) -> Vec<Step> {
        let step = |key: TableKey| {
            let forecast = Forecast::new(key, self.is_syzygy);
            Step {
                key,
                needs: sub_tables(key),
                memory_bytes: self.step_need(key).most,
                disk_bytes: forecast.disk_bytes,
                scratch_bytes: forecast.scratch_bytes,
                core_time: forecast.core_time,
            }
        };
        self.keys().map(step).collect()
    }

    /// Whether a probe may take the job on unasked. With five men that is one table, or any number
    /// on up to 36 squares. With six it is one table on up to 25 squares, or any number on up to 16.
    pub fn is_small(&self) -> bool {
        let large = self.materials.iter().filter(|it| it.men() > QUICK_MEN);
        let small_board = match self.goal.material.men() {
            ..=5 => SMALL_BOARD_FOR_FIVE,
            _ => SMALL_BOARD_FOR_SIX,
        };
        large.count() <= usize::from(may_be_small(self.goal))
            || self.goal.board.area() <= small_board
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

    pub(super) fn of_syzygy(goal: TableKey, materials: Vec<Material>) -> Plan {
        Plan {
            goal,
            materials,
            is_syzygy: true,
        }
    }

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
        let needs = self.keys().map(|key| self.step_need(key));
        needs.fold(Need::default(), Need::max)
    }

    fn step_need(&self, key: TableKey) -> Need {
        match self.is_syzygy {
            true => syzygy_need(key),
            false => solve_need(key) + sub_tables(key).into_iter().map(open_need).sum(),
        }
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
                        false => open_need(sub_table),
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

/// Whether making a table is a small job at least when all its sub-tables are there.
pub(super) fn may_be_small(key: TableKey) -> bool {
    key.material.men() <= 5 || key.board.area() <= SMALL_BOARD_FOR_ONE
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
