//! What making tables would take, in words.

use std::fmt;
use std::time::Duration;

use fourmen_engine::chess::Step;
use serde::Serialize;

use crate::words;

/// Of some tables that are made one after another.
#[derive(Serialize)]
pub struct Cost {
    memory_bytes: u64,
    disk_bytes: u64,
    scratch_bytes: u64,
    pub core_seconds: u64,
}

impl Cost {
    pub fn of(steps: &[Step]) -> Cost {
        let time: Duration = steps.iter().map(|step| step.core_time).sum();
        let most = |bytes: fn(&Step) -> u64| steps.iter().map(bytes).max().unwrap_or(0);
        Cost {
            memory_bytes: most(|step| step.memory_bytes),
            disk_bytes: steps.iter().map(|step| step.disk_bytes).sum(),
            scratch_bytes: most(|step| step.scratch_bytes),
            core_seconds: time.as_secs_f64().ceil() as u64,
        }
    }
}

/// `roughly 9 min on one core, 2.10 GB of memory and 5.00 GB on disk`
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [memory, disk] = [self.memory_bytes, self.disk_bytes].map(words::bytes);
        let time = words::rough_duration(self.core_seconds);
        write!(
            f,
            "roughly {time} on one core, {memory} of memory and {disk} on disk"
        )?;
        if self.scratch_bytes > 0 {
            write!(
                f,
                ", with {} more for scratch files",
                words::bytes(self.scratch_bytes)
            )?;
        }
        Ok(())
    }
}

/// `95 tables, 75 of five men: ` and their cost.
pub fn describe(steps: &[Step]) -> String {
    let men = Vec::from_iter(steps.iter().map(|step| step.key.material.men()));
    let mut tables = words::counted(men.len() as u64, "table");
    for (size, name) in [(5, "five"), (6, "six")] {
        let count = men.iter().filter(|&&men| men == size).count();
        if (1..men.len()).contains(&count) {
            tables += &format!(", {count} of {name} men");
        }
    }
    format!("{tables}: {}", Cost::of(steps))
}
