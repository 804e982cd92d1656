//! Notices when the proofs of a batch cost more than their ending's whole table would.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use fourmen_console::oracle::Oracle;
use fourmen_console::words;
use fourmen_engine::chess::{MAX_MEN, Metric, Ranking, TableKey};

/// The table is suggested once the proofs have taken this part of its time, since more lines may come.
const PART: u32 = 4;

/// For each ending, the time of its proofs so far, and that at which to speak, unless that is done.
#[derive(Default)]
pub struct Thrift(HashMap<TableKey, (Duration, Option<Duration>)>);

impl Thrift {
    /// Counts the `time` that went into the proofs of a ranking, and gives the advice if it is now due.
    pub fn add(
        &mut self,
        ranking: &Ranking,
        time: Duration,
        oracle: &Oracle,
    ) -> Result<Option<String>> {
        let key = TableKey::of(&ranking.position, Metric::Dtm).canonical();
        if time.is_zero() || key.material.men() > MAX_MEN {
            return Ok(None);
        }
        let (spent, due) = match self.0.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => {
                let steps = oracle.with(|it| it.plan(key.material, key.board))?.steps();
                let cores = thread::available_parallelism().map_or(1, |it| it.get() as u32);
                let whole = steps.iter().map(|it| it.core_time).sum::<Duration>() / cores;
                room.insert((Duration::ZERO, (!steps.is_empty()).then_some(whole / PART)))
            }
        };
        *spent += time;
        if due.take_if(|due| spent >= due).is_none() {
            return Ok(None);
        }
        Ok(Some(format!(
            "proofs have taken {} so far, and for many more the whole table is cheaper: {}",
            words::duration(*spent),
            oracle.missing(key)?
        )))
    }
}
