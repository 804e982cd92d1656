//! Sorts the cells of exits by the round that is to replay them.
//!
//! With the distance to mate that is the round of their own value. But every move to an exit is
//! zeroing, so in the other metric a cell counts as at distance 0, or else, if the rule draws it, as
//! at the rule's length: the move then costs 1, or one more than the rule.

use std::collections::BTreeMap;

use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::{Metric, Plies, Rule, Square, Value, Wdl, squares_of};

use super::log::LogWriter;
use crate::layout::{Block, CellSet, DEEP, DRAW, DeepCell, INVALID, VectorSet, grade, value_of};

/// The keys of a batch's log. The decided cells follow, by distance, losses before wins.
pub(super) const VALID: usize = 0;
pub(super) const DRAWN: usize = 1;
pub(super) const DECIDED: usize = 2;

pub(super) fn key_of(value: Value) -> usize {
    let decided = |plies: Plies| DECIDED + 2 * usize::from(plies.0);
    value.plies().map_or(DRAWN, decided) + usize::from(value > Value::Draw)
}

/// The words of a set, and a line more, so that like words of many sets do not crowd the cache.
const PADDED: usize = 72;

pub(super) struct Sort(pub Metric);

impl Task<&[(&Block, &[DeepCell])]> for Sort {
    type Output = LogWriter;

    #[inline(always)]
    fn run<V: Lanes>(&self, exits: &[(&Block, &[DeepCell])]) -> LogWriter {
        let (mut log, mut by_code) = (LogWriter::default(), Vec::new());
        for (exit, &(block, deep)) in exits.iter().enumerate() {
            let valid = VectorSet::<V>::all() - block.find(INVALID);
            log.push::<V>(VALID, exit, valid);
            log.push::<V>(DRAWN, exit, block.find(DRAW));
            match self.0 {
                Metric::Dtm => self.by_distance::<V>(exit, block, deep, &mut by_code, &mut log),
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
        by_code: &mut Vec<[u64; PADDED]>,
        log: &mut LogWriter,
    ) {
        by_code.resize(256, [0; PADDED]);
        let by_code: &mut [_; 256] = by_code.first_chunk_mut().expect("it was just resized");
        let (mut left, mut busy) = (CellSet::EMPTY, 0);
        for (white, line) in block.0.iter().enumerate() {
            left.0[white] = !(V::find(line, INVALID) | V::find(line, DRAW) | V::find(line, DEEP));
            busy |= u64::from(left.0[white] != 0) << white;
        }
        // The lines take turns, one code each, so that the processor works on several at once.
        // By code, `whites` has the lines that hold it, and `by_code` its cells in those lines.
        let mut whites = [0_u64; 256];
        while busy != 0 {
            for white in squares_of(busy) {
                let (line, left) = (&block.0[white.index()], &mut left.0[white.index()]);
                let code = line[Square::first_of(*left).index()];
                let black = V::find(line, code);
                by_code[usize::from(code)][white.index()] = black;
                whites[usize::from(code)] |= white.bit();
                *left &= !black;
                busy &= !(u64::from(*left == 0) << white.index());
            }
        }
        for (first, quarter) in (0..).step_by(64).zip(whites.as_chunks::<64>().0) {
            for code in squares_of(VectorSet::<V>::load(quarter).white_kings()) {
                let code = first + code.index();
                let (key, cells) = (
                    key_of(value_of(code as u16, self.0)),
                    &by_code[code].as_chunks().0[0],
                );
                log.push_words::<V>(key, exit, whites[code], cells);
            }
        }
        let mut sets = BTreeMap::new();
        for cell in deep {
            let [white, black] = cell.kings.map(|king| king.index());
            sets.entry(cell.code).or_insert(CellSet::EMPTY).0[white] |= 1 << black;
        }
        for (code, cells) in sets {
            log.push::<V>(key_of(value_of(code, self.0)), exit, cells.load());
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
                log.push::<V>(key_of(value), exit, cells);
            }
        }
    }
}
