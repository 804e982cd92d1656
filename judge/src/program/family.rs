//! A process with all that it has started: the judge is often given a wrapper script.

use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The processor time that they have used so far.
pub fn work_done(id: u32) -> Duration {
    Duration::from_millis(each(id, Process::accumulated_cpu_time).into_iter().sum())
}

pub fn kill(id: u32) {
    each(id, Process::kill);
}

fn each<T>(id: u32, visit: fn(&Process) -> T) -> Vec<T> {
    let Ok(mut system) = System::new() else {
        return Vec::new();
    };
    let facts = ProcessRefreshKind::nothing().with_cpu().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, facts);
    let mut family = Vec::from_iter(system.process(Pid::from_u32(id)));
    let mut visited = Vec::new();
    while let Some(&parent) = family.get(visited.len()) {
        // Windows keeps the number of a parent that is gone, and may since have given it to another.
        let is_child = |process: &&Process| {
            process.parent() == Some(parent.pid()) && process.start_time() >= parent.start_time()
        };
        family.extend(system.processes().values().filter(is_child));
        visited.push(visit(parent));
    }
    visited
}
