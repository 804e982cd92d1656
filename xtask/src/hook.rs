//! Has cargo-husky install `.cargo-husky/hooks/pre-push`, where that is safe.
//!
//! Left to itself, cargo-husky overwrites a person's own hook, fails the build when `.git/hooks`
//! is missing, and takes any repository above an unpacked archive for ours. So it is a dependency
//! only under `--cfg install_hook`, which is set here and nowhere else, and it is given a stand-in
//! for the repository.

use std::path::Path;
use std::{env, fmt, fs};

use anyhow::Result;
use xshell::cmd;

use crate::support::tools::{capture, shell_in, succeeds};
use crate::support::workspace::root;

const SOURCE: &str = ".cargo-husky/hooks/pre-push";
/// How cargo-husky signs a hook.
const SIGNATURE: &str = "This hook was set by cargo-husky";

#[derive(Debug, PartialEq)]
enum Outcome {
    Installed,
    AlreadyInstalled,
    OwnHook,
    NotAClone,
}

/// `cargo xtask hook`.
pub fn run() -> Result<()> {
    println!("{}", install(&root())?);
    Ok(())
}

/// Installs the hook as a side effect of other work: never in CI, and never fatally.
pub fn offer() {
    let declined = ["CI", "CARGO_HUSKY_DONT_INSTALL_HOOKS"];
    if declined.iter().any(|name| env::var_os(name).is_some()) {
        return;
    }
    match install(&root()) {
        Ok(Outcome::Installed) => eprintln!("{}", Outcome::Installed),
        Ok(_) => {}
        Err(error) => eprintln!("warning: the pre-push hook was not installed: {error:#}"),
    }
}

fn install(root: &Path) -> Result<Outcome> {
    if !root.join(".git").is_dir() {
        return Ok(Outcome::NotAClone);
    }
    let hooks = root.join(".git/hooks");
    let hook = hooks.join("pre-push");
    if fs::read_to_string(&hook).is_ok_and(|text| text.contains(SIGNATURE)) {
        return Ok(Outcome::AlreadyInstalled);
    }
    let sh = shell_in(root)?;
    let hooks_are_elsewhere = succeeds(cmd!(sh, "git config core.hooksPath"));
    if hooks_are_elsewhere || hook.symlink_metadata().is_ok() {
        return Ok(Outcome::OwnHook);
    }
    // cargo-husky acts when it is built, on the repository that holds the build folder.
    let stand_in = tempfile::tempdir()?;
    let (build, source) = (stand_in.path().join("build"), stand_in.path().join(SOURCE));
    sh.create_dir(stand_in.path().join(".git/hooks"))?;
    sh.write_file(&source, sh.read_file(SOURCE)?)?;
    // It refuses a hook that not everyone may run, as in a clone made under umask 027.
    #[cfg(unix)]
    fs::set_permissions(&source, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    capture(
        cmd!(sh, "cargo check --locked --quiet --package cargo-husky")
            .env("CARGO_TARGET_DIR", &build)
            .env("CARGO_BUILD_BUILD_DIR", &build)
            .env("CARGO_ENCODED_RUSTFLAGS", "--cfg=install_hook")
            .env_remove("CARGO_HUSKY_DONT_INSTALL_HOOKS"),
    )?;
    fs::create_dir_all(hooks)?;
    fs::copy(stand_in.path().join(".git/hooks/pre-push"), hook)?;
    Ok(Outcome::Installed)
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Installed => "Installed a pre-push hook that runs `cargo xtask verify --quick`.",
            Self::AlreadyInstalled => "The pre-push hook is already installed.",
            Self::OwnHook => {
                "You have hooks of your own, which stay as they are. To run the quick checks \
                 before a push, call .cargo-husky/hooks/pre-push from your pre-push hook."
            }
            Self::NotAClone => {
                "Nothing installed: there is no .git folder here. A linked worktree uses the \
                 hooks of its main checkout."
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::support::files;

    /// A repository with no `.git/hooks`, and our sources in its `folder`.
    fn repository(folder: &str) -> TempDir {
        let clone = tempfile::tempdir().unwrap();
        files::copy_sources(&root(), &clone.path().join(folder)).unwrap();
        let sh = shell_in(clone.path()).unwrap();
        capture(cmd!(sh, "git init --quiet --template=")).unwrap();
        clone
    }

    #[test]
    #[cfg(unix)]
    fn a_private_clone_without_a_hooks_folder_gets_the_hook_once() {
        use std::os::unix::fs::PermissionsExt;
        let clone = repository("");
        fs::set_permissions(clone.path().join(SOURCE), PermissionsExt::from_mode(0o750)).unwrap();
        assert_eq!(install(clone.path()).unwrap(), Outcome::Installed);
        let hook = clone.path().join(".git/hooks/pre-push");
        assert_eq!(hook.metadata().unwrap().permissions().mode() & 0o500, 0o500);
        let hook = fs::read_to_string(hook).unwrap();
        assert!(hook.contains("cargo xtask verify --quick"), "{hook}");
        assert_eq!(install(clone.path()).unwrap(), Outcome::AlreadyInstalled);
    }

    #[test]
    fn a_hook_of_ones_own_is_kept() {
        let clone = repository("");
        let hook = clone.path().join(".git/hooks/pre-push");
        fs::create_dir(clone.path().join(".git/hooks")).unwrap();
        fs::write(&hook, "#!/bin/sh\n#\n# mine\nexit 0\n").unwrap();
        assert_eq!(install(clone.path()).unwrap(), Outcome::OwnHook);
        assert!(fs::read_to_string(hook).unwrap().contains("# mine"));
    }

    #[test]
    fn a_hooks_path_of_ones_own_is_respected() {
        let clone = repository("");
        let sh = shell_in(clone.path()).unwrap();
        capture(cmd!(sh, "git config core.hooksPath mine")).unwrap();
        assert_eq!(install(clone.path()).unwrap(), Outcome::OwnHook);
    }

    #[test]
    fn an_archive_or_worktree_inside_another_repository_leaves_it_alone() {
        let outer = repository("inner");
        let inner = outer.path().join("inner");
        assert_eq!(install(&inner).unwrap(), Outcome::NotAClone);
        fs::write(inner.join(".git"), "gitdir: ../.git/worktrees/inner\n").unwrap();
        assert_eq!(install(&inner).unwrap(), Outcome::NotAClone);
        assert!(!outer.path().join(".git/hooks").exists());
    }
}
