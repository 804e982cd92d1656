//! Whether the process ignores a signal, as under `nohup`. Asking `sigaction` would take `unsafe`.

use std::fs;
use std::process::{Command, Stdio};

pub fn is_ignored(signal: i32) -> bool {
    cfg!(unix) && (by_status(signal).or_else(|| by_shell(signal))).unwrap_or(false)
}

/// On Linux.
fn by_status(signal: i32) -> Option<bool> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|it| it.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}

/// A shell inherits what is ignored, and then cannot trap it.
fn by_shell(signal: i32) -> Option<bool> {
    let script = format!("trap 'exit 1' {signal}; kill -{signal} $$; exit 0");
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &script]).env_clear().stdin(Stdio::null());
    Some(shell.status().ok()?.success())
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use std::env;

    use signal_hook::consts::{SIGUSR1, SIGUSR2};

    use super::*;

    #[test]
    fn both_ways_tell_an_ignored_signal_from_another() {
        if env::var_os("IGNORES_USR1").is_some() {
            for way in [by_status, by_shell] {
                assert_eq!([SIGUSR1, SIGUSR2].map(way), [Some(true), Some(false)]);
            }
            return;
        }
        let again = Command::new("sh")
            .args(["-c", "trap '' USR1; IGNORES_USR1=1 exec \"$0\" both_ways"])
            .arg(env::current_exe().unwrap())
            .output();
        let said = String::from_utf8(again.unwrap().stdout).unwrap();
        assert!(said.contains("ok. 1 passed"), "{said}");
    }
}
