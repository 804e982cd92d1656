//! Distances to zeroing cut down to their results.

use fourmen_rules::{Metric, Plies, Rule, Value, Wdl};

use super::block::Block;
use super::codes::{DRAW, DeepCell, INVALID, byte_of, code_of};

/// A result as a byte, from 1 for a loss to 5 for a win. An invalid cell stays 0.
#[inline(always)]
pub const fn grade(result: Wdl) -> u8 {
    (result as i8 + 3) as u8
}

impl Block {
    /// The [`grade`] of each cell in a block of distances to zeroing.
    #[inline(always)]
    pub fn results(&self, deep: &[DeepCell], rule: Rule) -> Block {
        let last_in_time = code_of(Value::Loss(Plies(rule.plies())), Metric::Dtz(rule));
        let (mut results, last_byte) = (*self, byte_of(last_in_time));
        for code in results.0.as_flattened_mut() {
            *code = match *code {
                INVALID => INVALID,
                DRAW => grade(Wdl::Draw),
                code => decided(code, code > last_byte),
            };
        }
        for cell in deep {
            let [white, black] = cell.kings.map(|king| king.index());
            results.0[white][black] = decided(cell.code as u8, cell.code > last_in_time);
        }
        results
    }
}

#[inline(always)]
fn decided(code: u8, is_late: bool) -> u8 {
    match code % 2 {
        0 => grade(Wdl::Loss) + u8::from(is_late),
        _ => grade(Wdl::Win) - u8::from(is_late),
    }
}
