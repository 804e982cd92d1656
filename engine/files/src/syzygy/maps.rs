//! What the stored values of a section of distances stand for.

use fourmen_kernel::layout::{Block, DEEP, DRAW, DeepCells, value_of};
use fourmen_machine::sort;
use fourmen_rules::{Metric, Rule, Value};

use super::coding::{ANY, Alphabet};

const RULE: Rule = Rule::FIFTY_MOVES;

/// The entries of a map, which is enough for a distance of 608.
const ENTRIES: usize = 254;

/// Which map a decided code belongs to, and its entry there. Beyond the rule the format counts only
/// moves, and a reader so takes every second distance for one ply less.
fn entry_of(code: u16) -> (usize, usize) {
    let value = value_of(code, Metric::Dtz(RULE));
    let plies = usize::from(value.plies().map_or(0, |plies| plies.0));
    let is_loss = usize::from(value < Value::Draw);
    match plies.checked_sub(usize::from(RULE.plies()) + 1) {
        None => (is_loss, plies.saturating_sub(1)),
        Some(beyond) => (2 + is_loss, beyond / 2),
    }
}

/// For wins, losses, cursed wins and blessed losses: every entry, the commonest first. Its place
/// is what is stored, so the common distances of all four share the same few values.
pub(super) struct Maps([Vec<u8>; 4]);

impl Maps {
    pub fn new(sample: &[Block], deep: &DeepCells) -> Maps {
        let (mut by_byte, mut counts) = ([0_u64; 256], [[0; ENTRIES]; 4]);
        for &byte in bytemuck::cast_slice::<_, u8>(sample) {
            by_byte[usize::from(byte)] += 1;
        }
        let short = (DRAW + 1..DEEP).map(|byte| (byte.into(), by_byte[usize::from(byte)]));
        for (code, count) in short.chain(deep.iter().map(|(_, code)| (code, 1))) {
            let (map, entry) = entry_of(code);
            counts[map][entry] += count;
        }
        Maps(counts.map(|counts| {
            let mut entries = Vec::from_iter(0..ENTRIES as u8);
            sort::descending(&mut entries, |&entry| counts[usize::from(entry)]);
            entries
        }))
    }

    /// By code, up to the last that a map can hold.
    pub fn wishes(&self) -> Vec<u8> {
        let wish = |code| {
            let (map, entry) = entry_of(code);
            let place = self.0[map].iter().position(|&it| usize::from(it) == entry);
            place.map(|place| Alphabet::exactly(place as u8))
        };
        let decided = (u16::from(DRAW) + 1..).map_while(wish);
        [ANY, ANY].into_iter().chain(decided).collect()
    }

    pub fn to_bytes(&self, values: u8) -> Vec<u8> {
        let listed = |map: &Vec<u8>| [&[values], &map[..values.into()]].concat();
        self.0.iter().flat_map(listed).collect()
    }
}

#[cfg(test)]
mod tests {
    use fourmen_kernel::layout::code_of;
    use fourmen_rules::Plies;

    use super::*;

    #[test]
    fn a_distance_counts_plies_within_the_rule_and_moves_beyond_it() {
        for (plies, map, entry) in [
            (1, 0, 0),
            (100, 0, 99),
            (101, 2, 0),
            (102, 2, 0),
            (107, 2, 3),
        ] {
            let codes =
                [Value::Win, Value::Loss].map(|it| code_of(it(Plies(plies)), Metric::Dtz(RULE)));
            assert_eq!(codes.map(entry_of), [(map, entry), (map + 1, entry)]);
        }
    }
}
