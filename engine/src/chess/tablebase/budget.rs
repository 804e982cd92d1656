//! How much memory a tablebase may fill: what the caller said, or else what the system has free.

use fourmen_machine::memory::{self, ALWAYS_FITS};

/// About what a process takes before its first table: code, stacks and buffers.
const PROCESS_BYTES: u64 = 8 << 20;

pub(super) struct Budget {
    limit: Option<u64>,
    /// What was free or cached when the cache first grew large.
    measured: Option<u64>,
}

impl Budget {
    pub fn new(limit: Option<u64>) -> Budget {
        Budget {
            limit,
            measured: None,
        }
    }

    /// What a job may take once the `cached` bytes are given up. `None` if `needed` surely fits,
    /// or if the system does not say.
    pub fn for_job(&self, needed: u64, cached: u64) -> Option<u64> {
        memory::room_for(needed, self.limit, cached)
    }

    /// What the cache may hold beside the bytes that are `reserved` for jobs.
    pub fn for_cache(&mut self, cached: u64, reserved: u64) -> u64 {
        // A table that a small budget has let be solved must stay, or each probe would solve it again.
        let least = self.limit.map_or(0, |limit| limit.min(ALWAYS_FITS));
        (self.ceiling(cached, reserved).max(least)).saturating_sub(reserved)
    }

    /// What the cache and those may come to.
    pub fn ceiling(&mut self, cached: u64, reserved: u64) -> u64 {
        if self.measured.is_none() && cached + reserved > ALWAYS_FITS {
            self.measured = Some(memory::available().map_or(u64::MAX, |free| free + cached));
        }
        let system = self.measured.unwrap_or(u64::MAX);
        match self.limit {
            Some(limit) => (limit - PROCESS_BYTES.min(limit / 2)).min(system - system / 8),
            // Nobody gave us the whole machine.
            None => system / 2,
        }
    }
}
