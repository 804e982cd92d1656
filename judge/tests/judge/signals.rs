//! Nothing that a program has started outlives the judge, however that ends.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Once};
use std::time::Duration;
use std::{fs, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};
use tempfile::TempDir;

use crate::user::JUDGE;

const PROBE: &str = "probe --ending KBK --board 3x3";
const STREAM: &str = "stream --row queen-stalemates";
const UCI: &str = "uci --ending KRK --board 4x4";

/// A child; an orphan; an orphan in a session of its own; and a child in a group of its own.
const FAMILY: &str = "
    echo $$ >> family
    sleep 600 & echo $! >> family
    (sleep 600 & echo $! >> family)
    (setsid sleep 600 & echo $! >> family)
    timeout 600 sleep 600 & echo $! >> family";

/// Only its process group tells whose it is.
const BARE_ORPHAN: &str = "(env -i sleep 600 & echo $! >> family)";

const READY: &str = "echo $PPID > id; mv id judge";

/// Each takes a line for the shell.
const WITHOUT_TERMINAL: &[&str] = &["setsid", "--wait", "sh", "-c"];
const IN_TERMINAL: &[&str] = &["script", "--quiet", "--return", "/dev/null", "--command"];

struct Trial {
    folder: TempDir,
    started: Child,
}

impl Trial {
    fn start(place: &[&str], prelude: &str, mode: &str, program: &[&str]) -> Trial {
        // A signal that these tests were started ignoring would be ignored by the judge as well.
        static DEFAULTS: Once = Once::new();
        DEFAULTS.call_once(|| {
            for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                signal_hook::flag::register_conditional_default(signal, Arc::new(true.into()))
                    .unwrap();
            }
        });
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("program"), program.join("\n")).unwrap();
        let started = Command::new(place[0])
            .args(&place[1..])
            .arg(format!(
                "ulimit -c 0; {prelude}\nexec \"$JUDGE\" {mode} --timeout 600 -- sh program"
            ))
            .envs([("JUDGE", JUDGE), ("SHELL", "sh"), ("FOURMEN_DIR", "tables")])
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Trial { folder, started }
    }

    fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.path().join(name)).ok()
    }

    fn signal(&self, signal: i32) {
        assert!(eventually(|| self.file("judge").is_some()), "no program");
        kill(signal, &self.file("judge").unwrap());
    }

    /// How the judge ended. The whole family must end too.
    fn end(&mut self) -> ExitStatus {
        let has_ended = eventually(|| self.started.try_wait().unwrap().is_some());
        let family = self.file("family").unwrap();
        let is_alive = |id: &&str| {
            fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|it| !it.contains(") Z "))
        };
        eventually(|| !family.lines().any(|id| is_alive(&id)));
        let left = Vec::from_iter(family.lines().filter(is_alive));
        left.iter().for_each(|id| kill(SIGKILL, id));
        assert!(has_ended && left.is_empty(), "{left:?} of {family:?} live");
        self.started.wait().unwrap()
    }
}

fn kill(signal: i32, id: &str) {
    let line = format!("kill -{signal} {id}");
    Command::new("sh").args(["-c", &line]).status().unwrap();
}

/// The limit is only there so that a failure ends.
fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        holds()
    })
}

#[test]
fn a_signal_ends_the_judge_and_the_whole_family() {
    thread::scope(|scope| {
        for mode in [PROBE, STREAM, UCI] {
            for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGKILL] {
                scope.spawn(move || {
                    let program = [FAMILY, BARE_ORPHAN, READY, "wait"];
                    let mut trial = Trial::start(WITHOUT_TERMINAL, "", mode, &program);
                    trial.signal(signal);
                    assert_eq!(trial.end().signal(), Some(signal), "{mode}");
                });
            }
        }
    });
}

#[test]
fn a_program_keeps_the_terminal_and_still_ends_with_the_judge() {
    for signal in [SIGTERM, SIGKILL] {
        let program = [FAMILY, "head -n 1 /dev/tty > typed", READY, "wait"];
        let mut trial = Trial::start(IN_TERMINAL, "", PROBE, &program);
        writeln!(trial.started.stdin.as_ref().unwrap(), "a password").unwrap();
        trial.signal(signal);
        assert_eq!(trial.end().code(), Some(128 + signal));
        assert_eq!(trial.file("typed").unwrap(), "a password\n");
    }
}

#[test]
fn a_program_hears_the_signal_but_cannot_outstay_it() {
    let stubborn = "trap 'echo heard > note' TERM; echo $$ > family";
    // Only its parent tells whose it is.
    let child = "env -i setsid sh -c 'trap \"\" TERM; echo $$ >> family; exec sleep 600' &
        until [ $(wc -l < family) = 2 ]; do sleep 0.01; done";
    let program = [stubborn, child, READY, "wait; wait"];
    let mut trial = Trial::start(WITHOUT_TERMINAL, "", PROBE, &program);
    trial.signal(SIGTERM);
    assert_eq!(trial.end().signal(), Some(SIGTERM));
    assert_eq!(trial.file("note").unwrap(), "heard\n");
}

#[test]
fn ignored_signals_stay_ignored_and_a_verdict_leaves_nothing_behind() {
    let answers = "until [ -e go ]; do sleep 0.01; done; while read fen; do echo draw; done";
    let program = [FAMILY, BARE_ORPHAN, READY, answers];
    let ignoring = "trap '' HUP INT QUIT TERM";
    let mut trial = Trial::start(WITHOUT_TERMINAL, ignoring, PROBE, &program);
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        trial.signal(signal);
    }
    fs::write(trial.folder.path().join("go"), "").unwrap();
    assert_eq!(trial.end().code(), Some(0));
}
