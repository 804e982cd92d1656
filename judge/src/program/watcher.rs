//! A shell that kills the programs when the judge is gone, even by SIGKILL. It waits on a pipe that
//! only the judge holds open.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// Kills what has the mark `$1`, where `/proc` tells, and then its own group. The second round is
/// for what was started during the first.
const SCRIPT: &str = r#"
trap '' HUP INT QUIT TERM
read -r nothing
for round in 1 2; do
    kill -s KILL $(grep -lsF "$1" /proc/[0-9]*/environ | cut -d / -f 3)
done
kill -s KILL 0"#;

pub struct Watcher(Child);

impl Watcher {
    /// `None` on a system without a shell.
    pub fn start(mark: &str) -> Option<Watcher> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "fourmen-watcher", mark]);
        shell.process_group(0).stdin(Stdio::piped());
        shell.stdout(Stdio::null()).stderr(Stdio::null());
        shell.spawn().ok().map(Watcher)
    }

    /// Puts a program in the watcher's group, unless there is a terminal. Outside the judge's group
    /// it could not ask there for a password, as `ssh` does, and Ctrl-Z would pass it by.
    pub fn enrol(&self, program: &mut Command) {
        if File::open("/dev/tty").is_err() {
            program.process_group(self.0.id().cast_signed());
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        // This closes the pipe first.
        let _ = self.0.wait();
    }
}
