//! Sorts the cells of exits by the round that is to replay them.
//!
//! With the distance to mate that is the round of their own value. But every move to an exit is
//! zeroing, so in the other metric a cell counts as at distance 0, or else, if the rule draws it, as
//! at the rule's length: the move then costs 1, or one more than the rule.

use std::collections::BTreeMap;

use super::log::LogWriter;
use crate::chess::layout::{Block, CellSet, DRAW, DeepCell, INVALID, VectorSet, grade, value_of};
use crate::chess::rules::{Metric, Plies, Rule, Value, Wdl};
use crate::simd::{Lanes, Task};

/// The keys of a batch's log. The decided cells follow, by distance, losses before wins.
pub(super) const VALID: usize = 0;
pub(super) const DRAWN: usize = 1;
pub(super) const DECIDED: usize = 2;

pub(super) fn key_of(value: Value) -> usize {
    let decided = |plies: Plies| DECIDED + 2 * usize::from(plies.0);
    value.plies().map_or(DRAWN, decided) + usize::from(value > Value::Draw)
}

pub(super) struct Sort(pub Metric);

impl Task<&[(&Block, &[DeepCell])]> for Sort {
    type Output = LogWriter;

    #[inline(always)]
    fn run<V: Lanes>(&self, exits: &[(&Block, &[DeepCell])]) -> LogWriter {
        let mut log = LogWriter::default();
        for (exit, &(block, deep)) in exits.iter().enumerate() {
            let valid = VectorSet::<V>::all() - block.find(INVALID);
            log.push::<V>(VALID, exit, &valid.store());
            log.push::<V>(DRAWN, exit, &block.find::<V>(DRAW).store());
            match self.0 {
                Metric::Dtm => self.by_distance::<V>(exit, block, deep, &mut log),
                Metric::Dtz(rule) => self.by_result::<V>(rule, exit, block, deep, &mut log),
            }
        }
        log
    }
}

impl Sort {
    #[inline(always)]
    fn by_distance<V: Lanes>(
        &self,
        exit: usize,
        block: &Block,
        deep: &[DeepCell],
        log: &mut LogWriter,
    ) {
        let mut floor = DRAW + 1;
        while let Some(code) = block.next_code(floor) {
            let key = key_of(value_of(code.into(), self.0));
            log.push::<V>(key, exit, &block.find::<V>(code).store());
            floor = code + 1;
        }
        let mut sets = BTreeMap::new();
        for cell in deep {
            let [white, black] = cell.kings.map(|king| king.index());
            sets.entry(cell.code).or_insert(CellSet::EMPTY).0[white] |= 1 << black;
        }
        for (code, cells) in sets {
            log.push::<V>(key_of(value_of(code, self.0)), exit, &cells);
        }
    }

    #[inline(always)]
    fn by_result<V: Lanes>(
        &self,
        rule: Rule,
        exit: usize,
        block: &Block,
        deep: &[DeepCell],
        log: &mut LogWriter,
    ) {
        let (now, too_late) = (Plies(0), Plies(rule.plies()));
        let replays = [
            (Wdl::Loss, Value::Loss(now)),
            (Wdl::Win, Value::Win(now)),
            (Wdl::BlessedLoss, Value::Loss(too_late)),
            (Wdl::CursedWin, Value::Win(too_late)),
        ];
        let results = block.results(deep, rule);
        for (result, value) in replays {
            let cells = results.find::<V>(grade(result));
            if !cells.is_empty() {
                log.push::<V>(key_of(value), exit, &cells.store());
            }
        }
    }
}
