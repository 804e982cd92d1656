//! Node.js, the page's npm packages, and the browser.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::support::tools::{capture, missing, shell_in, succeeds};
use crate::support::workspace::root;

/// As in `engines` of `web/package.json`.
const OLDEST_NODE: [u32; 2] = [20, 19];
const BROWSER_OVERRIDE: &str = "FOURMEN_CHROMIUM";
const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

fn require_node(sh: &Shell) -> Result<()> {
    let version = capture(cmd!(sh, "node --version")).unwrap_or_default();
    let numbers = version
        .split(['v', '.'])
        .filter_map(|number| number.parse::<u32>().ok());
    let usable = numbers.ge(OLDEST_NODE) && succeeds(cmd!(sh, "npm --version"));
    let [major, minor] = OLDEST_NODE;
    usable.then_some(()).ok_or_else(|| {
        missing(format!(
            "Node.js {major}.{minor} or later, with npm, is not on PATH: install it"
        ))
    })
}

pub fn chromium() -> Result<PathBuf> {
    if let Some(path) = env::var_os(BROWSER_OVERRIDE).map(PathBuf::from) {
        let advice = format!(
            "{BROWSER_OVERRIDE} names {}, which is no file",
            path.display()
        );
        return std::path::absolute(path)
            .ok()
            .filter(|path| path.is_file())
            .ok_or_else(|| missing(advice));
    }
    let search_path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&search_path)
        .flat_map(|folder| BROWSERS.map(|name| folder.join(name)))
        .find(|path| path.is_file())
        .ok_or_else(|| {
            missing(format!(
                "Chromium is not on PATH: install it, or set {BROWSER_OVERRIDE}"
            ))
        })
}

/// A shell in `web/`, with the locked packages installed.
pub fn shell() -> Result<Shell> {
    let sh = shell_in(&root().join("web"))?;
    require_node(&sh)?;
    // Checks and tests ask at the same time, from several processes.
    let installing = File::create(sh.create_dir("target")?.join("installing"))?;
    installing.lock()?;
    let written = |file| {
        sh.current_dir()
            .join(file)
            .metadata()
            .and_then(|file| file.modified())
            .ok()
    };
    // npm writes the first of these when an install is complete.
    if written("node_modules/.package-lock.json") < written("package-lock.json") {
        capture(cmd!(sh, "npm ci --prefer-offline"))?;
    }
    Ok(sh)
}

/// A shell in which the page's tools find a built site and a browser.
pub fn browser_shell(site: &Path, chromium: &Path) -> Result<Shell> {
    let sh = shell()?;
    sh.set_var("FOURMEN_SITE", site);
    sh.set_var(BROWSER_OVERRIDE, chromium);
    Ok(sh)
}
