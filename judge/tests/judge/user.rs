//! Running the judge in a folder of its own.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::thread;

use fourmen_engine::chess::{Generate, Options, Position, Rule, Tablebase, Value};
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_fourmen-judge");

pub static TABLES: LazyLock<Tablebase> =
    LazyLock::new(|| Tablebase::new(Options::default().generate(Generate::Always)));

pub type Run = crate::run::Run<TempDir>;

/// Judges a shell script. The judge's `options` are split at spaces.
pub fn script(options: &str, script: &str) -> Run {
    script_in(TempDir::new().unwrap(), options, script)
}

pub fn script_in(folder: TempDir, options: &str, script: &str) -> Run {
    let arguments = options
        .split_whitespace()
        .chain(["--", "sh", "-c", script, "sh"]);
    judge_in(folder, &Vec::from_iter(arguments))
}

pub fn judge_in(folder: TempDir, arguments: &[&str]) -> Run {
    let mut command = Command::new(JUDGE);
    command
        .args(arguments)
        .current_dir(&folder)
        .env_remove("CLICOLOR_FORCE");
    let output = command
        .env("FOURMEN_DIR", folder.path().join("tables"))
        .env_remove("SYZYGY_PATH")
        .output()
        .unwrap();
    Run {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        folder,
    }
}

/// Judges a program that writes what `reply` gives for each line, and ends when that is `None`.
pub fn program(options: &str, reply: impl FnMut(&str) -> Option<String> + Send) -> Run {
    program_in(TempDir::new().unwrap(), options, reply)
}

pub fn program_in(
    folder: TempDir,
    options: &str,
    mut reply: impl FnMut(&str) -> Option<String> + Send,
) -> Run {
    let [questions, answers] = ["questions", "answers"].map(|name| folder.path().join(name));
    assert!(
        Command::new("mkfifo")
            .args([&questions, &answers])
            .status()
            .unwrap()
            .success()
    );
    thread::scope(|scope| {
        let answering = scope.spawn(|| {
            let mut out = File::options()
                .read(true)
                .write(true)
                .open(&answers)
                .unwrap();
            let lines = BufReader::new(File::open(&questions).unwrap()).lines();
            for text in lines.map_while(|line| reply(&line.ok()?)) {
                out.write_all(text.as_bytes()).unwrap();
            }
        });
        // The work is done here, where the judge cannot see it, so it would give up on an idle `cat`.
        let options = format!("{options} --timeout 900");
        let run = script_in(folder, &options, "cat answers & exec cat > questions");
        // If the judge never started the program, the thread waits for a writer, or has yet to.
        while !answering.is_finished() {
            File::options()
                .read(true)
                .write(true)
                .open(&questions)
                .unwrap();
            thread::yield_now();
        }
        run
    })
}

/// Judges a prober that gives `answer` for each legal position.
pub fn prober(options: &str, mut answer: impl FnMut(&Position) -> String + Send) -> Run {
    program(&format!("probe {options}"), |fen| {
        Some(answer(&fen.parse().ok()?) + "\n")
    })
}

pub fn mate(position: &Position) -> Value {
    TABLES.probe(position).unwrap()
}

pub fn zeroing(position: &Position, rule_plies: u16) -> Value {
    let rule = Rule::new(rule_plies).unwrap();
    TABLES.probe_dtz(position, rule).unwrap().distance()
}

/// The line for a value, with its distance changed.
pub fn line_with(value: Value, change: impl Fn(i32) -> i32) -> String {
    let distance = value
        .plies()
        .map(|plies| format!(" {}", change(plies.0.into())));
    format!("{}{}", value.category(), distance.unwrap_or_default())
}

pub fn line(value: Value) -> String {
    line_with(value, |plies| plies)
}

impl Run {
    /// The name that a failed run gives the mistake, or `null`.
    #[track_caller]
    pub fn diagnosis(self) -> String {
        let json = self.exits(1).json();
        json["diagnosis"].as_str().unwrap_or("null").into()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}
