//! About how long a table takes to make, and how much disk.

use std::time::Duration;

use super::footprint::blocks;
use crate::chess::rules::{Metric, TableKey};

pub(super) struct Forecast {
    pub disk_bytes: u64,
    pub scratch_bytes: u64,
    pub core_time: Duration,
}

impl Forecast {
    pub fn packed_bytes(key: TableKey) -> u64 {
        2 * blocks(key) * 4096 * 2 / 5
    }

    pub fn new(key: TableKey, is_syzygy: bool) -> Forecast {
        let cells = 2 * blocks(key) * key.board.area().pow(2) as u64;
        let typical_compression = match key.metric {
            _ if is_syzygy => 40,
            Metric::Dtm => 5,
            Metric::Dtz(_) => 11,
        };
        Forecast {
            disk_bytes: cells / typical_compression,
            scratch_bytes: 0,
            core_time: Duration::from_nanos(13 * cells),
        }
    }
}
