//! About how long a table takes to make, and how much disk. `docs/performance.md` has the errors.
//!
//! Endings of one size differ a thousandfold in their files and tenfold in their time, so the
//! forecast starts from `profiles.tsv`: three published figures for each ending on 8x8, which
//! `xtask/evidence/README.md` credits. No value depends on them. The constants are fitted to measurements.

use std::sync::LazyLock;
use std::time::Duration;

use fourmen_kernel::layout::CELLS;
use fourmen_kernel::table::Form;
use fourmen_machine::simd::lacks_sha_instructions;
use fourmen_rules::{Board, Material, Metric, Role, TableKey};
use rustc_hash::FxHashMap;

use super::footprint::{blocks, solve_form};

/// Rates are for a million cells.
const MILLION: u64 = 1_000_000;

pub(super) struct Forecast {
    pub disk_bytes: u64,
    /// At the peak.
    pub scratch_bytes: u64,
    /// Of the finished table alone, in its scratch files.
    pub packed_bytes: u64,
    pub core_time: Duration,
}

#[derive(Clone, Copy, Default)]
struct Profile {
    /// The positions in a thousand that one side wins.
    decided: u64,
    longest_mate: u64,
    /// Of Syzygy's two published files.
    kilobytes: u64,
}

static PROFILES: LazyLock<FxHashMap<Material, Profile>> = LazyLock::new(|| {
    let row = |line: &str| {
        let mut fields = line.split('\t');
        let material: Material = fields.next()?.parse().ok()?;
        let mut number = || fields.next()?.parse().ok();
        let profile = Profile {
            decided: number()?,
            longest_mate: number()?,
            kilobytes: number()?,
        };
        Some((material.canonical(), profile))
    };
    include_str!("profiles.tsv")
        .lines()
        .filter_map(row)
        .collect()
});

impl Forecast {
    pub fn new(key: TableKey, is_syzygy: bool) -> Forecast {
        let profile = PROFILES.get(&key.material.canonical()).copied();
        let Profile {
            decided,
            longest_mate,
            kilobytes,
        } = profile.unwrap_or_default();
        let standard = TableKey {
            board: Board::STANDARD,
            ..key
        };
        // This and the sizes that follow are rates, in bytes.
        let published = kilobytes * 1000 * MILLION / (2 * blocks(standard) * CELLS as u64);
        let (decided, has_pawns) = (decided + 3, key.material.has_pawns());

        // Many decided positions at many distances compress worst.
        let variety = (decided * (longest_mate + 2)).isqrt();
        let mates = 420 * variety;
        let zeroings = (published * variety).isqrt() * if has_pawns { 11 } else { 21 };
        let own = if key.metric == Metric::Dtm {
            mates
        } else {
            zeroings
        };
        let stored = if is_syzygy {
            published * 11 / 10 + 60
        } else {
            own
        };

        // In microseconds, which is nanoseconds for a thousand cells.
        let mut time = match key.metric {
            Metric::Dtm => 7000 + published / 28 + 32 * longest_mate,
            Metric::Dtz(_) => 6000 + published / 15 + 22 * longest_mate,
        };
        time += if is_syzygy { 7000 } else { 0 };
        // Small slices read the tables of their promotions many times over.
        if key.material.count_role(Role::Pawn) > 1 {
            time = time * 3 / 2;
        }
        if key.material.men() > 5 {
            time = time * 4 / 3;
        }
        if lacks_sha_instructions() {
            time = time * 8 / 3;
        }

        let area = key.board.area() as u64;
        let bytes = |rate: u64, cells: u64| 2 * blocks(key) * cells * rate / MILLION;
        let (packed, journal) = (140_000 + 2 * own, 40_000 + 2 * own);
        // A table with pawns has only one slice in the journal, and a section is an eighth of it.
        let [journal, section] =
            [journal, MILLION * 2 / 5].map(|it| it / if has_pawns { 4 } else { 1 });
        let beside = journal.max(if is_syzygy { section } else { 0 });
        let scratch_cells = if solve_form(key) == Form::OnDisk {
            64 * area
        } else {
            0
        };
        Forecast {
            disk_bytes: 400 + bytes(stored, area * area),
            scratch_bytes: bytes(packed + beside, scratch_cells),
            packed_bytes: bytes(packed, 64 * area),
            core_time: Duration::from_micros(1000 + bytes(time, 64 * area)),
        }
    }
}

#[cfg(test)]
mod tests {
    use fourmen_rules::MAX_MEN;

    use super::*;

    #[test]
    fn every_ending_has_a_profile() {
        let endings = Vec::from_iter((3..=MAX_MEN).flat_map(Material::with_men));
        assert!(endings.iter().all(|it| PROFILES.contains_key(it)));
        assert_eq!(PROFILES.len(), endings.len());
    }
}
