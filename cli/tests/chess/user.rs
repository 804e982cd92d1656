//! A user with a home of their own, so that no test meets a real cache folder.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub use crate::run::Run;

pub const FOURMEN: &str = env!("CARGO_BIN_EXE_fourmen");

pub struct User {
    home: TempDir,
}

impl User {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        Self { home }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn save(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The names in a folder of the home, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The name and the bytes of each file in a folder of the home, in order.
    pub fn contents(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let with_bytes = |name: String| {
            let bytes = fs::read(self.path(folder).join(&name)).unwrap();
            (name, bytes)
        };
        self.list(folder).into_iter().map(with_bytes).collect()
    }

    /// Any program, started in the home, with the cache folder at `cache`.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home.path());
        command.env("HOME", self.home.path());
        command.env("XDG_CACHE_HOME", self.path("cache"));
        command.env("FOURMEN_DIR", self.path("cache/fourmen"));
        command.env_remove("SYZYGY_PATH");
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// `fourmen` with these arguments, split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(FOURMEN);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs `fourmen` with `input` on its standard input.
    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        self.save("input", input);
        let input = fs::File::open(self.path("input")).unwrap();
        Run::of(self.command(arguments).stdin(input))
    }

    /// Runs `fourmen` where no file can grow past so many blocks of the shell's. A write past that
    /// kills it, or, with the signal ignored by the `prelude`, fails as on a full disk.
    #[cfg(unix)]
    pub fn run_cramped(&self, prelude: &str, blocks: u32, arguments: &str) -> Run {
        let script = format!("{prelude} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" {arguments}");
        Run::of(self.program("sh").args(["-c", &script, FOURMEN]))
    }

    /// Starts `fourmen` with a pipe on each of its three streams.
    pub fn start(&self, arguments: &str) -> Child {
        let mut command = self.command(arguments);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    /// Kills `fourmen` once it has printed so many lines.
    pub fn kill_after(&self, lines: usize, arguments: &str) {
        let mut child = self.start_and_read(lines, arguments);
        child.kill().unwrap();
        child.wait().unwrap();
    }

    /// Sends `fourmen` a signal once it has printed so many lines, and gives the one that ended it.
    #[cfg(unix)]
    pub fn signal_after(&self, lines: usize, signal: &str, arguments: &str) -> Option<i32> {
        use std::os::unix::process::ExitStatusExt;
        // Tests that run in the background ignore SIGINT, which `fourmen` would inherit.
        let (sigint, always) = (
            signal_hook::consts::SIGINT,
            std::sync::Arc::new(true.into()),
        );
        signal_hook::flag::register_conditional_default(sigint, always).unwrap();
        let mut child = self.start_and_read(lines, arguments);
        let kill = format!("kill -{signal} {}", child.id());
        Run::of(self.program("sh").args(["-c", &kill])).succeeds();
        child.wait().unwrap().signal()
    }

    fn start_and_read(&self, lines: usize, arguments: &str) -> Child {
        let mut child = self.start(arguments);
        let printed = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        printed.take(lines).for_each(drop);
        child
    }
}
