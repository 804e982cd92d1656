//! The fingerprint, as `docs/formats.md` defines it.

use sha2::{Digest, Sha256};

use super::{Outcome, Solution, Table};

const POSITIONS_PER_LEAF: usize = 65_536;

impl Solution {
    /// One hash over the results of all positions, in lower-case hex.
    pub fn fingerprint(&self) -> String {
        match self {
            Self::Impartial(table) => hash(table, |offset, value| match value.outcome() {
                Outcome::P => offset.to_le_bytes().to_vec(),
                _ => Vec::new(),
            }),
            Self::Partisan(table) => hash(table, |_, value| vec![value.outcome().letter() as u8]),
            Self::Stochastic(table) => hash(table, |_, value| {
                let chance = &value.win_probability;
                format!("{}/{}\n", chance.numer(), chance.denom()).into_bytes()
            }),
        }
    }

    /// One hash over all Grundy values. Misère, partisan and stochastic games have none.
    pub fn grundy_fingerprint(&self) -> Option<String> {
        match self {
            Self::Impartial(table) if table.start().grundy.is_some() => {
                Some(hash(table, |_, value| {
                    value
                        .grundy
                        .into_iter()
                        .flat_map(u32::to_le_bytes)
                        .collect()
                }))
            }
            _ => None,
        }
    }
}

fn hash<V>(table: &Table<V>, entry: impl Fn(u16, &V) -> Vec<u8>) -> String {
    let values: Vec<&V> = table.positions().map(|(_, value)| value).collect();
    let mut outer = Sha256::new();
    outer.update((values.len() as u64).to_le_bytes());
    for leaf in values.chunks(POSITIONS_PER_LEAF) {
        let mut inner = Sha256::new();
        for (offset, value) in (0..=u16::MAX).zip(leaf) {
            inner.update(entry(offset, value));
        }
        outer.update(inner.finalize());
    }
    format!("{:x}", outer.finalize())
}
