//! The Snakemake workflow, run for real on one machine and on a Slurm of the check's own.
//!
//! `scenarios.py` has the steps, and the faults that are planted on every run.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::support::packages::built_command;
use crate::support::tools::{capture, missing, succeeds};
use crate::support::workspace::{root, shell};

const ADVICE: &str = "run `bash ci/setup.sh cluster`";

/// A network with nothing but loopback, a host name for it, and processes that all end with the first.
const NAMESPACES: [&str; 5] = ["--net", "--uts", "--pid", "--mount-proc", "--kill-child"];

pub fn on_one_machine() -> Result<String> {
    let sh = shell_with_daemons()?;
    require_snakemake(&sh)?;
    run(&sh, "local")
}

pub fn on_slurm() -> Result<String> {
    let sh = shell_with_daemons()?;
    require_snakemake(&sh)?;
    require_slurm(&sh)?;
    run(&sh, "slurm")
}

/// What the checks depend on outside the checkout.
pub fn tools() -> Result<String> {
    let sh = shell_with_daemons()?;
    let all = (
        require_snakemake(&sh).ok(),
        require_slurm(&sh).ok(),
        isolation(&sh).ok(),
    );
    Ok(format!("{all:?}"))
}

fn run(sh: &Shell, scenario: &str) -> Result<String> {
    let (isolation, python) = (isolation(sh)?, python());
    let (fourmen, folder) = (built_command(&root())?, tempfile::tempdir()?);
    let (script, folder) = (root().join("xtask/src/cluster/scenarios.py"), folder.path());
    // With -E, no variable can turn the assertions off.
    let said = capture(cmd!(
        sh,
        "unshare {isolation...} {python} -E -B {script} {scenario} {fourmen} {folder}"
    ))?;
    Ok(said.trim().to_owned())
}

/// The arguments of `unshare`. All but root need a user namespace as well.
fn isolation(sh: &Shell) -> Result<Vec<&'static str>> {
    let choices: [&[&str]; 2] = [&[], &["--map-current-user", "--keep-caps"]];
    let mut choices = choices.map(|user| [user, &NAMESPACES].concat()).into_iter();
    let works = |flags: &Vec<&str>| succeeds(cmd!(sh, "unshare {flags...} hostname localhost"));
    let advice = "`unshare` cannot make namespaces: this needs Linux, and root or user namespaces";
    choices.find(works).ok_or_else(|| missing(advice))
}

fn python() -> PathBuf {
    root().join("target/tools/snakemake/bin/python")
}

fn require_snakemake(sh: &Shell) -> Result<String> {
    let python = python();
    // Importing Snakemake would take a second.
    let script = "from importlib.metadata import version as v; \
                  print(v('snakemake'), v('snakemake-executor-plugin-slurm'))";
    capture(cmd!(sh, "{python} -c {script}"))
        .map_err(|_| missing(format!("Snakemake is not installed: {ADVICE}")))
}

fn require_slurm(sh: &Shell) -> Result<String> {
    let version = |tool| {
        capture(cmd!(sh, "{tool} -V"))
            .map_err(|_| missing(format!("{tool} is not installed: {ADVICE}")))
    };
    let tools = ["slurmctld", "slurmd", "munged", "ip", "ss"];
    tools.into_iter().map(version).collect()
}

fn shell_with_daemons() -> Result<Shell> {
    let sh = shell()?;
    // Debian keeps the daemons off a user's path.
    let mut path: OsString = env::var_os("PATH").unwrap_or_default();
    path.push(":/usr/sbin");
    sh.set_var("PATH", path);
    // Nothing here may reach a cluster that this machine belongs to.
    sh.set_var("SLURM_CONF", "/dev/null");
    Ok(sh)
}
