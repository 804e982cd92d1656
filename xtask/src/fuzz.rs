//! `cargo xtask fuzz`: libFuzzer on each reader of text and files. The targets are in `xtask/fuzz/`.
//!
//! A stack overflow kills the fuzzer before it can save the input, so that failure names only the
//! target.

use std::path::Path;

use anyhow::{Context, Result, bail};
use xshell::cmd;

use crate::gate::Context as Gate;
use crate::support::toolchain::Toolchain;
use crate::support::tools::capture;
use crate::support::workspace::{root, shell, target_dir};

/// What libFuzzer needs to see which way the code has gone. No sanitizer: the readers parse in safe code.
const FLAGS: [&str; 6] = [
    "--cfg=fuzzing",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=4",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];
/// An input that takes longer or more memory than this is a finding too.
const LIMITS: [&str; 3] = ["-timeout=20", "-rss_limit_mb=2048", "-max_len=4096"];

#[derive(clap::Args)]
pub struct Args {
    /// The targets, which are the folders of xtask/fuzz/seeds [default: all]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// How long to run each
    #[arg(long, default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let (sh, folder) = (shell()?, target_dir().join("fuzz"));
    let seeds = sh.read_dir("xtask/fuzz/seeds")?;
    let known = Vec::from_iter(seeds.iter().filter_map(|path| path.file_name()?.to_str()));
    let mut chosen = Vec::from_iter(args.targets.iter().map(String::as_str));
    if let Some(unknown) = chosen.iter().find(|target| !known.contains(target)) {
        bail!("there is no target `{unknown}`, only {}", known.join(", "));
    } else if chosen.is_empty() {
        chosen = known;
    }

    // With a target named, the flags are kept from the build scripts.
    let toolchain = Toolchain::active().context("cannot run rustc")?;
    let host = toolchain.host();
    cmd!(sh, "cargo build --locked --package fourmen-fuzz --profile fuzz --target {host} --target-dir {folder}")
        .env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"))
        .run()?;
    let fuzzer = folder.join(host).join("fuzz/fourmen-fuzz");
    let fuzz = |target: &&str| fuzz(&fuzzer, &folder, target, args.seconds);
    let lines = Gate::shown("fuzz", |cx| cx.each(&chosen, fuzz))?;
    println!("{}", lines.join("\n"));
    Ok(())
}

/// The corpus in `folder` grows from run to run.
fn fuzz(fuzzer: &Path, folder: &Path, target: &str, seconds: u32) -> Result<String> {
    let sh = shell()?;
    let corpus = sh.create_dir(folder.join("corpus").join(target))?;
    let findings = sh.create_dir(folder.join("findings").join(target))?;
    let (seeds, seconds) = (
        root().join("xtask/fuzz/seeds").join(target),
        seconds.to_string(),
    );
    sh.set_var("FOURMEN_FUZZ", target);
    // The readers' own warnings are muted, and with them a panic's message.
    let run = cmd!(
        sh,
        "{fuzzer} {corpus} {seeds} {LIMITS...} -close_fd_mask=3 -max_total_time={seconds} -artifact_prefix={findings}/"
    );
    let output = run.quiet().ignore_status().output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    let last_line = log.lines().last().unwrap_or_default();
    if output.status.success() {
        return Ok(format!("{target}: no finding. {last_line}"));
    }
    let finding = log
        .lines()
        .find_map(|line| line.split_once("Test unit written to "));
    let (_, finding) = finding
        .with_context(|| format!("{target}: the fuzzer died ({}): {last_line}", output.status))?;
    capture(cmd!(sh, "{fuzzer} {LIMITS...} {finding}").env("RUST_BACKTRACE", "0")).with_context(
        || format!("{target}: mend this, and add {finding} to xtask/fuzz/seeds/{target}"),
    )?;
    bail!("{target}: {finding} failed once, but not by itself")
}
