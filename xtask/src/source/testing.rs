//! Runs the workspace's tests.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use cargo_metadata::Artifact;
use xshell::cmd;

use crate::gate::Context;
use crate::support::packages;
use crate::support::tools::{capture, missing, shell_in};

/// What `cargo test --workspace` runs, but several programs at a time: each has a long last test,
/// and the judge's mostly wait.
pub fn all(cx: &Context, root: &Path) -> Result<String> {
    let mut programs = packages::build(root, &["test", "--workspace", "--no-run"])?;
    programs.retain(|built| built.profile.test);
    // Those in a `tests/` folder take longest.
    programs.sort_by_key(|program| !program.target.is_test());
    let jobs = Vec::from_iter(programs.iter().map(Some).chain([None]));
    let outputs = cx.each(&jobs, |job| match job {
        Some(program) => run(program),
        None => doctests(root),
    })?;
    count(&outputs.concat())
}

/// The unit tests of one library.
pub fn of_package(root: &Path, package: &str) -> Result<String> {
    // With xtask among the packages, the crates that were built for it serve again.
    count(&cargo_test(
        root,
        &["--package", package, "--package=xtask", "--lib"],
    )?)
}

/// Those of xtask that are ignored because they need a tool.
pub fn with_tools(root: &Path) -> Result<String> {
    count(&cargo_test(
        root,
        &[
            "--workspace",
            "--bin=xtask",
            "--",
            "--ignored",
            "--show-output",
        ],
    )?)
}

/// `--doc` would also compile the libraries that say they have none.
fn doctests(root: &Path) -> Result<String> {
    let mut ours = packages::of_workspace(root)?;
    // xtask stays, since without its features the engine would be compiled again.
    ours.retain(|it| it.name != "xtask" && !it.targets.iter().any(|target| target.doctest));
    let mut arguments = vec!["--workspace", "--doc"];
    arguments.extend(ours.iter().flat_map(|it| ["--exclude", it.name.as_str()]));
    cargo_test(root, &arguments)
}

fn run(program: &Artifact) -> Result<String> {
    let folder = program
        .manifest_path
        .parent()
        .context("a package has no folder")?;
    let (sh, path) = (shell_in(folder.as_ref())?, &program.executable);
    let path = path.as_ref().context("a test is no program")?;
    capture(cmd!(sh, "{path} --quiet").env("CARGO_MANIFEST_DIR", folder))
}

fn cargo_test(root: &Path, arguments: &[&str]) -> Result<String> {
    let sh = shell_in(root)?;
    capture(cmd!(sh, "cargo test --quiet --locked {arguments...}"))
}

fn count(output: &str) -> Result<String> {
    if let Some(advice) = output.lines().find_map(|line| line.strip_prefix("SKIP ")) {
        return Err(missing(advice));
    }
    let passed: u64 = output
        .lines()
        .filter_map(|line| line.strip_prefix("test result: ok. ")?.split(' ').next())
        .filter_map(|count| count.parse::<u64>().ok())
        .sum();
    ensure!(passed > 0, "cargo test ran no tests");
    Ok(format!("{passed} tests"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::fixture::Workspace;
    use crate::support::tools::Missing;

    #[test]
    fn a_failing_test_of_each_kind_is_red_and_so_is_no_test() {
        let workspace = Workspace::new(&[("planted", "")]);
        let run = || all(&Context::quick(), workspace.root());
        assert_red(run(), "ran no tests");
        workspace.write(
            "planted/tests/it.rs",
            "#[test] fn from_outside() { panic!() }",
        );
        let source = "//! ```\n//! panic!()\n//! ```\n#[test] fn from_inside() { panic!() }";
        workspace.write("planted/src/lib.rs", source);
        let message = run().unwrap_err().to_string();
        for failed in ["from_outside", "from_inside", "(line 1)"] {
            assert!(message.contains(failed), "{message}");
        }
    }

    #[test]
    fn a_test_that_lacks_its_tool_is_a_skip_and_one_that_fails_is_red() {
        let workspace = Workspace::new(&[("xtask", "")]);
        let run = |body: &str| {
            let source = format!("fn main() {{}} #[test] #[ignore] fn planted() {{ {body} }}");
            workspace.write("xtask/src/main.rs", &source);
            with_tools(workspace.root())
        };
        assert_red(run("panic!()"), "planted");
        let lacking = run(r#"eprintln!("SKIP no tool")"#).unwrap_err();
        assert!(lacking.is::<Missing>() && lacking.to_string() == "no tool");
    }
}
