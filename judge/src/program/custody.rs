//! Starts the programs, and sees to it that nothing of them outlives the judge.

use std::io;
use std::process::{self, Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::UNIX_EPOCH;

use fourmen_console::interrupt;

use super::family::Family;
#[cfg(unix)]
use super::watcher::Watcher;

/// Its value names the judge, and then counts the programs that this has started.
const VARIABLE: &str = "FOURMEN_JUDGE_RUN";

/// There is one from the first start on. It is the process's, since a signal is.
static CUSTODY: Mutex<Option<Custody>> = Mutex::new(None);

struct Custody {
    judge: String,
    starts: usize,
    /// The programs that have not been released.
    running: Vec<u32>,
    #[cfg(unix)]
    watcher: Option<Watcher>,
}

pub fn start(command: &mut Command) -> io::Result<(Child, Family)> {
    #[cfg(unix)]
    interrupt::before_the_end(farewell)?;
    let mut custody = lock();
    let custody = custody.get_or_insert_with(Custody::new);
    custody.starts += 1;
    let run = format!("{}{}.", custody.judge, custody.starts);
    #[cfg(unix)]
    (custody.watcher.iter()).for_each(|watcher| watcher.enrol(command));
    let child = command.env(VARIABLE, &run).spawn()?;
    custody.running.push(child.id());
    let family = Family {
        heads: vec![child.id()],
        mark: Some(mark(&run)),
    };
    Ok((child, family))
}

/// Forgets the number of a program that has ended, which the system may give to another.
pub fn release(child: &Child) {
    if let Some(custody) = &mut *lock() {
        custody.running.retain(|&id| id != child.id());
    }
}

/// Kills what the programs have left behind. Until then, a later start may have a use for it.
pub fn end() {
    if let Some(custody) = lock().take() {
        custody.family().kill();
    }
    interrupt::heed();
}

#[cfg(unix)]
fn farewell(signal: i32) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    use sysinfo::Signal;

    /// For a wrapper such as `docker run` or `sudo` to end what the judge cannot reach.
    const TIME: std::time::Duration = std::time::Duration::from_secs(1);

    let signal = match signal {
        SIGHUP => Signal::Hangup,
        SIGINT => Signal::Interrupt,
        SIGQUIT => Signal::Quit,
        _ => Signal::Term,
    };
    let mut lock = lock();
    if let Some(custody) = lock.take() {
        let mut family = custody.family();
        family.pass_on(signal, TIME);
        family.kill();
    }
    // No program starts after this.
    std::mem::forget(lock);
}

impl Custody {
    fn new() -> Custody {
        // Judges in two containers may have the same number.
        let time = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let judge = format!("{}.{time}.", process::id());
        Custody {
            #[cfg(unix)]
            watcher: Watcher::start(&mark(&judge)),
            judge,
            starts: 0,
            running: Vec::new(),
        }
    }

    fn family(&self) -> Family {
        Family {
            heads: self.running.clone(),
            mark: Some(mark(&self.judge)),
        }
    }
}

fn mark(value: &str) -> String {
    format!("{VARIABLE}={value}")
}

fn lock() -> MutexGuard<'static, Option<Custody>> {
    CUSTODY.lock().unwrap_or_else(PoisonError::into_inner)
}
