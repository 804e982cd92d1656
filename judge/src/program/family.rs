//! A process with all that it has started: the judge is often given a wrapper script.
//!
//! A process whose parent has ended is known by a mark that it inherits in its environment.

use std::ffi::OsString;
use std::thread;
use std::time::{Duration, Instant};

use sysinfo::{
    Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind,
};

use super::{GRACE, POLL};

pub struct Family {
    /// Those that are known by their numbers.
    pub heads: Vec<u32>,
    /// The start of an entry in the environment of the others.
    pub mark: Option<String>,
}

/// The processor time that a process and those under it have used so far.
pub fn work_done(id: u32) -> Duration {
    let family = Family {
        heads: vec![id],
        mark: None,
    };
    Duration::from_millis(family.each(Process::accumulated_cpu_time).into_iter().sum())
}

impl Family {
    /// Goes on until none is left, since one may be starting another.
    pub fn kill(&mut self) {
        self.until_gone(GRACE, Process::kill);
    }

    /// Sends a signal, and gives those that it reaches some time to end by themselves.
    #[cfg(unix)]
    pub fn pass_on(&mut self, signal: sysinfo::Signal, time: Duration) {
        self.follow(|process| process.kill_with(signal) == Some(true));
        self.until_gone(time, |_| true);
    }

    fn until_gone(&mut self, time: Duration, visit: fn(&Process) -> bool) {
        let deadline = Instant::now() + time;
        while self.follow(visit) && Instant::now() < deadline {
            thread::sleep(POLL);
        }
    }

    /// Whether `visit` holds for any that lives. All become heads, as they may lose their parents.
    fn follow(&mut self, visit: impl Fn(&Process) -> bool) -> bool {
        let found = self.each(|process| {
            // What is a zombie by its first thread may have others that run.
            let holds = visit(process) && process.status() != ProcessStatus::Zombie;
            (process.pid().as_u32(), holds)
        });
        self.heads = found.iter().map(|&(id, _)| id).collect();
        found.iter().any(|&(_, holds)| holds)
    }

    fn each<T>(&self, visit: impl Fn(&Process) -> T) -> Vec<T> {
        let Ok(mut system) = System::new() else {
            return Vec::new();
        };
        let mut facts = ProcessRefreshKind::nothing().with_cpu().without_tasks();
        if self.mark.is_some() {
            facts = facts.with_environ(UpdateKind::Always);
        }
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, facts);
        let (mut family, mut others): (Vec<_>, Vec<_>) =
            (system.processes().values()).partition(|process| self.is_known(process));
        let mut visited = Vec::new();
        while let Some(&parent) = family.get(visited.len()) {
            // Windows keeps the number of a parent that is gone, and may since have given it to another.
            let is_child = |process: &mut &Process| {
                process.parent() == Some(parent.pid())
                    && process.start_time() >= parent.start_time()
            };
            family.extend(others.extract_if(.., is_child));
            visited.push(visit(parent));
        }
        visited
    }

    fn is_known(&self, process: &Process) -> bool {
        let is_mark = |entry: &OsString| {
            (self.mark.iter()).any(|mark| entry.as_encoded_bytes().starts_with(mark.as_bytes()))
        };
        (self.heads.iter()).any(|&id| Pid::from_u32(id) == process.pid())
            || process.environ().iter().any(is_mark)
    }
}
